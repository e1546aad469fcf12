//! Putting elements in order.

use std::cmp::Ordering;

use rhai::Dynamic;

use crate::host::limits;
use crate::runtime::failure::Answer;
use crate::runtime::heap::List;
use crate::runtime::inspection::comparing::compare;
use crate::runtime::message::Call;
use crate::runtime::numbers::as_number;
use crate::runtime::value::{Value, noun_of};
use crate::text::Problem;

pub fn order_of(a: &Dynamic, b: &Dynamic) -> Result<Ordering, Problem> {
    limits::spend(1)?;
    let booleans = || Some(a.as_bool().ok()?.cmp(&b.as_bool().ok()?));
    compare(a, b)?.or_else(booleans).ok_or_else(|| {
        Problem::new(format!(
            "no se puede saber cuál es mayor entre {} y {}",
            noun_of(a),
            noun_of(b)
        ))
        .hint("hay que decir qué se compara: lista.max(|x| x.peso()), lista.sorted(|x| x.peso())")
    })
}

/// By the call's block, if it has one. One parameter gives the key, and two compare.
pub fn sorted(call: &mut Call<Value>, items: List) -> Answer<List> {
    let items = Vec::from(items);
    if call.arguments.is_empty() {
        let wanted =
            if call.name().ends_with("_desc") { Ordering::Greater } else { Ordering::Less };
        return merge_sort(items, &mut |a, b| Ok(order_of(a, b)? == wanted)).map(List::from);
    }
    let block = call.block(0)?;
    if block.arity().is_some_and(|arity| arity >= 2) {
        let mut goes_first = |a: &Dynamic, b: &Dynamic| {
            let answer = call
                .caller
                .call(&block, None, &[a.clone(), b.clone()])
                .and_then(|answer| call.answered(answer))?;
            let wrong = || {
                Problem::new(format!(
                    "para ordenar, la función tiene que responder un número, y respondió {}",
                    noun_of(&answer)
                ))
            };
            Ok(answer
                .as_bool()
                .ok()
                .or_else(|| Some(as_number(&answer)? < 0.0))
                .ok_or_else(wrong)?)
        };
        return merge_sort(items, &mut goes_first).map(List::from);
    }
    let with_key =
        |(position, item): (usize, Dynamic)| Ok((call.measure(&block, &item, position)?, item));
    let keyed = items.into_iter().enumerate().map(with_key).collect::<Answer<_>>()?;
    let keyed = merge_sort(keyed, &mut |(a, _), (b, _)| Ok(order_of(a, b)?.is_lt()))?;
    Ok(keyed.into_iter().map(|(_, item)| item).collect())
}

/// It is stable. The standard sort cannot stop at an error, and panics on a fickle order.
fn merge_sort<T>(
    mut items: Vec<T>,
    goes_first: &mut impl FnMut(&T, &T) -> Answer<bool>,
) -> Answer<Vec<T>> {
    if items.len() < 2 {
        return Ok(items);
    }
    let length = items.len();
    let mut right = merge_sort(items.split_off(length / 2), goes_first)?.into_iter().peekable();
    let left = merge_sort(items, goes_first)?;
    let mut merged = Vec::with_capacity(length);
    for item in left {
        while let Some(next) = right.peek()
            && goes_first(next, &item)?
        {
            merged.extend(right.next());
        }
        merged.push(item);
    }
    merged.extend(right);
    Ok(merged)
}
