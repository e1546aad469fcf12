//! The simplest queries of lists, sets and ranges, and the pieces that the others are made of.

use std::ops::Range;

use crate::diagnostics::collections;
use crate::host::limits;
use crate::runtime::heap::{Answer, Call, Items, List, Message, Store, Table, Value, position_in};
use crate::runtime::operations::{access, contains};
use crate::syntax::Type;
use crate::text::Problem;

pub static SIZE: &[Message<Value>] = &[
    Message::query("len()", "Cuántos elementos tiene.", |call| {
        Ok(i64::try_from(length(call)).unwrap_or(i64::MAX).into())
    }),
    Message::query("is_empty()", "Si no tiene ninguno.", |call| Ok((length(call) == 0).into())),
    Message::query("contains(x)", "Si lo tiene.", |call| {
        let is_found = contains(call.receiver, &call.arguments[0])? == Some(true);
        if !is_found {
            check_not_a_block(call, "some(|x| …) responde si alguno cumple una condición")?;
        }
        Ok(is_found.into())
    }),
];

#[inline]
pub fn items(call: &Call<Value>) -> Items {
    Items::of(call.receiver).unwrap_or(Items::NONE)
}

#[inline]
fn length(call: &Call<Value>) -> u64 {
    let Value::List(list) = call.receiver else { return items(call).length() };
    list.contents().len() as u64
}

pub fn set(items: impl IntoIterator<Item = Value>) -> Answer {
    let set = Store::new(Table::default());
    for item in items {
        limits::spend(1)?;
        access::put(&set, &item, &Value::Nothing, Type::Set)?;
        item.discard();
    }
    Ok(Value::Set(set))
}

/// A set if the model is one, and else a list.
pub fn same_kind_as(model: &Value, items: List) -> Answer {
    if let Value::Set(_) = model { set(items) } else { Ok(items.into()) }
}

/// Within the limits, since a range may be huge.
pub fn all(items: Items) -> Result<List, Problem> {
    first(items, usize::MAX)
}

fn first(items: Items, count: usize) -> Result<List, Problem> {
    let count = items.length().try_into().unwrap_or(usize::MAX).min(count);
    limits::reserve(count.saturating_mul(size_of::<Value>()))?;
    limits::spend(count / 8)?;
    let mut list = Vec::with_capacity(count);
    for item in items.take(count) {
        item.push_onto(&mut list);
    }
    Ok(list.into())
}

pub fn part(call: &Call<Value>, positions: Range<usize>) -> Answer {
    Ok(first(items(call).after(positions.start), positions.len())?.into())
}

/// The positions that the first `taken` arguments name: a range, a start, or a start and a count.
/// As in Rhai, a negative start counts from the end, and what is out of bounds is left out.
pub fn window(call: &Call<Value>, taken: usize) -> Result<Range<usize>, Problem> {
    let length = items(call).positions()?;
    let (start, count) = match Items::of(&call.arguments[0]) {
        Some(Items::Numbers { next, left, .. }) if let Some(next) = next.whole() => {
            (next.max(0), left.saturating_add_signed(next.min(0)))
        }
        _ if taken == 1 => (call.integer(0)?, u64::MAX),
        _ => (call.integer(0)?, call.integer(1)?.max(0).unsigned_abs()),
    };
    let start = within(length, start);
    Ok(start..start.saturating_add(count.try_into().unwrap_or(usize::MAX)).min(length))
}

/// The nearest position that is not out of bounds.
pub fn within(length: usize, index: i64) -> usize {
    position_in(length, index).unwrap_or(if index < 0 { 0 } else { length })
}

pub fn nth(call: &Call<Value>, position: usize) -> Answer {
    items(call).after(position).next().map_or_else(|| none_to_pick(call), Ok)
}

/// For a search that found nothing: was the element given as a condition?
#[inline]
pub fn check_not_a_block(call: &Call<Value>, hint: &str) -> Result<(), Problem> {
    let is_block = |value: &Value| matches!(value, Value::Block(_));
    if is_block(&call.arguments[0]) && items(call).next().is_some_and(|first| !is_block(&first)) {
        return Err(collections::block_as_element(call.written, hint));
    }
    Ok(())
}

/// What a query such as `first` answers for an empty collection.
pub fn none_to_pick(call: &Call<Value>) -> Answer {
    if call.accepts_nothing {
        return Ok(Value::Nothing);
    }
    Err(collections::empty(call.receiver.kind(), call.name()).into())
}

pub fn flatten(call: &Call<Value>, parts: impl IntoIterator<Item = Value>) -> Answer {
    let mut flat = List::new();
    for part in parts {
        let wrong = || collections::not_flat(call.name(), part.kind());
        flat.append(&mut all(Items::of(&part).ok_or_else(wrong)?)?);
    }
    Ok(flat.into())
}
