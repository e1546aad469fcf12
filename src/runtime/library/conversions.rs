//! The queries that give a collection's elements in another order or another form.

use foldhash::HashMap;
use rhai::ImmutableString;
use smallvec::SmallVec;

use super::queries::{all, flatten, items, same_kind_as, set};
use super::sorting::{descending, sorted};
use crate::host::limits;
use crate::runtime::heap::{Answer, Call, List, Message, Value};
use crate::runtime::operations::{append_text, deep_hashes, equal, leaving_whole, text_of};

pub static CONVERSIONS: &[Message<Value>] = &[
    Message::query("sorted()", "Una lista ordenada de menor a mayor.", in_order),
    Message::query(
        "sorted(f)",
        "Una lista ordenada por lo que responde el bloque: sorted(|x| x.peso()).",
        in_order,
    ),
    Message::query("unique()", "Otra colección, sin los repetidos.", |call| {
        let (mut seen, mut kept) = (Tally::default(), List::new());
        leaving_whole(call.receiver, || {
            items(call).each(|item, _| {
                kept.extend((seen.add(item, 1)? == 1).then(|| item.clone()));
                Ok(())
            })
        })?;
        same_kind_as(call.receiver, kept)
    }),
    Message::query("same_items(otra)", "Si tienen lo mismo, en cualquier orden.", |call| {
        let (mut tally, other) = (Tally::default(), call.elements(0)?);
        let mut are_same = items(call).length() == other.length();
        items(call).try_for_each(|item| tally.add(&item, 1).map(drop))?;
        for item in other {
            are_same &= tally.add(&item, -1)? >= 0;
        }
        Ok(are_same.into())
    }),
    Message::query("flatten()", "Una lista con los elementos de sus listas.", |call| {
        flatten(call, items(call))
    }),
    Message::query("join(separador)", "Un texto con todos, y el separador entre cada dos.", join),
    Message::query("copy()", "Otra colección, con los mismos elementos.", |call| {
        same_kind_as(call.receiver, all(items(call))?)
    }),
    Message::query(
        "to_list()",
        "Una lista con sus elementos.",
        |call| Ok(all(items(call))?.into()),
    ),
    Message::query("to_set()", "Un conjunto con sus elementos.", |call| {
        leaving_whole(call.receiver, || set(items(call)))
    }),
    Message::query("order()", "", in_order),
    Message::query("order(f)", "", in_order),
    Message::query("order_by(f)", "", in_order),
    Message::query("order_desc()", "", |call| Ok(descending(call)?.into())),
];

fn join(call: &Call<Value>) -> Answer {
    let (separator, mut text) = (call.text(0)?, ImmutableString::new());
    for (position, item) in items(call).enumerate() {
        limits::spend(1)?;
        append_text(&mut text, if position == 0 { "" } else { &separator })?;
        append_text(&mut text, &if item.is_nothing() { "()".into() } else { text_of(&item)? })?;
    }
    Ok(text.into())
}

fn in_order(call: &Call<Value>) -> Answer {
    Ok(sorted(call)?.into())
}

/// How many times each value has come up. Unlike a map's keys, these may be collections.
#[derive(Default)]
struct Tally(HashMap<u64, SmallVec<[(Value, i64); 1]>>);

impl Tally {
    /// Answers the new count.
    fn add(&mut self, value: &Value, amount: i64) -> Answer<i64> {
        let [own, other] = deep_hashes(value, 3, 256)?;
        for hash in [own].into_iter().chain((other != own).then_some(other)) {
            for (known, count) in self.0.get_mut(&hash).into_iter().flatten() {
                if equal(known, value)? {
                    *count += amount;
                    return Ok(*count);
                }
            }
        }
        self.0.entry(own).or_default().push((value.clone(), amount));
        Ok(amount)
    }
}
