//! `receptor.mensaje(argumentos)`, `lista[0]` and `mapa.clave`.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Dynamic, EvalContext, ImmutableString};

use super::calls::with_arguments;
use super::fallback::{Fallback, block_in};
use super::locations::Location;
use super::site::Site;
use super::state::Use;
use crate::runtime::builtin::Builtin;
use crate::runtime::dispatch;
use crate::runtime::errors::assigned_from_outside;
use crate::runtime::failure::{Answer, NoAnswer};
use crate::runtime::heap::{Frame, Instance, Node};
use crate::runtime::message::{Cache, Request, Role};
use crate::runtime::operations::access;
use crate::runtime::value::Value;
use crate::text::{Cause, Problem};

/// What stands before a dot or a bracket. Most can be looked at without making a copy.
pub enum Receiver {
    This,
    Stored(Location),
    Element(Box<Element>),
    Sent(Box<Sending>),
    Computed(Node),
}

impl Receiver {
    #[inline(always)]
    pub fn value(&self, context: &mut EvalContext, frame: &Frame) -> Answer<Value> {
        match self {
            Self::This if let Some(object) = frame.object => Ok(Value::Own(object.clone())),
            Self::This => Ok(Value::Plain(Dynamic::UNIT)),
            Self::Stored(location) => location.look(context, frame, Value::of),
            Self::Element(element) => element.read(context, frame).map(|value| Value::of(&value)),
            Self::Sent(sending) => sending.run_apart(context, frame).map(|value| Value::of(&value)),
            Self::Computed(node) => node.run(context, frame).map(|value| Value::of(&value)),
        }
    }

    fn fallback<'a>(&'a self, site: &'a Site, name: &'a str) -> Fallback<'a> {
        let previous = if let Self::Sent(sending) = self { &sending.name } else { "" };
        Fallback { site, name, previous, is_to_this: matches!(self, Self::This) }
    }

    /// For a collection that has just been changed: fails if a query of ours made it, and its only
    /// two references are the ones here.
    fn check_kept(&self, changed: &Value) -> Result<(), Problem> {
        match self {
            Self::Sent(query)
                if query.role.get() == Role::Query
                    && changed.is_collection()
                    && changed.thing().is_some_and(|it| Rc::strong_count(&it) <= 2) =>
            {
                Err(Problem::new(format!(
                    "este cambio se pierde: {} responde una colección nueva, que nadie guarda",
                    query.name
                ))
                .hint("se puede guardar primero con let; cambiarla no cambia al que la respondió")
                .caused_by(Cause::Missing))
            }
            _ => Ok(()),
        }
    }
}

/// `lista[0]` or `mapa.clave`.
pub struct Element {
    pub receiver: Receiver,
    pub index: Node,
    /// The name after the dot, if it is not in brackets.
    pub property: Option<String>,
    pub is_optional: bool,
    pub may_be_missing: bool,
    pub site: Site,
}

impl Element {
    /// The receiver and the index. `None` if the receiver is `()` after a `?.`.
    #[inline]
    pub fn parts(
        &self,
        context: &mut EvalContext,
        frame: &Frame,
    ) -> Answer<Option<(Value, Dynamic)>> {
        let receiver = self.receiver.value(context, frame)?;
        if self.is_optional && matches!(&receiver, Value::Plain(plain) if plain.is_unit()) {
            return Ok(None);
        }
        Ok(Some((receiver, self.index.run(context, frame)?)))
    }

    #[inline]
    pub fn read(&self, context: &mut EvalContext, frame: &Frame) -> Answer {
        self.parts(context, frame)?
            .map_or(Ok(Dynamic::UNIT), |(receiver, index)| self.get(context, &receiver, &index))
    }

    #[inline]
    pub fn get(&self, context: &mut EvalContext, receiver: &Value, index: &Dynamic) -> Answer {
        match &self.property {
            Some(name) if !matches!(receiver, Value::Map(_)) => {
                self.receiver.fallback(&self.site, name).getter(context, receiver)
            }
            _ => access::get(receiver, index, self.may_be_missing)
                .map_err(|problem| self.explain(problem, receiver).into()),
        }
        .map_err(|stop| self.site.fail(stop))
    }

    /// `mapa.len`, which is a key that the map does not have.
    fn explain(&self, problem: Problem, receiver: &Value) -> Problem {
        let message = receiver
            .messages()
            .into_iter()
            .find(|message| Some(&message.name) == self.property.as_ref());
        problem.maybe_hint(
            message.map(|message| {
                format!("para enviarle el mensaje faltan los paréntesis: {message}")
            }),
        )
    }

    pub fn set(
        &self,
        context: &mut EvalContext,
        frame: &Frame,
        receiver: &mut Value,
        index: &Dynamic,
        value: Dynamic,
    ) -> Answer<()> {
        let set = match &self.property {
            Some(name) if receiver.is_object() => Err(assigned_from_outside(receiver, name)),
            Some(name) if !matches!(receiver, Value::Map(_)) => {
                Err(Problem::new(format!("a {receiver} no se le puede asignar {name}")))
            }
            _ => access::set(receiver, index, value)
                .and_then(|()| self.receiver.check_kept(receiver)),
        };
        set.map_err(|problem| self.site.fail(problem))?;
        match (&self.receiver, receiver) {
            (Receiver::Stored(location), Value::Plain(bytes)) => {
                location.write(context, frame, bytes.clone())
            }
            (_, Value::Plain(_)) => Err(self.site.fail(Problem::new(
                "para cambiar un byte, el bloque tiene que estar en una variable",
            ))),
            _ => Ok(()),
        }
    }
}

