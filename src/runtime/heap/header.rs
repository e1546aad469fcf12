//! What every shared thing carries for undo and for the collector.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use rhai::Dynamic;

thread_local! {
    /// The number of the entry being run.
    static ENTRY: Cell<u32> = const { Cell::new(0) };
    /// The things that were given a reference after they were made. Every cycle has one of them.
    static SUSPECTS: RefCell<Vec<Weak<dyn HeapValue>>> = const { RefCell::new(Vec::new()) };
}

pub fn current_entry() -> u32 {
    ENTRY.get()
}

pub fn next_entry() {
    ENTRY.set(ENTRY.get().wrapping_add(1));
}

pub struct Header {
    /// The last entry that made it or saved a copy of it. Its further changes need no record.
    pub noted_in: Cell<u32>,
    /// The last walk of the collector that reached it.
    pub visited_in: Cell<u32>,
    /// How many references to it that walk found.
    pub references_found: Cell<u32>,
    /// Another object has taken its name.
    pub is_replaced: Cell<bool>,
    is_suspect: Cell<bool>,
}

impl Default for Header {
    fn default() -> Self {
        Self {
            noted_in: current_entry().into(),
            visited_in: 0.into(),
            references_found: 0.into(),
            is_replaced: false.into(),
            is_suspect: false.into(),
        }
    }
}

impl Header {
    /// True once for each entry that did not make it.
    #[inline]
    pub fn is_first_change(&self) -> bool {
        self.noted_in.replace(current_entry()) != current_entry()
    }
}

pub trait HeapValue {
    fn header(&self) -> &Header;

    /// Visits its values, except those that a snapshot also holds, and none while it is borrowed.
    fn each_value(&self, _visit: &mut dyn FnMut(&Dynamic)) {}

    /// The bytes that it takes besides those of its values, if they grow with its size.
    fn overhead(&self) -> usize {
        0
    }

    /// The object that a closure was written in.
    fn owner(&self) -> Option<Rc<dyn HeapValue>> {
        None
    }

    /// Lets go of its values, to break a cycle that nothing reaches.
    fn empty(&self) {}
}

/// To be called when a thing is given a reference.
#[inline]
pub fn suspect<T: HeapValue + 'static>(thing: &Rc<T>) {
    if !thing.header().is_suspect.replace(true) {
        add_suspect(Rc::<T>::downgrade(thing));
    }
}

fn add_suspect(thing: Weak<dyn HeapValue>) {
    SUSPECTS.with_borrow_mut(|suspects| {
        if suspects.len() == suspects.capacity() {
            suspects.retain(|suspect| suspect.strong_count() > 0);
            // As much room again, so that these sweeps cost a constant for each thing.
            suspects.reserve(suspects.len());
        }
        suspects.push(thing);
    });
}

/// Those that are still alive.
pub fn suspects() -> Vec<Rc<dyn HeapValue>> {
    SUSPECTS.with_borrow_mut(|suspects| {
        suspects.retain(|suspect| suspect.strong_count() > 0);
        suspects.shrink_to(2 * suspects.len());
        suspects.iter().filter_map(Weak::upgrade).collect()
    })
}
