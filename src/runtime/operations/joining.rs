//! `+` and `+=` on texts and collections.

use std::rc::Rc;

use rhai::{Dynamic, ImmutableString};

use crate::host::limits;
use crate::runtime::failure::Answer;
use crate::runtime::heap::{ListEdit, Store, Table, TableEdit};
use crate::runtime::inspection::comparing::{as_text, required_key};
use crate::runtime::inspection::showing::{Asker, text_of};
use crate::runtime::items::Items;
use crate::runtime::numbers::as_number;
use crate::runtime::value::Value;
use crate::text::Problem;

/// `None` if these two do not join.
pub fn join(a: &Dynamic, b: &Dynamic, (caller, world): Asker) -> Option<Answer> {
    let copy = match (Value::of(a), Value::of(b)) {
        (Value::List(list), Value::List(_)) => Value::List(Store::new(list.contents().clone())),
        (Value::Set(set), Value::Set(_) | Value::List(_)) => {
            Value::Set(Store::new(set.contents().clone()))
        }
        (Value::Map(map), Value::Map(_)) => Value::Map(Store::new(map.contents().clone())),
        _ if !joins_as_text(a, b) => return None,
        _ => {
            let mut joined = || {
                let mut text = text_of(a, (&mut *caller, world))?;
                append_text(&mut text, &text_of(b, (&mut *caller, world))?)?;
                Ok(text.into())
            };
            return Some(joined());
        }
    };
    Some(extend(&copy, b).map(|_| copy.into()).map_err(Into::into))
}

fn joins_as_text(a: &Dynamic, b: &Dynamic) -> bool {
    let spells_a_number = |text: ImmutableString| {
        text.starts_with(|c: char| c.is_ascii_digit() || c == '-') && text.parse::<f64>().is_ok()
    };
    // `5 + "5"` may have been meant as a sum.
    let is_doubtful = as_number(a).is_some() && as_text(b).is_some_and(spells_a_number);
    (as_text(a).is_some() || as_text(b).is_some()) && !a.is_unit() && !b.is_unit() && !is_doubtful
}

/// In place, if nothing else has the text.
pub fn append_text(text: &mut ImmutableString, more: &str) -> Result<(), Problem> {
    limits::reserve(more.len() + if text.strong_count() > 1 { text.len() } else { 0 })?;
    *text += more;
    Ok(())
}

/// `+=` on a collection. False if the first is not one, or cannot take the second.
pub fn extend(collection: &Value, more: &Dynamic) -> Result<bool, Problem> {
    let added = Value::of(more);
    let items = Items::of(&added).filter(|_| added.is_collection());
    match (collection, &added) {
        (Value::Map(map), Value::Map(other)) => {
            for (key, value) in other.snapshot().iter() {
                limits::spend(1)?;
                map.edit(TableEdit::Put(key.clone(), value.clone()))?;
            }
        }
        (Value::List(_) | Value::Set(_), _) => match items {
            Some(items) => items.enumerate().try_for_each(|(index, item)| {
                limits::spend(usize::from(index % 4 == 3))?;
                insert_member(collection, item)
            })?,
            None => insert_member(collection, more.clone())?,
        },
        _ => return Ok(false),
    }
    Ok(true)
}

/// `push`, for a list or a set.
#[inline]
pub fn insert_member(collection: &Value, item: Dynamic) -> Result<(), Problem> {
    match collection {
        Value::List(list) => list.edit(ListEdit::Insert(usize::MAX, item)),
        Value::Set(set) => add_to_set(set, &item),
        _ => Ok(()),
    }
}

fn add_to_set(set: &Rc<Store<Table>>, item: &Dynamic) -> Result<(), Problem> {
    let key = required_key(item, "un conjunto")?;
    if set.contents().contains_key(&key) {
        Ok(())
    } else {
        set.edit(TableEdit::Put(key, Dynamic::UNIT))
    }
}