pub struct Sending {
    pub receiver: Receiver,
    pub name: ImmutableString,
    /// Without accents.
    pub folded: String,
    pub arguments: Vec<Node>,
    pub is_optional: bool,
    pub usage: Use,
    pub cache: Cache,
    /// The role of the message that answered last time.
    pub role: Cell<Role>,
    pub site: Site,
}

impl Sending {
    #[inline(always)]
    pub fn run(&self, context: &mut EvalContext, frame: &Frame) -> Answer {
        match (&self.receiver, frame.object) {
            (Receiver::This, Some(object)) if let Some(method) = self.method_of(object) => {
                self.run_method(context, frame, object, method)
            }
            (Receiver::Element(element), _) => self.run_on_element(context, frame, element),
            _ => match self.receiver.value(context, frame)? {
                Value::Own(object) if let Some(method) = self.method_of(&object) => {
                    self.run_method(context, frame, &object, method)
                }
                ref receiver @ Value::Builtin(ref object) => {
                    self.run_builtin(context, frame, receiver, &**object)
                }
                ref other => self.run_on(context, frame, other),
            },
        }
    }

    /// Not inlined, because a chain such as `a.b().c()` recurses through here.
    #[inline(never)]
    fn run_apart(&self, context: &mut EvalContext, frame: &Frame) -> Answer {
        self.run(context, frame)
    }

    #[inline(always)]
    fn method_of(&self, object: &Instance) -> Option<usize> {
        self.cache
            .get(object.class.id, || object.class.find_method(&self.folded, self.arguments.len()))
    }

    /// The commonest message, to one of the student's own objects, needs none of the other checks.
    fn run_method(
        &self,
        context: &mut EvalContext,
        frame: &Frame,
        object: &Rc<Instance>,
        method: usize,
    ) -> Answer {
        let answer = with_arguments(context, frame, &self.arguments, |context, arguments| {
            Ok(dispatch::run_method(context, object, method, arguments))
        })?;
        self.check(answer, Role::Run)
    }

    /// The next commonest, which needs few of them.
    fn run_builtin(
        &self,
        context: &mut EvalContext,
        frame: &Frame,
        receiver: &Value,
        object: &dyn Builtin,
    ) -> Answer {
        let mut request = self.request();
        let answer = with_arguments(context, frame, &self.arguments, |context, arguments| {
            Ok(object.receive(&mut request, context, arguments).unwrap_or_else(|| {
                self.answer(context, &mut request, receiver, arguments, &mut None)
            }))
        })?;
        self.check(answer, request.role)
    }

    #[inline(never)]
    fn run_on(&self, context: &mut EvalContext, frame: &Frame, receiver: &Value) -> Answer {
        let mut changed = None;
        let answer = self.deliver(context, frame, receiver, &mut changed)?;
        if let (Some(changed), Receiver::Stored(location)) = (changed, &self.receiver) {
            location.write(context, frame, changed)?;
        }
        Ok(answer)
    }

    fn run_on_element(
        &self,
        context: &mut EvalContext,
        frame: &Frame,
        element: &Element,
    ) -> Answer {
        let Some((mut container, index)) = element.parts(context, frame)? else {
            return Ok(Dynamic::UNIT);
        };
        let (receiver, mut changed) = (Value::of(&element.get(context, &container, &index)?), None);
        let answer = self.deliver(context, frame, &receiver, &mut changed)?;
        changed
            .map(|changed| element.set(context, frame, &mut container, &index, changed))
            .transpose()?;
        Ok(answer)
    }

    /// If the message replaces its receiver, the new value goes in `changed`.
    fn deliver(
        &self,
        context: &mut EvalContext,
        frame: &Frame,
        receiver: &Value,
        changed: &mut Option<Dynamic>,
    ) -> Answer {
        match receiver {
            Value::Plain(plain) if plain.is_unit() && self.is_optional => return Ok(Dynamic::UNIT),
            Value::Plain(plain) if NoAnswer::of(plain).is_some() => {
                let fallback = self.receiver.fallback(&self.site, &self.name);
                return Err(self.site.fail(fallback.sent_to_nothing(plain)));
            }
            _ => {}
        }
        let mut request = self.request();
        let answer = with_arguments(context, frame, &self.arguments, |context, arguments| {
            Ok(self.answer(context, &mut request, receiver, arguments, changed))
        })?;
        let is_change = request.role == Role::Order
            || request.role == Role::OrderWithAnswer && self.usage.is_discard();
        if is_change && answer.is_ok() {
            self.receiver.check_kept(receiver).map_err(|problem| self.site.fail(problem))?;
        }
        self.check(answer, request.role)
    }

    #[inline(always)]
    fn request(&self) -> Request<'_> {
        Request {
            world: self.site.world(),
            name: &self.folded,
            cache: &self.cache,
            role: Role::Run,
        }
    }

    #[inline]
    fn answer(
        &self,
        context: &mut EvalContext,
        request: &mut Request,
        receiver: &Value,
        arguments: &[Dynamic],
        changed: &mut Option<Dynamic>,
    ) -> Answer {
        if block_in(receiver, &self.name).is_none()
            && let Some(answer) = dispatch::send(context, request, receiver, arguments)
        {
            return answer;
        }
        let fallback = self.receiver.fallback(&self.site, &self.name);
        fallback.method(context, request, receiver, arguments, changed)
    }

    #[inline(always)]
    fn check(&self, answer: Answer, role: Role) -> Answer {
        self.role.set(role);
        match &answer {
            Ok(value) if !value.is_unit() && (role == Role::Run || !self.usage.is_discard()) => {
                answer
            }
            _ => answer
                .and_then(|value| self.usage.check(value, role, &self.name))
                .map_err(|stop| self.site.fail(stop)),
        }
    }
}
