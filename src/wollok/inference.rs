//! What kinds of value each piece of a project's code may have.
//!
//! Kinds flow from a value to wherever it is kept. All the methods of one name count as one, and so
//! do all the attributes of one name, and the elements of every collection.

use std::collections::HashMap;

use super::library::{self, *};
use super::project::Project;
use super::survey::{Meaning, Survey};
use super::tree::{Form, Id, Method, Node, Send, Variable};

/// These flow with the kinds. There is a value, even if its kind is not known.
const SOMETHING: Kinds = ANY + 1;
/// It may be a quotient with more than Wollok's five decimals.
const INEXACT: Kinds = SOMETHING << 1;
/// It may come from a method that ends with no `return`.
const UNANSWERED: Kinds = SOMETHING << 2;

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

#[derive(Default)]
pub struct Inference<'a> {
    kinds: HashMap<Slot<'a>, Kinds>,
    flows: HashMap<Slot<'a>, Vec<(Slot<'a>, Kinds)>>,
    /// The nodes that hold the one being read, from the outside in.
    around: Vec<&'a Node<'a>>,
}

impl<'a> Inference<'a> {
    pub fn new(project: &Project<'a>, survey: &Survey<'a>) -> Self {
        let mut inference = Self::default();
        for item in project.units.iter().flat_map(|unit| &unit.file.items) {
            inference.visit(survey, item);
        }
        inference
    }

    pub fn of(&self, node: &Node) -> Kinds {
        self.held(Slot::Node(node.id)) & ANY
    }

    pub fn of_elements(&self) -> Kinds {
        self.held(Slot::Elements) & ANY
    }

    pub fn is_inexact(&self, node: &Node) -> bool {
        self.of(node) == NUMBER && self.held(Slot::Node(node.id)) & INEXACT != 0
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

    /// Whether a text or a `null` is given where the project gives numbers.
    pub fn has_a_wrong_argument(&self, node: &Node) -> bool {
        let Form::Send(Send { name, arguments, .. }) = &node.form else { return false };
        arguments.iter().enumerate().any(|(at, argument)| {
            matches!(argument.form, Form::Text(_) | Form::Null)
                && self.held(Slot::Argument(name, arguments.len(), at)) & NUMBER != 0
        })
    }

    fn visit(&mut self, survey: &Survey<'a>, node: &'a Node<'a>) {
        self.around.push(node);
        node.children().into_iter().for_each(|child| self.visit(survey, child));
        self.around.pop();
        self.connect(survey, node);
    }

    /// Notes where this node's values come from, and where they go.
    fn connect(&mut self, survey: &Survey<'a>, node: &'a Node<'a>) {
        let here = Slot::Node(node.id);
        let is_own = survey.instances.contains(&node.id);
        if let Some(kinds) = if is_own { Some(OWN) } else { evident_kinds(node) } {
            self.is(here, kinds);
        }
        match &node.form {
            Form::Name(name) => match survey.meanings.get(&node.id) {
                Some(meaning) => self.flow(slot_of(*meaning), here, !0),
                // One that nobody defines is an object that students are to write.
                None => self.is(here, if *name == "message" { 0 } else { OWN }),
            },
            Form::List(elements) | Form::Set(elements) => self.pour(elements, Slot::Elements),
            Form::Named(name, value) => self.pour([&**value], Slot::Attribute(name)),
            Form::Binary(left, "+", _) => self.flow(Slot::Node(left.id), here, !INEXACT),
            Form::Binary(_, "*" | "/", _) => self.pour(node.children(), Slot::Operands),
            Form::Binary(_, "**", _) => self.is(Slot::Operands, INEXACT),
            Form::Binary(_, "..", _) => self.is(Slot::Elements, NUMBER),
            Form::Assign(target, "", value) => {
                if let Some(&meaning @ (Meaning::Local(_) | Meaning::Attribute(_))) =
                    survey.meanings.get(&target.id)
                {
                    self.pour([&**value], slot_of(meaning));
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
                let answer = self.around.iter().rev().find_map(|it| match &it.form {
                    Form::Method(it) => Some(Slot::Answer(it.name, it.parameters.len())),
                    Form::Closure(_, body) => Some(Slot::Node(body.id)),
                    _ => None,
                });
                self.pour(value.as_deref(), answer.unwrap_or(here));
            }
            Form::Super(all) => {
                let method = self.around.iter().rev().find_map(|it| it.method());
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

    fn declare(&mut self, node: &Node, variable: &'a Variable<'a>) {
        let (name, holder) = (variable.name, self.around.last().map(|it| &it.form));
        let slot = match holder {
            Some(Form::Definition(_)) => Slot::Attribute(name),
            _ => Slot::Node(node.id),
        };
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

fn slot_of(meaning: Meaning) -> Slot {
    match meaning {
        Meaning::Attribute(it) => Slot::Attribute(it.declared().unwrap_or_default()),
        Meaning::Local(it) | Meaning::Captured(it) | Meaning::OutOfReach(it) => Slot::Node(it.id),
        Meaning::Global(it) => Slot::Node(it.node.id),
    }
}
