//! The messages that change a list.

use std::ops::Range;
use std::rc::Rc;

use foldhash::HashSet;

use super::queries::{all, check_not_a_block, items, part, window};
use super::sorting::{descending, sorted};
use crate::diagnostics::collections;
use crate::host::{limits, stack};
use crate::runtime::heap::{Answer, Call, Edit, List, Message, Store, Table, Value, position_in};
use crate::runtime::operations::{self, access, equal, position_of};
use crate::syntax::Type;
use crate::text::Problem;

pub static CHANGES: &[Message<Value>] = &[
    Message::order("push(x)", "Lo agrega al final.", push),
    Message::order("append(otra)", "Agrega al final los de otra colección.", append),
    Message::order("insert(posicion, x)", "Lo agrega en esa posición.", |call| {
        let (list, end) = (this(call)?, length(call)?);
        let at_end = call.arguments[0].whole() == i64::try_from(end).ok();
        let position =
            if at_end { end } else { access::position(&list.contents(), &call.arguments[0])? };
        spend_on_moving(end, position)?;
        list.edit(Edit::Insert(position, call.arguments[1].clone()))?;
        DONE
    }),
    Message::order("set(posicion, x)", "Lo pone en esa posición, en lugar del que había.", set),
    Message::order("remove(x)", "Saca el primero que es igual a x.", remove),
    Message::removal("remove_at(posicion)", "Saca el de esa posición y lo responde.", |call| {
        let position = access::position(&this(call)?.contents(), &call.arguments[0])?;
        take_out(call, position)
    }),
    Message::removal("pop()", "Saca el último y lo responde.", |call| {
        take_out(call, length(call)?.saturating_sub(1))
    }),
    Message::removal("shift()", "Saca el primero y lo responde.", |call| take_out(call, 0)),
    Message::removal(
        "retain(f)",
        "Deja solo los que cumplen el bloque, y responde los otros.",
        |call| sift(call, true),
    ),
    Message::order("clear()", "Los saca todos.", |call| replace(call, List::new())),
    Message::order("sort()", "Se ordena de menor a mayor.", sort),
    Message::order("sort(f)", "Se ordena por lo que responde el bloque: sort(|x| x.peso()).", sort),
    Message::order("reverse()", "Se da vuelta.", |call| {
        replace(call, all(items(call))?.into_iter().rev().collect())
    }),
    Message::order("pad(largo, x)", "Agrega copias de x hasta tener ese largo.", pad),
    Message::order("sort_by(f)", "", sort),
    Message::order("sort_desc()", "", |call| rearrange(call, descending)),
    Message::order("truncate(largo)", "", |call| {
        splice(call, wanted_length(call)?.min(length(call)?)..length(call)?, List::new())
    }),
    Message::order("chop(largo)", "", |call| {
        splice(call, 0..length(call)?.saturating_sub(wanted_length(call)?), List::new())
    }),
    Message::order("splice(rango, otra)", "", |call| {
        splice(call, window(call, 1)?, all(call.elements(1)?)?)
    }),
    Message::order("splice(desde, cuantos, otra)", "", |call| {
        splice(call, window(call, 2)?, all(call.elements(2)?)?)
    }),
    Message::order("dedup()", "", dedup),
    Message::order("dedup(f)", "", dedup),
    Message::removal("split(posicion)", "", |call| splice(call, window(call, 1)?, List::new())),
    Message::removal("drain(f)", "", |call| sift(call, false)),
    Message::removal("drain(desde, cuantos)", "", |call| sift(call, false)),
    Message::removal("retain(desde, cuantos)", "", |call| sift(call, true)),
];

/// How an order ends.
pub const DONE: Answer = Ok(Value::Nothing);

#[inline]
fn this<'a>(call: &Call<'a, Value>) -> Result<&'a Rc<Store<List>>, Problem> {
    match call.receiver {
        Value::List(list) => Ok(list),
        other => Err(Problem::new(format!("{other} no es una lista"))),
    }
}

#[inline]
fn length(call: &Call<Value>) -> Result<usize, Problem> {
    Ok(this(call)?.contents().len())
}

/// For a list or a set.
pub fn push(call: &Call<Value>) -> Answer {
    operations::push(call.receiver, &call.arguments[0])?;
    DONE
}

/// For a list or a set.
pub fn append(call: &Call<Value>) -> Answer {
    let more = call.elements(0).map_err(|it| it.hint("para agregar un solo elemento: push(x)"))?;
    all(more)?.iter().try_for_each(|item| operations::push(call.receiver, item))?;
    DONE
}

/// For a list or a map.
pub fn set(call: &Call<Value>) -> Answer {
    access::set(call.receiver, &call.arguments[0], &call.arguments[1])?;
    DONE
}

fn replace(call: &Call<Value>, contents: List) -> Answer {
    this(call)?.replace(contents);
    DONE
}

/// To make or close a gap, the elements on its shorter side have to move.
#[inline]
fn spend_on_moving(length: usize, position: usize) -> Result<(), Problem> {
    limits::spend(position.min(length.saturating_sub(position)) / 16)
}

#[inline(always)]
fn take_out(call: &Call<Value>, position: usize) -> Answer {
    let (list, length) = (this(call)?, length(call)?);
    if position >= length {
        return Err(collections::empty(Type::List, call.name()).into());
    }
    spend_on_moving(length, position)?;
    Ok(list.take(position)?)
}

