//! Frees the things that refer to each other when nothing else refers to them.
//!
//! Counting references frees everything else. Here we walk from the things that could be in a
//! cycle, and count the references that they have to one another. A thing with more references
//! than that is held from outside, and so is all that it reaches. The rest is garbage.

use std::rc::Rc;

use super::header::{Shared, new_id, suspects};
use super::value::Value;
use crate::host::interrupt;

/// Tells the things that it has reached from those that it has not.
#[derive(Clone, Copy)]
pub struct Walk(u32);

impl Default for Walk {
    fn default() -> Self {
        Self(new_id())
    }
}

impl Walk {
    fn is_first_visit(self, thing: &dyn Shared) -> bool {
        thing.header().visited_in.replace(self.0) != self.0
    }

    /// About how many bytes some values take, with all that they reach and this walk has not seen.
    /// It stops counting soon after `enough`, and enters only what `counts` accepts.
    pub fn weigh(
        self,
        values: impl FnOnce(&mut dyn FnMut(&Value)),
        enough: usize,
        counts: fn(&Rc<dyn Shared>) -> bool,
    ) -> usize {
        /// An object or a collection that holds nothing.
        const THING: usize = 144;
        let (mut bytes, mut pending) = (0_usize, Vec::new());
        let weigh = |value: &Value, pending: &mut Vec<Rc<dyn Shared>>| match (value, value.shared())
        {
            (Value::Text(text), _) => size_of::<Value>() + 48 + text.len() / text.strong_count(),
            (_, Some(thing)) if counts(&thing) && self.is_first_visit(&*thing) => {
                let own = THING + thing.overhead();
                pending.push(thing);
                size_of::<Value>() + own
            }
            _ => size_of::<Value>(),
        };
        values(&mut |value| bytes += weigh(value, &mut pending));
        while bytes <= enough
            && let Some(thing) = pending.pop()
        {
            thing.each_value(&mut |value| bytes += weigh(value, &mut pending));
        }
        bytes
    }
}

fn each_reference(thing: &dyn Shared, mut visit: impl FnMut(Rc<dyn Shared>)) {
    thing.each_value(&mut |value| {
        if let Some(inner) = value.shared() {
            visit(inner);
        }
    });
}

/// Ctrl-C stops it, with nothing freed.
pub fn collect_garbage() {
    let (counting, mut found) = (Walk::default(), suspects());
    for suspect in &found {
        counting.is_first_visit(&**suspect);
        suspect.header().references_found.set(0);
    }
    let mut next = 0;
    while let Some(thing) = found.get(next).cloned() {
        if interrupt::requested() {
            return;
        }
        next += 1;
        each_reference(&*thing, |inner| {
            if counting.is_first_visit(&*inner) {
                inner.header().references_found.set(1);
                found.push(inner);
            } else {
                inner.header().references_found.update(|count| count + 1);
            }
        });
    }
    // `found` itself has one reference to each.
    let is_held = |thing: &&Rc<dyn Shared>| {
        Rc::strong_count(thing) - 1 > thing.header().references_found.get() as usize
    };
    let mut alive: Vec<_> = found.iter().filter(is_held).cloned().collect();
    let marking = Walk::default();
    alive.retain(|thing| marking.is_first_visit(&**thing));
    while let Some(thing) = alive.pop() {
        if interrupt::requested() {
            return;
        }
        each_reference(&*thing, |inner| {
            if marking.is_first_visit(&*inner) {
                alive.push(inner);
            }
        });
    }
    for garbage in found.iter().filter(|thing| marking.is_first_visit(&***thing)) {
        garbage.empty();
    }
}
