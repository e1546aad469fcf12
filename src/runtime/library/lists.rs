//! The messages that change a list.

use std::ops::Range;
use std::rc::Rc;

use foldhash::HashSet;
use rhai::Dynamic;

use super::queries::{all, check_not_a_block, empty, items, list, optional_block, part, window};
use super::sorting::sorted;
use crate::host::{limits, stack};
use crate::runtime::failure::Answer;
use crate::runtime::heap::{List, ListEdit, Store, Table};
use crate::runtime::inspection::comparing::{equal, identical};
use crate::runtime::message::{Call, Message, Role};
use crate::runtime::numbers::{position_in, whole};
use crate::runtime::operations::{access, insert_member, position_of};
use crate::runtime::value::{Value, noun_of, nouns};
use crate::text::Problem;

pub static CHANGES: &[Message<Value>] = &[
    Message::order("push(x)", "Lo agrega al final.", push),
    Message::order("append(otra)", "Agrega al final los de otra colección.", append),
    Message::order("insert(posicion, x)", "Lo agrega en esa posición.", |call| {
        let list = this(call)?;
        let at_end = whole(&call.arguments[0]) == i64::try_from(list.count()).ok();
        let position =
            if at_end { list.count() } else { access::position(list, &call.arguments[0])? };
        spend_on_moving(list, position)?;
        done(list.edit(ListEdit::Insert(position, call.arguments[1].clone())))
    }),
    Message::order(
        "set(posicion, x)",
        "Lo pone en esa posición, en lugar del que había.",
        |call| {
            done(access::set(
                &mut call.receiver.clone(),
                &call.arguments[0],
                call.arguments[1].clone(),
            ))
        },
    ),
    Message::order("remove(x)", "Saca el primero que es igual a x.", remove),
    Message::new(
        Role::OrderWithAnswer,
        "remove_at(posicion)",
        "Saca el de esa posición y lo responde.",
        |call| take_out(call, access::position(this(call)?, &call.arguments[0])?),
    ),
    Message::new(Role::OrderWithAnswer, "pop()", "Saca el último y lo responde.", |call| {
        take_out(call, this(call)?.count().saturating_sub(1))
    }),
    Message::new(Role::OrderWithAnswer, "shift()", "Saca el primero y lo responde.", |call| {
        take_out(call, 0)
    }),
    Message::new(
        Role::OrderWithAnswer,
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
    Message::order("sort_desc()", "", sort),
    Message::order("truncate(largo)", "", |call| {
        splice(call, kept(call)?..this(call)?.count(), List::new())
    }),
    Message::order("chop(largo)", "", |call| {
        splice(call, 0..this(call)?.count() - kept(call)?, List::new())
    }),
    Message::order("splice(rango, otra)", "", |call| {
        splice(call, window(call, 1)?, all(call.elements(1)?)?)
    }),
    Message::order("splice(desde, cuantos, otra)", "", |call| {
        splice(call, window(call, 2)?, all(call.elements(2)?)?)
    }),
    Message::order("dedup()", "", dedup),
    Message::order("dedup(f)", "", dedup),
    Message::new(Role::OrderWithAnswer, "split(posicion)", "", |call| {
        splice(call, window(call, 1)?, List::new())
    }),
    Message::new(Role::OrderWithAnswer, "drain(f)", "", |call| sift(call, false)),
    Message::new(Role::OrderWithAnswer, "drain(desde, cuantos)", "", |call| sift(call, false)),
    Message::new(Role::OrderWithAnswer, "retain(desde, cuantos)", "", |call| sift(call, true)),
];

fn this<'a>(call: &Call<'a, Value>) -> Result<&'a Rc<Store<List>>, Problem> {
    match call.receiver {
        Value::List(list) => Ok(list),
        other => Err(Problem::new(format!("{other} no es una lista"))),
    }
}

pub fn done(outcome: Result<(), Problem>) -> Answer {
    Ok(outcome.map(|()| Dynamic::UNIT)?)
}

pub fn push(call: &mut Call<Value>) -> Answer {
    done(insert_member(call.receiver, call.arguments[0].clone()))
}

pub fn append(call: &mut Call<Value>) -> Answer {
    let more = call
        .elements(0)
        .map_err(|problem| problem.hint("para agregar un solo elemento: push(x)"))?;
    done(all(more)?.into_iter().try_for_each(|item| insert_member(call.receiver, item)))
}

fn replace(call: &Call<Value>, contents: List) -> Answer {
    done(this(call).map(|list| list.replace(contents)))
}

/// To make or close a gap, the elements on its shorter side have to move.
fn spend_on_moving(list: &Store<List>, position: usize) -> Result<(), Problem> {
    limits::spend(position.min(list.count().saturating_sub(position)) / 16)
}

fn take_out(call: &Call<Value>, position: usize) -> Answer {
    let list = this(call)?;
    let item = list.contents().get(position).cloned().ok_or_else(|| empty(call))?;
    spend_on_moving(list, position)?;
    list.edit(ListEdit::Remove(position))?;
    Ok(item)
}

