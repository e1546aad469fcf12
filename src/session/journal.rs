//! What becomes of an entry's changes when it ends: they are kept for `:deshacer`, or taken back.

use std::collections::VecDeque;

use crate::runtime::{Changes, Weight, World};
use crate::text::{Cause, Problem, listed};

const MAX_ENTRIES: usize = 100;

/// An entry that changed something.
pub struct Past {
    pub title: String,
    pub changes: Changes,
    /// It was stopped with Ctrl-C.
    pub is_interrupted: bool,
}

#[derive(Default)]
pub struct Journal {
    past: VecDeque<Past>,
    /// Some changes before those in `past` were not kept.
    is_truncated: bool,
}

impl Journal {
    /// Unless undoing it would do nothing that a person can see.
    pub fn keep(&mut self, entry: Past) {
        let changes = &entry.changes;
        if changes.is_whole() && changes.all.iter().all(|it| it.weight() != Weight::Full) {
            return;
        }
        // One that is not whole pushes out every other, since undoing an older entry would mix
        // its past with this one's present.
        self.past.push_back(entry);
        while self.past.len() > MAX_ENTRIES || self.bytes() > Changes::MAX_BYTES {
            self.past.pop_front();
            self.is_truncated = true;
        }
    }

    fn bytes(&self) -> usize {
        self.past.iter().map(|entry| entry.changes.bytes).fold(0, usize::saturating_add)
    }

    /// Answers the entry that was undone.
    pub fn undo(&mut self) -> Result<Past, Problem> {
        let limit = "los cambios anteriores eran demasiados para recordarlos";
        let none = || {
            Problem::new("no hay nada para deshacer").maybe_hint(self.is_truncated.then_some(limit))
        };
        let mut entry = self.past.pop_back().ok_or_else(none)?;
        entry.changes.undo();
        Ok(entry)
    }

    pub fn clear(&mut self) {
        self.past.clear();
    }
}

/// For an entry that hit a limit. It stopped at a point that nobody chose, so what it did until
/// then is of no use. Answers the problem, which now says what became of it.
pub fn take_back(world: &World, changes: &mut Changes, mut problem: Problem) -> Problem {
    if !changes.is_whole() {
        problem =
            problem.note("cambió más de lo que se puede deshacer: quedó a medio hacer".into());
    } else {
        if changes.all.iter().any(|it| matches!(it.weight(), Weight::Fleeting | Weight::Full)) {
            problem = problem.note("se deshizo lo que esta entrada había cambiado".into());
        }
        std::mem::take(changes).all.iter_mut().rev().for_each(|change| change.take_back());
    }
    let names = if problem.cause() == Cause::Memory { world.drop_runaways() } else { Vec::new() };
    match &names[..] {
        [] => problem,
        [name] => problem.hint(format!("{name} creció demasiado y se descartó")),
        _ => problem.hint(format!("{} crecieron demasiado y se descartaron", listed(&names))),
    }
}
