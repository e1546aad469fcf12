//! What a map understands. Its blocks take a key and its value.

use std::rc::Rc;

use rhai::Dynamic;

use super::arguments::visit_pair;
use super::lists::{DONE, set};
use super::queries::all;
use super::sets::{clear, table};
use crate::diagnostics::answers::NoAnswer;
use crate::host::{limits, stack};
use crate::runtime::heap::{Answer, Call, Entry, Items, Message, Messages, Store, Table, Value};
use crate::runtime::operations::{self, access, as_message, echo, look_up, place_of, text_cost};
use crate::syntax::Effect;
use crate::text::{Cause, Problem};

pub static MAP: Messages<Value> = &[&[
    Message::query("len()", "Cuántas claves tiene.", |call| {
        Ok(table(call)?.contents().count().into())
    }),
    Message::query("is_empty()", "Si no tiene ninguna.", |call| {
        Ok((table(call)?.contents().count() == 0).into())
    }),
    Message::query("contains(clave)", "Si la tiene.", |call| {
        Ok(look_up(table(call)?, &call.arguments[0])?.is_some().into())
    }),
    Message::pick("get(clave)", "Su valor, o () si no la tiene.", |call| {
        access::get(call.receiver, &call.arguments[0], true)
    }),
    Message::order("set(clave, valor)", "Lo mismo que mapa[clave] = valor.", set),
    Message::removal("remove(clave)", "La saca, y responde su valor.", |call| {
        Ok(access::remove(table(call)?, &call.arguments[0])?.unwrap_or_default())
    }),
    Message::order("clear()", "Las saca todas.", clear),
    Message::query("keys()", "La lista de sus claves.", |call| {
        Ok(all(Items::keys(table(call)?.snapshot()))?.into())
    }),
    Message::query("values()", "La lista de sus valores.", |call| {
        Ok(Value::list(entries(call)?.iter().map(|entry| entry.value.copy())))
    }),
    Message::query("copy()", "Otro mapa, con las mismas claves y valores.", |call| {
        Ok(map(entries(call)?.iter().cloned()))
    }),
    Message::new(
        Effect::Unknown,
        "for_each(f)",
        "Ejecuta el bloque con cada par: for_each(|clave, valor| …).",
        |call| {
            each_answer(call, |_, _| Ok(None))?;
            Ok(Value::missing(NoAnswer::Order))
        },
    ),
    Message::query("map(f)", "Otro mapa, con lo que el bloque responde como valores.", |call| {
        each_answer(call, |entry, answer| Ok(Some(entry.with_value(call.answered(answer)?))))
            .map(map)
    }),
    Message::query("filter(f)", "Otro mapa, con los pares que cumplen el bloque.", |call| {
        chosen(call, true).map(map)
    }),
    Message::removal("retain(f)", "Deja solo los pares que cumplen el bloque.", |call| {
        take_out(call, false)
    }),
    Message::removal("drain(f)", "", |call| take_out(call, true)),
    Message::order("mixin(otro)", "", |call| {
        other(call)?;
        operations::extend(call.receiver, &call.arguments[0])?;
        DONE
    }),
    Message::order("fill_with(otro)", "", |call| {
        for Entry { key, value, .. } in other(call)?.iter() {
            limits::spend(1)?;
            if place_of(table(call)?, key)?.is_none() {
                access::set(call.receiver, key, value)?;
            }
        }
        DONE
    }),
    Message::query("to_json()", "", |call| {
        let plain = for_json(call.receiver, 0, &mut 0)?;
        Ok(rhai::format_map_as_json(&plain.try_cast().unwrap_or_default()).into())
    }),
]];

fn other(call: &Call<Value>) -> Result<Rc<Table>, Problem> {
    match &call.arguments[0] {
        Value::Map(map) => Ok(map.snapshot()),
        _ => Err(call.wrong(0, "un mapa")),
    }
}

fn entries(call: &Call<Value>) -> Result<Rc<Table>, Problem> {
    let entries = table(call)?.snapshot();
    limits::spend(entries.count() / 2)?;
    Ok(entries)
}

fn map(entries: impl IntoIterator<Item = Entry>) -> Value {
    Value::Map(Store::new(entries.into_iter().collect()))
}

/// Shows `take` each entry and what the block answers for it, and gathers what `take` gives.
fn each_answer(
    call: &Call<Value>,
    take: impl Fn(&Entry, Value) -> Answer<Option<Entry>>,
) -> Answer<Vec<Entry>> {
    let (block, mut taken) = (call.block(0)?, Vec::new());
    for (position, entry) in entries(call)?.iter().enumerate() {
        let answer = visit_pair(block, entry.key.clone(), entry.value.copy(), position)?;
        taken.extend(take(entry, answer)?);
    }
    Ok(taken)
}

fn chosen(call: &Call<Value>, wanted: bool) -> Answer<Vec<Entry>> {
    each_answer(call, |entry, answer| Ok((call.verdict(answer)? == wanted).then(|| entry.clone())))
}

fn take_out(call: &Call<Value>, wanted: bool) -> Answer {
    let removed = chosen(call, wanted)?;
    for entry in &removed {
        access::remove(table(call)?, &entry.key)?;
    }
    Ok(map(removed))
}

/// A copy made of Rhai's own lists and maps. `bytes` adds up the texts, which the copy only shares.
fn for_json(value: &Value, depth: usize, bytes: &mut usize) -> Result<Dynamic, Problem> {
    /// Rhai's writer recurses.
    const MAX_DEPTH: usize = 100;
    if depth > MAX_DEPTH {
        let problem =
            format!("to_json no admite más de {MAX_DEPTH} colecciones, una dentro de otra");
        return Err(Problem::new(problem).caused_by(Cause::Limit));
    }
    *bytes += value.text().map_or(0, |text| 2 * text.len());
    limits::spend(1 + text_cost(value)).and_then(|()| limits::reserve(*bytes))?;
    let mut inner = |value: &Value| stack::with_room(|| for_json(value, depth + 1, bytes));
    Ok(match value {
        Value::Map(map) => {
            let entry = |entry: &Entry| Ok((as_message(&entry.key).into(), inner(&entry.value)?));
            Dynamic::from_map(map.snapshot().iter().map(entry).collect::<Result<_, Problem>>()?)
        }
        _ if let Some(items) = Items::of(value) => {
            Dynamic::from_array(items.map(|item| inner(&item)).collect::<Result<_, _>>()?)
        }
        _ if let Some(integer) = value.whole() => integer.into(),
        _ if let Some(it) = value.number() => it.to_string().parse().unwrap_or(it.to_f64()).into(),
        _ if let Some(boolean) = value.boolean() => boolean.into(),
        Value::Nothing => Dynamic::UNIT,
        _ => value.text().unwrap_or_else(|| echo(value, 200).into()).into(),
    })
}
