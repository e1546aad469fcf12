//! What every shared thing carries for undo and for the collector, and the heap's own state.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::rc::Weak;

use super::{Changes, Timeline, Value};

/// Values never leave their thread, so each thread has a heap.
pub(super) struct Heap {
    /// The number of the entry being run. While it is watched, each step takes another.
    pub entry: Cell<u32>,
    /// The number that it started with.
    pub entry_start: Cell<u32>,
    pub timeline: RefCell<Option<Timeline>>,
    /// What that entry has changed so far, if that is being recorded.
    pub recording: RefCell<Option<Changes>>,
    /// The things that were given a reference after they were made. Every cycle has one of them.
    pub suspects: RefCell<Vec<Weak<dyn Shared>>>,
    /// The tokens of the tracked attributes that have been assigned.
    assigned: RefCell<Vec<usize>>,
    /// The last number given to a class or to a walk. Each gets one of its own.
    last_id: Cell<u32>,
}

thread_local! {
    /// With no destructor to set up, reading it is a single load.
    pub(super) static HEAP: ManuallyDrop<Heap> = const {
        ManuallyDrop::new(Heap {
            entry: Cell::new(0),
            entry_start: Cell::new(0),
            timeline: RefCell::new(None),
            recording: RefCell::new(None),
            suspects: RefCell::new(Vec::new()),
            assigned: RefCell::new(Vec::new()),
            last_id: Cell::new(0),
        })
    };
}

impl Heap {
    /// From now on, the next change to anything is recorded.
    pub fn turn_the_page(&self) {
        self.entry.update(|entry| (entry + 1) % Noted::TRACKED);
    }
}

#[inline(always)]
pub fn current_entry() -> u32 {
    HEAP.with(|heap| heap.entry.get())
}

/// It is never 0, which is what a thing that no walk has reached has.
pub fn new_id() -> u32 {
    HEAP.with(|heap| {
        heap.last_id.set(heap.last_id.get().wrapping_add(1).max(1));
        heap.last_id.get()
    })
}

/// Who needs to know of a change.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Undo,
    /// An earlier step of this same entry made the thing, or saved a copy of it.
    OnlySteps,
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
    /// The stage tracks some attributes, to learn when they are assigned.
    /// No entry's number has this bit, so whatever has it takes the slow way at its next change.
    pub(super) const TRACKED: u32 = 1 << 31;

    /// If so, its further changes need no record.
    #[inline(always)]
    pub fn is_current(&self) -> bool {
        self.0.get() == current_entry()
    }

    /// It answers once for each entry, or step, that did not make it.
    #[inline(always)]
    pub fn first_change(&self) -> Option<Need> {
        if self.is_current() { None } else { self.renew() }
    }

    #[cold]
    fn renew(&self) -> Option<Need> {
        if self.0.get() >= Self::TRACKED {
            HEAP.with(|heap| heap.assigned.borrow_mut().push(std::ptr::from_ref(self).addr()));
        }
        let need = self.need();
        (self.0.replace(current_entry()) % Self::TRACKED != current_entry()).then_some(need)
    }

    pub fn need(&self) -> Need {
        if self.is_of_this_entry() { Need::OnlySteps } else { Need::Undo }
    }

    pub fn is_of_this_entry(&self) -> bool {
        let start = HEAP.with(|heap| heap.entry_start.get());
        let since_start = |number: u32| number.wrapping_sub(start) % Self::TRACKED;
        since_start(self.0.get()) <= since_start(current_entry())
    }

    /// For something that is again as an earlier entry left it.
    pub(super) fn forget(&self) {
        self.0.set(0);
    }

    /// Its next change adds this token to [`assigned_since_tracked`].
    pub(super) fn track(&self) -> usize {
        self.0.update(|entry| entry | Self::TRACKED);
        std::ptr::from_ref(self).addr()
    }
}

/// Each token is given once.
pub fn assigned_since_tracked() -> Vec<usize> {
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
    pub(super) is_suspect: Cell<bool>,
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
