//! The queries that sum up a collection in one value.

use std::cmp::Ordering;

use rhai::Dynamic;

use super::queries::{empty, items, nth, optional_block};
use super::sorting::order_of;
use crate::host::limits;
use crate::runtime::failure::Answer;
use crate::runtime::message::{Call, Message};
use crate::runtime::numbers::{as_number, discard, number};
use crate::runtime::operations::{on_integers, on_numbers};
use crate::runtime::value::{Value, noun_of};
use crate::syntax::Operator;
use crate::text::Problem;

pub static TOTALS: &[Message<Value>] = &[
    Message::query("sum()", "La suma.", sum),
    Message::query("sum(f)", "La suma de lo que el bloque responde para cada uno.", sum),
    Message::query("max()", "El mayor.", |call| extreme(call, Ordering::Greater)),
    Message::query("max(f)", "El elemento para el que el bloque responde más.", |call| {
        extreme(call, Ordering::Greater)
    }),
    Message::query("min()", "El menor.", |call| extreme(call, Ordering::Less)),
    Message::query("min(f)", "El elemento para el que el bloque responde menos.", |call| {
        extreme(call, Ordering::Less)
    }),
    Message::query("any_one()", "Uno cualquiera, al azar.", |call| {
        let length = items(call).left();
        limits::spend(if matches!(call.receiver, Value::Set(_)) { length / 4 } else { 0 })?;
        nth(call, call.world.draw(length.try_into().unwrap_or(u32::MAX)) as usize)
    }),
];

fn sum(call: &mut Call<Value>) -> Answer {
    let (block, mut total) = (optional_block(call)?, Dynamic::ZERO);
    items(call).each(|item, position| {
        let measure =
            block.as_ref().map(|block| call.measure(block, item, position)).transpose()?;
        let term = measure.as_ref().unwrap_or(item);
        limits::spend(1)?;
        let sum = on_integers(Operator::Add, &total, term)
            .map_or_else(|| add_decimals(&total, term), Ok)?;
        discard(std::mem::replace(&mut total, sum));
        Answer::Ok(())
    })?;
    Ok(total)
}

fn add_decimals(total: &Dynamic, item: &Dynamic) -> Answer {
    let hint = if item.is_string() {
        "para unir textos: lista.join(\"\")"
    } else {
        "para sumar algo de cada elemento: lista.sum(|x| x.peso())"
    };
    let wrong =
        || Problem::new(format!("sum suma números, y encontró {}", noun_of(item))).hint(hint);
    let sum = on_numbers(Operator::Add, &as_number(total).unwrap_or_default().into(), item)
        .ok_or_else(wrong)??;
    Ok(as_number(&sum).map_or(sum, number))
}

/// The first element whose measure no other beats.
fn extreme(call: &mut Call<Value>, wanted: Ordering) -> Answer {
    let block = optional_block(call)?;
    if block.as_ref().is_some_and(|block| block.arity() == Some(2)) {
        let name = call.name();
        return Err(Problem::new(format!("el bloque de {name} lleva un solo parámetro"))
            .hint(format!("responde lo que se compara de cada elemento: {name}(|x| x.peso())"))
            .into());
    }
    let mut best: Option<(Dynamic, Dynamic)> = None;
    for (position, item) in items(call).enumerate() {
        let measure = match &block {
            Some(block) => call.measure(block, &item, position)?,
            None => item.clone(),
        };
        let order = order_of(&measure, best.as_ref().map_or(&measure, |(best, _)| best))?;
        if order == wanted || best.is_none() {
            best = Some((measure, item));
        }
    }
    Ok(best.ok_or_else(|| empty(call))?.1)
}
