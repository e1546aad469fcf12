//! A message's name, and sending it.

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

use super::cache::Cache;
use crate::diagnostics::answers::{Lost, NoAnswer, lost_change, sent_to_nothing};
use crate::diagnostics::left_to_rhai;
use crate::runtime::engine;
use crate::runtime::heap::{Answer, AnyMessage, Call, Message, Value, World, find};
use crate::runtime::library::{EVERY_VALUE, messages_for};
use crate::syntax::{Effect, Type};
use crate::text::Problem;

/// What will be done with an expression's value.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// It is passed, joined, compared or computed with, so there has to be one.
    Value,
    /// A variable keeps it. Code that answers on other paths may leave it missing.
    Kept,
    /// It is passed on as an answer, which may be missing.
    Answer,
    /// The same, and nothing else runs before its function ends.
    Last,
    /// It is only asked whether it is `()`. A missing answer, key or element counts as `()`.
    Test,
    /// Nobody takes it, so the expression had better do something.
    Discard(Lost),
}

impl Use {
    /// Why this value does not serve here, if it does not.
    #[inline(always)]
    pub fn refuses(self, value: &Value) -> Option<NoAnswer> {
        match (value, self) {
            (Value::Missing { why, .. }, Self::Value) => Some(*why),
            (Value::Missing { why, is_occasional: false }, Self::Kept) => Some(*why),
            _ => None,
        }
    }

    /// Fails if a built-in query's answer is thrown away.
    #[inline(always)]
    pub fn check_taken(self, effect: Effect, name: &str, answer: &Value) -> Result<(), Problem> {
        match self {
            Self::Discard(lost) if effect.only_answers() => {
                Err(lost.query(name, Some(answer.kind())))
            }
            _ => Ok(()),
        }
    }

    pub fn is_discard(self) -> bool {
        matches!(self, Self::Discard(_))
    }
}

