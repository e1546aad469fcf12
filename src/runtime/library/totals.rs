//! The queries that sum up a collection in one value.

use std::cmp::Ordering;

use super::queries::{items, none_to_pick, nth};
use super::sorting::order_of;
use crate::diagnostics::collections;
use crate::host::limits;
use crate::number::Number;
use crate::runtime::heap::{Answer, Call, Contents, Message, Value};

pub static TOTALS: &[Message<Value>] = &[
    Message::query("sum()", "La suma.", |call| Ok(total(call)?.into())),
    Message::query("sum(f)", "La suma de lo que el bloque responde para cada uno.", |call| {
        Ok(total(call)?.into())
    }),
    Message::query("average()", "El promedio.", average),
    Message::query(
        "average(f)",
        "El promedio de lo que el bloque responde para cada uno.",
        average,
    ),
    Message::pick("max()", "El mayor.", |call| extreme(call, Ordering::Greater)),
    Message::pick("max(f)", "El elemento para el que el bloque responde más.", |call| {
        extreme(call, Ordering::Greater)
    }),
    Message::pick("min()", "El menor.", |call| extreme(call, Ordering::Less)),
    Message::pick("min(f)", "El elemento para el que el bloque responde menos.", |call| {
        extreme(call, Ordering::Less)
    }),
    Message::pick("any_one()", "Uno cualquiera, al azar.", |call| {
        let length = items(call).length();
        if matches!(call.receiver, Value::Set(set) if !set.contents().has_no_holes()) {
            limits::spend(length as usize / 4)?;
        }
        nth(call, call.world.draw(length.try_into().unwrap_or(u32::MAX)) as usize)
    }),
];

fn total(call: &Call<Value>) -> Answer<Number> {
    let (block, mut total) = (call.optional_block()?, Number::Int(0));
    items(call).each(|item, position| {
        let term = match block {
            Some(block) => call.measure(block, item, position)?,
            None => limits::spend(1).map(|()| item.copy())?,
        };
        total += term.number().ok_or_else(|| collections::not_a_term(call.name(), term.kind()))?;
        term.discard();
        Ok(())
    })?;
    Ok(total.tidy())
}

fn average(call: &Call<Value>) -> Answer {
    match items(call).length() {
        0 => none_to_pick(call),
        length => Ok((total(call)? / Number::ratio(length.into(), 1)).into()),
    }
}

/// The first element whose measure no other beats.
fn extreme(call: &Call<Value>, wanted: Ordering) -> Answer {
    let block = call.optional_block()?;
    if block.is_some_and(|block| block.arity == 2) {
        return Err(collections::measure_of_two(call.name()).into());
    }
    let mut best: Option<(Value, Value)> = None;
    items(call).each(|item, position| {
        let measure = match block {
            Some(block) => call.measure(block, item, position)?,
            None => item.copy(),
        };
        // The first is compared with itself, so that even one that has no order is refused.
        let order = order_of(&measure, best.as_ref().map_or(&measure, |(best, _)| best))?;
        if order == wanted || best.is_none() {
            best = Some((measure.copy(), item.copy()));
        }
        measure.discard();
        Ok(())
    })?;
    best.map_or_else(|| none_to_pick(call), |(_, item)| Ok(item))
}
