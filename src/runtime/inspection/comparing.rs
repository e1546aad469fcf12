//! Identity, equality, order and keys.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashSet;
use rhai::{Dynamic, ImmutableString};

use crate::host::limits;
use crate::runtime::heap::Key;
use crate::runtime::items::Items;
use crate::runtime::numbers::{as_number, compare_numbers, integer, number};
use crate::runtime::value::{Moment, Value, noun_of};
use crate::text::{Problem, alphabetical};

/// Going through this much text counts as one operation.
pub const BYTES_PER_OPERATION: usize = 64;

/// A text, or the text of one letter.
#[inline]
pub fn as_text(value: &Dynamic) -> Option<ImmutableString> {
    if value.is_string() {
        value.as_immutable_string_ref().ok().map(|text| text.clone())
    } else if value.is_char() {
        value.as_char().ok().map(|letter| letter.to_string().into())
    } else {
        None
    }
}

/// `===`: the same reference, or equal values that are not references.
pub fn identical(a: &Dynamic, b: &Dynamic) -> bool {
    if let Some(order) = compare_numbers(a, b) {
        return order.is_eq();
    }
    match (Value::inside(a), Value::inside(b)) {
        (Some(a), Some(b)) => mark(&a) == mark(&b),
        (None, None) if let (Some(a), Some(b)) = (as_text(a), as_text(b)) => a.ptr_eq(&b) || a == b,
        (None, None) if a.is_variant() => {
            equal_ranges(a, b) || moments(a, b) == Some(Ordering::Equal)
        }
        (None, None) if let (Ok(a), Ok(b)) = (a.as_blob_ref(), b.as_blob_ref()) => *a == *b,
        (None, None) => a.is_unit() && b.is_unit() || a.is_bool() && a.as_bool() == b.as_bool(),
        _ => false,
    }
}

/// What tells a reference from all others.
fn mark(reference: &Value) -> Option<u64> {
    match reference {
        Value::Builtin(still) if let Some(fingerprint) = still.fingerprint() => Some(fingerprint),
        _ => reference.identity().map(|identity| identity as u64),
    }
}

fn equal_ranges(a: &Dynamic, b: &Dynamic) -> bool {
    let outline = |range| {
        Items::of(&Value::of(range))
            .map(|items| (items.length(), items.take(2).map(|n| integer(&n)).collect::<Vec<_>>()))
    };
    outline(a).is_some() && outline(a) == outline(b)
}

fn moments(a: &Dynamic, b: &Dynamic) -> Option<Ordering> {
    Some(a.read_lock::<Moment>()?.0.total_cmp(&b.read_lock::<Moment>()?.0))
}

/// `==`, for values of any kinds. Collections are equal when their contents are.
pub fn equal(a: &Dynamic, b: &Dynamic) -> Result<bool, Problem> {
    if !Value::inside(a).is_some_and(|a| a.is_collection()) {
        limits::spend(text_cost(a).min(text_cost(b)))?;
        return Ok(identical(a, b));
    }
    let (mut pending, mut seen) = (vec![(Value::of(a), Value::of(b))], HashSet::default());
    while let Some((a, b)) = pending.pop() {
        // A pair that comes up again is equal unless some other part of it says otherwise.
        if a.identity() == b.identity() || !seen.insert((a.identity(), b.identity())) {
            continue;
        }
        let mut matches = |a: &Dynamic, b: &Dynamic| match Value::inside(a) {
            Some(inner) if inner.is_collection() => {
                pending.push((inner.clone(), Value::of(b)));
                Ok(true)
            }
            _ => equal(a, b),
        };
        if !same_elements(&a, &b, &mut matches)? {
            return Ok(false);
        }
    }
    Ok(true)
}

type Matches<'a> = &'a mut dyn FnMut(&Dynamic, &Dynamic) -> Result<bool, Problem>;

