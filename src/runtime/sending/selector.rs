//! A message's name, and sending it.

use std::borrow::Cow;
use std::cell::Cell;
use std::mem::{Discriminant, discriminant};
use std::rc::Rc;

use super::cache::Cache;
use super::usage::Use;
use crate::diagnostics::answers::{NoAnswer, lost_change, sent_to_nothing};
use crate::diagnostics::left_to_rhai;
use crate::host::limits;
use crate::runtime::engine::{self, Wrapper, standard::Called};
use crate::runtime::heap::{
    Answer, AnyMessage, Builtin, Call, Callee, Class, Event, Message, Value, Values, World, ended,
    find, is_watched, tell,
};
use crate::runtime::library::{EVERY_VALUE, messages_for};
use crate::syntax::{Effect, Type};
use crate::text::Problem;

/// A method of a built-in object.
#[derive(Clone, Copy)]
struct Native {
    message: &'static dyn AnyMessage,
    effect: Effect,
    /// Its name, if Rhai's engine is to look it up and call it.
    registered: Option<&'static str>,
}

/// A method that the student wrote.
#[derive(Clone, Copy)]
struct Own {
    method: u32,
    /// Where the object has the answer, if the method only reads an attribute.
    slot: Option<u16>,
}

/// One place from which a message is sent. It always sends the same number of arguments.
pub struct Selector {
    pub world: Rc<World>,
    pub name: Cow<'static, str>,
    pub usage: Use,
    /// The message that answers the receiver, in a chain.
    pub previous: Option<Rc<Selector>>,
    /// Something is done with its answer at once, in a chain.
    pub is_followed: Cell<bool>,
    /// It is written in a program, and is not one built-in object asking another.
    pub is_written: bool,
    found: Found,
    /// For the receiver and the argument.
    wrappers: [Wrapper; 2],
    /// The identity of the new collection that it has just answered, which nobody keeps yet.
    unkept: Cell<Option<usize>>,
}

#[derive(Default)]
struct Found {
    /// By the id of a class.
    own: Cache<Own>,
    /// By the id of a kind of built-in object.
    builtin: Cache<Native>,
    /// By the type of any other receiver.
    library: Cache<&'static Message<Value>>,
    /// The latest of the library's messages for which `may_lose` is false, and its receiver's tag.
    harmless: Cell<Option<(Discriminant<Value>, &'static Message<Value>)>>,
}

impl Selector {
    pub fn new(world: &Rc<World>, name: impl Into<Cow<'static, str>>, usage: Use) -> Self {
        let (world, name) = (world.clone(), name.into());
        let (previous, is_followed, found, wrappers, unkept) = Default::default();
        Self {
            world,
            name,
            usage,
            previous,
            is_followed,
            is_written: true,
            found,
            wrappers,
            unkept,
        }
    }

    #[inline(always)]
    pub fn send(&self, receiver: &Value, arguments: &mut [Value]) -> Answer {
        if let Value::Object(object) = receiver {
            let class = &object.class;
            let search = || self.search_class(class, arguments.len());
            if let Some(Own { method, slot }) = self.found.own.get(class.id as usize, search) {
                // A getter needs no call, but costs as one. A watcher has to see it run.
                if let (Some(slot), [], false) = (slot, &*arguments, is_watched())
                    && limits::spend(1).is_ok()
                    && let Some(value) = object.get_if_set(slot.into())
                {
                    return Ok(value);
                }
                return class.run(method as usize, receiver, arguments);
            }
        }
        if is_watched() {
            return self.deliver_watched(receiver, arguments);
        }
        self.deliver_to_rust(receiver, arguments)
    }

    /// Sends it with at most one argument, which the sender keeps: the library needs no copy.
    #[inline(always)]
    pub fn lend(&self, receiver: &Value, arguments: &[Value]) -> Answer {
        match self.found.harmless.get() {
            Some((kind, message)) if kind == discriminant(receiver) && !is_watched() => {
                message.run(receiver, &self.call(receiver, arguments))
            }
            _ => self.send_copies(receiver, arguments),
        }
    }

