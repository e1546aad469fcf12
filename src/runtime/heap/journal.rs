//! What each entry changed, for `:deshacer` and `:cambios`.
//!
//! A change keeps the other version of something, and can swap it with the present one. Swapping
//! an entry's changes from last to first undoes it, and swapping them again redoes it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use super::header::{HEAP, Need, Shared};
use super::timeline::Timeline;
use super::value::Value;

const MAX_ENTRIES: usize = 100;
const MAX_BYTES: usize = 4 << 20;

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
    /// The entry was stopped with Ctrl-C.
    pub is_interrupted: bool,
}

/// Keeps a change that takes about this much memory, if an entry is being recorded and it fits.
#[cold]
pub fn record<C: Change + 'static>(need: Need, bytes: usize, change: impl FnOnce() -> C) {
    let (bytes, change) = (bytes + size_of::<C>(), || Box::new(change()) as Box<dyn Change>);
    if Timeline::has_room(bytes) {
        Timeline::add(need, bytes, change());
    } else if need == Need::Undo {
        keep_for_undo(bytes, change);
    }
}

pub(super) fn keep_for_undo(bytes: usize, change: impl FnOnce() -> Box<dyn Change>) {
    HEAP.with(|heap| {
        let Some(recording) = &mut *heap.recording.borrow_mut() else { return };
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
        self.bytes <= MAX_BYTES
    }

    pub fn room(&self) -> usize {
        MAX_BYTES.saturating_sub(self.bytes)
    }

    /// Whether undoing it would do something that a person can see.
    pub fn matter(&self) -> bool {
        !self.is_whole() || self.all.iter().any(|change| change.weight() == Weight::Full)
    }

    pub fn undo(&mut self) {
        self.all.iter_mut().rev().for_each(|change| change.swap());
    }
}

/// The last entries that changed something.
#[derive(Default)]
pub struct Journal {
    past: RefCell<VecDeque<(String, Changes)>>,
    /// Some changes before those in `past` were not kept.
    is_truncated: Cell<bool>,
}

impl Journal {
    pub fn keep(&self, entry: &str, changes: Changes) {
        let mut past = self.past.borrow_mut();
        if !changes.matter() {
            return;
        }
        // One that is not whole pushes out every other, since undoing an older entry would mix
        // its past with this one's present.
        past.push_back((entry.to_owned(), changes));
        let bytes = |past: &VecDeque<(String, Changes)>| {
            past.iter().map(|(_, changes)| changes.bytes).fold(0, usize::saturating_add)
        };
        while past.len() > MAX_ENTRIES || bytes(&past) > MAX_BYTES {
            past.pop_front();
            self.is_truncated.set(true);
        }
    }

    /// Answers the entry that was undone.
    pub fn undo(&self) -> Option<(String, Changes)> {
        let (entry, mut changes) = self.past.borrow_mut().pop_back()?;
        changes.undo();
        Some((entry, changes))
    }

    pub fn is_truncated(&self) -> bool {
        self.is_truncated.get()
    }

    pub fn clear(&self) {
        self.past.take();
    }
}