fn same_elements(a: &Value, b: &Value, matches: Matches) -> Result<bool, Problem> {
    let mut all = |count: usize, pairs: &mut dyn Iterator<Item = (&Dynamic, Option<&Dynamic>)>| {
        limits::spend(1 + count / 4)?;
        for (a, b) in pairs {
            if !b.map_or(Ok(false), |b| matches(a, b))? {
                return Ok(false);
            }
        }
        Ok(true)
    };
    match (a, b) {
        (Value::List(a), Value::List(b)) if a.count() == b.count() => {
            let (a, b) = (a.snapshot(), b.snapshot());
            all(a.len(), &mut a.iter().zip(b.iter().map(Some)))
        }
        (Value::Set(a), Value::Set(b)) | (Value::Map(a), Value::Map(b))
            if a.count() == b.count() =>
        {
            let (a, b) = (a.snapshot(), b.snapshot());
            all(a.len(), &mut a.iter().map(|(key, value)| (value, b.get(key))))
        }
        _ => Ok(false),
    }
}

pub fn text_cost(value: &Dynamic) -> usize {
    if value.is_string() {
        value.as_immutable_string_ref().map_or(0, |text| text.len() / BYTES_PER_OPERATION)
    } else {
        0
    }
}

/// Which comes first, for two numbers or two texts. `None` for anything else.
pub fn compare(a: &Dynamic, b: &Dynamic) -> Result<Option<Ordering>, Problem> {
    if let Some(order) = compare_numbers(a, b) {
        return Ok(Some(order));
    }
    if a.is_char() && b.is_char() {
        return Ok(Some(a.as_char().cmp(&b.as_char())));
    }
    limits::spend(8 * text_cost(a).min(text_cost(b)))?;
    Ok(as_text(a).zip(as_text(b)).map(|(a, b)| alphabetical(&a, &b)).or_else(|| moments(a, b)))
}

/// `None` for a value that cannot be a key or a set's member.
pub fn key_of(value: &Dynamic) -> Result<Option<Key>, Problem> {
    let key = |value: Dynamic, bits: u64| Some(Key { value, bits });
    Ok(if let Some(integer) = integer(value) {
        key(integer.into(), integer as u64)
    } else if let Some(decimal) = as_number(value) {
        let clean = number(decimal);
        let bits = integer(&clean)
            .map_or_else(|| as_number(&clean).map_or(0, f64::to_bits), |whole| whole as u64);
        key(clean, bits)
    } else if let Some(text) = as_text(value) {
        limits::spend(text_cost(value))?;
        key(text.into(), 0)
    } else if let Ok(boolean) = value.as_bool() {
        key(boolean.into(), boolean.into())
    } else {
        let object = Value::inside(value)
            .filter(|value| value.is_object() || matches!(**value, Value::Class(_)));
        object.and_then(|object| key(value.clone(), mark(&object)?))
    })
}

/// `place` is `un conjunto` or `la clave de un mapa`.
pub fn required_key(value: &Dynamic, place: &str) -> Result<Key, Problem> {
    key_of(value)?.ok_or_else(|| {
        Problem::new(format!("en {place} no puede ir {}", noun_of(value)))
            .hint("ahí solo van números, textos, booleanos y objetos")
    })
}

/// The same for equal values. It looks only a few levels into a collection.
pub fn hash_of(value: &Dynamic, levels: usize) -> Result<u64, Problem> {
    limits::spend(1)?;
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    match Value::of(value) {
        Value::List(list) if levels > 0 => {
            for item in list.snapshot().iter() {
                hash_of(item, levels - 1)?.hash(&mut hasher);
            }
        }
        Value::Set(table) | Value::Map(table) if levels > 0 => {
            // A sum, because their order does not count.
            let mut sum = 0u64;
            for (key, value) in table.snapshot().iter() {
                sum = sum.wrapping_add(
                    hash_of(&key.value, 0)?.wrapping_mul(hash_of(value, levels - 1)? | 1),
                );
            }
            sum.hash(&mut hasher);
        }
        Value::Block(_) => Value::of(value).identity().hash(&mut hasher),
        _ => key_of(value)?.hash(&mut hasher),
    }
    Ok(hasher.finish())
}