    #[inline(never)]
    fn send_copies(&self, receiver: &Value, arguments: &[Value]) -> Answer {
        let mut copy = Values::of([arguments.first().map_or(Value::Nothing, Value::copy)]);
        self.send(receiver, &mut copy.0[..arguments.len()])
    }

    fn search_class(&self, class: &Class, arity: usize) -> Option<Own> {
        let (method, _) = class.family.method(&self.name, arity)?;
        let slot = class.slot_answered_by(method).and_then(|slot| slot.try_into().ok());
        Some(Own { method: method as u32, slot })
    }

    /// The student's own code tells of itself, as it starts.
    #[cold]
    fn deliver_watched(&self, receiver: &Value, arguments: &mut [Value]) -> Answer {
        tell(Event::Starts { code: Callee::BuiltIn(&self.name), receiver, arguments });
        ended(self.deliver_to_rust(receiver, arguments))
    }

    /// `None` if no method that is written in Rust is for this message.
    pub fn try_rust(&self, receiver: &Value, arguments: &mut [Value]) -> Option<Answer> {
        match receiver {
            Value::Missing { .. } => None,
            Value::Block(block) if self.name == "call" => Some(block.run(arguments)),
            _ if let Some(message) = self.in_library(receiver, arguments.len()) => {
                let run = || message.run(receiver, &self.call(receiver, arguments));
                Some(self.checked(receiver, message.effect, run))
            }
            _ => self.ask_rhai(receiver, arguments),
        }
    }

    #[inline(never)]
    fn deliver_to_rust(&self, receiver: &Value, arguments: &mut [Value]) -> Answer {
        if let Value::Builtin(object) = receiver
            && let Some(it) =
                self.found.builtin.get(object.kind.id(), || self.search(object, arguments))
        {
            return self.checked(receiver, it.effect, || {
                let Some(name) = it.registered else {
                    return it.message.deliver(&self.call(receiver, arguments));
                };
                match engine::send(&self.world, receiver, name, arguments, &self.wrappers) {
                    // Rhai has only `()` for what an order answers.
                    Ok(Value::Nothing) if it.effect == Effect::Order => {
                        Ok(Value::missing(NoAnswer::Order))
                    }
                    answer => answer,
                }
            });
        }
        let answer = self.try_rust(receiver, arguments);
        answer.unwrap_or_else(|| Err(self.not_understood(receiver, arguments).into()))
    }

    fn search(&self, object: &Builtin, arguments: &[Value]) -> Option<Native> {
        let message = object.kind.find(&self.name, arguments.len())?;
        let (name, _, effect) = message.outline();
        let is_registered = self.is_written && self.world.is_in_rhai(object.kind);
        Some(Native { message, effect, registered: is_registered.then_some(name) })
    }

    fn in_library(&self, receiver: &Value, arity: usize) -> Option<&'static Message<Value>> {
        let (kind, name) = (receiver.kind(), &self.name);
        let search =
            || find(messages_for(kind), name, arity).or_else(|| find(EVERY_VALUE, name, arity));
        let message = self.found.library.get(kind as usize, search)?;
        // Another object may have a message of its own by this name.
        if !receiver.is_object() && !self.may_lose(message.effect) {
            self.found.harmless.set(Some((discriminant(receiver), message)));
        }
        Some(message)
    }

    /// Whether `checked` could find an answer or a change lost, here or in the next send of a chain.
    fn may_lose(&self, effect: Effect) -> bool {
        match effect {
            Effect::Order | Effect::OrderWithAnswer => self.previous.is_some(),
            Effect::Query => self.usage.is_discard() || self.is_followed.get(),
            Effect::Pick => self.usage.is_discard(),
            Effect::Unknown => false,
        }
    }

    #[inline(always)]
    fn call<'a>(&'a self, receiver: &'a Value, arguments: &'a [Value]) -> Call<'a, Value> {
        let accepts_nothing = self.usage == Use::Test;
        Call { accepts_nothing, ..Call::new(&self.world, receiver, arguments) }
    }

    /// Here no message changes a number, so those of Rhai's that would change one answer another.
    #[inline(never)]
    fn ask_rhai(&self, receiver: &Value, arguments: &[Value]) -> Option<Answer> {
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
