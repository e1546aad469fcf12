//! `lista[0]` and `mapa.clave`.

use std::rc::Rc;

use super::compiler::{Compiled, Compiler};
use super::node::{Node, Pair};
use super::site::Site;
use crate::diagnostics::answers::sent_to_nothing;
use crate::diagnostics::{collections, left_to_rhai};
use crate::runtime::engine::call_standard;
use crate::runtime::heap::{Answer, Call, Class, Frame, List, Stop, Store, Value, find};
use crate::runtime::library::messages_for;
use crate::runtime::operations::access;
use crate::runtime::sending::{Selector, Use};
use crate::syntax::{Expr, Kind};
use crate::text::Problem;

/// The messages that Rhai lets one send with no parentheses, as in `lista.len`.
const GETTERS: &str = "len is_empty bytes chars floor ceiling round int fraction is_nan is_finite \
    is_infinite is_zero is_odd is_even start end is_inclusive is_exclusive elapsed";

impl Compiler {
    pub fn element_value(&mut self, code: &Expr, usage: Use) -> Compiled {
        if let Some(attribute) = self.attribute(code) {
            return Ok(Node::Attribute(attribute.into()));
        }
        let element = self.element(code, usage)?;
        Ok(Node::new(move |frame| {
            let quick = |list: &Store<List>, at| list.contents().get(at).map(Value::copy);
            element.run(frame, quick, |receiver, index| element.get(receiver, index))
        }))
    }

    pub fn element(&mut self, code: &Expr, usage: Use) -> Compiled<Element> {
        let (receiver, index, is_optional) = match &code.kind {
            Kind::Index { receiver, index, optional } => (&**receiver, Some(&**index), *optional),
            Kind::Property { receiver, optional, .. } => (&**receiver, None, *optional),
            _ => return Err(Problem::new("esto no es un elemento")),
        };
        let (receiver, previous) =
            self.receiver(receiver, if is_optional { Use::Test } else { Use::Value })?;
        let key = match index {
            Some(index) => self.value(index)?,
            None => Node::Constant(self.unit.program.source.at(code.focus()).into()),
        };
        Ok(Element {
            parts: Pair::new(receiver, key),
            previous,
            is_dotted: index.is_none(),
            is_optional,
            accepts_nothing: usage == Use::Test,
            site: self.site(code.focus()),
        })
    }
}

pub struct Element {
    /// The receiver and the index.
    parts: Pair,
    pub previous: Option<Rc<Selector>>,
    /// The index is a name after a dot, and not in brackets.
    is_dotted: bool,
    is_optional: bool,
    accepts_nothing: bool,
    site: Site,
}

impl Element {
    /// Runs the receiver and the index. A list and a position in it go to `quick`, and whatever
    /// that does not answer goes to `slow`.
    #[inline(always)]
    pub fn run(
        &self,
        frame: &mut Frame,
        quick: impl Fn(&Store<List>, usize) -> Option<Value>,
        slow: impl FnOnce(&Value, &Value) -> Answer,
    ) -> Answer {
        if self.is_optional {
            let receiver = self.parts.left.run_apart(frame)?;
            if receiver.is_nothing() {
                return Ok(Value::Nothing);
            }
            return slow(&receiver, &self.parts.right.run_apart(frame)?);
        }
        self.parts.with(frame, |receiver, index| {
            match (receiver, index.integer().map(usize::try_from)) {
                (Value::List(list), Some(Ok(at))) if let Some(answer) = quick(list, at) => {
                    Ok(answer)
                }
                _ => slow(receiver, index),
            }
        })
    }

    #[inline(never)]
    pub fn get(&self, receiver: &Value, index: &Value) -> Answer {
        if self.is_dotted && !matches!(receiver, Value::Map(_)) {
            return self.getter(receiver).map_err(|stop| self.site.fail(stop));
        }
        access::get(receiver, index, self.accepts_nothing)
            .map_err(|it| self.not_there(it, receiver))
    }

    /// `receptor.nombre`, where the receiver is not a map.
    fn getter(&self, receiver: &Value) -> Answer {
        let (name, world) = (self.site.text(), &self.site.unit().world);
        let answer = match receiver {
            Value::Object(error) if name == "message" && error.class.is_error() => {
                Some(Ok(error.get(Class::MESSAGE_SLOT)))
            }
            Value::Nothing => Some(Err(sent_to_nothing(name, None).into())),
            Value::Object(_) | Value::Builtin(_) => None,
            _ if name == "tag" => left_to_rhai(name).map(|problem| Err(problem.into())),
            _ if GETTERS.split(' ').any(|getter| getter == name) => {
                let alone = std::slice::from_ref(receiver);
                match find(messages_for(receiver.kind()), name, 0) {
                    Some(message) => Some(message.run(receiver, &Call::new(world, receiver, &[]))),
                    None => {
                        call_standard(world, &format!("get${name}"), alone).map(|it| Ok(it?.answer))
                    }
                }
            }
            _ => None,
        };
        answer.unwrap_or_else(|| Err(receiver.as_receiver().without_parentheses(name).into()))
    }

    /// `mapa.len` is a key that the map does not have.
    #[cold]
    fn not_there(&self, stop: Stop, receiver: &Value) -> Stop {
        let mut messages = receiver.messages().into_iter();
        self.site.fail(match messages.find(|it| self.is_dotted && it.name == self.site.text()) {
            Some(message) => stop.hint(collections::key_is_a_message(&message)),
            None => stop,
        })
    }

    #[inline(never)]
    pub fn set(&self, receiver: &Value, index: &Value, value: &Value) -> Answer<()> {
        if self.is_dotted && !matches!(receiver, Value::Map(_)) {
            let problem = receiver.as_receiver().assigned_from_outside(self.site.text());
            return Err(self.site.fail(problem));
        }
        access::set(receiver, index, value).map_err(|stop| self.site.fail(stop))?;
        match &self.previous {
            Some(query) => query.check_kept(receiver).map_err(|problem| self.site.fail(problem)),
            None => Ok(()),
        }
    }
}
