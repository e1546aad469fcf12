//! An entry's changes step by step, to see the objects as they were at any step.
//!
//! Undo notes each thing once in an entry. Here each step counts as an entry, so the same changes
//! that undo swaps can take the world to the middle of one, and back.

use super::Change;
use super::changes::keep_for_undo;
use super::header::{HEAP, Need};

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

    /// Keeps a change in the timeline that is being made, or else leaves it to undo.
    pub(super) fn record(need: Need, bytes: usize, change: impl FnOnce() -> Box<dyn Change>) {
        // A timeline that has no room is given up.
        let is_full = |it: &mut Self| it.bytes.saturating_add(bytes) > MAX_BYTES;
        if let Some(full) = HEAP.with(|heap| heap.timeline.borrow_mut().take_if(is_full)) {
            full.leave_to_undo();
        }
        HEAP.with(|heap| match &mut *heap.timeline.borrow_mut() {
            Some(timeline) => {
                timeline.changes.push(change());
                timeline.needs.push((need, bytes));
                timeline.bytes += bytes;
                timeline.applied += 1;
            }
            None => keep_for_undo(need, bytes, change),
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
            keep_for_undo(need, bytes, || change);
        }
    }
}
