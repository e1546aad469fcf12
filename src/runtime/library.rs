//! The messages of collections, texts and numbers, and the functions that need no receiver.

mod conversions;
mod functions;
mod lists;
mod maps;
mod numbers;
mod sets;
mod texts;
mod totals;
mod visits;

mod queries;

mod sorting;

use rhai::Dynamic;

pub use functions::FUNCTIONS;

use super::heap::ClosureCode;
use super::inspection::showing::{echo_with, text_of};
use super::message::{Message, Messages, has_name, signatures};
use super::signature::Signature;
use super::standard;
use super::value::{Moment, Value, nouns};
use super::world::World;
use crate::syntax::RESERVED_FUNCTIONS;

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
static MAP: Messages<Value> = &[maps::OWN];
static NUMBER: Messages<Value> = &[numbers::OWN];
static TEXT: Messages<Value> = &[texts::OWN];

/// `call` and `curry` take any number of arguments, so they are answered before this is looked at.
static BLOCK: Messages<Value> = &[&[
    Message::query("name()", "", |call| Ok(block_name(call.receiver).unwrap_or("anon").into())),
    Message::query("is_anonymous()", "", |call| Ok(block_name(call.receiver).is_none().into())),
]];

/// What is asked of any value that does not understand a message itself.
pub static EVERY_VALUE: Messages<Value> = &[&[
    Message::query("to_string()", "", |call| {
        Ok(text_of(&call.receiver.clone().into(), call.asker())?.into())
    }),
    Message::query("to_debug()", "", |call| {
        Ok(echo_with(&call.receiver.clone().into(), usize::MAX, Some(call.asker()))?.into())
    }),
    Message::query("type_of()", "", |call| Ok(call.receiver.type_name().into())),
]];

static MOMENT: Messages<Value> =
    &[&[Message::query("elapsed()", "Los segundos que pasaron.", |call| {
        let start = Into::<Dynamic>::into(call.receiver.clone()).try_cast::<Moment>();
        Ok(start.map_or(0.0, |start| call.world.host.seconds() - start.0).into())
    })]];

/// For a value that is not an object.
#[inline]
pub fn messages_for(receiver: &Value) -> Messages<Value> {
    match receiver {
        Value::List(_) => LIST,
        Value::Set(_) => SET,
        Value::Map(_) => MAP,
        Value::Block(_) => BLOCK,
        Value::Plain(plain) if plain.is_int() || plain.is_float() => NUMBER,
        Value::Plain(plain) if plain.is_string() => TEXT,
        Value::Plain(plain) if plain.is::<Moment>() => MOMENT,
        _ if receiver.noun() == nouns::RANGE => RANGE,
        _ => &[],
    }
}

fn block_name(block: &Value) -> Option<&str> {
    match block {
        Value::Block(block) if let ClosureCode::Named { name, .. } = &block.code => Some(name),
        _ => None,
    }
}

/// What help and completion list for a kind of value, which is one of the [`nouns`].
pub fn messages_of(noun: &str) -> Vec<Signature> {
    match noun {
        nouns::LIST => signatures(LIST),
        nouns::SET => signatures(SET),
        nouns::RANGE => signatures(RANGE),
        nouns::MAP => signatures(MAP),
        nouns::NUMBER => signatures(NUMBER),
        nouns::TEXT | nouns::CHARACTER => signatures(TEXT),
        nouns::FUNCTION => vec![
            Signature::parse("call()", "Lo ejecuta."),
            Signature::parse("call(x)", "Lo ejecuta con un argumento."),
        ],
        _ => Vec::new(),
    }
}

/// Whether a call such as `len(lista)` or `sin(x)` may find a function with this name.
pub fn is_in_library(name: &str) -> bool {
    let receivers = [LIST, SET, MAP, NUMBER, TEXT, BLOCK, MOMENT, EVERY_VALUE];
    RESERVED_FUNCTIONS.contains(&name)
        || has_name(FUNCTIONS, name)
        || receivers.iter().any(|messages| has_name(messages, name))
        || standard::has(name)
}

pub fn is_for_every_value(message: &str) -> bool {
    has_name(EVERY_VALUE, message)
}

impl Value {
    /// What help and completion list for it.
    pub fn messages(&self) -> Vec<Signature> {
        [self.methods(), messages_of(self.noun())].concat()
    }
}

impl World {
    /// What can be called at the prompt with no receiver.
    pub fn function_signatures(&self) -> Vec<Signature> {
        [self.namespace.signatures(), self.builtin_functions()].concat()
    }

    pub fn builtin_functions(&self) -> Vec<Signature> {
        let added = self.functions.get().map(|object| Value::of(object).methods());
        [added.unwrap_or_default(), signatures(FUNCTIONS)].concat()
    }
}
