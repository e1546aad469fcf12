//! `+` and `+=` on texts and collections.

use super::access::put;
use super::comparing::spelt_by;
use super::showing::{append, text_of};
use crate::host::limits;
use crate::runtime::heap::{Answer, Items, Store, Value};
use crate::syntax::Type;

/// `None` if these two do not join.
pub fn join(a: &Value, b: &Value) -> Answer<Option<Value>> {
    let copy = match (a, b) {
        (Value::List(list), Value::List(_)) => Value::List(Store::new(list.contents().clone())),
        (Value::Set(set), Value::Set(_) | Value::List(_)) => {
            Value::Set(Store::new(set.contents().clone()))
        }
        (Value::Map(map), Value::Map(_)) => Value::Map(Store::new(map.contents().clone())),
        // `5 + "5"` may have been meant as a sum.
        _ if a.number().is_some() && spelt_by(b).and_then(|it| it.number()).is_some() => {
            return Ok(None);
        }
        _ if a.is_nothing() || b.is_nothing() => return Ok(None),
        (Value::Text(_) | Value::Char(_), _) | (_, Value::Text(_) | Value::Char(_)) => {
            let mut text = text_of(a)?;
            append(&mut text, b)?;
            return Ok(Some(text.into()));
        }
        _ => return Ok(None),
    };
    extend(&copy, b)?;
    Ok(Some(copy))
}

/// `+=` on a collection. False if the first is not one, or cannot take the second.
pub fn extend(collection: &Value, more: &Value) -> Answer<bool> {
    match (collection, more) {
        (Value::Map(map), Value::Map(other)) => {
            for entry in other.snapshot().iter() {
                limits::spend(1)?;
                put(map, &entry.key, &entry.value, Type::Map)?;
            }
        }
        (Value::List(_) | Value::Set(_), Value::List(_) | Value::Set(_)) => {
            for (index, item) in Items::of(more).into_iter().flatten().enumerate() {
                limits::spend(usize::from(index % 4 == 3))?;
                push(collection, &item)?;
            }
        }
        (Value::List(_) | Value::Set(_), _) => push(collection, more)?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// For a list or a set.
#[inline(always)]
pub fn push(collection: &Value, item: &Value) -> Answer<()> {
    match collection {
        Value::List(list) => Ok(list.push(item.copy())?),
        Value::Set(set) => put(set, item, &Value::Nothing, Type::Set),
        _ => Ok(()),
    }
}
