//! The queries that go through a collection with a block, or by position. A block sees the
//! collection as it was at the start.

use rhai::Dynamic;

use super::queries::{all, count, flatten, items, list, nth, part, same_kind_as, window};
use crate::runtime::failure::{Answer, NoAnswer, with_hint};
use crate::runtime::heap::{List, ListEdit, Variable};
use crate::runtime::inspection::comparing::identical;
use crate::runtime::message::{Call, Message, Role};
use crate::runtime::numbers::{discard, position_in};
use crate::runtime::operations::position_of;
use crate::runtime::value::Value;
use crate::text::Problem;

pub static BLOCKS: &[Message<Value>] = &[
    Message::new(
        Role::Run,
        "for_each(f)",
        "Ejecuta el bloque con cada uno: for_each(|x| print(x)).",
        for_each,
    ),
    Message::query("map(f)", "Una lista con lo que el bloque responde para cada uno.", |call| {
        Ok(list(measures(call)?))
    }),
    Message::query("filter(f)", "Otra colección, con los que cumplen el bloque.", |call| {
        let (block, mut kept) = (call.block(0)?, List::new());
        items(call).each(|item, position| {
            call.test(&block, item, position).map(|keeps| kept.extend(keeps.then(|| item.clone())))
        })?;
        same_kind_as(call.receiver, kept)
    }),
    Message::query("find(f)", "El primero que cumple el bloque, o ().", |call| {
        Ok(search(call, true)?.unwrap_or_default().1)
    }),
    Message::query("some(f)", "Si alguno cumple el bloque.", |call| {
        Ok(search(call, true)?.is_some().into())
    }),
    Message::query("all(f)", "Si todos cumplen el bloque.", |call| {
        Ok(search(call, false)?.is_none().into())
    }),
    Message::query("count(f)", "Cuántos cumplen el bloque.", |call| {
        let (block, mut total) = (call.block(0)?, 0);
        items(call).each(|item, position| {
            call.test(&block, item, position).map(|counts| total += usize::from(counts))
        })?;
        Ok(count(total))
    }),
    Message::query(
        "flat_map(f)",
        "Una lista con los elementos de las listas que responde el bloque.",
        |call| {
            let parts = measures(call)?;
            flatten(call, parts)
        },
    ),
    Message::query("reduce(f, inicial)", "Los acumula: reduce(|total, x| total + x, 0).", |call| {
        reduce(call, items(call))
    }),
    Message::query("reduce(f)", "", |call| reduce(call, items(call))),
    Message::query("find_map(f)", "", find_map),
];

/// Those that need positions, which a set does not have.
pub static IN_ORDER: &[Message<Value>] = &[
    Message::query("first()", "El primero.", |call| nth(call, 0)),
    Message::query("last()", "El último.", |call| {
        nth(call, items(call).positions()?.saturating_sub(1))
    }),
    Message::query("get(posicion)", "El de esa posición, o ().", |call| {
        position_in(items(call).positions()?, call.integer(0)?)
            .map_or(Ok(Dynamic::UNIT), |position| nth(call, position))
    }),
    Message::query("index_of(x)", "En qué posición está, o -1.", index_of),
    Message::query("take(n)", "Otra lista, con los primeros n.", |call| {
        part(call, 0..call.count(0)?)
    }),
    Message::query("drop(n)", "Otra lista, sin los primeros n.", |call| {
        part(call, call.count(0)?..items(call).positions()?)
    }),
    Message::query("extract(rango)", "Otra lista, con esas posiciones: extract(1..3).", |call| {
        part(call, window(call, call.arguments.len())?)
    }),
    Message::query("reversed()", "Otra lista, al revés.", |call| {
        Ok(Value::list(all(items(call))?.into_iter().rev()))
    }),
    Message::query("extract(desde, cuantos)", "", |call| {
        part(call, window(call, call.arguments.len())?)
    }),
    Message::query("index_of(x, desde)", "", index_of),
    Message::query("find(f, desde)", "", |call| Ok(search(call, true)?.unwrap_or_default().1)),
    Message::query("find_map(f, desde)", "", find_map),
    Message::query("reduce_rev(f)", "", |call| reduce(call, all(items(call))?.into_iter().rev())),
    Message::query("reduce_rev(f, inicial)", "", |call| {
        reduce(call, all(items(call))?.into_iter().rev())
    }),
    Message::query("zip(otra, f)", "", |call| {
        let (block, pairs) = (call.block(1)?, items(call).zip(call.elements(0)?).enumerate());
        let combine = |(position, (a, b))| {
            call.visit(&block, Some(&a), &b, position).and_then(|answer| call.answered(answer))
        };
        pairs.map(combine).collect::<Answer<List>>().map(list)
    }),
];

