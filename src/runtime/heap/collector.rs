//! Frees the things that refer to each other when nothing else refers to them.
//!
//! Counting references frees everything else. Here we walk from the things that could be in a
//! cycle, and count the references that they have to one another. A thing with more references
//! than that is held from outside, and so is all that it reaches. The rest is garbage.

use std::rc::{Rc, Weak};

use super::Shared;
use super::header::{HEAP, new_id};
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
    pub(super) fn is_first_visit(self, thing: &dyn Shared) -> bool {
        thing.header().visited_in.replace(self.0) != self.0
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

/// To be called when a thing is given a reference.
#[inline]
pub fn suspect<T: Shared + 'static>(thing: &Rc<T>) {
    if !thing.header().is_suspect.replace(true) {
        add_suspect(Rc::<T>::downgrade(thing));
    }
}

fn add_suspect(thing: Weak<dyn Shared>) {
    HEAP.with(|heap| {
        let mut suspects = heap.suspects.borrow_mut();
        if suspects.len() == suspects.capacity() {
            suspects.retain(|suspect| suspect.strong_count() > 0);
            // As much room again, so that these sweeps cost a constant for each thing.
            let alive = suspects.len();
            suspects.reserve(alive);
        }
        suspects.push(thing);
    });
}

/// Those that are still alive.
fn suspects() -> Vec<Rc<dyn Shared>> {
    HEAP.with(|heap| {
        let mut suspects = heap.suspects.borrow_mut();
        suspects.retain(|suspect| suspect.strong_count() > 0);
        let alive = suspects.len();
        suspects.shrink_to(2 * alive);
        suspects.iter().filter_map(Weak::upgrade).collect()
    })
}
