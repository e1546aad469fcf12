//! What lists, sets and ranges all answer. A block sees the collection as it was at the start.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use rhai::{Dynamic, ImmutableString};

use super::sorting::{order_of, sorted};
use crate::host::limits;
use crate::runtime::failure::{Answer, NoAnswer, with_hint};
use crate::runtime::heap::{Closure, List, ListEdit, Store, Variable};
use crate::runtime::inspection::comparing::{equal, hash_of, identical};
use crate::runtime::inspection::showing::text_of;
use crate::runtime::items::Items;
use crate::runtime::message::{Call, Message, Role};
use crate::runtime::numbers::{as_number, discard, number, position_in};
use crate::runtime::operations::{
    append_text, contains, insert_member, on_integers, on_numbers, position_of,
};
use crate::runtime::value::{Value, noun_of, nouns};
use crate::syntax::Operator;
use crate::text::Problem;

pub static SIZE: &[Message<Value>] = &[
    Message::query("len()", "Cuántos elementos tiene.", |call| Ok(count(items(call).left()))),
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

pub static BLOCKS: &[Message<Value>] = &[
    Message::new(
        Role::Run,
        "for_each(f)",
        "Ejecuta el bloque con cada uno: for_each(|x| print(x)).",
        for_each,
    ),
    Message::query("map(f)", "Una lista con lo que el bloque responde para cada uno.", |call| {
        Ok(list(measures(call)?))
    }),
    Message::query("filter(f)", "Otra colección, con los que cumplen el bloque.", |call| {
        let (block, mut kept) = (call.block(0)?, List::new());
        items(call).each(|item, position| {
            call.test(&block, item, position).map(|keeps| kept.extend(keeps.then(|| item.clone())))
        })?;
        like(call.receiver, kept)
    }),
    Message::query("find(f)", "El primero que cumple el bloque, o ().", |call| {
        Ok(search(call, true)?.unwrap_or_default().1)
    }),
    Message::query("some(f)", "Si alguno cumple el bloque.", |call| {
        Ok(search(call, true)?.is_some().into())
    }),
    Message::query("all(f)", "Si todos cumplen el bloque.", |call| {
        Ok(search(call, false)?.is_none().into())
    }),
    Message::query("count(f)", "Cuántos cumplen el bloque.", |call| {
        let (block, mut total) = (call.block(0)?, 0);
        items(call).each(|item, position| {
            call.test(&block, item, position).map(|counts| total += usize::from(counts))
        })?;
        Ok(count(total))
    }),
    Message::query(
        "flat_map(f)",
        "Una lista con los elementos de las listas que responde el bloque.",
        |call| {
            let parts = measures(call)?;
            flatten(call, parts)
        },
    ),
    Message::query("reduce(f, inicial)", "Los acumula: reduce(|total, x| total + x, 0).", |call| {
        reduce(call, items(call))
    }),
    Message::query("reduce(f)", "", |call| reduce(call, items(call))),
    Message::query("find_map(f)", "", find_map),
];

pub static TOTALS: &[Message<Value>] = &[
    Message::query("sum()", "La suma.", sum),
    Message::query("sum(f)", "La suma de lo que el bloque responde para cada uno.", sum),
    Message::query("max()", "El mayor.", |call| extreme(call, Ordering::Greater)),
    Message::query("max(f)", "El elemento para el que el bloque responde más.", |call| {
        extreme(call, Ordering::Greater)
    }),
    Message::query("min()", "El menor.", |call| extreme(call, Ordering::Less)),
    Message::query("min(f)", "El elemento para el que el bloque responde menos.", |call| {
        extreme(call, Ordering::Less)
    }),
    Message::query("any_one()", "Uno cualquiera, al azar.", |call| {
        let length = items(call).left();
        limits::spend(if matches!(call.receiver, Value::Set(_)) { length / 4 } else { 0 })?;
        nth(call, call.world.draw(length.try_into().unwrap_or(u32::MAX)) as usize)
    }),
];

/// Those that need positions, which a set does not have.
pub static IN_ORDER: &[Message<Value>] = &[
    Message::query("first()", "El primero.", |call| nth(call, 0)),
    Message::query("last()", "El último.", |call| nth(call, items(call).left().saturating_sub(1))),
    Message::query("get(posicion)", "El de esa posición, o ().", |call| {
        position_in(items(call).left(), call.integer(0)?)
            .map_or(Ok(Dynamic::UNIT), |position| nth(call, position))
    }),
    Message::query("index_of(x)", "En qué posición está, o -1.", index_of),
    Message::query("take(n)", "Otra lista, con los primeros n.", |call| {
        part(call, 0..call.count(0)?)
    }),
    Message::query("drop(n)", "Otra lista, sin los primeros n.", |call| {
        part(call, call.count(0)?..usize::MAX)
    }),
    Message::query("extract(rango)", "Otra lista, con esas posiciones: extract(1..3).", |call| {
        part(call, window(call, call.arguments.len())?)
    }),
    Message::query("reversed()", "Otra lista, al revés.", |call| {
        Ok(Value::list(all(items(call))?.into_iter().rev()))
    }),
    Message::query("extract(desde, cuantos)", "", |call| {
        part(call, window(call, call.arguments.len())?)
    }),
    Message::query("index_of(x, desde)", "", index_of),
    Message::query("find(f, desde)", "", |call| Ok(search(call, true)?.unwrap_or_default().1)),
    Message::query("find_map(f, desde)", "", find_map),
    Message::query("reduce_rev(f)", "", |call| reduce(call, all(items(call))?.into_iter().rev())),
    Message::query("reduce_rev(f, inicial)", "", |call| {
        reduce(call, all(items(call))?.into_iter().rev())
    }),
    Message::query("zip(otra, f)", "", |call| {
        let (block, pairs) = (call.block(1)?, items(call).zip(call.elements(0)?).enumerate());
        let combine = |(position, (a, b))| {
            call.visit(&block, Some(&a), &b, position).and_then(|answer| call.answered(answer))
        };
        pairs.map(combine).collect::<Answer<List>>().map(list)
    }),
];

pub static CONVERSIONS: &[Message<Value>] = &[
    Message::query("sorted()", "Una lista ordenada de menor a mayor.", in_order),
    Message::query(
        "sorted(f)",
        "Una lista ordenada por lo que responde el bloque: sorted(|x| x.peso()).",
        in_order,
    ),
    Message::query("unique()", "Otra colección, sin los repetidos.", |call| {
        let mut seen = Tally::default();
        let mut kept = List::new();
        for item in items(call) {
            kept.extend((seen.add(&item, 1)? == 1).then_some(item));
        }
        like(call.receiver, kept)
    }),
    Message::query("same_items(otra)", "Si tienen lo mismo, en cualquier orden.", |call| {
        let (mut tally, other) = (Tally::default(), call.elements(0)?);
        let mut are_same = items(call).left() == other.left();
        items(call).try_for_each(|item| tally.add(&item, 1).map(drop))?;
        for item in other {
            are_same &= tally.add(&item, -1)? >= 0;
        }
        Ok(are_same.into())
    }),
    Message::query("flatten()", "Una lista con los elementos de sus listas.", |call| {
        flatten(call, items(call))
    }),
    Message::query(
        "join(separador)",
        "Un texto con todos, y el separador entre cada dos.",
        |call| {
            let (separator, mut text) = (call.text(0)?, ImmutableString::new());
            for (position, item) in items(call).enumerate() {
                limits::spend(1)?;
                append_text(&mut text, if position == 0 { "" } else { &separator })?;
                append_text(
                    &mut text,
                    &if item.is_unit() { "()".into() } else { text_of(&item, call.asker())? },
                )?;
            }
            Ok(text.into())
        },
    ),
    Message::query("copy()", "Otra colección, con los mismos elementos.", |call| {
        like(call.receiver, all(items(call))?)
    }),
    Message::query("to_list()", "Una lista con sus elementos.", |call| Ok(list(all(items(call))?))),
    Message::query("to_set()", "Un conjunto con sus elementos.", |call| set(items(call))),
    Message::query("order()", "", in_order),
    Message::query("order(f)", "", in_order),
    Message::query("order_by(f)", "", in_order),
    Message::query("order_desc()", "", in_order),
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
fn like(model: &Value, items: List) -> Answer {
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
    let length = items(call).left();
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

fn nth(call: &Call<Value>, position: usize) -> Answer {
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

fn for_each(call: &mut Call<Value>) -> Answer {
    let block = call.block(0)?;
    match call.receiver {
        // Rhai's `for_each(|| this *= 2)` changes the list.
        Value::List(list) if block.arity() == Some(0) => items(call).each(|item, position| {
            let this = Variable::new(item.clone());
            discard(call.caller.call(&block, Some(&this), &[])?);
            if !identical(item, &this.get()) {
                list.edit(ListEdit::Set(position, this.get()))?;
            }
            Answer::Ok(())
        })?,
        _ => items(call)
            .each(|item, position| call.visit(&block, None, item, position).map(discard))?,
    }
    Ok(NoAnswer::Order.value())
}

fn measures(call: &mut Call<Value>) -> Answer<List> {
    let (block, items) = (call.block(0)?, items(call));
    let mut answers = List::with_capacity(items.left().min(1024));
    items.each(|item, position| {
        call.measure(&block, item, position).map(|answer| answers.push_back(answer))
    })?;
    Ok(answers)
}

/// The position that a second argument gives, if there is one.
fn start(call: &Call<Value>) -> Result<usize, Problem> {
    let (length, start) =
        (items(call).left(), if call.arguments.len() > 1 { call.integer(1)? } else { 0 });
    Ok(position_in(length, start).unwrap_or(if start < 0 { 0 } else { length }))
}

/// The first element for which the block answers `wanted`, after its position.
fn search(call: &mut Call<Value>, wanted: bool) -> Answer<Option<(usize, Dynamic)>> {
    let (block, start, mut found) = (call.block(0)?, start(call)?, None);
    items(call).after(start).position_where(|item, offset| {
        found = (call.test(&block, item, start + offset)? == wanted)
            .then(|| (start + offset, item.clone()));
        Answer::Ok(found.is_some())
    })?;
    Ok(found)
}

fn index_of(call: &mut Call<Value>) -> Answer {
    let position = if matches!(Value::of(&call.arguments[0]), Value::Block(_)) {
        search(call, true)?.map(|(position, _)| position)
    } else {
        let start = start(call)?;
        position_of(items(call).after(start), &call.arguments[0])?.map(|offset| start + offset)
    };
    Ok(position.map_or(Dynamic::NEGATIVE_ONE, count))
}

fn find_map(call: &mut Call<Value>) -> Answer {
    let (block, start) = (call.block(0)?, start(call)?);
    let mut answers = (start..)
        .zip(items(call).after(start))
        .map(|(position, item)| call.visit(&block, None, &item, position));
    answers.find(|answer| !answer.as_ref().is_ok_and(Dynamic::is_unit)).unwrap_or(Ok(Dynamic::UNIT))
}

fn reduce(call: &mut Call<Value>, items: impl Iterator<Item = Dynamic>) -> Answer {
    let (block, initial) = (call.block(0)?, call.arguments.get(1));
    let (length, is_backwards) = (self::items(call).left(), call.name() == "reduce_rev");
    items.enumerate().try_fold(initial.cloned().unwrap_or_default(), |total, (turn, item)| {
        let answer = call.visit(&block, Some(&total), &item, if is_backwards { length - 1 - turn } else { turn });
        let hint = "sin un primer valor, el total empieza en (); se da así: reduce(|total, x| total + x, 0)";
        call.answered(answer.map_err(|stop| if initial.is_none() && turn == 0 { with_hint(stop, hint.to_owned()) } else { stop })?)
    })
}

fn sum(call: &mut Call<Value>) -> Answer {
    let (block, mut total) = (optional_block(call)?, Dynamic::ZERO);
    items(call).each(|item, position| {
        let measure =
            block.as_ref().map(|block| call.measure(block, item, position)).transpose()?;
        let term = measure.as_ref().unwrap_or(item);
        limits::spend(1)?;
        let sum = on_integers(Operator::Add, &total, term)
            .map_or_else(|| add_decimals(&total, term), Ok)?;
        discard(std::mem::replace(&mut total, sum));
        Answer::Ok(())
    })?;
    Ok(total)
}

pub fn optional_block(call: &Call<Value>) -> Result<Option<Rc<Closure>>, Problem> {
    (!call.arguments.is_empty()).then(|| call.block(0)).transpose()
}

fn add_decimals(total: &Dynamic, item: &Dynamic) -> Answer {
    let hint = if item.is_string() {
        "para unir textos: lista.join(\"\")"
    } else {
        "para sumar algo de cada elemento: lista.sum(|x| x.peso())"
    };
    let wrong =
        || Problem::new(format!("sum suma números, y encontró {}", noun_of(item))).hint(hint);
    let sum = on_numbers(Operator::Add, &as_number(total).unwrap_or_default().into(), item)
        .ok_or_else(wrong)??;
    Ok(as_number(&sum).map_or(sum, number))
}

/// The first element whose measure no other beats.
fn extreme(call: &mut Call<Value>, wanted: Ordering) -> Answer {
    let block = optional_block(call)?;
    let mut best: Option<(Dynamic, Dynamic)> = None;
    for (position, item) in items(call).enumerate() {
        let measure = match &block {
            Some(block) => call.measure(block, &item, position)?,
            None => item.clone(),
        };
        let order = order_of(&measure, best.as_ref().map_or(&measure, |(best, _)| best))?;
        if order == wanted || best.is_none() {
            best = Some((measure, item));
        }
    }
    Ok(best.ok_or_else(|| empty(call))?.1)
}

fn in_order(call: &mut Call<Value>) -> Answer {
    sorted(call, all(items(call))?).map(list)
}

fn flatten(call: &Call<Value>, parts: impl IntoIterator<Item = Dynamic>) -> Answer {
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

/// How many times each value has come up. Unlike a map's keys, these may be collections.
#[derive(Default)]
struct Tally(HashMap<u64, Vec<(Dynamic, i64)>>);

impl Tally {
    /// Answers the new count.
    fn add(&mut self, value: &Dynamic, amount: i64) -> Result<i64, Problem> {
        let alike = self.0.entry(hash_of(value, 3)?).or_default();
        for (known, count) in alike.iter_mut() {
            if equal(known, value)? {
                *count += amount;
                return Ok(*count);
            }
        }
        alike.reserve_exact(1);
        alike.push((value.clone(), amount));
        Ok(amount)
    }
}
