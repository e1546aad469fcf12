//! What only a set understands.

use std::rc::Rc;

use super::lists::{DONE, append, not_removed, push};
use super::queries::{items, set};
use crate::runtime::heap::{Answer, Call, Message, Store, Table, Value};
use crate::runtime::operations::{access, contains};
use crate::text::Problem;

pub static OWN: &[Message<Value>] = &[
    Message::order("push(x)", "Lo agrega, si no estaba.", push),
    Message::order("append(otra)", "Agrega los de otra colección.", append),
    Message::order("remove(x)", "Lo saca, si estaba.", |call| {
        access::remove(table(call)?, &call.arguments[0])?.map_or_else(|| not_removed(call), Ok)
    }),
    Message::removal(
        "retain(f)",
        "Deja solo los que cumplen el bloque, y responde los otros.",
        retain,
    ),
    Message::order("clear()", "Los saca todos.", clear),
    Message::query("union(otra)", "Otro conjunto, con los de los dos.", |call| {
        set(items(call).chain(call.elements(0)?))
    }),
    Message::query("intersection(otra)", "Otro conjunto, con los que están en los dos.", |call| {
        those_in_other(call, true)
    }),
    Message::query("difference(otra)", "Otro conjunto, con los que no están en la otra.", |call| {
        those_in_other(call, false)
    }),
];

/// For a set or a map.
#[inline]
pub fn table<'a>(call: &Call<'a, Value>) -> Result<&'a Rc<Store<Table>>, Problem> {
    match call.receiver {
        Value::Set(table) | Value::Map(table) => Ok(table),
        other => Err(Problem::new(format!("{other} no tiene claves"))),
    }
}

/// For a set or a map.
pub fn clear(call: &Call<Value>) -> Answer {
    table(call)?.replace(Table::default());
    DONE
}

fn retain(call: &Call<Value>) -> Answer {
    let (block, mut removed) = (call.block(0)?, Vec::new());
    for (position, item) in items(call).enumerate() {
        if !call.test(block, &item, position)? {
            removed.push(item);
        }
    }
    removed.iter().try_for_each(|item| access::remove(table(call)?, item).map(drop))?;
    set(removed)
}

fn those_in_other(call: &Call<Value>, wanted: bool) -> Answer {
    let other = match &call.arguments[0] {
        Value::List(_) => set(call.elements(0)?.filter(|item| item.hashes().is_some()))?,
        other => call.elements(0).map(|_| other.clone())?,
    };
    let mut kept = Vec::new();
    for item in items(call) {
        if contains(&other, &item)? == Some(wanted) {
            kept.push(item);
        }
    }
    set(kept)
}
