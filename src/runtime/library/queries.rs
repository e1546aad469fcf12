//! The simplest queries of lists, sets and ranges, and the pieces that the others are made of.

use std::ops::Range;
use std::rc::Rc;

use rhai::Dynamic;

use crate::host::limits;
use crate::runtime::failure::Answer;
use crate::runtime::heap::{Closure, List, Store};
use crate::runtime::items::Items;
use crate::runtime::message::{Call, Message};
use crate::runtime::numbers::position_in;
use crate::runtime::operations::{contains, insert_member};
use crate::runtime::value::{Value, noun_of, nouns};
use crate::text::Problem;

pub static SIZE: &[Message<Value>] = &[
    Message::query("len()", "Cuántos elementos tiene.", |call| {
        Ok(i64::try_from(items(call).length()).unwrap_or(i64::MAX).into())
    }),
    Message::query("is_empty()", "Si no tiene ninguno.", |call| {
        Ok((items(call).left() == 0).into())
    }),
    Message::query("contains(x)", "Si lo tiene.", |call| {
        let found = contains(call.receiver, &call.arguments[0])? == Some(true);
        if !found {
            check_not_a_block(call, "some(|x| …) responde si alguno cumple una condición")?;
        }
        Ok(found.into())
    }),
];

#[inline]
pub fn items(call: &Call<Value>) -> Items {
    Items::of(call.receiver).unwrap_or(Items::Numbers { next: 0, step: 1, left: 0 })
}

pub fn count(count: usize) -> Dynamic {
    i64::try_from(count).unwrap_or(i64::MAX).into()
}

pub fn list(items: List) -> Dynamic {
    Value::List(Store::new(items)).into()
}

pub fn set(items: impl IntoIterator<Item = Dynamic>) -> Answer {
    let set = Value::Set(Store::new(Default::default()));
    items
        .into_iter()
        .try_for_each(|item| limits::spend(1).and_then(|()| insert_member(&set, item)))?;
    Ok(set.into())
}

/// A set if the model is one, and else a list.
pub fn same_kind_as(model: &Value, items: List) -> Answer {
    if matches!(model, Value::Set(_)) { set(items) } else { Ok(list(items)) }
}

/// Within the limits, since a range may be huge.
pub fn all(items: Items) -> Result<List, Problem> {
    first(items, usize::MAX)
}

fn first(items: Items, count: usize) -> Result<List, Problem> {
    let count = items.left().min(count);
    limits::reserve(count.saturating_mul(size_of::<Dynamic>()))?;
    limits::spend(count / 8)?;
    let mut list = List::with_capacity(count);
    list.extend(items.take(count));
    Ok(list)
}

pub fn part(call: &Call<Value>, positions: Range<usize>) -> Answer {
    Ok(list(first(items(call).after(positions.start), positions.len())?))
}

/// The positions that the first `taken` arguments name: a range, a start, or a start and a count.
/// As in Rhai, a negative start counts from the end, and what is out of bounds is left out.
pub fn window(call: &Call<Value>, taken: usize) -> Result<Range<usize>, Problem> {
    let length = items(call).positions()?;
    let (start, count) = match Items::of(&Value::of(&call.arguments[0])) {
        Some(Items::Numbers { next, left, .. }) => {
            (next.max(0), left.saturating_add_signed(next.min(0)))
        }
        _ if taken == 1 => (call.integer(0)?, u64::MAX),
        _ => (call.integer(0)?, call.integer(1)?.max(0).unsigned_abs()),
    };
    let start = position_in(length, start).unwrap_or(if start < 0 { 0 } else { length });
    Ok(start..start.saturating_add(count.try_into().unwrap_or(usize::MAX)).min(length))
}

pub fn nth(call: &Call<Value>, position: usize) -> Answer {
    items(call).after(position).next().ok_or_else(|| empty(call).into())
}

/// For a search that found nothing: was the element given as a condition?
pub fn check_not_a_block(call: &Call<Value>, hint: &str) -> Result<(), Problem> {
    let is_block = |value: &Dynamic| noun_of(value) == nouns::FUNCTION;
    if is_block(&call.arguments[0]) && items(call).next().is_some_and(|first| !is_block(&first)) {
        return Err(
            Problem::new(format!("{} recibe el elemento, no un bloque", call.written)).hint(hint)
        );
    }
    Ok(())
}

pub fn empty(call: &Call<Value>) -> Problem {
    let noun = call.receiver.noun();
    let what = match call.name() {
        "first" | "shift" => "primero",
        "last" | "pop" => "último",
        "any_one" => "de dónde elegir",
        extreme => extreme,
    };
    Problem::new(format!(
        "{noun} vací{} no tiene {what}",
        if noun == nouns::LIST { 'a' } else { 'o' }
    ))
    .hint("antes se puede preguntar is_empty()")
}

pub fn optional_block(call: &Call<Value>) -> Result<Option<Rc<Closure>>, Problem> {
    (!call.arguments.is_empty()).then(|| call.block(0)).transpose()
}

pub fn flatten(call: &Call<Value>, parts: impl IntoIterator<Item = Dynamic>) -> Answer {
    let mut flat = List::new();
    for part in parts {
        let wrong = || {
            Problem::new(format!(
                "{} junta listas o conjuntos, y encontró {}",
                call.name(),
                noun_of(&part)
            ))
        };
        flat.append(&mut all(Items::of(&Value::of(&part)).ok_or_else(wrong)?)?);
    }
    Ok(list(flat))
}
