//! What a map understands. Its blocks take a key and its value.

use std::rc::Rc;

use rhai::{Dynamic, Map};

use super::lists::done;
use super::queries::{all, count, list};
use super::sets::{clear, remove_key};
use crate::host::{limits, stack};
use crate::runtime::failure::{Answer, NoAnswer};
use crate::runtime::heap::{Key, Store, Table, TableEdit};
use crate::runtime::inspection::comparing::{as_text, text_cost};
use crate::runtime::inspection::showing::{as_message, echo};
use crate::runtime::items::Items;
use crate::runtime::message::{Call, Message, Role};
use crate::runtime::numbers::{as_printed, number};
use crate::runtime::operations::{access, contains, extend};
use crate::runtime::value::Value;
use crate::text::{Cause, Problem};

pub static OWN: &[Message<Value>] = &[
    Message::query("len()", "Cuántas claves tiene.", |call| Ok(count(this(call)?.count()))),
    Message::query("is_empty()", "Si no tiene ninguna.", |call| {
        Ok((this(call)?.count() == 0).into())
    }),
    Message::query("contains(clave)", "Si la tiene.", |call| {
        Ok((contains(call.receiver, &call.arguments[0])? == Some(true)).into())
    }),
    Message::query("get(clave)", "Su valor, o () si no la tiene.", |call| {
        Ok(access::get(call.receiver, &call.arguments[0], true)?)
    }),
    Message::order("set(clave, valor)", "Lo mismo que mapa[clave] = valor.", |call| {
        done(access::set(&mut call.receiver.clone(), &call.arguments[0], call.arguments[1].clone()))
    }),
    Message::new(Role::OrderWithAnswer, "remove(clave)", "La saca, y responde su valor.", |call| {
        Ok(remove_key(call.receiver, &call.arguments[0])?.unwrap_or_default())
    }),
    Message::order("clear()", "Las saca todas.", clear),
    Message::query("keys()", "La lista de sus claves.", |call| {
        Ok(list(all(Items::keys(this(call)?.snapshot()))?))
    }),
    Message::query("values()", "La lista de sus valores.", |call| {
        Ok(Value::list(entries(call)?.values().cloned()))
    }),
    Message::query("copy()", "Otro mapa, con las mismas claves y valores.", |call| {
        Ok(map((*entries(call)?).clone()))
    }),
    Message::new(
        Role::Run,
        "for_each(f)",
        "Ejecuta el bloque con cada par: for_each(|clave, valor| …).",
        |call| {
            each_answer(call, |_, _, _, _| Ok(()))?;
            Ok(NoAnswer::Order.value())
        },
    ),
    Message::query("map(f)", "Otro mapa, con lo que el bloque responde como valores.", |call| {
        let mut mapped = Table::default();
        each_answer(call, |call, key, _, answer| {
            call.answered(answer).map(|value| drop(mapped.insert(key.clone(), value)))
        })?;
        Ok(map(mapped))
    }),
    Message::query("filter(f)", "Otro mapa, con los pares que cumplen el bloque.", |call| {
        chosen(call, true).map(map)
    }),
    Message::new(
        Role::OrderWithAnswer,
        "retain(f)",
        "Deja solo los pares que cumplen el bloque.",
        |call| take_out(call, false),
    ),
    Message::new(Role::OrderWithAnswer, "drain(f)", "", |call| take_out(call, true)),
    Message::order("mixin(otro)", "", |call| {
        other(call)?;
        done(extend(call.receiver, &call.arguments[0]).map(drop))
    }),
    Message::order("fill_with(otro)", "", |call| {
        for (key, value) in other(call)?.iter() {
            limits::spend(1)?;
            if !this(call)?.contents().contains_key(key) {
                this(call)?.edit(TableEdit::Put(key.clone(), value.clone()))?;
            }
        }
        Ok(Dynamic::UNIT)
    }),
    Message::query("to_json()", "", |call| {
        let mut bytes = 0;
        let plain = for_json(&call.receiver.clone().into(), 0, &mut bytes)?;
        Ok(rhai::format_map_as_json(&plain.try_cast().unwrap_or_default()).into())
    }),
];

fn this<'a>(call: &Call<'a, Value>) -> Result<&'a Rc<Store<Table>>, Problem> {
    match call.receiver {
        Value::Map(map) => Ok(map),
        other => Err(Problem::new(format!("{other} no es un mapa"))),
    }
}

fn other(call: &Call<Value>) -> Result<Rc<Table>, Problem> {
    match Value::of(&call.arguments[0]) {
        Value::Map(map) => Ok(map.snapshot()),
        _ => Err(call.wrong(0, "un mapa")),
    }
}

fn entries(call: &Call<Value>) -> Result<Rc<Table>, Problem> {
    limits::spend(this(call)?.count() / 2)?;
    Ok(this(call)?.snapshot())
}

fn map(entries: Table) -> Dynamic {
    Value::Map(Store::new(entries)).into()
}

/// Shows `take` each key, its value and what the block answers for them.
fn each_answer(
    call: &mut Call<Value>,
    mut take: impl FnMut(&Call<Value>, &Key, &Dynamic, Dynamic) -> Answer<()>,
) -> Answer<()> {
    let block = call.block(0)?;
    for (position, (key, value)) in entries(call)?.iter().enumerate() {
        let answer = call.visit(&block, Some(&key.value), value, position)?;
        take(call, key, value, answer)?;
    }
    Ok(())
}

fn chosen(call: &mut Call<Value>, wanted: bool) -> Answer<Table> {
    let mut chosen = Table::default();
    each_answer(call, |call, key, value, answer| {
        chosen.extend((call.verdict(answer)? == wanted).then(|| (key.clone(), value.clone())));
        Ok(())
    })?;
    Ok(chosen)
}

fn take_out(call: &mut Call<Value>, wanted: bool) -> Answer {
    let removed = chosen(call, wanted)?;
    removed.keys().try_for_each(|key| remove_key(call.receiver, &key.value).map(drop))?;
    Ok(map(removed))
}

/// A copy made of Rhai's own lists and maps. `bytes` adds up the texts, which the copy only shares.
fn for_json(value: &Dynamic, depth: usize, bytes: &mut usize) -> Result<Dynamic, Problem> {
    /// Rhai's writer recurses.
    const MAX_DEPTH: usize = 100;
    if depth > MAX_DEPTH {
        return Err(Problem::new(format!(
            "to_json no admite más de {MAX_DEPTH} colecciones, una dentro de otra"
        ))
        .caused_by(Cause::Limit));
    }
    *bytes += as_text(value).map_or(0, |text| 2 * text.len());
    limits::spend(1 + text_cost(value)).and_then(|()| limits::reserve(*bytes))?;
    let mut inner = |value: &Dynamic| stack::with_room(|| for_json(value, depth + 1, bytes));
    Ok(match Value::of(value) {
        Value::Map(map) => {
            let entry =
                |(key, value): (&Key, &Dynamic)| Ok((as_message(&key.value).into(), inner(value)?));
            map.snapshot().iter().map(entry).collect::<Result<Map, Problem>>()?.into()
        }
        other if let Some(items) = Items::of(&other) => {
            Dynamic::from_array(items.map(|item| inner(&item)).collect::<Result<_, _>>()?)
        }
        Value::Plain(plain) if !plain.is_variant() => {
            plain.as_float().map_or(plain, |decimal| number(as_printed(decimal)))
        }
        _ => echo(value, 200).into(),
    })
}
