//! What each entry changed, for `:deshacer` and `:cambios`.
//!
//! A change keeps the other version of something, and can swap it with the present one. Swapping
//! an entry's changes from last to first undoes it, and swapping them again redoes it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use rhai::Dynamic;

use super::header::{HeapValue, next_entry};

const MAX_ENTRIES: usize = 100;
const MAX_BYTES: usize = 4 << 20;

/// Whether two values are the same one.
pub type Same = fn(&Dynamic, &Dynamic) -> bool;

/// It refers weakly to what changed, so that remembering it keeps nothing alive.
pub trait Change {
    fn swap(&mut self);

    /// False when the value ended as it began.
    fn is_real(&self, same: Same) -> bool;

    /// Whether it is worth undoing even if nothing else changed.
    fn counts_alone(&self) -> bool {
        true
    }

    /// The attributes that it is about, as they are now: `pepita.energia` and its value.
    fn attributes(&self) -> Vec<(String, Dynamic)> {
        Vec::new()
    }

    /// The identity of the student's object that it is about.
    fn object(&self) -> Option<usize> {
        None
    }

    /// The collection that it is about.
    fn collection(&self) -> Option<Rc<dyn HeapValue>> {
        None
    }

    fn each_old_value(&self, _visit: &mut dyn FnMut(&Dynamic)) {}
}

/// The changes of one entry.
#[derive(Default)]
pub struct Changes {
    pub changes: Vec<Box<dyn Change>>,
    pub bytes: usize,
}

thread_local! {
    static RECORDING: RefCell<Option<Changes>> = const { RefCell::new(None) };
}

/// Keeps a change that takes about this much memory, if an entry is being recorded and it fits.
pub fn record<C: Change + 'static>(bytes: usize, change: impl FnOnce() -> C) {
    RECORDING.with_borrow_mut(|recording| {
        let Some(recording) = recording else { return };
        recording.bytes = recording.bytes.saturating_add(bytes + size_of::<C>());
        if recording.is_whole() {
            recording.changes.push(Box::new(change()));
        }
    });
}

impl Changes {
    pub fn of<T>(entry: impl FnOnce() -> T) -> (T, Self) {
        next_entry();
        // `:recargar` runs entries inside its own.
        let outer = RECORDING.replace(Some(Self::default()));
        let outcome = entry();
        (outcome, RECORDING.replace(outer).unwrap_or_default())
    }

    /// Takes back, in the entry being recorded, the changes that `unwanted` picks.
    pub fn take_back(mut unwanted: impl FnMut(&dyn Change) -> bool) {
        let Some(mut recording) = RECORDING.take() else { return };
        let taken = recording.changes.extract_if(.., |change| unwanted(&**change));
        taken.collect::<Vec<_>>().iter_mut().rev().for_each(|change| change.swap());
        RECORDING.set(Some(recording));
    }

    /// False if the entry changed more than can be kept.
    pub fn is_whole(&self) -> bool {
        self.bytes <= MAX_BYTES
    }

    pub fn room(&self) -> usize {
        MAX_BYTES.saturating_sub(self.bytes)
    }

    pub fn undo(&mut self) {
        self.changes.iter_mut().rev().for_each(|change| change.swap());
    }

    pub fn redo(&mut self) {
        self.changes.iter_mut().for_each(|change| change.swap());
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
    pub fn keep(&self, entry: &str, recording: Changes) {
        let mut past = self.past.borrow_mut();
        if recording.is_whole() && !recording.changes.iter().any(|change| change.counts_alone()) {
            return;
        }
        // One that is not whole pushes out every other, since undoing an older entry would mix
        // its past with this one's present.
        past.push_back((entry.to_owned(), recording));
        let bytes = |past: &VecDeque<(String, Changes)>| {
            past.iter().map(|(_, recording)| recording.bytes).fold(0, usize::saturating_add)
        };
        while past.len() > MAX_ENTRIES || bytes(&past) > MAX_BYTES {
            past.pop_front();
            self.is_truncated.set(true);
        }
    }

    /// Answers the entry that was undone.
    pub fn undo(&self) -> Option<String> {
        let (entry, mut recording) = self.past.borrow_mut().pop_back()?;
        recording.undo();
        Some(entry)
    }

    pub fn is_truncated(&self) -> bool {
        self.is_truncated.get()
    }

    pub fn clear(&self) {
        self.past.take();
    }
}
