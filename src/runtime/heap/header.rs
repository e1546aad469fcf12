//! What every shared thing carries for undo and for the collector, and the heap's own state.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::rc::{Rc, Weak};

use super::journal::Changes;
use super::value::Value;

/// Values never leave their thread, so each thread has a heap.
pub(super) struct Heap {
    /// The number of the entry being run.
    pub entry: Cell<u32>,
    /// What that entry has changed so far, if that is being recorded.
    pub recording: RefCell<Option<Changes>>,
    /// The things that were given a reference after they were made. Every cycle has one of them.
    suspects: RefCell<Vec<Weak<dyn Shared>>>,
    /// The tokens of the watched attributes that have been assigned.
    assigned: RefCell<Vec<usize>>,
    /// The last number given to a class or to a walk. Each gets one of its own.
    last_id: Cell<u32>,
}

thread_local! {
    /// With no destructor to set up, reading it is a single load.
    pub(super) static HEAP: ManuallyDrop<Heap> = const {
        ManuallyDrop::new(Heap {
            entry: Cell::new(0),
            recording: RefCell::new(None),
            suspects: RefCell::new(Vec::new()),
            assigned: RefCell::new(Vec::new()),
            last_id: Cell::new(0),
        })
    };
}

#[inline(always)]
pub fn current_entry() -> u32 {
    HEAP.with(|heap| heap.entry.get())
}

/// It is never 0.
pub fn new_id() -> u32 {
    HEAP.with(|heap| {
        heap.last_id.set(heap.last_id.get().wrapping_add(1).max(1));
        heap.last_id.get()
    })
}

/// The last entry that made something or saved a copy of it.
pub struct Noted(Cell<u32>);

impl Default for Noted {
    #[inline(always)]
    fn default() -> Self {
        Self(current_entry().into())
    }
}

impl Noted {
    /// No entry's number has this bit, so whatever has it takes the slow way at its next change.
    pub(super) const WATCHED: u32 = 1 << 31;

    /// If so, its further changes need no record.
    #[inline(always)]
    pub fn is_current(&self) -> bool {
        self.0.get() == current_entry()
    }

    /// True once for each entry that did not make it.
    #[inline(always)]
    pub fn is_first_change(&self) -> bool {
        let last = self.0.replace(current_entry());
        last != current_entry() && self.report(last) != current_entry()
    }

    /// For something that is again as an earlier entry left it.
    pub(super) fn forget(&self) {
        self.0.set(0);
    }

    /// Its next change adds this token to [`assigned_since_watched`].
    pub(super) fn watch(&self) -> usize {
        self.0.update(|entry| entry | Self::WATCHED);
        std::ptr::from_ref(self).addr()
    }

    /// Answers the entry alone.
    #[cold]
    fn report(&self, last: u32) -> u32 {
        if last >= Self::WATCHED {
            HEAP.with(|heap| heap.assigned.borrow_mut().push(std::ptr::from_ref(self).addr()));
        }
        last % Self::WATCHED
    }
}

/// Each token is given once.
pub fn assigned_since_watched() -> Vec<usize> {
    HEAP.with(|heap| heap.assigned.take())
}

#[derive(Default)]
pub struct Header {
    pub noted: Noted,
    /// The last walk that reached it.
    pub(super) visited_in: Cell<u32>,
    /// How many references to it that walk found.
    pub(super) references_found: Cell<u32>,
    /// The `3` of `un objeto Ave #3`. It is 0 until it is first shown.
    pub(super) number: Cell<u32>,
    /// Another object has taken its name.
    pub(super) is_replaced: Cell<bool>,
    is_suspect: Cell<bool>,
}

/// Whatever several values can refer to at once.
pub trait Shared {
    fn header(&self) -> &Header;

    /// Visits its values, except those that a snapshot also holds, and none while it is borrowed.
    fn each_value(&self, _visit: &mut dyn FnMut(&Value)) {}

    /// The bytes that it takes besides those of its values, if they grow with its size.
    fn overhead(&self) -> usize {
        0
    }

    /// Lets go of its values, to break a cycle that nothing reaches.
    fn empty(&self) {}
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
pub fn suspects() -> Vec<Rc<dyn Shared>> {
    HEAP.with(|heap| {
        let mut suspects = heap.suspects.borrow_mut();
        suspects.retain(|suspect| suspect.strong_count() > 0);
        let alive = suspects.len();
        suspects.shrink_to(2 * alive);
        suspects.iter().filter_map(Weak::upgrade).collect()
    })
}