/// A method that is written in Rust.
#[derive(Clone, Copy)]
enum Native {
    Library(&'static Message<Value>),
    /// One of the domain's, which Rhai's engine looks up and calls.
    Registered(&'static dyn AnyMessage),
    Direct(&'static dyn AnyMessage),
}

/// One place from which a message is sent. It always sends the same number of arguments.
pub struct Selector {
    pub world: Rc<World>,
    pub name: Cow<'static, str>,
    pub usage: Use,
    /// The message that answers the receiver, in a chain.
    pub previous: Option<Rc<Selector>>,
    /// It is written in a program, and is not one built-in object asking another.
    pub is_written: bool,
    /// By the id of a class.
    own: Cache<usize>,
    /// By the id of a kind of built-in object, or by a type.
    native: Cache<Native>,
    /// The identity of the new collection that it has just answered, which nobody keeps yet.
    unkept: Cell<Option<usize>>,
}

impl Selector {
    pub fn new(world: &Rc<World>, name: impl Into<Cow<'static, str>>, usage: Use) -> Self {
        let (own, native, unkept) = Default::default();
        Self {
            world: world.clone(),
            name: name.into(),
            usage,
            previous: None,
            is_written: true,
            own,
            native,
            unkept,
        }
    }

    #[inline(always)]
    pub fn send(&self, receiver: &Value, arguments: &mut [Value]) -> Answer {
        if self.world.is_watched() {
            return self
                .watched(receiver, arguments, |arguments| self.deliver(receiver, arguments));
        }
        self.deliver(receiver, arguments)
    }

    /// `super.m()` finds its method in its own way, and is then a message like any other.
    #[cold]
    pub fn watched(
        &self,
        receiver: &Value,
        arguments: &mut [Value],
        run: impl FnOnce(&mut [Value]) -> Answer,
    ) -> Answer {
        let Some(watcher) = self.world.watcher() else { return run(arguments) };
        watcher.sent(receiver, &self.name, arguments);
        let answer = run(arguments);
        watcher.ended(&answer);
        answer
    }

    #[inline(always)]
    fn deliver(&self, receiver: &Value, arguments: &mut [Value]) -> Answer {
        if let Value::Object(object) = receiver {
            let class = &object.class;
            let search =
                || class.family.method(&self.name, arguments.len()).map(|(number, _)| number);
            if let Some(method) = self.own.get(class.id as usize, search) {
                return class.run(method, receiver, arguments);
            }
        }
        self.deliver_to_rust(receiver, arguments)
    }

    #[inline(never)]
    fn deliver_to_rust(&self, receiver: &Value, arguments: &mut [Value]) -> Answer {
        self.try_rust(receiver, arguments)
            .unwrap_or_else(|| Err(self.not_understood(receiver, arguments).into()))
    }

    /// `None` if no method that is written in Rust is for this message.
    #[inline(always)]
    pub fn try_rust(&self, receiver: &Value, arguments: &mut [Value]) -> Option<Answer> {
        let within = match receiver {
            Value::Builtin(object) => object.kind.id(),
            Value::Block(block) if self.name == "call" => return Some(block.run(arguments)),
            Value::Missing { .. } => return None,
            // No address is this small.
            other => 1 + other.kind() as usize,
        };
        let was_unkept = self.previous.as_ref().and_then(|previous| previous.unkept.take());
        let native = self.native.get(within, || self.search(receiver, arguments.len()));
        let call = &Call {
            accepts_nothing: self.usage == Use::Test,
            ..Call::new(&self.world, receiver, arguments)
        };
        let (answer, effect) = match native {
            Some(Native::Library(message)) => (message.run(receiver, call), message.effect),
            Some(Native::Direct(message)) => (message.deliver(call), message.outline().2),
            Some(Native::Registered(message)) => {
                let (name, _, effect) = message.outline();
                let answer = engine::send(&self.world, receiver, name, arguments);
                (
                    if effect == Effect::Order {
                        answer.and(Ok(Value::missing(NoAnswer::Order)))
                    } else {
                        answer
                    },
                    effect,
                )
            }
            None => (self.ask_rhai(receiver, arguments)?, Effect::Query),
        };
        if let Ok(answer) = &answer
            && let Err(problem) = self.check(receiver, was_unkept, effect, answer)
        {
            return Some(Err(problem.into()));
        }
        Some(answer)
    }

    fn search(&self, receiver: &Value, arity: usize) -> Option<Native> {
        if let Value::Builtin(object) = receiver
            && let Some(message) = object.kind.find(&self.name, arity)
        {
            let is_registered =
                self.is_written && self.world.domain.iter().any(|it| it.id() == object.kind.id());
            return Some(if is_registered {
                Native::Registered(message)
            } else {
                Native::Direct(message)
            });
        }
        let found = find(messages_for(receiver.kind()), &self.name, arity);
        found.or_else(|| find(EVERY_VALUE, &self.name, arity)).map(Native::Library)
    }

    /// Here no message changes a number or a letter, so Rhai's that would answer the new one.
    fn ask_rhai(&self, receiver: &Value, arguments: &[Value]) -> Option<Answer> {
        let all = [std::slice::from_ref(receiver), arguments].concat();
        let called = engine::call_standard(&self.world, &self.name, &all)?;
        Some(called.map(|it| if self.name.starts_with("set_") { it.changed } else { it.answer }))
    }

    /// Fails if an answer or a change is lost.
    #[inline(always)]
    fn check(
        &self,
        receiver: &Value,
        was_unkept: Option<usize>,
        effect: Effect,
        answer: &Value,
    ) -> Result<(), Problem> {
        if effect == Effect::Query && answer.is_collection() {
            self.unkept.set(answer.identity());
        }
        if let (Some(query), Some(_)) = (&self.previous, was_unkept)
            && was_unkept == receiver.identity()
            && (effect == Effect::Order
                || effect == Effect::OrderWithAnswer && self.usage.is_discard())
        {
            return Err(lost_change(&query.name));
        }
        self.usage.check_taken(effect, &self.name, answer)
    }

    /// Fails if the collection that it has just answered is a new one, and so not worth changing.
    pub fn check_kept(&self, collection: &Value) -> Result<(), Problem> {
        let is_unkept = self.unkept.take().is_some_and(|it| Some(it) == collection.identity());
        if is_unkept { Err(lost_change(&self.name)) } else { Ok(()) }
    }

    #[cold]
    pub fn not_understood(&self, receiver: &Value, arguments: &[Value]) -> Problem {
        let name = &*self.name;
        if receiver.is_nothing() {
            let why = receiver.no_answer().zip(self.previous.as_ref());
            return sent_to_nothing(
                name,
                why.map(|(why, previous)| why.explanation(&previous.name)),
            );
        }
        let types: Vec<Type> = arguments.iter().map(Value::kind).collect();
        match left_to_rhai(name) {
            Some(problem) if !receiver.is_object() => problem,
            _ => receiver.as_receiver().not_understood(name, &types),
        }
    }
}
