//! The list messages that the exercises need, and those of Rhai that would fail them in silence.

use std::any::TypeId;
use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, Module, NativeCallContext};

use super::{
    Key, as_number, define, define_order, define_raw, noun_of, number, position_in, whole,
};
use crate::domain::cantidad::sumar;
use crate::language::{Answer, Problem, limits};

type Context<'a> = NativeCallContext<'a>;

pub fn register(module: &mut Module) {
    define(module, "sum", |list: &mut Array| sum(list));
    define(module, "sum", |context: Context, list: &mut Array, f: FnPtr| {
        sum(&apply(&context, list, &f)?)
    });
    define(module, "count", count);
    define(module, "map", |context: Context, list: &mut Array, f: FnPtr| apply(&context, list, &f));
    define(module, "filter", filter);
    define(module, "for_each", |context: Context, list: &mut Array, f: FnPtr| {
        apply(&context, list, &f).map(drop)
    });
    for (name, wanted) in [("max", Ordering::Greater), ("min", Ordering::Less)] {
        define(module, name, move |list: &mut Array| extreme(name, wanted, list, list));
        define(module, name, move |context: Context, list: &mut Array, f: FnPtr| {
            let measures = apply(&context, list, &f)?;
            extreme(name, wanted, list, &measures)
        });
    }
    define_order(module, "remove", remove);
    define(module, "unique", |list: &mut Array| -> Array {
        let mut seen = HashSet::new();
        list.iter().filter(|item| seen.insert(Key::of(item))).cloned().collect()
    });
    define(module, "same_items", |list: &mut Array, other: Array| tally(list) == tally(&other));
    define_search(module, "some", true, |found| found.is_some().into());
    define_search(module, "all", false, |found| found.is_none().into());
    define_search(module, "find", true, Option::unwrap_or_default);
    register_sorting(module);
}

/// Looks for the first element that gets the `wanted` answer. It borrows the list only to read
/// each element, so an attribute needs no copy for the closure to read it too.
fn define_search(
    module: &mut Module,
    name: &str,
    wanted: bool,
    answer: fn(Option<Dynamic>) -> Dynamic,
) {
    define_raw(
        module,
        name,
        &[TypeId::of::<Array>(), TypeId::of::<FnPtr>()],
        move |context, arguments| {
            let (Some(context), Some(f)) = (context, arguments[1].take().try_cast::<FnPtr>())
            else {
                return Ok(Dynamic::UNIT);
            };
            let items = (0..).map_while(|index| {
                Some((index, arguments[0].as_array_ref().ok()?.get(index)?.clone()))
            });
            for (index, mut item) in items {
                if ask(&context, &f, (index, &mut item))?.as_bool().unwrap_or(false) == wanted {
                    return Ok(answer(Some(item)));
                }
            }
            Ok(answer(None))
        },
    );
}

/// The closure's answer for one element. It may also take the index, or use `this` instead.
fn ask(context: &Context, f: &FnPtr, (index, item): (usize, &mut Dynamic)) -> Answer {
    // Rhai tries the common form second, which doubles its cost.
    match f.call_raw(context, None, [item.clone()]) {
        Err(error) if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => f
            .call_raw_with_extra_args(
                context.fn_name(),
                context,
                Some(item),
                [],
                [(index as i64).into()],
                Some(0),
            ),
        answer => answer,
    }
}

fn apply(context: &Context, list: &mut Array, f: &FnPtr) -> Answer<Array> {
    list.iter_mut().enumerate().map(|item| ask(context, f, item)).collect()
}

fn filter(context: Context, list: &mut Array, f: FnPtr) -> Answer<Array> {
    let answers = apply(&context, list, &f)?;
    Ok(list
        .iter()
        .zip(answers)
        .filter(|(_, kept)| kept.as_bool() == Ok(true))
        .map(|(item, _)| item.clone())
        .collect())
}

fn sum(items: &[Dynamic]) -> Answer {
    let exact = items.iter().try_fold(0i64, |total, item| total.checked_add(item.as_int().ok()?));
    if let Some(total) = exact {
        return Ok(total.into());
    }
    let mut total = 0.0;
    for item in items {
        let wrong = || Problem::new(format!("sum suma números, y encontró {}", noun_of(item)));
        let hint = "para sumar algo de cada elemento: lista.sum(|x| x.peso())";
        total = sumar(total, as_number(item).ok_or_else(|| wrong().hint(hint))?);
    }
    Ok(number(total))
}

fn count(context: Context, list: &mut Array, f: FnPtr) -> Answer<i64> {
    apply(&context, list, &f)?.iter().try_fold(0, |count, answer| match answer.as_bool() {
        Ok(counts) => Ok(count + i64::from(counts)),
        Err(_) => Err(Problem::new(format!(
            "count esperaba true o false para cada elemento, y recibió {}",
            noun_of(answer)
        ))
        .into()),
    })
}

