//! Equality and order.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::HashSet;
use foldhash::fast::FixedState;

use crate::diagnostics::{answers, collections};
use crate::host::limits::{self, BYTES_PER_LOOK};
use crate::number::Number;
use crate::runtime::heap::{Answer, Contents, Entry, Store, Table, Value, Values};
use crate::syntax::Type;
use crate::text::values::date_in;
use crate::text::{Problem, alphabetical};

/// The operations that it takes to go through it, if it is a text.
#[inline]
pub fn text_cost(value: &Value) -> usize {
    if let Value::Text(text) = value { text.len() / BYTES_PER_LOOK } else { 0 }
}

/// `==`, for values of any kinds.
#[inline(always)]
pub fn equal(a: &Value, b: &Value) -> Answer<bool> {
    match a {
        Value::List(_) | Value::Set(_) | Value::Map(_) => equal_collections(a, b),
        Value::Object(object) if object.class.equals.is_some() => ask_equals(a, b),
        Value::Text(text) if text.len() >= BYTES_PER_LOOK => {
            limits::spend(text_cost(a).min(text_cost(b)))?;
            Ok(a.is_identical(b))
        }
        _ => Ok(a.is_identical(b)),
    }
}

/// An object's `equals` is asked only about another that has that same method, so it can count on
/// what the other understands.
fn ask_equals(a: &Value, b: &Value) -> Answer<bool> {
    let (Some(class), Value::Object(other)) = (a.class(), b) else { return Ok(false) };
    let Some((method, theirs)) = class.equals.zip(other.class.equals) else { return Ok(false) };
    if !Rc::ptr_eq(&class.methods[method], &other.class.methods[theirs]) {
        return Ok(false);
    }
    let answer = class.run(method, a, &mut *Values::of([b.copy()]).0)?;
    let wrong = |it: Value| answers::wrong_equals(&a.to_string(), it.kind(), it.no_answer());
    Ok(answer.into_boolean().map_err(wrong)?)
}

#[inline(never)]
fn equal_collections(a: &Value, b: &Value) -> Answer<bool> {
    leaving_whole(a, || leaving_whole(b, || equal_contents(a, b)))
}

fn equal_contents(a: &Value, b: &Value) -> Answer<bool> {
    let (mut pending, mut seen) = (vec![(a.clone(), b.clone())], HashSet::default());
    while let Some((a, b)) = pending.pop() {
        // A pair that comes up again is equal unless some other part of it says otherwise.
        if a.identity() == b.identity() || !seen.insert((a.identity(), b.identity())) {
            continue;
        }
        let mut differ = |a: &Value, b: &Value| {
            if a.is_collection() {
                pending.push((a.clone(), b.clone()));
                return Ok(false);
            }
            equal(a, b).map(|are_equal| !are_equal)
        };
        match (&a, &b) {
            (Value::List(a), Value::List(b)) if a.contents().len() == b.contents().len() => {
                let (a, b) = (a.snapshot(), b.snapshot());
                limits::spend(1 + a.len() / 4)?;
                for (a, b) in a.iter().zip(b.iter()) {
                    if differ(a, b)? {
                        return Ok(false);
                    }
                }
            }
            (Value::Set(a), Value::Set(b)) | (Value::Map(a), Value::Map(b))
                if a.contents().count() == b.contents().count() =>
            {
                let (a, others) = (a.snapshot(), b.snapshot());
                limits::spend(1 + a.count() / 4)?;
                for entry in a.iter() {
                    match place_of(b, &entry.key)?.and_then(|place| others.at(place)) {
                        Some(other) if !differ(&entry.value, &other.value)? => {}
                        _ => return Ok(false),
                    }
                }
            }
            _ => return Ok(false),
        }
    }
    Ok(true)
}

/// Where a set or a map keeps the key that equals this one.
#[inline(always)]
pub fn place_of(table: &Rc<Store<Table>>, key: &Value) -> Answer<Option<usize>> {
    if let Value::Text(text) = key {
        let text = text.as_str();
        if text.len() >= BYTES_PER_LOOK {
            limits::spend(text_cost(key))?;
        }
        return Ok(table.contents().find_text(text));
    }
    if matches!(key, Value::Object(object) if object.class.equals.is_some()) {
        return place_by_equals(table, key);
    }
    Ok(table.contents().find_identical(key))
}

