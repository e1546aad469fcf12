//! What each entry changed, for `:deshacer` and `:cambios`.
//!
//! A change keeps the other version of something, and can swap it with the present one. Swapping
//! an entry's changes from last to first undoes it, and swapping them again redoes it.

use std::rc::Rc;

use super::header::{HEAP, Need};
use super::{Shared, Timeline, Value};

/// How much a change matters to `:deshacer`.
#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    /// It ended as it began, or what changed is gone.
    None,
    /// Only an entry that is taken back whole restores it: a variable that no block uses.
    Fleeting,
    /// It is undone along with others, but is not worth a step of its own: a draw of chance.
    Minor,
    Full,
}

/// It refers weakly to what changed, so that remembering it keeps nothing alive.
pub trait Change {
    fn swap(&mut self);

    /// The last swap, when its entry hits a limit.
    fn take_back(&mut self) {
        self.swap();
    }

    fn weight(&self) -> Weight;

    /// The attributes that it is about, as they are now: `pepita.energia` and its value.
    fn attributes(&self) -> Vec<(String, Value)> {
        Vec::new()
    }

    /// The identity of the student's object that it is about.
    fn object(&self) -> Option<usize> {
        None
    }

    /// The collection that it is about.
    fn collection(&self) -> Option<Rc<dyn Shared>> {
        None
    }

    fn each_old_value(&self, _visit: &mut dyn FnMut(&Value)) {}
}

/// The changes of one entry.
#[derive(Default)]
pub struct Changes {
    pub all: Vec<Box<dyn Change>>,
    pub bytes: usize,
}

/// Keeps a change that takes about this much memory, if an entry is being recorded and it fits.
#[cold]
pub fn record<C: Change + 'static>(need: Need, bytes: usize, change: impl FnOnce() -> C) {
    Timeline::record(need, bytes + size_of::<C>(), || Box::new(change()));
}

pub(super) fn keep_for_undo(need: Need, bytes: usize, change: impl FnOnce() -> Box<dyn Change>) {
    HEAP.with(|heap| {
        let (Need::Undo, Some(recording)) = (need, &mut *heap.recording.borrow_mut()) else {
            return;
        };
        recording.bytes = recording.bytes.saturating_add(bytes);
        if recording.is_whole() {
            recording.all.push(change());
        }
    });
}

/// For what `:deshacer` leaves as it is, but an entry that hits a limit has to take back.
pub fn on_taking_back(revert: impl Fn() + 'static) {
    struct Revert<F>(F);
    impl<F: Fn()> Change for Revert<F> {
        fn swap(&mut self) {}

        fn take_back(&mut self) {
            self.0();
        }

        fn weight(&self) -> Weight {
            Weight::Fleeting
        }
    }
    record(Need::Undo, 0, || Revert(revert));
}

impl Changes {
    /// What can be kept for undo.
    pub const MAX_BYTES: usize = 4 << 20;

    pub fn of<T>(entry: impl FnOnce() -> T) -> (T, Self) {
        // `:recargar` runs entries inside its own.
        let outer = HEAP.with(|heap| {
            heap.turn_the_page();
            heap.entry_start.set(heap.entry.get());
            heap.recording.replace(Some(Self::default()))
        });
        let outcome = entry();
        (outcome, HEAP.with(|heap| heap.recording.replace(outer)).unwrap_or_default())
    }

    /// False if the entry changed more than can be kept.
    pub fn is_whole(&self) -> bool {
        self.bytes <= Self::MAX_BYTES
    }

    pub fn undo(&mut self) {
        self.all.iter_mut().rev().for_each(|change| change.swap());
    }
}
