//! A message's name, and sending it.

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

use super::cache::Cache;
use super::usage::Use;
use crate::diagnostics::answers::{NoAnswer, lost_change, sent_to_nothing};
use crate::diagnostics::left_to_rhai;
use crate::runtime::engine::{self, standard::Called};
use crate::runtime::heap::{
    Answer, AnyMessage, Call, Callee, Event, Message, Value, World, ended, find, is_watched, tell,
};
use crate::runtime::library::{EVERY_VALUE, messages_for};
use crate::syntax::{Effect, Type};
use crate::text::Problem;

/// A method that is written in Rust.
#[derive(Clone, Copy)]
enum Native {
    Library(&'static Message<Value>),
    /// The name of one of the domain's, which Rhai's engine looks up and calls.
    Registered(&'static str),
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
    /// By the id of a kind of built-in object.
    builtin: Cache<(Native, Effect)>,
    /// By the type of any other receiver.
    library: Cache<(Native, Effect)>,
    /// The identity of the new collection that it has just answered, which nobody keeps yet.
    unkept: Cell<Option<usize>>,
}

impl Selector {
    pub fn new(world: &Rc<World>, name: impl Into<Cow<'static, str>>, usage: Use) -> Self {
        let (world, name) = (world.clone(), name.into());
        let (own, builtin, library, unkept) = Default::default();
        Self { world, name, usage, previous: None, is_written: true, own, builtin, library, unkept }
    }

    #[inline(always)]
    pub fn send(&self, receiver: &Value, arguments: &mut [Value]) -> Answer {
        if let Value::Object(object) = receiver {
            let class = &object.class;
            let search =
                || class.family.method(&self.name, arguments.len()).map(|(number, _)| number);
            if let Some(method) = self.own.get(class.id as usize, search) {
                return class.run(method, receiver, arguments);
            }
        }
        if is_watched() {
            return self.deliver_watched(receiver, arguments);
        }
        self.deliver_to_rust(receiver, arguments)
    }

    /// The student's own code tells of itself, as it starts.
    #[cold]
    fn deliver_watched(&self, receiver: &Value, arguments: &mut [Value]) -> Answer {
        tell(Event::Starts { code: Callee::BuiltIn(&self.name), receiver, arguments });
        ended(self.deliver_to_rust(receiver, arguments))
    }

    /// `None` if no method that is written in Rust is for this message.
    pub fn try_rust(&self, receiver: &Value, arguments: &mut [Value]) -> Option<Answer> {
        let is_call = matches!(receiver, Value::Block(_)) && self.name == "call";
        if is_call || self.native_for(receiver, arguments.len()).is_some() {
            return Some(self.deliver_to_rust(receiver, arguments));
        }
        self.ask_rhai(receiver, arguments)
    }

    #[inline(always)]
    fn native_for(&self, receiver: &Value, arity: usize) -> Option<(Native, Effect)> {
        let (cache, key) = match receiver {
            Value::Builtin(object) => (&self.builtin, object.kind.id()),
            Value::Missing { .. } => return None,
            other => (&self.library, other.kind() as usize),
        };
        cache.get(key, || self.search(receiver, arity))
    }

    #[inline(never)]
    fn deliver_to_rust(&self, receiver: &Value, arguments: &mut [Value]) -> Answer {
        match (self.native_for(receiver, arguments.len()), receiver) {
            (_, Value::Block(block)) if self.name == "call" => block.run(arguments),
            (Some((native, effect)), _) => {
                self.checked(receiver, effect, || self.run(native, receiver, arguments))
            }
            (None, _) => self
                .ask_rhai(receiver, arguments)
                .unwrap_or_else(|| Err(self.not_understood(receiver, arguments).into())),
        }
    }

    #[inline(always)]
    fn run(&self, native: Native, receiver: &Value, arguments: &[Value]) -> Answer {
        let call = || Call {
            accepts_nothing: self.usage == Use::Test,
            ..Call::new(&self.world, receiver, arguments)
        };
        match native {
            Native::Library(message) => message.run(receiver, &call()),
            Native::Direct(message) => message.deliver(&call()),
            Native::Registered(name) => engine::send(&self.world, receiver, name, arguments),
        }
    }

    fn search(&self, receiver: &Value, arity: usize) -> Option<(Native, Effect)> {
        if let Value::Builtin(object) = receiver
            && let Some(message) = object.kind.find(&self.name, arity)
        {
            let (name, _, effect) = message.outline();
            let is_registered = self.is_written && self.world.is_in_rhai(object.kind);
            let native =
                if is_registered { Native::Registered(name) } else { Native::Direct(message) };
            return Some((native, effect));
        }
        let found = find(messages_for(receiver.kind()), &self.name, arity);
        let message = found.or_else(|| find(EVERY_VALUE, &self.name, arity))?;
        Some((Native::Library(message), message.effect))
    }

    /// Here no message changes a number, so those of Rhai's that would change one answer another.
    #[inline(never)]
    fn ask_rhai(&self, receiver: &Value, arguments: &[Value]) -> Option<Answer> {
        if receiver.no_answer().is_some() {
            return None;
        }
        let all = [std::slice::from_ref(receiver), arguments].concat();
        let called = engine::call_standard(&self.world, &self.name, &all)?;
        let is_a_change = matches!(&*self.name, "set_bit" | "set_bits");
        let answer = |it: Called| if is_a_change { it.changed } else { it.answer };
        Some(self.checked(receiver, Effect::Query, || called.map(answer)))
    }

    /// Runs a message, and fails if its answer or its change is lost.
    #[inline(always)]
    fn checked(&self, receiver: &Value, effect: Effect, run: impl FnOnce() -> Answer) -> Answer {
        let is_only_a_change =
            effect == Effect::Order || effect == Effect::OrderWithAnswer && self.usage.is_discard();
        if let Some(query) = &self.previous
            && is_only_a_change
        {
            query.check_kept(receiver)?;
        }
        let answer = run()?;
        if effect == Effect::Order {
            answer.discard();
            return Ok(Value::missing(NoAnswer::Order));
        }
        let is_new = effect == Effect::Query && answer.is_collection();
        self.unkept.set(if is_new { answer.identity() } else { None });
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
            return sent_to_nothing(name, why.map(|(why, query)| why.explanation(&query.name)));
        }
        let types: Vec<Type> = arguments.iter().map(Value::kind).collect();
        match left_to_rhai(name) {
            Some(problem) if !receiver.is_object() => problem,
            _ => receiver.as_receiver().not_understood(name, &types),
        }
    }
}
