//! The record of what each entry changed, which serves both `:cambios` and `:deshacer`.
//!
//! A value is copied only the first time that an entry changes it, and never for an object that
//! the entry made, so a long loop pays nothing more than a short one.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use rhai::Dynamic;

use crate::language::library::{Key, echo};
use crate::language::limits::memory_in_use;

const MAX_ENTRIES: usize = 100;
const MAX_BYTES: usize = 4 << 20;

pub trait Change {
    /// False when the value ended as it began.
    fn is_real(&self) -> bool;
    fn describe(&self) -> Vec<String>;
    fn undo(self: Box<Self>);

    fn holds_more_than(&self, _bytes: usize) -> bool {
        false
    }
}

#[derive(Default)]
struct Record {
    entry: String,
    changes: Vec<Box<dyn Change>>,
    bytes: usize,
}

#[derive(Default)]
pub struct Journal {
    /// Stays at 0, and so records nothing, until an entry begins.
    entry: Cell<u64>,
    current: RefCell<Record>,
    /// The current entry changed more than can be kept.
    overflowed: Cell<bool>,
    past: RefCell<VecDeque<Record>>,
    /// Some changes before those in `past` were not kept.
    truncated: Cell<bool>,
}

impl Journal {
    pub fn begin(&self) {
        self.entry.set(self.entry.get() + 1);
    }

    /// Files what the entry changed, and describes up to `shown` of those changes.
    pub fn finish(&self, entry: &str, shown: usize) -> Vec<String> {
        let (mut record, mut past) = (self.current.take(), self.past.borrow_mut());
        if self.overflowed.take() {
            // Undoing an older entry would mix its past with this one's present.
            past.clear();
            self.truncated.set(true);
            return if shown > 0 {
                vec!["cambió más de lo que se puede deshacer".to_owned()]
            } else {
                Vec::new()
            };
        }
        record.changes.retain(|change| change.is_real());
        if record.changes.is_empty() {
            return Vec::new();
        }
        let described =
            record.changes.iter().flat_map(|change| change.describe()).take(shown).collect();
        past.push_back(Record { entry: entry.to_owned(), ..record });
        while past.len() > MAX_ENTRIES
            || past.iter().map(|record| record.bytes).sum::<usize>() > MAX_BYTES
        {
            past.pop_front();
            self.truncated.set(true);
        }
        described
    }

    /// Answers the entry that was undone.
    pub fn undo(&self) -> Option<String> {
        let record = self.past.borrow_mut().pop_back()?;
        record.changes.into_iter().rev().for_each(Change::undo);
        Some(record.entry)
    }

    pub fn is_truncated(&self) -> bool {
        self.truncated.get()
    }

    /// Puts back the attributes that the current entry made larger than this.
    pub(in crate::language) fn undo_larger_than(&self, bytes: usize) {
        let changes = &mut self.current.borrow_mut().changes;
        let large: Vec<_> =
            changes.extract_if(.., |change| change.holds_more_than(bytes)).collect();
        large.into_iter().rev().for_each(Change::undo);
    }

    pub(super) fn entry(&self) -> u64 {
        self.entry.get()
    }

    pub(super) fn room(&self) -> usize {
        MAX_BYTES.saturating_sub(self.current.borrow().bytes)
    }

    /// Keeps a change and charges for its copy. `copy` answers `None` if it would not fit.
    pub(super) fn record<C: Change + 'static>(&self, copy: impl FnOnce() -> Option<C>) {
        if self.overflowed.get() {
            return;
        }
        let before = memory_in_use();
        let change = copy().map(Box::new);
        let bytes = (memory_in_use() - before).unsigned_abs();
        let fits = bytes <= self.room();
        let mut current = self.current.borrow_mut();
        match change.filter(|_| fits) {
            Some(change) => current.changes.push(change),
            None => self.overflowed.set(true),
        }
        current.bytes += bytes;
    }
}

/// `pepita.energia: 0 → 15`, unless they are equal.
pub(super) fn difference(
    object: &str,
    attribute: &str,
    before: &Dynamic,
    after: &Dynamic,
) -> Option<String> {
    let changed = Key::of(before) != Key::of(after);
    changed.then(|| format!("{object}.{attribute}: {} → {}", echo(before, 60), echo(after, 60)))
}
