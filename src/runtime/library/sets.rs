//! What only a set understands.

use rhai::Dynamic;

use super::lists::{append, not_removed, push};
use super::queries::{items, set};
use crate::runtime::failure::Answer;
use crate::runtime::heap::{Table, TableEdit};
use crate::runtime::inspection::comparing::key_of;
use crate::runtime::message::{Call, Message, Role};
use crate::runtime::operations::contains;
use crate::runtime::value::Value;
use crate::text::Problem;

pub static OWN: &[Message<Value>] = &[
    Message::order("push(x)", "Lo agrega, si no estaba.", push),
    Message::order("append(otra)", "Agrega los de otra colección.", append),
    Message::order("remove(x)", "Lo saca, si estaba.", |call| {
        remove_key(call.receiver, &call.arguments[0])?.map_or_else(|| not_removed(call), Ok)
    }),
    Message::new(
        Role::OrderWithAnswer,
        "retain(f)",
        "Deja solo los que cumplen el bloque, y responde los otros.",
        |call| {
            let (block, mut removed) = (call.block(0)?, Vec::new());
            for (position, item) in items(call).enumerate() {
                removed.extend((!call.test(&block, &item, position)?).then_some(item));
            }
            removed.iter().try_for_each(|item| remove_key(call.receiver, item).map(drop))?;
            set(removed)
        },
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
pub fn clear(call: &mut Call<Value>) -> Answer {
    if let Value::Set(table) | Value::Map(table) = call.receiver {
        table.replace(Table::default());
    }
    Ok(Dynamic::UNIT)
}

/// For a set or a map. Answers the key's value, if it was there.
pub fn remove_key(collection: &Value, key: &Dynamic) -> Result<Option<Dynamic>, Problem> {
    let (Value::Set(table) | Value::Map(table), Some(key)) = (collection, key_of(key)?) else {
        return Ok(None);
    };
    let value = table.contents().get(&key).cloned();
    value.map(|value| table.edit(TableEdit::Remove(key)).map(|()| value)).transpose()
}

fn those_in_other(call: &Call<Value>, wanted: bool) -> Answer {
    let other = match Value::of(&call.arguments[0]) {
        Value::List(_) => {
            let members =
                call.elements(0)?.filter(|item| key_of(item).is_ok_and(|key| key.is_some()));
            Value::of(&set(members)?)
        }
        other => call.elements(0).map(|_| other)?,
    };
    let mut kept = Vec::new();
    for item in items(call) {
        kept.extend((contains(&other, &item)? == Some(wanted)).then_some(item));
    }
    set(kept)
}
