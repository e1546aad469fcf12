//! Looking for a value in a collection.
//!
//! A search that finds nothing is an error if it passed over a lookalike, such as `"5"` for `5`:
//! the answer would be a plain "no" to a question that its author did not mean.

use std::rc::Rc;

use super::comparing::{are_lookalikes, equal, leaving_whole, place_of, spelt_by, text_cost};
use super::showing::{echo, operand};
use crate::diagnostics::operators::only_a_lookalike;
use crate::host::limits;
use crate::runtime::heap::{Answer, Items, Store, Table, Value};
use crate::syntax::Type;
use crate::text::Problem;

/// `None` if nothing of that kind can be looked for in there.
#[inline(always)]
pub fn contains(whole: &Value, part: &Value) -> Answer<Option<bool>> {
    Ok(match whole {
        Value::Set(table) | Value::Map(table) => Some(look_up(table, part)?.is_some()),
        Value::Range(range) if range.step.is_none() => Some(range.surrounds(part)),
        Value::List(_) | Value::Range(_) => Some(position_of(whole, 0, part)?.is_some()),
        _ if let Some(text) = whole.text() => {
            limits::spend(text_cost(whole))?;
            match part {
                Value::Char(letter) => Some(text.contains([*letter])),
                _ => part.text().map(|part| text.contains(part.as_str())),
            }
        }
        _ => None,
    })
}

/// Of the first element that is equal to a value, in a list or a range, from `start` on.
pub fn position_of(whole: &Value, start: usize, wanted: &Value) -> Answer<Option<usize>> {
    let items = Items::of(whole).unwrap_or(Items::NONE).after(start);
    leaving_whole(whole, || first_equal(items, start, wanted))
}

fn first_equal(items: Items, start: usize, wanted: &Value) -> Answer<Option<usize>> {
    let mut lookalike = None;
    let found = items.search(|item, position| {
        if position % 16 == 15 {
            limits::spend(4)?;
        }
        if are_lookalikes(item, wanted) {
            lookalike = Some(item.clone());
        }
        equal(item, wanted)
    })?;
    match (found, lookalike) {
        (None, Some(lookalike)) => Err(mistaken(wanted, &lookalike).into()),
        (found, _) => Ok(found.map(|(position, _)| start + position)),
    }
}

/// The place of a key in a set or a map.
#[inline(always)]
pub fn look_up(table: &Rc<Store<Table>>, key: &Value) -> Answer<Option<usize>> {
    let place = place_of(table, key)?;
    if place.is_none()
        && let Some(found) = lookalike_in(&table.contents(), key)
    {
        return Err(mistaken(key, &found).into());
    }
    Ok(place)
}

fn lookalike_in(table: &Table, key: &Value) -> Option<Value> {
    let twin = match key.kind().broadly() {
        // A text that spells an object's name has the same hash as that object.
        Type::Text if table.texts < table.count() => spelt_by(key).unwrap_or_else(|| key.clone()),
        Type::Number | Type::Boolean | Type::Object | Type::Date if table.texts > 0 => {
            echo(key, 200).into()
        }
        _ => return None,
    };
    let place = table.find(twin.hashes()?[0], |other| are_lookalikes(other, key))?;
    Some(table.at(place)?.key.clone())
}

pub fn mistaken(wanted: &Value, found: &Value) -> Problem {
    only_a_lookalike(&operand(wanted), &operand(found))
}
