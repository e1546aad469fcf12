//! Frees the things that refer to each other when nothing else refers to them.
//!
//! Counting references frees everything else. Here we walk from the things that could be in a
//! cycle, and count the references that they have to one another. A thing with more references
//! than that is held from outside, and so is all that it reaches. The rest is garbage.

use std::cell::Cell;
use std::rc::Rc;

use rhai::Dynamic;

use crate::host::interrupt;
use crate::runtime::heap::{HeapValue, suspects};
use crate::runtime::value::Value;

thread_local! {
    static WALKS: Cell<u32> = const { Cell::new(0) };
}

/// Tells the things that it has reached from those that it has not.
#[derive(Clone, Copy)]
pub struct Walk(u32);

impl Default for Walk {
    fn default() -> Self {
        WALKS.set(WALKS.get().wrapping_add(1).max(1));
        Self(WALKS.get())
    }
}

impl Walk {
    fn is_first_visit(self, thing: &dyn HeapValue) -> bool {
        thing.header().visited_in.replace(self.0) != self.0
    }

    /// About how many bytes some values take, with all that they reach and this walk has not seen.
    /// It stops counting soon after `enough`, and enters only what `counts` accepts.
    pub fn weigh(
        self,
        values: impl FnOnce(&mut dyn FnMut(&Dynamic)),
        enough: usize,
        counts: fn(&Rc<dyn HeapValue>) -> bool,
    ) -> usize {
        /// A thing, with the boxes that a reference to it takes.
        const THING: usize = 160;
        let (bytes, mut pending) = (Cell::new(0usize), Vec::new());
        let add = |value: &Dynamic, pending: &mut Vec<Rc<dyn HeapValue>>| {
            let text =
                value.as_immutable_string_ref().map_or(0, |text| text.len() / text.strong_count());
            let blob = value.as_blob_ref().map_or(0, |blob| blob.len());
            let inner =
                thing_in(value).filter(|thing| counts(thing) && self.is_first_visit(&**thing));
            bytes.set(bytes.get().saturating_add(
                size_of::<Dynamic>()
                    + text
                    + blob
                    + inner.as_ref().map_or(0, |it| THING + it.overhead()),
            ));
            pending.extend(inner);
        };
        values(&mut |value| add(value, &mut pending));
        while let Some(thing) = pending.pop().filter(|_| bytes.get() <= enough) {
            thing.each_value(&mut |value| add(value, &mut pending));
        }
        bytes.get()
    }
}

fn thing_in(value: &Dynamic) -> Option<Rc<dyn HeapValue>> {
    Value::inside(value)?.thing()
}

fn each_reference(thing: &dyn HeapValue, mut visit: impl FnMut(Rc<dyn HeapValue>)) {
    thing.each_value(&mut |value| thing_in(value).into_iter().for_each(&mut visit));
    thing.owner().into_iter().for_each(visit);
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
            let is_new = counting.is_first_visit(&*inner);
            let references = &inner.header().references_found;
            references.set(if is_new { 1 } else { references.get() + 1 });
            found.extend(is_new.then_some(inner));
        });
    }
    // `found` itself has one reference to each.
    let is_held = |thing: &&Rc<dyn HeapValue>| {
        Rc::strong_count(thing) - 1 > thing.header().references_found.get() as usize
    };
    let (marking, mut alive): (_, Vec<_>) =
        (Walk::default(), found.iter().filter(is_held).cloned().collect());
    while let Some(thing) = alive.pop() {
        if interrupt::requested() {
            return;
        }
        if marking.is_first_visit(&*thing) {
            each_reference(&*thing, |inner| {
                alive.extend((inner.header().visited_in.get() != marking.0).then_some(inner))
            });
        }
    }
    found
        .iter()
        .filter(|thing| marking.is_first_visit(&***thing))
        .for_each(|garbage| garbage.empty());
}