fn remove(call: &mut Call<Value>) -> Answer {
    let unwanted = &call.arguments[0];
    if let Some(position) = position_of(items(call), unwanted)? {
        return take_out(call, position);
    }
    match whole(unwanted).filter(|&index| position_in(items(call).left(), index).is_some()) {
        Some(index) => Err(Problem::new(format!(
            "remove(x) saca el elemento que es igual a x, y la lista no tiene un {index}"
        ))
        .hint(format!("para sacar el de esa posición: remove_at({index})"))
        .into()),
        None => not_removed(call),
    }
}

/// For a `remove` that found nothing.
pub fn not_removed(call: &Call<Value>) -> Answer {
    done(check_not_a_block(call, "retain(|x| …) deja solo los que cumplen una condición"))
}

fn sort(call: &mut Call<Value>) -> Answer {
    let before = this(call)?.snapshot();
    let in_order = sorted(call, all(items(call))?)?;
    if !Rc::ptr_eq(&before, &this(call)?.snapshot()) {
        return Err(Problem::new(
            "el bloque cambió la lista mientras se ordenaba, y quedó sin ordenar",
        )
        .into());
    }
    replace(call, in_order)
}

/// `retain` and `drain`, by a block or by positions.
fn sift(call: &mut Call<Value>, keeps_chosen: bool) -> Answer {
    let before = this(call)?.snapshot();
    let by_block = call.arguments.len() == 1 && noun_of(&call.arguments[0]) != nouns::RANGE;
    let (block, positions) = if by_block {
        (Some(call.block(0)?), 0..0)
    } else {
        (None, window(call, call.arguments.len())?)
    };
    let mut keeps = Vec::new();
    for (position, item) in before.iter().enumerate() {
        let is_chosen = match &block {
            Some(block) => call.test(block, item, position)?,
            None => positions.contains(&position),
        };
        keeps.push(is_chosen == keeps_chosen);
    }
    keep_only(call, &before, &keeps)
}

fn dedup(call: &mut Call<Value>) -> Answer {
    let (before, mut keeps, mut last) = (this(call)?.snapshot(), Vec::new(), None::<&Dynamic>);
    let block = optional_block(call)?;
    for item in before.iter() {
        let repeats = match (last, &block) {
            (None, _) => false,
            (Some(last), None) => equal(last, item)?,
            (Some(last), Some(block)) => {
                let answer = call.caller.call(block, None, &[last.clone(), item.clone()])?;
                call.verdict(answer)?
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
        before
            .iter()
            .zip(keeps)
            .filter(move |(_, kept)| **kept == wanted)
            .map(|(item, _)| item.clone())
    };
    if Rc::ptr_eq(before, &this(call)?.snapshot()) {
        this(call)?.replace(those(true).collect());
    } else {
        // The block changed the list too, and that must not be lost.
        for unwanted in those(false) {
            limits::spend(this(call)?.count() / 4)?;
            items(call)
                .position(|item| identical(&item, &unwanted))
                .map(|position| take_out(call, position))
                .transpose()?;
        }
    }
    Ok(list(those(false).collect()))
}

/// How many elements `truncate` and `chop` leave.
fn kept(call: &Call<Value>) -> Result<usize, Problem> {
    Ok(usize::try_from(call.integer(0)?.max(0)).unwrap_or(usize::MAX).min(this(call)?.count()))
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

fn pad(call: &mut Call<Value>) -> Answer {
    let (list, length) =
        (this(call)?, usize::try_from(call.integer(0)?.max(0)).unwrap_or(usize::MAX));
    let missing = length.saturating_sub(list.count());
    limits::reserve(missing.saturating_mul(size_of::<Dynamic>()))?;
    let copies = (0..missing).map(|_| deep_copy(&call.arguments[1], &mut HashSet::default()));
    let mut copies = copies.collect::<Result<List, _>>()?;
    if list.count() == 0 {
        return replace(call, copies);
    }
    done(copies.drain(..).try_for_each(|copy| insert_member(call.receiver, copy)))
}

/// A collection with copies of its collections, at every depth. `open` are those being copied,
/// which stay as they are where they hold themselves.
fn deep_copy(value: &Dynamic, open: &mut HashSet<Option<usize>>) -> Result<Dynamic, Problem> {
    let Some(original) = Value::inside(value)
        .filter(|original| original.is_collection() && open.insert(original.identity()))
    else {
        return Ok(value.clone());
    };
    let mut copy = |inner: &Dynamic| {
        limits::spend(1).and_then(|()| stack::with_room(|| deep_copy(inner, open)))
    };
    limits::spend(1)?;
    let copied = match &*original {
        Value::List(list) => {
            Value::List(Store::new(list.snapshot().iter().map(copy).collect::<Result<_, _>>()?))
        }
        Value::Map(map) => {
            let entries = map
                .snapshot()
                .iter()
                .map(|(key, inner)| Ok((key.clone(), copy(inner)?)))
                .collect::<Result<Table, Problem>>()?;
            Value::Map(Store::new(entries))
        }
        Value::Set(set) => Value::Set(Store::new(set.contents().clone())),
        other => other.clone(),
    };
    open.remove(&original.identity());
    Ok(copied.into())
}