/// The first element whose measure no other beats.
fn extreme(name: &str, wanted: Ordering, list: &[Dynamic], measures: &[Dynamic]) -> Answer {
    let mut best = 0;
    for (index, measure) in measures.iter().enumerate() {
        if compare(measure, &measures[best])? == wanted {
            best = index;
        }
    }
    let empty = || {
        Problem::new(format!("una lista vacía no tiene {name}"))
            .hint("antes se puede preguntar is_empty()")
    };
    Ok(list.get(best).ok_or_else(empty)?.clone())
}

fn compare(a: &Dynamic, b: &Dynamic) -> Answer<Ordering> {
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        Ok(a.cmp(&b))
    } else if let (Some(a), Some(b)) = (as_number(a), as_number(b)) {
        Ok(a.partial_cmp(&b).unwrap_or(Ordering::Equal))
    } else if let (Ok(a), Ok(b)) = (a.as_immutable_string_ref(), b.as_immutable_string_ref()) {
        Ok(a.cmp(&b))
    } else if a.type_id() == b.type_id() && (a.is_char() || a.is_bool() || a.is_unit()) {
        Ok(a.to_string().cmp(&b.to_string()))
    } else {
        Err(Problem::new(format!("no se puede saber cuál es mayor entre {} y {}", noun_of(a), noun_of(b)))
            .hint("hay que decir qué se compara: lista.max(|x| x.peso()), lista.sort(|a, b| a.peso() - b.peso())")
            .into())
    }
}

/// For an integer, Rhai's own `remove` takes the position.
fn remove(list: &mut Array, unwanted: Dynamic) -> Answer {
    if unwanted.is_float() {
        let wrong = || {
            Problem::new(
                "con un número, remove saca el elemento de esa posición, que tiene que ser entera",
            )
        };
        let position = whole(&unwanted)
            .ok_or_else(|| wrong().hint("para sacar un número: lista.retain(|x| x != 2.5)"))?;
        return Ok(position_in(list.len(), position)
            .map(|index| list.remove(index))
            .unwrap_or_default());
    }
    let key = Key::of(&unwanted);
    match list.iter().position(|item| Key::of(item) == key) {
        Some(index) => drop(list.remove(index)),
        None if unwanted.is_fnptr() && !list.iter().all(Dynamic::is_fnptr) => {
            return Err(Problem::new("remove(x) recibe el elemento, no un bloque")
                .hint("retain(|x| …) deja solo los que cumplen una condición")
                .into());
        }
        None => {}
    }
    Ok(Dynamic::UNIT)
}

fn tally(list: &[Dynamic]) -> HashMap<Key, usize> {
    let mut tally = HashMap::new();
    list.iter().for_each(|item| *tally.entry(Key::of(item)).or_default() += 1);
    tally
}

fn register_sorting(module: &mut Module) {
    for (suffix, wanted) in [("", Ordering::Less), ("_desc", Ordering::Greater)] {
        let ordered =
            move |list: &mut Array| sorted(list.clone(), &|a, b| Ok(compare(a, b)? == wanted));
        define(module, &format!("order{suffix}"), ordered);
        define_order(module, &format!("sort{suffix}"), move |list: &mut Array| {
            ordered(list).map(|sorted| *list = sorted)
        });
    }
    for suffix in ["", "_by"] {
        define(module, &format!("order{suffix}"), ordered_by);
        define_order(
            module,
            &format!("sort{suffix}"),
            |context: Context, list: &mut Array, f: FnPtr| {
                ordered_by(context, list, f).map(|sorted| *list = sorted)
            },
        );
    }
}

fn ordered_by(context: Context, list: &mut Array, comparison: FnPtr) -> Answer<Array> {
    sorted(list.clone(), &|a, b| {
        let answer = comparison.call_raw(&context, None, [a.clone(), b.clone()])?;
        let goes_first = answer.as_bool().ok().or_else(|| Some(as_number(&answer)? < 0.0));
        goes_first.ok_or_else(|| {
            Problem::new(format!(
                "para ordenar, la función tiene que responder un número, y respondió {}",
                noun_of(&answer)
            ))
            .into()
        })
    })
}

/// A stable merge sort. The standard one cannot stop at an error, and panics on a fickle order.
fn sorted(
    mut list: Array,
    goes_first: &dyn Fn(&Dynamic, &Dynamic) -> Answer<bool>,
) -> Answer<Array> {
    if list.len() < 2 {
        return Ok(list);
    }
    limits::spend(1)?;
    let mut merged = Array::with_capacity(list.len());
    let mut right = sorted(list.split_off(list.len() / 2), goes_first)?.into_iter().peekable();
    for left in sorted(list, goes_first)? {
        while let Some(next) = right.peek()
            && goes_first(next, &left)?
        {
            merged.extend(right.next());
        }
        merged.push(left);
    }
    merged.extend(right);
    Ok(merged)
}
