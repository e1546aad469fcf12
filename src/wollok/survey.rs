//! What a whole project tells of its code: what each name means, and what each value may be.
//!
//! Kinds flow from a value to wherever it is kept. All the methods of one name count as one, and so
//! do all the attributes of one name, and the elements of every collection.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::library::{self, *};
use super::project::{Global, Project};
use super::tree::{Form, Id, Method, Node, Send, Variable};
use crate::text::fold;

/// These flow with the kinds. There is a value, even if its kind is not known.
const SOMETHING: Kinds = ANY + 1;
/// It may be a quotient with more than Wollok's five decimals.
const INEXACT: Kinds = SOMETHING << 1;
/// It may come from a method that ends with no `return`.
const UNANSWERED: Kinds = SOMETHING << 2;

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
    /// Of every product and quotient.
    Operands,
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
    kinds: HashMap<Slot<'a>, Kinds>,
    flows: HashMap<Slot<'a>, Vec<(Slot<'a>, Kinds)>>,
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

    pub fn kinds(&self, node: &Node) -> Kinds {
        self.held(Slot::Node(node.id)) & ANY
    }

    pub fn elements(&self) -> Kinds {
        self.held(Slot::Elements) & ANY
    }

    pub fn is_inexact(&self, node: &Node) -> bool {
        self.kinds(node) == NUMBER && self.held(Slot::Node(node.id)) & INEXACT != 0
    }

    /// Unless it is a plain quotient, in a project that goes on with no long decimal.
    pub fn may_round_twice(&self, node: &Node) -> bool {
        !self.is_inexact(node) || self.held(Slot::Operands) & INEXACT != 0
    }

    pub fn may_answer(&self, node: &Node) -> bool {
        self.held(Slot::Node(node.id)) & (ANY | SOMETHING) != 0
    }

    /// Whether it is a message that may answer nothing, or a search that Wollok lets fail.
    pub fn may_be_missing(&self, node: &Node) -> bool {
        let Form::Send(Send { name, .. }) = node.ungrouped().form else { return false };
        matches!(name, "max" | "min" | "first" | "head" | "last" | "anyOne" | "get")
            || !self.may_answer(node)
            || self.held(Slot::Node(node.id)) & UNANSWERED != 0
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

    /// Whether a text or a `null` is given where the project gives numbers.
    pub fn has_a_wrong_argument(&self, node: &Node) -> bool {
        let Form::Send(Send { name, arguments, .. }) = &node.form else { return false };
        arguments.iter().enumerate().any(|(at, argument)| {
            matches!(argument.form, Form::Text(_) | Form::Null)
                && self.held(Slot::Argument(name, arguments.len(), at)) & NUMBER != 0
        })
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
        self.connect(project, node);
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

    /// Notes where this node's values come from, and where they go.
    fn connect(&mut self, project: &Project<'a>, node: &'a Node<'a>) {
        let here = Slot::Node(node.id);
        let is_own = matches!(node.form, Form::New(..)) && project.class(self.unit, node).is_some();
        if let Some(kinds) = if is_own { Some(OWN) } else { evident_kinds(node) } {
            self.is(here, kinds);
        }
        match &node.form {
            Form::Name(name) => match self.resolve(project, name, here) {
                Some(meaning) => drop(self.meanings.insert(node.id, meaning)),
                // One that nobody defines is an object that students are to write.
                None => self.is(here, if *name == "message" { 0 } else { OWN }),
            },
            Form::List(elements) | Form::Set(elements) => self.pour(elements, Slot::Elements),
            Form::Named(name, value) => self.pour([&**value], Slot::Attribute(name)),
            Form::Binary(left, "+", _) => self.flow(Slot::Node(left.id), here, !INEXACT),
            Form::Binary(_, "*" | "/", _) => self.pour(node.children(), Slot::Operands),
            Form::Binary(_, "**", _) => self.is(Slot::Operands, INEXACT),
            Form::Binary(_, "..", _) => self.is(Slot::Elements, NUMBER),
            Form::Assign(target, operator, value) => {
                self.assigned.extend(target.name());
                let slot = self.meanings.get(&target.id).and_then(|it| slot_of(*it));
                if let ("", Some(slot)) = (*operator, slot) {
                    self.pour([&**value], slot);
                }
            }
            Form::Variable(variable) => self.declare(node, variable),
            Form::Closure(parameters, _) => {
                parameters.iter().for_each(|it| self.flow(Slot::Elements, Slot::Node(it.id), !0));
            }
            Form::Method(Method { name, parameters, body }) => {
                for (at, it) in parameters.iter().enumerate() {
                    self.flow(Slot::Argument(name, parameters.len(), at), Slot::Node(it.id), !0);
                }
                let answer = Slot::Answer(name, parameters.len());
                match body.as_deref().map(|it| &it.form) {
                    Some(Form::Body(all))
                        if let [.., Node { form: Form::Return(_), .. }] = all[..] => {}
                    Some(Form::Body(_)) => self.spread(answer, UNANSWERED),
                    _ => self.pour(body.as_deref(), answer),
                }
            }
            Form::Return(value) => {
                let answer = self.scopes.iter().rev().find_map(|scope| match &scope.owner.form {
                    Form::Method(it) => Some(Slot::Answer(it.name, it.parameters.len())),
                    Form::Closure(_, body) => Some(Slot::Node(body.id)),
                    _ => None,
                });
                self.pour(value.as_deref(), answer.unwrap_or(here));
            }
            Form::Super(all) => {
                let method = self.scopes.iter().rev().find_map(|it| it.owner.method());
                self.pass(method.map_or("", |it| it.name), all, here);
            }
            Form::Send(send) => self.send(send, here),
            Form::Body(all) => self.pour(all.last().filter(|it| it.variable().is_none()), here),
            Form::Group(_) | Form::Try(..) => self.pour(node.children(), here),
            Form::If(..) => self.pour(node.children().split_off(1), here),
            Form::Catch(variable, _, body) => {
                self.is(Slot::Node(variable.id), OWN);
                self.pour([&**body], here);
            }
            _ => {}
        }
    }

    fn declare(&mut self, node: &'a Node<'a>, variable: &'a Variable<'a>) {
        let (name, mut slot) = (variable.name, Slot::Node(node.id));
        self.variables.insert(name);
        match &mut self.scopes[..] {
            [.., scope] if scope.is_object() => slot = Slot::Attribute(name),
            [outer @ .., scope] => {
                let repeats = scope.names.insert(name, node).is_some_and(|it| it.id != node.id);
                let is_in_a_body = matches!(scope.owner.form, Form::Body(_));
                if repeats || is_in_a_body && outer.last().is_some_and(|it| it.forbids(name)) {
                    self.redeclared.insert(node.id);
                }
            }
            [] => {}
        }
        self.pour(variable.value.as_deref(), slot);
        if variable.is_property {
            self.is(Slot::Answer(name, 0), 0);
            self.flow(slot, Slot::Answer(name, 0), !0);
            self.flow(Slot::Argument(name, 1, 0), slot, !0);
        }
    }

    fn send(&mut self, send: &'a Send<'a>, here: Slot<'a>) {
        self.pass(send.name, &send.arguments, here);
        let (receiver, rules) = (Slot::Node(send.receiver.id), library::rules(send));
        for rule in &rules {
            match rule.answer {
                Answer::Nothing => {}
                // Or else `a.max(b)` would seem to be anything that some list holds.
                Answer::Element if rules[0].receivers == NUMBER => {}
                Answer::Is(kinds) => self.is(here, kinds),
                Answer::LikeReceiver => self.flow(receiver, here, rule.receivers | SOMETHING),
                Answer::Element => {
                    self.is(here, 0);
                    self.flow(Slot::Elements, here, !0);
                }
            }
        }
        match send.name {
            // Here these answer what they take out.
            "removeAllSuchThat" => self.is(here, 0),
            "remove" => self.flow(receiver, here, MAP),
            "times" => self.is(Slot::Elements, NUMBER),
            "split" | "words" => self.is(Slot::Elements, TEXT),
            "add" | "put" | "copyWith" | "apply" | "fold" | "findOrDefault" => {
                let values =
                    send.arguments.iter().filter(|it| !matches!(it.form, Form::Closure(..)));
                self.pour(values, Slot::Elements);
            }
            // What their blocks answer is not kept.
            "filter" | "any" | "all" | "count" | "find" | "sum" | "forEach" => return,
            _ => {}
        }
        for argument in &send.arguments {
            if let Form::Closure(_, body) = &argument.form {
                self.pour([&**body], Slot::Elements);
            }
        }
    }

    fn pass(&mut self, name: &'a str, arguments: &'a [Node<'a>], answer: Slot<'a>) {
        for (at, argument) in arguments.iter().enumerate() {
            self.pour([argument], Slot::Argument(name, arguments.len(), at));
        }
        self.flow(Slot::Answer(name, arguments.len()), answer, !0);
    }

    /// The nearest wins: a variable, then an attribute, and then a global.
    fn resolve(
        &mut self,
        project: &Project<'a>,
        name: &'a str,
        here: Slot<'a>,
    ) -> Option<Meaning<'a>> {
        let Some(at) = self.scopes.iter().rposition(|it| it.names.contains_key(name)) else {
            let global = project.look_up(self.unit, name)?;
            self.pour([global.node], here);
            return Some(Meaning::Global(global));
        };
        let (scope, inner) = (&self.scopes[at], &self.scopes[at + 1..]);
        let found = scope.names[name];
        let objects: Vec<Id> =
            inner.iter().filter(|it| it.is_object()).map(|it| it.owner.id).collect();
        // The first value of an attribute sees the variables around its object. A method does not.
        let is_hidden =
            inner.iter().skip_while(|it| !it.is_object()).any(|it| it.owner.method().is_some());
        let meaning = match objects[..] {
            [] if scope.is_object() => Meaning::Attribute(found),
            _ if scope.is_object() => Meaning::OutOfReach,
            _ if !is_hidden => Meaning::Local(found),
            [object] if !scope.owner.assigns(name) => {
                self.captured.entry(object).or_default().insert(name);
                Meaning::Captured
            }
            _ => Meaning::OutOfReach,
        };
        self.flow(slot_of(meaning).unwrap_or(Slot::Node(found.id)), here, !0);
        Some(meaning)
    }

    fn held(&self, slot: Slot) -> Kinds {
        self.kinds.get(&slot).copied().unwrap_or_default()
    }

    fn is(&mut self, slot: Slot<'a>, kinds: Kinds) {
        self.spread(slot, kinds | SOMETHING);
    }

    fn pour(&mut self, values: impl IntoIterator<Item = &'a Node<'a>>, into: Slot<'a>) {
        values.into_iter().for_each(|value| self.flow(Slot::Node(value.id), into, !0));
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

/// What a value is, by its form alone.
fn evident_kinds(node: &Node) -> Option<Kinds> {
    let is_round = |it: &Node| matches!(it.form, Form::Number(divisor) if 1e5 % divisor == 0.0);
    Some(match (&node.form, node.name()) {
        (Form::Binary(_, "+", _), _) => return None,
        (Form::Binary(_, "/", divisor), _) if !is_round(divisor) => NUMBER | INEXACT,
        (Form::Binary(_, "-" | "*" | "/" | "%" | "**", _), _) => NUMBER,
        (Form::Number(_) | Form::Unary("-" | "+", _), _) => NUMBER,
        (Form::Binary(_, "..", _), _) => RANGE,
        (Form::List(_), _) | (Form::New(..), Some("List")) => LIST,
        (Form::Set(_), _) | (Form::New(..), Some("Set")) => SET,
        (Form::New(..), Some("Dictionary")) => MAP,
        (Form::New(..), Some("Date")) => DATE,
        (Form::New(..) | Form::This | Form::Definition(_) | Form::Binary(_, "->", _), _) => OWN,
        (Form::Boolean(_) | Form::Unary(..) | Form::Binary(..), _) => BOOLEAN,
        (Form::Text(_), _) => TEXT,
        (Form::Closure(..), _) => BLOCK,
        (Form::Null | Form::Name(_), _) => 0,
        _ => return None,
    })
}

fn slot_of(meaning: Meaning) -> Option<Slot> {
    match meaning {
        Meaning::Attribute(it) => it.declared().map(Slot::Attribute),
        Meaning::Local(it) => Some(Slot::Node(it.id)),
        _ => None,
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