fn for_each(call: &mut Call<Value>) -> Answer {
    let block = call.block(0)?;
    match call.receiver {
        // Rhai's `for_each(|| this *= 2)` changes the list.
        Value::List(list) if block.arity() == Some(0) => items(call).each(|item, position| {
            let this = Variable::new(item.clone());
            discard(call.caller.call(&block, Some(&this), &[])?);
            if !identical(item, &this.get()) {
                list.edit(ListEdit::Set(position, this.get()))?;
            }
            Answer::Ok(())
        })?,
        _ => items(call)
            .each(|item, position| call.visit(&block, None, item, position).map(discard))?,
    }
    Ok(NoAnswer::Order.value())
}

fn measures(call: &mut Call<Value>) -> Answer<List> {
    let (block, items) = (call.block(0)?, items(call));
    let mut answers = List::with_capacity(items.left().min(1024));
    items.each(|item, position| {
        call.measure(&block, item, position).map(|answer| answers.push_back(answer))
    })?;
    Ok(answers)
}

/// The position that a second argument gives, if there is one.
fn start(call: &Call<Value>) -> Result<usize, Problem> {
    if call.arguments.len() < 2 {
        return Ok(0);
    }
    let (length, start) = (items(call).positions()?, call.integer(1)?);
    Ok(position_in(length, start).unwrap_or(if start < 0 { 0 } else { length }))
}

/// The first element for which the block answers `wanted`, after its position.
fn search(call: &mut Call<Value>, wanted: bool) -> Answer<Option<(usize, Dynamic)>> {
    let (block, start, mut found) = (call.block(0)?, start(call)?, None);
    items(call).after(start).position_where(|item, offset| {
        found = (call.test(&block, item, start + offset)? == wanted)
            .then(|| (start + offset, item.clone()));
        Answer::Ok(found.is_some())
    })?;
    Ok(found)
}

fn index_of(call: &mut Call<Value>) -> Answer {
    let position = if matches!(Value::of(&call.arguments[0]), Value::Block(_)) {
        search(call, true)?.map(|(position, _)| position)
    } else {
        let start = start(call)?;
        position_of(items(call).after(start), &call.arguments[0])?.map(|offset| start + offset)
    };
    Ok(position.map_or(Dynamic::NEGATIVE_ONE, count))
}

fn find_map(call: &mut Call<Value>) -> Answer {
    let (block, start) = (call.block(0)?, start(call)?);
    let mut answers = (start..)
        .zip(items(call).after(start))
        .map(|(position, item)| call.visit(&block, None, &item, position));
    answers.find(|answer| !answer.as_ref().is_ok_and(Dynamic::is_unit)).unwrap_or(Ok(Dynamic::UNIT))
}

fn reduce(call: &mut Call<Value>, items: impl Iterator<Item = Dynamic>) -> Answer {
    let (block, initial) = (call.block(0)?, call.arguments.get(1));
    let (length, is_backwards) = (self::items(call).left(), call.name() == "reduce_rev");
    let hint =
        "sin un primer valor, el total empieza en (); se da así: reduce(|total, x| total + x, 0)";
    items.enumerate().try_fold(initial.cloned().unwrap_or_default(), |total, (turn, item)| {
        let position = if is_backwards { length - 1 - turn } else { turn };
        match call.visit(&block, Some(&total), &item, position) {
            Err(stop) if initial.is_none() && turn == 0 => Err(with_hint(stop, hint.to_owned())),
            answer => call.answered(answer?),
        }
    })
}
