//! The queries that go through a collection with a block, or by position. A block sees the
//! collection as it was at the start.

use super::arguments::{visit, visit_pair};
use super::queries::{all, flatten, items, nth, part, same_kind_as, window, within};
use crate::diagnostics::answers::NoAnswer;
use crate::runtime::heap::{Answer, Call, List, Message, Value, position_in};
use crate::runtime::operations::position_of;
use crate::syntax::Effect;
use crate::text::Problem;

pub static BLOCKS: &[Message<Value>] = &[
    Message::new(
        Effect::Unknown,
        "for_each(f)",
        "Ejecuta el bloque con cada uno: for_each(|x| print(x)).",
        |call| {
            let block = call.block(0)?;
            items(call).each(|item, position| visit(block, item, position).map(Value::discard))?;
            Ok(Value::missing(NoAnswer::Order))
        },
    ),
    Message::query("map(f)", "Una lista con lo que el bloque responde para cada uno.", |call| {
        Ok(measures(call)?.into())
    }),
    Message::query("filter(f)", "Otra colección, con los que cumplen el bloque.", |call| {
        let (block, mut kept) = (call.block(0)?, Vec::new());
        items(call).each(|item, position| {
            if call.test(block, item, position)? {
                item.copy().push_onto(&mut kept);
            }
            Ok(())
        })?;
        same_kind_as(call.receiver, kept.into())
    }),
    Message::pick("find(f)", "El primero que cumple el bloque, o ().", find),
    Message::query("some(f)", "Si alguno cumple el bloque.", |call| {
        Ok(search(call, true)?.is_some().into())
    }),
    Message::query("all(f)", "Si todos cumplen el bloque.", |call| {
        Ok(search(call, false)?.is_none().into())
    }),
    Message::query("count(f)", "Cuántos cumplen el bloque.", |call| {
        let (block, mut total) = (call.block(0)?, 0);
        items(call).each(|item, position| {
            total += usize::from(call.test(block, item, position)?);
            Ok(())
        })?;
        Ok(total.into())
    }),
    Message::query(
        "flat_map(f)",
        "Una lista con los elementos de las listas que responde el bloque.",
        |call| flatten(call, measures(call)?),
    ),
    Message::pick("reduce(f, inicial)", "Los acumula: reduce(|total, x| total + x, 0).", reduce),
    Message::pick("reduce(f)", "", reduce),
    Message::pick("find_map(f)", "", find_map),
];

/// Those that need positions, which a set does not have.
pub static IN_ORDER: &[Message<Value>] = &[
    Message::pick("first()", "El primero.", |call| nth(call, 0)),
    Message::pick("last()", "El último.", |call| {
        nth(call, items(call).positions()?.saturating_sub(1))
    }),
    Message::pick("get(posicion)", "El de esa posición, o ().", |call| {
        position_in(items(call).positions()?, call.integer(0)?)
            .map_or(Ok(Value::Nothing), |at| nth(call, at))
    }),
    Message::query("index_of(x)", "En qué posición está, o -1.", index_of),
    Message::query("take(n)", "Otra lista, con los primeros n.", |call| {
        part(call, 0..call.count(0)?)
    }),
    Message::query("drop(n)", "Otra lista, sin los primeros n.", |call| {
        part(call, call.count(0)?..items(call).positions()?)
    }),
    Message::query("extract(rango)", "Otra lista, con esas posiciones: extract(1..3).", extract),
    Message::query("reversed()", "Otra lista, al revés.", |call| {
        Ok(Value::list(all(items(call))?.into_iter().rev()))
    }),
    Message::query("extract(desde, cuantos)", "", extract),
    Message::query("index_of(x, desde)", "", index_of),
    Message::pick("find(f, desde)", "", find),
    Message::pick("find_map(f, desde)", "", find_map),
    Message::pick("reduce_rev(f)", "", reduce_backwards),
    Message::pick("reduce_rev(f, inicial)", "", reduce_backwards),
    Message::query("zip(otra, f)", "", |call| {
        let (block, pairs) = (call.block(1)?, items(call).zip(call.elements(0)?).enumerate());
        let answers =
            pairs.map(|(position, (a, b))| call.answered(visit_pair(block, a, b, position)?));
        Ok(answers.collect::<Answer<List>>()?.into())
    }),
];

fn extract(call: &Call<Value>) -> Answer {
    part(call, window(call, call.arguments.len())?)
}

pub fn measures(call: &Call<Value>) -> Answer<List> {
    let (block, items) = (call.block(0)?, items(call));
    let mut answers = Vec::with_capacity(items.length().min(1024) as usize);
    items.each(|item, position| {
        call.measure(block, item, position)?.push_onto(&mut answers);
        Ok(())
    })?;
    Ok(answers.into())
}

/// The position that a second argument gives, if there is one.
fn start(call: &Call<Value>) -> Result<usize, Problem> {
    let [_, _] = call.arguments else { return Ok(0) };
    Ok(within(items(call).positions()?, call.integer(1)?))
}

/// The first element for which the block answers `wanted`, after its position.
fn search(call: &Call<Value>, wanted: bool) -> Answer<Option<(usize, Value)>> {
    let (block, start) = (call.block(0)?, start(call)?);
    let is_wanted = |item: &Value, at| Ok(call.test(block, item, start + at)? == wanted);
    Ok(items(call).after(start).search(is_wanted)?.map(|(at, item)| (start + at, item)))
}

fn find(call: &Call<Value>) -> Answer {
    Ok(search(call, true)?.unwrap_or_default().1)
}

fn index_of(call: &Call<Value>) -> Answer {
    let position = match &call.arguments[0] {
        Value::Block(_) => search(call, true)?.map(|(position, _)| position),
        wanted => position_of(call.receiver, start(call)?, wanted)?,
    };
    Ok(position.map_or((-1_i64).into(), Value::from))
}

fn find_map(call: &Call<Value>) -> Answer {
    let (block, start) = (call.block(0)?, start(call)?);
    for (position, item) in (start..).zip(items(call).after(start)) {
        let answer = visit(block, &item, position)?;
        if !answer.is_nothing() {
            return Ok(answer);
        }
    }
    Ok(Value::Nothing)
}

fn reduce(call: &Call<Value>) -> Answer {
    fold(call, items(call).enumerate())
}

fn reduce_backwards(call: &Call<Value>) -> Answer {
    fold(call, all(items(call))?.into_iter().enumerate().rev())
}

fn fold(call: &Call<Value>, items: impl Iterator<Item = (usize, Value)>) -> Answer {
    let (block, initial) = (call.block(0)?, call.arguments.get(1));
    let mut total = initial.cloned().unwrap_or_default();
    for (turn, (position, item)) in items.enumerate() {
        total = match visit_pair(block, total, item, position) {
            Err(stop) if initial.is_none() && turn == 0 => {
                let hint = "sin un primer valor, el total empieza en (); se da así: reduce(|total, x| total + x, 0)";
                return Err(stop.hint(hint));
            }
            answer => call.answered(answer?)?,
        };
    }
    Ok(total)
}
