//! The messages of every value that is not an object, and the functions that need no receiver.

mod functions;

mod conversions;
mod dates;
mod maps;
mod numbers;
mod positions;
mod sets;
mod texts;
mod totals;
mod visits;

mod lists;

mod queries;
mod sorting;

mod arguments;

pub use functions::FUNCTIONS;

use super::engine::standard;
use super::heap::{Message, Messages, Value, World, find, signatures};
use super::operations::{echo_asking, text_of};
use crate::diagnostics::messages::Receiver;
use crate::number::Number;
use crate::syntax::{Signature, Type};

static LIST: Messages<Value> = &[
    queries::SIZE,
    lists::CHANGES,
    visits::BLOCKS,
    totals::TOTALS,
    visits::IN_ORDER,
    conversions::CONVERSIONS,
];
static SET: Messages<Value> =
    &[queries::SIZE, sets::OWN, visits::BLOCKS, totals::TOTALS, conversions::CONVERSIONS];
static RANGE: Messages<Value> =
    &[queries::SIZE, visits::BLOCKS, totals::TOTALS, visits::IN_ORDER, conversions::CONVERSIONS];

/// What is asked of any value that does not understand a message itself.
pub static EVERY_VALUE: Messages<Value> = &[&[
    Message::query("to_string()", "", |call| Ok(text_of(call.receiver)?.into())),
    Message::query("to_debug()", "", |call| Ok(echo_asking(call.receiver, usize::MAX)?.into())),
    Message::query("type_of()", "", |call| Ok(type_name(call.receiver).into())),
]];

static MOMENT: Messages<Value> =
    &[&[Message::query("elapsed()", "Los segundos que pasaron.", |call| {
        let start = if let Value::Moment(start) = call.receiver { *start } else { 0.0 };
        Ok(Number::from(call.world.host.seconds() - start).into())
    })]];

pub fn messages_for(kind: Type) -> Messages<Value> {
    match kind {
        Type::List => LIST,
        Type::Set => SET,
        Type::Range => RANGE,
        Type::Map => maps::MAP,
        Type::Number => numbers::NUMBER,
        Type::Text | Type::Character => texts::TEXT,
        Type::Date => dates::DATE,
        Type::Position => positions::POSITION,
        Type::Moment => MOMENT,
        Type::Nothing | Type::Boolean | Type::Object | Type::Class | Type::Block => &[],
    }
}

/// Rhai has two types of number, and two of range.
fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Int(_) => "i64",
        Value::Range(range) if range.includes_end => "range=",
        other => other.kind().in_rhai(),
    }
}

/// What help and completion list for a kind of value.
pub fn messages_of(kind: Type) -> Vec<Signature> {
    // A block's `call` takes any number of arguments, so the selector itself runs it.
    let calls = [("call()", "Lo ejecuta."), ("call(x)", "Lo ejecuta con un argumento.")];
    match kind {
        Type::Block => calls.map(|(written, help)| Signature::parse(written, help)).into(),
        _ => signatures(messages_for(kind)),
    }
}

/// Whether a call such as `len(lista)` or `sin(x)` may find a function with this name.
pub fn is_in_library(name: &str) -> bool {
    let others = [SET, dates::DATE, positions::POSITION, MOMENT, FUNCTIONS, EVERY_VALUE];
    name == "call" || is_everyday(name) || has(&others, name) || standard::has(name)
}

/// Whether it is the name of a message of collections, texts or numbers.
pub fn is_everyday(name: &str) -> bool {
    has(&[LIST, maps::MAP, texts::TEXT, numbers::NUMBER], name)
}

fn has(all: &[Messages<Value>], name: &str) -> bool {
    all.iter().copied().flatten().copied().flatten().any(|message| message.name == name)
}

pub fn is_for_every_value(message: &str) -> bool {
    find(EVERY_VALUE, message, 0).is_some()
}

impl Value {
    /// What help and completion list for it.
    pub fn messages(&self) -> Vec<Signature> {
        [self.methods(), messages_of(self.kind())].concat()
    }

    /// What an error needs to know of it.
    pub fn as_receiver(&self) -> Receiver<'_> {
        let family = self.class().map(|class| &*class.family);
        Receiver { name: self.to_string(), kind: self.kind(), messages: self.messages(), family }
    }
}

impl World {
    /// What can be called at the prompt with no receiver.
    pub fn function_signatures(&self) -> Vec<Signature> {
        [self.namespace.signatures(), self.builtin_functions()].concat()
    }

    pub fn builtin_functions(&self) -> Vec<Signature> {
        [self.functions.get().map(Value::methods).unwrap_or_default(), signatures(FUNCTIONS)]
            .concat()
    }
}
