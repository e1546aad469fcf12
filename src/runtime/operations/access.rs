//! `lista[0]` and `mapa["clave"]`, to read and to assign.

use std::rc::Rc;

use super::arithmetic::calculate_in_place;
use super::comparing::{place_of, text_cost};
use super::searching::look_up;
use super::showing::echo;
use crate::diagnostics::operators::{no_brackets, not_whole, out_of_bounds};
use crate::diagnostics::{collections, values};
use crate::host::limits;
use crate::runtime::heap::{Answer, Edit, Entry, Items, List, Store, Table, Value, position_in};
use crate::syntax::{Operator, Type};
use crate::text::Problem;

/// With `accepts_nothing`, a key that is not there gives `()`.
#[inline]
pub fn get(receiver: &Value, index: &Value, accepts_nothing: bool) -> Answer {
    match receiver {
        Value::List(list) => Ok(list.contents()[position(&list.contents(), index)?].copy()),
        Value::Map(map) => {
            match look_up(map, index)?.and_then(|at| Some(map.contents().at(at)?.value.copy())) {
                Some(value) => Ok(value),
                None if accepts_nothing => Ok(Value::Nothing),
                None => Err(missing_key(&map.contents(), index).into()),
            }
        }
        Value::Range(range) => {
            let position = position_among(range.items().positions()?, index, "el rango", "número")?;
            Ok(range.items().after(position).next().unwrap_or_default())
        }
        _ => Ok(letters(receiver, index)?),
    }
}

fn letters(receiver: &Value, index: &Value) -> Result<Value, Problem> {
    let text = receiver.text().ok_or_else(|| no_brackets(receiver.kind()))?;
    limits::spend(text_cost(receiver))?;
    if let Some(Items::Numbers { next, left, .. }) = Items::of(index) {
        let start = next.whole().ok_or_else(|| not_whole(index.kind()))?;
        let count = left.saturating_add_signed(start.min(0)).try_into().unwrap_or(usize::MAX);
        let start = start.max(0).try_into().unwrap_or(usize::MAX);
        return Ok(text.chars().skip(start).take(count).collect::<String>().into());
    }
    let from_the_start = index.whole().and_then(|index| text.chars().nth(index.try_into().ok()?));
    let letter = match from_the_start {
        Some(letter) => Some(letter),
        None => text.chars().nth(position_among(text.chars().count(), index, "el texto", "letra")?),
    };
    Ok(letter.map_or(Value::Nothing, Value::Char))
}

#[inline]
pub fn set(receiver: &Value, index: &Value, value: &Value) -> Answer<()> {
    let problem = match receiver {
        Value::List(list) => {
            let position = position(&list.contents(), index)?;
            return Ok(list.edit(Edit::Set(position, value.copy()))?);
        }
        Value::Map(map) => return put(map, index, value, Type::Map),
        Value::Text(_) | Value::Char(_) => values::letter_assigned(),
        Value::Range(_) => collections::range_assigned(),
        other => no_brackets(other.kind()),
    };
    Err(problem.into())
}

/// Gives a key its value, in a set or a map. `kind` says which.
pub fn put(table: &Rc<Store<Table>>, key: &Value, value: &Value, kind: Type) -> Answer<()> {
    let Some(place) = place_of(table, key)? else {
        let refusal = || collections::not_a_key(kind, key.kind());
        return Ok(table.push(Some(Entry::new(key, value.copy()).ok_or_else(refusal)?))?);
    };
    if let Some(mut table) = table.open_for(value)
        && let Some(old) = table.value_at(place)
    {
        old.set(value.copy());
        return Ok(());
    }
    let entry = match table.contents().at(place) {
        Some(old) if !(old.value.is_nothing() && value.is_nothing()) => {
            old.with_value(value.clone())
        }
        // A member that the set already has.
        _ => return Ok(()),
    };
    Ok(table.edit(Edit::Set(place, Some(entry)))?)
}

/// `mapa[clave] += 1`, or the like, with a single search. False if it did nothing.
#[inline(never)]
pub fn calculate_at(operator: Operator, map: &Value, key: &Value, operand: &Value) -> bool {
    // A search for an object may run its `equals`, so it is not one to try and then repeat.
    let (Value::Map(map), false) = (map, key.is_object()) else { return false };
    let Ok(Some(place)) = place_of(map, key) else { return false };
    let Some(mut map) = map.open_for(operand) else { return false };
    map.value_at(place).is_some_and(|old| calculate_in_place(operator, old, operand))
}

/// Takes a key out of a set or a map, and answers its value if it was there.
pub fn remove(table: &Rc<Store<Table>>, key: &Value) -> Answer<Option<Value>> {
    let Some(place) = look_up(table, key)? else { return Ok(None) };
    let value = table.contents().at(place).map(|entry| entry.value.clone());
    table.remove_at(place)?;
    Ok(value)
}

/// Where an element is. A negative index counts from the end.
#[inline]
pub fn position(list: &List, index: &Value) -> Result<usize, Problem> {
    position_among(list.len(), index, "la lista", "elemento").map_err(|problem| match index {
        Value::Range(_) => problem.hint("para tomar una parte: lista.extract(0..2)"),
        _ => problem,
    })
}

#[inline]
fn position_among(length: usize, index: &Value, whole: &str, part: &str) -> Result<usize, Problem> {
    let index = index.whole().ok_or_else(|| not_whole(index.kind()))?;
    position_in(length, index).ok_or_else(|| out_of_bounds(index, whole, length, part))
}

#[cold]
fn missing_key(map: &Table, wanted: &Value) -> Problem {
    let keys = map.iter().take(200).map(|entry| echo(&entry.key, 40)).collect();
    collections::missing_key(&echo(wanted, 40), keys, map.count())
}