fn remove(call: &Call<Value>) -> Answer {
    let unwanted = &call.arguments[0];
    if let Some(position) = position_of(call.receiver, 0, unwanted)? {
        return take_out(call, position);
    }
    let has_numbers = || items(call).any(|item| item.number().is_some());
    match unwanted.whole() {
        Some(index) if position_in(length(call)?, index).is_some() && !has_numbers() => {
            Err(collections::position_as_element(index).into())
        }
        _ => not_removed(call),
    }
}

/// For a `remove` that found nothing.
pub fn not_removed(call: &Call<Value>) -> Answer {
    check_not_a_block(call, "retain(|x| …) deja solo los que cumplen una condición")?;
    DONE
}

fn sort(call: &Call<Value>) -> Answer {
    rearrange(call, sorted)
}

fn rearrange(call: &Call<Value>, order: fn(&Call<Value>) -> Answer<List>) -> Answer {
    let before = this(call)?.snapshot();
    let in_order = order(call)?;
    if !this(call)?.is_still(&before) {
        return Err(collections::changed_while_sorting().into());
    }
    replace(call, in_order)
}

/// `retain` and `drain`, by a block or by positions.
fn sift(call: &Call<Value>, keeps_chosen: bool) -> Answer {
    let before = this(call)?.snapshot();
    let chosen: Vec<bool> = match call.arguments {
        [Value::Range(_)] | [_, _] => {
            let positions = window(call, call.arguments.len())?;
            (0..before.len()).map(|position| positions.contains(&position)).collect()
        }
        _ => {
            let block = call.block(0)?;
            let tests = before.iter().enumerate().map(|(at, item)| call.test(block, item, at));
            tests.collect::<Answer<_>>()?
        }
    };
    keep_only(call, &before, &chosen.iter().map(|&it| it == keeps_chosen).collect::<Vec<_>>())
}

fn dedup(call: &Call<Value>) -> Answer {
    let (before, block) = (this(call)?.snapshot(), call.optional_block()?);
    let (mut keeps, mut last) = (Vec::new(), None::<&Value>);
    for item in before.iter() {
        let repeats = match (last, block) {
            (None, _) => false,
            (Some(last), None) => equal(last, item)?,
            (Some(last), Some(block)) => {
                call.verdict(block.run(&mut [last.clone(), item.clone()])?)?
            }
        };
        last = if repeats { last } else { Some(item) };
        keeps.push(!repeats);
    }
    keep_only(call, &before, &keeps)
}

/// Takes out some of the elements that the list had `before` a block ran, and answers them.
fn keep_only(call: &Call<Value>, before: &Rc<List>, keeps: &[bool]) -> Answer {
    limits::spend(before.len() / 8)?;
    let those = |wanted: bool| {
        let pairs = before.iter().zip(keeps);
        pairs.filter(move |(_, kept)| **kept == wanted).map(|(item, _)| item.clone())
    };
    if this(call)?.is_still(before) {
        this(call)?.replace(those(true).collect());
    } else {
        // The block changed the list too, and that must not be lost.
        for unwanted in those(false) {
            limits::spend(length(call)? / 4)?;
            let found = items(call).position(|item| item.is_identical(&unwanted));
            if let Some(position) = found {
                take_out(call, position)?;
            }
        }
    }
    Ok(Value::list(those(false)))
}

/// A negative one counts as 0, as in Rhai.
fn wanted_length(call: &Call<Value>) -> Result<usize, Problem> {
    Ok(call.integer(0)?.max(0).try_into().unwrap_or(usize::MAX))
}

/// Answers the elements that were there.
fn splice(call: &Call<Value>, positions: Range<usize>, new: List) -> Answer {
    let (old, mut contents) = (part(call, positions.clone())?, all(items(call))?);
    let after = contents.split_off(positions.end);
    contents.truncate(positions.start);
    contents.extend(new.into_iter().chain(after));
    this(call)?.replace(contents);
    Ok(old)
}

fn pad(call: &Call<Value>) -> Answer {
    let missing = wanted_length(call)?.saturating_sub(length(call)?);
    limits::reserve(missing.saturating_mul(size_of::<Value>()))?;
    let mut copies = List::with_capacity(missing);
    for _ in 0..missing {
        copies.push_back(deep_copy(&call.arguments[1], &mut HashSet::default())?);
    }
    if length(call)? == 0 {
        return replace(call, copies);
    }
    copies.iter().try_for_each(|copy| operations::push(call.receiver, copy))?;
    DONE
}

/// A collection with copies of its collections, at every depth. `open` are those being copied,
/// which stay as they are where they hold themselves.
fn deep_copy(value: &Value, open: &mut HashSet<Option<usize>>) -> Result<Value, Problem> {
    if !value.is_collection() || !open.insert(value.identity()) {
        return Ok(value.copy());
    }
    limits::spend(1)?;
    let mut copy =
        |inner: &Value| limits::spend(1).and_then(|()| stack::with_room(|| deep_copy(inner, open)));
    let copied = match value {
        Value::List(list) => list.snapshot().iter().map(copy).collect::<Result<List, _>>()?.into(),
        Value::Map(map) => {
            let map = map.snapshot();
            let entries = map.iter().map(|entry| Ok(entry.with_value(copy(&entry.value)?)));
            Value::Map(Store::new(entries.collect::<Result<Table, Problem>>()?))
        }
        Value::Set(set) => Value::Set(Store::new(set.contents().clone())),
        other => other.clone(),
    };
    open.remove(&value.identity());
    Ok(copied)
}
