//! The queries that give a collection's elements in another order or another form.

use std::collections::HashMap;

use rhai::{Dynamic, ImmutableString};

use super::queries::{all, flatten, items, list, same_kind_as, set};
use super::sorting::sorted;
use crate::host::limits;
use crate::runtime::failure::Answer;
use crate::runtime::heap::List;
use crate::runtime::inspection::comparing::{equal, hash_of};
use crate::runtime::inspection::showing::text_of;
use crate::runtime::message::{Call, Message};
use crate::runtime::operations::append_text;
use crate::runtime::value::Value;
use crate::text::Problem;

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
        same_kind_as(call.receiver, kept)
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
        same_kind_as(call.receiver, all(items(call))?)
    }),
    Message::query("to_list()", "Una lista con sus elementos.", |call| Ok(list(all(items(call))?))),
    Message::query("to_set()", "Un conjunto con sus elementos.", |call| set(items(call))),
    Message::query("order()", "", in_order),
    Message::query("order(f)", "", in_order),
    Message::query("order_by(f)", "", in_order),
    Message::query("order_desc()", "", in_order),
];

fn in_order(call: &mut Call<Value>) -> Answer {
    sorted(call, all(items(call))?).map(list)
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
