//! What a whole project tells of its code: what each name means, what is defined, and what is
//! thrown.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::library;
use super::project::{Global, Project};
use super::tree::{Form, Id, Node};
use crate::text::fold;

#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    Local(&'a Node<'a>),
    Attribute(&'a Node<'a>),
    /// A variable around an object with no name, which the object keeps as an attribute.
    Captured(&'a Node<'a>),
    Global(Global<'a>),
    /// Something around an object with no name, which its methods cannot see here.
    OutOfReach(&'a Node<'a>),
}

struct Scope<'a> {
    names: HashMap<&'a str, &'a Node<'a>>,
    /// The object, the class or the method that opens it.
    owner: &'a Node<'a>,
}

#[derive(Default)]
pub struct Survey<'a> {
    /// A name that is not here is Wollok's own, or nobody's.
    pub meanings: HashMap<Id, Meaning<'a>>,
    pub captured: HashMap<Id, BTreeSet<&'a str>>,
    /// How many methods there are of each name and number of parameters.
    pub methods: HashMap<(&'a str, usize), usize>,
    /// Those names, by what they are without their accents.
    pub spellings: HashMap<String, &'a str>,
    pub globals: HashSet<&'a str>,
    pub variables: HashSet<&'a str>,
    pub assigned: HashSet<&'a str>,
    /// Variables and attributes that repeat the name of another beside them.
    pub redeclared: HashSet<Id>,
    /// For each class, those that inherit directly from it. Wollok's `Exception` has no id.
    pub heirs: HashMap<Option<Id>, Vec<Global<'a>>>,
    /// The classes that each file throws.
    pub thrown: HashSet<(usize, &'a str)>,
    /// How the message of each error starts, and whether that is all of it.
    pub messages: BTreeSet<(&'a str, bool)>,
    /// Each `new` whose class is the project's.
    pub instances: HashSet<Id>,
    scopes: Vec<Scope<'a>>,
    unit: usize,
}

impl<'a> Survey<'a> {
    pub fn of(project: &Project<'a>) -> Self {
        let mut survey = Self::default();
        for (name, arity) in project.units.iter().flat_map(|it| it.nodes()).flat_map(Node::messages)
        {
            *survey.methods.entry((name, arity)).or_default() += 1;
            survey.spellings.insert(fold(name).into_owned(), name);
        }
        for (at, unit) in project.units.iter().enumerate() {
            survey.unit = at;
            survey.globals.extend(unit.file.items.iter().filter_map(Node::declared));
            unit.file.items.iter().for_each(|item| survey.visit(project, item));
        }
        survey
    }

    pub fn defines(&self, name: &str, arity: usize) -> bool {
        self.methods.contains_key(&(name, arity))
    }

    /// `assert`, `game` and any other name that the project does not define.
    pub fn stranger(&self, node: &Node<'a>) -> Option<&'a str> {
        let is_one = matches!(node.form, Form::Name(_)) && !self.meanings.contains_key(&node.id);
        if is_one { node.name() } else { None }
    }

    /// Of the local variable that a name is.
    pub fn first_value(&self, name: &Node) -> Option<&'a Node<'a>> {
        let Meaning::Local(variable) = self.meanings.get(&name.id)? else { return None };
        variable.variable()?.value.as_deref()
    }

    /// Whether it may be a `throw`. A message that nobody defines is one that students are to write.
    pub fn may_throw(&self, node: &Node, loaded: &[usize]) -> bool {
        match &node.form {
            Form::Send(send) if !self.defines(send.name, send.arguments.len()) => {
                library::rules(send).is_empty()
            }
            Form::Send(_) | Form::Throw(_) => self.thrown.iter().any(|it| loaded.contains(&it.0)),
            _ => false,
        }
    }

    fn visit(&mut self, project: &Project<'a>, node: &'a Node<'a>) {
        let outer = self.scopes.len();
        if let Form::Definition(_) | Form::Describe(..) = node.form {
            self.open(project, Global { unit: self.unit, node });
        } else if let Form::Method(_) | Form::Closure(..) | Form::Body(_) | Form::Catch(..) =
            node.form
        {
            self.scopes.push(Scope { names: HashMap::new(), owner: node });
        }
        node.children().into_iter().for_each(|child| self.visit(project, child));
        self.scopes.truncate(outer);
        self.note_errors(node);
        match &node.form {
            Form::Name(name) => {
                let meaning = self.resolve(project, name);
                self.meanings.extend(meaning.map(|it| (node.id, it)));
            }
            Form::New(..) if project.class(self.unit, node).is_some() => {
                self.instances.insert(node.id);
            }
            Form::Assign(target, ..) => self.assigned.extend(target.name()),
            Form::Variable(variable) => self.declare(node, variable.name),
            _ => {}
        }
    }

    /// The scope of an object, a class or a `describe`, which has all its attributes from the start.
    fn open(&mut self, project: &Project<'a>, owner: Global<'a>) {
        let (lineage, mut names) = (project.lineage(owner), HashMap::new());
        for member in lineage.iter().rev().flat_map(|it| it.node.members()) {
            let hides = member.declared().and_then(|name| names.insert(name, member));
            self.redeclared.extend(hides.map(|_| member.id));
        }
        let is_an_error = |it: &&Node| it.name().is_some_and(|it| it.ends_with("Exception"));
        if lineage.len() > 1 || owner.node.children().iter().any(is_an_error) {
            self.heirs.entry(lineage.get(1).map(|it| it.node.id)).or_default().push(owner);
        }
        self.scopes.push(Scope { names, owner: owner.node });
    }

    fn note_errors(&mut self, node: &'a Node<'a>) {
        let (class, message) = match &node.form {
            Form::Throw(error) => (error.name().or(Some("")), None),
            Form::Send(it) if it.name == "error" => (Some("DomainException"), it.arguments.first()),
            Form::Named("message", message) => (None, Some(&**message)),
            _ => return,
        };
        self.thrown.extend(class.map(|class| (self.unit, class)));
        self.messages.extend(message.map(start_of));
    }

    fn declare(&mut self, node: &'a Node<'a>, name: &'a str) {
        self.variables.insert(name);
        if let [outer @ .., scope] = &mut self.scopes[..]
            && !scope.is_object()
        {
            let repeats = scope.names.insert(name, node).is_some_and(|it| it.id != node.id);
            let is_in_a_body = matches!(scope.owner.form, Form::Body(_));
            if repeats || is_in_a_body && outer.last().is_some_and(|it| it.forbids(name)) {
                self.redeclared.insert(node.id);
            }
        }
    }

    /// The nearest wins: a variable, then an attribute, and then a global.
    fn resolve(&mut self, project: &Project<'a>, name: &'a str) -> Option<Meaning<'a>> {
        let Some(at) = self.scopes.iter().rposition(|it| it.names.contains_key(name)) else {
            return project.look_up(self.unit, name).map(Meaning::Global);
        };
        let (scope, inner) = (&self.scopes[at], &self.scopes[at + 1..]);
        let found = scope.names[name];
        let objects: Vec<Id> =
            inner.iter().filter(|it| it.is_object()).map(|it| it.owner.id).collect();
        // The first value of an attribute sees the variables around its object. A method does not.
        let is_hidden =
            inner.iter().skip_while(|it| !it.is_object()).any(|it| it.owner.method().is_some());
        Some(match objects[..] {
            [] if scope.is_object() => Meaning::Attribute(found),
            _ if scope.is_object() => Meaning::OutOfReach(found),
            _ if !is_hidden => Meaning::Local(found),
            [object] if !scope.owner.assigns(name) => {
                self.captured.entry(object).or_default().insert(name);
                Meaning::Captured(found)
            }
            _ => Meaning::OutOfReach(found),
        })
    }
}

impl Scope<'_> {
    /// In the body just inside it. A test's entry would replace a variable that helpers still see.
    fn forbids(&self, name: &str) -> bool {
        self.names.contains_key(name)
            && match &self.owner.form {
                Form::Describe(_, all) => all.iter().any(Node::is_helper),
                _ => matches!(self.owner.form, Form::Method(_) | Form::Closure(..)),
            }
    }

    fn is_object(&self) -> bool {
        matches!(self.owner.form, Form::Definition(_))
    }
}

/// The text that an error's message starts with, and whether that is all of it.
fn start_of<'a>(message: &'a Node<'a>) -> (&'a str, bool) {
    match &message.form {
        Form::Text(text) => (text, true),
        Form::Binary(left, "+", _) | Form::Group(left) => (start_of(left).0, false),
        _ => ("", false),
    }
}
