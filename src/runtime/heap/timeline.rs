//! An entry's changes step by step, to see the objects as they were at any step.
//!
//! Undo notes each thing once in an entry. Here each step counts as an entry, so the same changes
//! that undo swaps can take the world to the middle of one, and back.

use super::header::{HEAP, Need};
use super::journal::{Change, keep_for_undo};

const MAX_BYTES: usize = 24 << 20;

#[derive(Default)]
pub struct Timeline {
    pub changes: Vec<Box<dyn Change>>,
    /// For each change, who needs it and what it weighs.
    needs: Vec<(Need, usize)>,
    bytes: usize,
    /// How many of the changes the world has now.
    applied: usize,
}

impl Timeline {
    /// `None` if the entry changed more than fits. Undo has then been given its share.
    pub fn of<T>(entry: impl FnOnce() -> T) -> (T, Option<Self>) {
        HEAP.with(|heap| heap.timeline.replace(Some(Self::default())));
        (entry(), HEAP.with(|heap| heap.timeline.take()))
    }

    /// Ends a step, and answers how many changes there have been.
    pub fn mark() -> usize {
        HEAP.with(|heap| {
            heap.turn_the_page();
            heap.timeline.borrow().as_ref().map_or(0, |timeline| timeline.applied)
        })
    }

    /// A timeline that has no room is given up.
    pub(super) fn has_room(bytes: usize) -> bool {
        HEAP.with(|heap| {
            let is_full = |it: &mut Self| it.bytes.saturating_add(bytes) > MAX_BYTES;
            let full = heap.timeline.borrow_mut().take_if(is_full);
            if let Some(full) = full {
                full.leave_to_undo();
            }
            heap.timeline.borrow().is_some()
        })
    }

    pub(super) fn add(need: Need, bytes: usize, change: Box<dyn Change>) {
        HEAP.with(|heap| {
            let Some(timeline) = &mut *heap.timeline.borrow_mut() else { return };
            timeline.changes.push(change);
            timeline.needs.push((need, bytes));
            timeline.bytes += bytes;
            timeline.applied += 1;
        });
    }

    /// Leaves the world as it was after this many changes.
    pub fn go_to(&mut self, wanted: usize) {
        while self.applied > wanted {
            self.applied -= 1;
            self.changes[self.applied].swap();
        }
        while self.applied < wanted.min(self.changes.len()) {
            self.changes[self.applied].swap();
            self.applied += 1;
        }
    }

    /// Goes to the end, and records the entry as if nobody had watched it.
    pub fn leave_to_undo(mut self) {
        self.go_to(usize::MAX);
        for (change, (need, bytes)) in self.changes.into_iter().zip(self.needs) {
            if need == Need::Undo {
                keep_for_undo(bytes, || change);
            }
        }
    }
}