#[inline(never)]
fn place_by_equals(table: &Rc<Store<Table>>, key: &Value) -> Answer<Option<usize>> {
    let [hash, _] = key.hashes().unwrap_or_default();
    unchanging(table, || {
        let entries = table.snapshot();
        // A member that has changed may now equal another.
        if let Some(place) = entries.find_identical(key) {
            return Ok(Some(place));
        }
        for place in entries.alike(hash) {
            limits::spend(1)?;
            let Some(Entry { key: other, .. }) = entries.at(place) else { continue };
            if ask_equals(key, other)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    })
}

/// Runs a search that may ask `equals`. If that changes the collection, what was found means
/// nothing, so the collection is put back and the search fails.
pub fn leaving_whole<T>(collection: &Value, search: impl FnOnce() -> Answer<T>) -> Answer<T> {
    match collection {
        Value::List(list) => unchanging(list, search),
        Value::Set(table) | Value::Map(table) => unchanging(table, search),
        _ => search(),
    }
}

fn unchanging<C: Contents, T>(
    store: &Rc<Store<C>>,
    search: impl FnOnce() -> Answer<T>,
) -> Answer<T> {
    let before = store.snapshot();
    let found = search();
    if store.is_still(&before) {
        return found;
    }
    store.replace(Rc::unwrap_or_clone(before));
    found?;
    Err(collections::changed_by_equals().into())
}

/// For two values that are not equal: whether asking was surely a mistake.
#[inline(always)]
pub fn is_mistaken_comparison(a: &Value, b: &Value) -> bool {
    use Type::*;
    match (a.kind().broadly(), b.kind().broadly()) {
        (one, other) if one == other => false,
        (Text, _) | (_, Text) => are_lookalikes(a, b),
        (Object, Class) | (Class, Object) => true,
        (Nothing | Object | Class | Block, _) | (_, Nothing | Object | Class | Block) => false,
        _ => true,
    }
}

/// Whether one is a text that spells the other, as with `5` and `"5"`.
#[inline(always)]
pub fn are_lookalikes(a: &Value, b: &Value) -> bool {
    let is_text = |it: &Value| matches!(it, Value::Text(_) | Value::Char(_));
    is_text(a) != is_text(b) && (spells(a, b) || spells(b, a))
}

fn spells(text: &Value, other: &Value) -> bool {
    let Some(letters) = text.text() else { return false };
    match other {
        Value::Object(object) => object.name() == Some(&letters),
        Value::Builtin(object) => object.name() == Some(&letters),
        _ => spelt_by(text).is_some_and(|it| it.is_identical(other)),
    }
}

/// The number, the boolean or the date that a text spells.
pub fn spelt_by(text: &Value) -> Option<Value> {
    match text.text()?.as_str() {
        "true" => Some(true.into()),
        "false" => Some(false.into()),
        digits if digits.len() < 40 && digits.ends_with(|c: char| c.is_ascii_digit()) => {
            Number::parse(digits).map(Value::from).or_else(|| date_in(digits).map(Value::Date))
        }
        _ => None,
    }
}

/// Which comes first, for two numbers, two texts or two dates. `None` for anything else.
#[inline]
pub fn compare(a: &Value, b: &Value) -> Result<Option<Ordering>, Problem> {
    Ok(match (a, b) {
        _ if let (Some(a), Some(b)) = (a.number(), b.number()) => a.partial_cmp(&b),
        (Value::Char(a), Value::Char(b)) => Some(a.cmp(b)),
        (Value::Text(one), Value::Text(other)) => {
            limits::spend(8 * text_cost(a).min(text_cost(b)))?;
            Some(alphabetical(one, other))
        }
        // Beside a character, a text goes by its codes too.
        (Value::Char(_), Value::Text(_)) | (Value::Text(_), Value::Char(_)) => {
            Some(a.text().cmp(&b.text()))
        }
        (Value::Date(a), Value::Date(b)) => Some(a.cmp(b)),
        (Value::Moment(a), Value::Moment(b)) => a.partial_cmp(b),
        _ => None,
    })
}

/// Like [`Value::hashes`], but also for a collection, which may hold itself. So it looks into a few
/// `levels`, and below them only into as many elements as there is `room` for.
pub fn deep_hashes(value: &Value, levels: usize, room: usize) -> Result<[u64; 2], Problem> {
    limits::spend(1 + text_cost(value))?;
    let length = match value {
        Value::List(list) => list.contents().len(),
        Value::Set(table) | Value::Map(table) => table.contents().count(),
        _ => 0,
    };
    let looks_inside = levels > 0 || length <= room;
    // Inside a collection there is no room for a second hash, so a decimal counts by its first digits.
    let inner = |value: &Value| match value.number() {
        Some(number) if number.whole().is_none() => Ok((number.to_f64() as f32).to_bits().into()),
        _ => deep_hashes(value, levels.saturating_sub(1), room / length.max(2)).map(|[own, _]| own),
    };
    let mix = |a: u64, b: u64| FixedState::default().hash_one((a, b));
    let hash = match value {
        Value::List(list) if looks_inside => {
            list.snapshot().iter().try_fold(0, |all, item| inner(item).map(|it| mix(all, it)))?
        }
        // A sum, because their order does not count.
        Value::Set(table) | Value::Map(table) if looks_inside => {
            table.snapshot().iter().try_fold(0_u64, |sum, entry| {
                Ok::<_, Problem>(sum.wrapping_add(mix(inner(&entry.key)?, inner(&entry.value)?)))
            })?
        }
        Value::Range(range) => range.items().length(),
        Value::Block(block) => Rc::as_ptr(block).addr() as u64,
        _ => return Ok(value.hashes().unwrap_or_default()),
    };
    Ok([hash; 2])
}
