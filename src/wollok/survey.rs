//! What a whole project tells of its code: what each name means, and what each value may be.
//!
//! Kinds flow from a value to wherever it is kept. All the methods of one name count as one, and so
//! do all the attributes of one name, and the elements of every collection.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::library::{self, ANY, Answer, Kinds};
use super::project::{Global, Project};
use super::tree::{Form, Id, Node, Send};
use crate::text::fold;

/// Flows with the kinds, and says that there is a value even if its kind is not known.
const SOMETHING: Kinds = ANY + 1;

#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    Local(&'a Node<'a>),
    Attribute(&'a Node<'a>),
    /// A variable around an object with no name, which the object keeps as an attribute.
    Captured,
    Global(Global<'a>),
    /// Something around an object with no name, which its methods cannot see here.
    OutOfReach,
}

/// Where values are kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot<'a> {
    Node(Id),
    Attribute(&'a str),
    /// By the message's name, its number of arguments, and the position of this one.
    Argument(&'a str, usize, usize),
    Answer(&'a str, usize),
    Elements,
    /// It holds something if a method of that name may `throw`.
    Throws(&'a str),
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
    /// Those names without their accents.
    pub folded_methods: HashSet<String>,
    pub globals: HashSet<&'a str>,
    pub variables: HashSet<&'a str>,
    /// Variables declared a second time in one body, which Wollok refuses.
    pub redeclared: HashSet<Id>,
    /// Those of a test that hide another of their file. As entries, they would replace it.
    pub hiding: HashSet<Id>,
    pub assigned: HashSet<&'a str>,
    /// For each class, those that inherit directly from it. Wollok's `Exception` has no id.
    pub heirs: HashMap<Option<Id>, Vec<Global<'a>>>,
    /// How the message of each error starts, and whether that is all of it.
    pub messages: BTreeSet<(&'a str, bool)>,
    without_last_return: HashSet<&'a str>,
    kinds: HashMap<Slot<'a>, Kinds>,
    flows: HashMap<Slot<'a>, Vec<(Slot<'a>, Kinds)>>,
    scopes: Vec<Scope<'a>>,
    unit: usize,
}

/// The name of the method that it runs.
fn sent<'a>(node: &Node<'a>) -> Option<&'a str> {
    match &node.form {
        Form::Send(send) => Some(send.name),
        Form::New(..) => Some("initialize"),
        _ => None,
    }
}

impl<'a> Survey<'a> {
    pub fn of(project: &Project<'a>) -> Self {
        let mut survey = Self::default();
        for unit in &project.units {
            survey.globals.extend(unit.file.items.iter().filter_map(Node::declared));
            unit.nodes().for_each(|node| survey.list(node));
        }
        for (at, unit) in project.units.iter().enumerate() {
            survey.unit = at;
            unit.file.items.iter().for_each(|item| survey.visit(project, item));
        }
        survey
    }

    pub fn kinds(&self, node: &Node) -> Kinds {
        self.held(Slot::Node(node.id)) & ANY
    }

    pub fn elements(&self) -> Kinds {
        self.held(Slot::Elements) & ANY
    }

    pub fn may_answer(&self, node: &Node) -> bool {
        self.held(Slot::Node(node.id)) != 0
    }

    /// Whether it is a message that may answer nothing, or a search that Wollok lets fail.
    pub fn may_be_missing(&self, node: &Node) -> bool {
        let Form::Send(send) = &node.ungrouped().form else { return false };
        let is_a_search =
            matches!(send.name, "max" | "min" | "first" | "head" | "last" | "anyOne" | "get");
        is_a_search || !self.may_answer(node) || self.without_last_return.contains(send.name)
    }

    /// Whether sending this may end in a `throw`, and not only in an accident.
    pub fn may_throw(&self, node: &Node) -> bool {
        self.is_a_throw(node) || sent(node).is_some_and(|name| self.held(Slot::Throws(name)) != 0)
    }

    /// A message that nobody defines is one that students are to write.
    fn is_a_throw(&self, node: &Node) -> bool {
        let is_unknown = |send: &Send| {
            !self.defines(send.name, send.arguments.len()) && library::rules(send).is_empty()
        };
        matches!(&node.form, Form::Throw(_))
            || matches!(&node.form, Form::Send(it) if it.name == "find" || is_unknown(it))
    }

    /// Whether a text or a `null` is given where the project gives numbers.
    pub fn has_a_wrong_argument(&self, node: &Node) -> bool {
        let Form::Send(Send { name, arguments, .. }) = &node.form else { return false };
        arguments.iter().enumerate().any(|(at, argument)| {
            matches!(argument.form, Form::Text(_) | Form::Null)
                && self.held(Slot::Argument(name, arguments.len(), at)) & library::NUMBER != 0
        })
    }

    pub fn defines(&self, name: &str, arity: usize) -> bool {
        self.methods.contains_key(&(name, arity))
    }

    fn list(&mut self, node: &'a Node<'a>) {
        let (name, arities) = match &node.form {
            Form::Method(it) => (it.name, it.parameters.len()..it.parameters.len() + 1),
            Form::Variable(it) if it.is_property => (it.name, 0..if it.is_const { 1 } else { 2 }),
            Form::Variable(it) => return self.variables.extend([it.name]),
            Form::Assign(target, ..) => return self.assigned.extend(target.name()),
            Form::Named("message", message) => return self.list_message(message),
            Form::Send(Send { name: "error", arguments, .. }) => {
                return arguments.iter().for_each(|message| self.list_message(message));
            }
            _ => return,
        };
        self.folded_methods.insert(fold(name).into_owned());
        arities.for_each(|arity| *self.methods.entry((name, arity)).or_default() += 1);
    }

    fn list_message(&mut self, message: &'a Node<'a>) {
        let mut first = message;
        while let Form::Binary(left, "+", _) | Form::Group(left) = &first.form {
            first = left;
        }
        self.messages.insert(match &first.form {
            Form::Text(text) => (text, first.id == message.id),
            _ => ("", false),
        });
    }

    fn visit(&mut self, project: &Project<'a>, node: &'a Node<'a>) {
        let declared = |it: &'a Node<'a>| Some((it.declared()?, it));
        let names = match &node.form {
            Form::Definition(definition) => {
                for parent in &definition.parents {
                    let class = project.class(self.unit, parent).map(|class| class.node.id);
                    if class.is_some() || parent.name().is_some_and(|it| it.ends_with("Exception"))
                    {
                        self.heirs.entry(class).or_default().push(Global { unit: self.unit, node });
                    }
                }
                let lineage = project.lineage(Global { unit: self.unit, node });
                Some(
                    lineage
                        .iter()
                        .rev()
                        .flat_map(|it| it.node.members())
                        .filter_map(declared)
                        .collect(),
                )
            }
            Form::Describe(_, members) => Some(members.iter().filter_map(declared).collect()),
            Form::Method(_) | Form::Closure(..) | Form::Body(_) | Form::Catch(..) => {
                Some(HashMap::new())
            }
            _ => None,
        };
        let outer = self.scopes.len();
        self.scopes.extend(names.map(|names| Scope { names, owner: node }));
        node.children().into_iter().for_each(|child| self.visit(project, child));
        self.scopes.truncate(outer);
        self.connect(project, node);
    }

    /// Notes where this node's values come from, and where they go.
    fn connect(&mut self, project: &Project<'a>, node: &'a Node<'a>) {
        use library::{BLOCK, BOOLEAN, DATE, LIST, MAP, NUMBER, OWN, RANGE, SET, TEXT};
        let here = Slot::Node(node.id);
        if let Some(method) = self.scopes.iter().rev().find_map(|it| it.owner.method()) {
            if self.is_a_throw(node) {
                self.is(Slot::Throws(method.name), 0);
            } else if let Some(name) = sent(node) {
                self.flow(Slot::Throws(name), Slot::Throws(method.name), !0);
            }
        }
        match &node.form {
            Form::Number(_) | Form::Unary("-" | "+", _) => self.is(here, NUMBER),
            Form::Text(_) => self.is(here, TEXT),
            Form::Boolean(_) | Form::Unary(..) => self.is(here, BOOLEAN),
            Form::Null => self.is(here, 0),
            Form::This | Form::Definition(_) => self.is(here, OWN),
            Form::Name(name) => {
                let meaning = self.resolve(project, name, node);
                // One that nobody defines is an object that students are to write.
                self.is(here, if meaning.is_none() && *name != "message" { OWN } else { 0 });
                self.meanings.extend(meaning.map(|meaning| (node.id, meaning)));
            }
            Form::List(elements) | Form::Set(elements) => {
                self.is(here, if matches!(node.form, Form::List(_)) { LIST } else { SET });
                elements.iter().for_each(|element| self.pour(element, Slot::Elements));
            }
            Form::New(..) => match node.name() {
                _ if project.class(self.unit, node).is_some() => self.is(here, OWN),
                Some("List") => self.is(here, LIST),
                Some("Set") => self.is(here, SET),
                Some("Dictionary") => self.is(here, MAP),
                Some("Date") => self.is(here, DATE),
                _ => self.is(here, OWN),
            },
            Form::Named(name, value) => self.pour(value, Slot::Attribute(name)),
            Form::Binary(left, "+", _) => self.pour(left, here),
            Form::Binary(_, "-" | "*" | "/" | "%" | "**", _) => self.is(here, NUMBER),
            Form::Binary(_, "..", _) => {
                self.is(here, RANGE);
                self.is(Slot::Elements, NUMBER);
            }
            Form::Binary(_, "->", _) => self.is(here, OWN),
            Form::Binary(..) => self.is(here, BOOLEAN),
            Form::Assign(target, None, value) => match self.meanings.get(&target.id) {
                Some(Meaning::Attribute(it)) => {
                    self.pour(value, Slot::Attribute(it.declared().unwrap_or_default()));
                }
                Some(Meaning::Local(it)) => self.pour(value, Slot::Node(it.id)),
                _ => {}
            },
            Form::Variable(_) => self.declare(project, node),
            Form::Closure(parameters, _) => {
                self.is(here, BLOCK);
                parameters.iter().for_each(|it| self.flow(Slot::Elements, Slot::Node(it.id), !0));
            }
            Form::Method(method) => {
                let arity = method.parameters.len();
                for (at, parameter) in method.parameters.iter().enumerate() {
                    self.flow(Slot::Argument(method.name, arity, at), Slot::Node(parameter.id), !0);
                }
                match method.body.as_deref() {
                    Some(Node { form: Form::Body(statements), .. }) => {
                        let returns =
                            matches!(statements.last(), Some(Node { form: Form::Return(_), .. }));
                        self.without_last_return.extend((!returns).then_some(method.name));
                    }
                    Some(answer) => self.pour(answer, Slot::Answer(method.name, arity)),
                    None => {}
                }
            }
            Form::Return(Some(value)) => {
                let mut owners = self.scopes.iter().rev().map(|scope| &scope.owner.form);
                let answer = owners.find_map(|owner| match owner {
                    Form::Method(it) => Some(Slot::Answer(it.name, it.parameters.len())),
                    Form::Closure(_, body) => Some(Slot::Node(body.id)),
                    _ => None,
                });
                answer.into_iter().for_each(|answer| self.pour(value, answer));
            }
            Form::Super(arguments) => {
                if let Some(method) = self.scopes.iter().rev().find_map(|it| it.owner.method()) {
                    self.pass(method.name, arguments, here);
                }
            }
            Form::Send(send) => self.send(send, here),
            Form::Group(inner) => self.pour(inner, here),
            Form::Body(statements) => {
                let last = statements.last().filter(|last| last.variable().is_none());
                last.into_iter().for_each(|last| self.pour(last, here));
            }
            Form::If(..) => node.children()[1..].iter().for_each(|branch| self.pour(branch, here)),
            Form::Try(..) => node.children().iter().for_each(|branch| self.pour(branch, here)),
            Form::Catch(variable, _, body) => {
                self.is(Slot::Node(variable.id), OWN);
                self.pour(body, here);
            }
            _ => {}
        }
    }

    fn declare(&mut self, project: &Project<'a>, node: &'a Node<'a>) {
        let Some(variable) = node.variable() else { return };
        let (name, mut slot) = (variable.name, Slot::Node(node.id));
        if let [outer @ .., Scope { owner: Node { form: Form::Body(_), .. }, names }] =
            &self.scopes[..]
        {
            let is_parameter = |it: &Scope| {
                it.names.contains_key(name)
                    && matches!(it.owner.form, Form::Method(_) | Form::Closure(..))
            };
            if names.contains_key(name) || outer.last().is_some_and(is_parameter) {
                self.redeclared.insert(node.id);
            } else if project.units[self.unit].is("wtest")
                && (outer.iter().any(|it| it.names.contains_key(name))
                    || project.look_up(self.unit, name).is_some_and(|it| it.unit == self.unit))
            {
                self.hiding.insert(node.id);
            }
        }
        match self.scopes.last_mut() {
            Some(Scope { owner: Node { form: Form::Definition(_), .. }, .. }) => {
                slot = Slot::Attribute(name);
            }
            Some(scope) => drop(scope.names.insert(name, node)),
            None => {}
        }
        variable.value.iter().for_each(|value| self.pour(value, slot));
        if variable.is_property {
            self.is(Slot::Answer(name, 0), 0);
            self.flow(slot, Slot::Answer(name, 0), !0);
            self.flow(Slot::Argument(name, 1, 0), slot, !0);
        }
    }

    fn send(&mut self, send: &'a Send<'a>, here: Slot<'a>) {
        self.pass(send.name, &send.arguments, here);
        let receiver = Slot::Node(send.receiver.id);
        let rules = library::rules(send);
        for rule in &rules {
            match rule.answer() {
                Answer::Nothing => {}
                // Or else `a.max(b)` would seem to be anything that some list holds.
                Answer::Element if rules[0].receivers() == library::NUMBER => {}
                Answer::Is(kinds) => self.is(here, kinds),
                Answer::LikeReceiver => self.flow(receiver, here, rule.receivers() | SOMETHING),
                Answer::Element => {
                    self.is(here, 0);
                    self.flow(Slot::Elements, here, !0);
                }
            }
        }
        match send.name {
            // Here these answer what they take out.
            "removeAllSuchThat" => self.is(here, 0),
            "remove" => self.flow(receiver, here, library::MAP),
            "times" => self.is(Slot::Elements, library::NUMBER),
            "split" | "words" => self.is(Slot::Elements, library::TEXT),
            _ => {}
        }
        let keeps =
            matches!(send.name, "add" | "put" | "copyWith" | "apply" | "fold" | "findOrDefault");
        let only_asks =
            matches!(send.name, "filter" | "any" | "all" | "count" | "find" | "sum" | "forEach");
        for argument in &send.arguments {
            match &argument.form {
                Form::Closure(_, body) if !only_asks => self.pour(body, Slot::Elements),
                _ if keeps => self.pour(argument, Slot::Elements),
                _ => {}
            }
        }
    }

    fn pass(&mut self, name: &'a str, arguments: &[Node], answer: Slot<'a>) {
        for (at, argument) in arguments.iter().enumerate() {
            self.pour(argument, Slot::Argument(name, arguments.len(), at));
        }
        self.flow(Slot::Answer(name, arguments.len()), answer, !0);
    }

    /// The nearest wins: a variable, then an attribute, and then a global.
    fn resolve(
        &mut self,
        project: &Project<'a>,
        name: &'a str,
        node: &Node,
    ) -> Option<Meaning<'a>> {
        let (mut objects_left, mut left_a_method, mut hides_variables) = (Vec::new(), false, false);
        for scope in self.scopes.iter().rev() {
            let is_object = matches!(scope.owner.form, Form::Definition(_));
            if let Some(&found) = scope.names.get(name) {
                let is_fixed =
                    || found.variable().is_some_and(|it| it.is_const) || !scope.owner.assigns(name);
                let (meaning, slot) = match objects_left[..] {
                    [] if is_object => (Meaning::Attribute(found), Slot::Attribute(name)),
                    _ if is_object => return Some(Meaning::OutOfReach),
                    _ if !hides_variables => (Meaning::Local(found), Slot::Node(found.id)),
                    [object] if is_fixed() && !self.hiding.contains(&found.id) => {
                        self.captured.entry(object).or_default().insert(name);
                        (Meaning::Captured, Slot::Node(found.id))
                    }
                    _ => return Some(Meaning::OutOfReach),
                };
                self.flow(slot, Slot::Node(node.id), !0);
                return Some(meaning);
            }
            left_a_method |= scope.owner.method().is_some();
            if is_object {
                objects_left.push(scope.owner.id);
                hides_variables |= left_a_method;
            }
        }
        let global = project.look_up(self.unit, name)?;
        self.pour(global.node, Slot::Node(node.id));
        Some(Meaning::Global(global))
    }

    fn held(&self, slot: Slot) -> Kinds {
        self.kinds.get(&slot).copied().unwrap_or_default()
    }

    fn is(&mut self, slot: Slot<'a>, kinds: Kinds) {
        self.spread(slot, kinds | SOMETHING);
    }

    fn pour(&mut self, from: &Node, into: Slot<'a>) {
        self.flow(Slot::Node(from.id), into, !0);
    }

    /// From now on, whichever of these kinds one slot gets, the other gets too.
    fn flow(&mut self, from: Slot<'a>, into: Slot<'a>, only: Kinds) {
        self.flows.entry(from).or_default().push((into, only));
        self.spread(into, self.held(from) & only);
    }

    fn spread(&mut self, slot: Slot<'a>, kinds: Kinds) {
        let mut pending = vec![(slot, kinds)];
        while let Some((slot, kinds)) = pending.pop() {
            let held = self.kinds.entry(slot).or_default();
            if kinds & !*held != 0 {
                *held |= kinds;
                let flows = self.flows.get(&slot).into_iter().flatten();
                pending.extend(flows.map(|&(next, only)| (next, kinds & only)));
            }
        }
    }
}
