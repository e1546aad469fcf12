//! What becomes of an entry's changes when it ends: they are kept, described, or taken back.

mod describing;

use std::rc::Rc;

use super::heap::{Changes, Shared, Value, Walk, Weight, World};
use crate::host::limits::{self, Budget};
use crate::text::{Cause, Problem};

impl World {
    /// Files what an entry changed, and describes up to `shown` of those changes.
    pub fn keep_changes(&self, entry: &str, mut changes: Changes, shown: usize) -> Vec<String> {
        changes.all.retain(|change| matches!(change.weight(), Weight::Minor | Weight::Full));
        changes.bytes += weigh_old_values(&changes);
        let described = match shown {
            0 => Vec::new(),
            _ if changes.is_whole() => describing::lines(self, &mut changes, shown),
            _ => vec!["cambió más de lo que se puede deshacer".to_owned()],
        };
        self.journal.keep(entry, changes);
        described
    }

    /// For an entry that hit a limit. It stopped at a point that nobody chose, so what it did until
    /// then is of no use. Answers the problem, which now says what became of it.
    pub fn take_back(&self, changes: &mut Changes, mut problem: Problem) -> Problem {
        if !changes.is_whole() {
            problem =
                problem.note("cambió más de lo que se puede deshacer: quedó a medio hacer".into());
        } else {
            if changes.all.iter().any(|it| matches!(it.weight(), Weight::Fleeting | Weight::Full)) {
                problem = problem.note("se deshizo lo que esta entrada había cambiado".into());
            }
            std::mem::take(changes).undo();
        }
        if problem.cause() == Cause::Memory
            && let Some(name) = self.variable_that_ran_away()
        {
            self.namespace.forget(&name);
            return problem.hint(format!("la variable {name} creció demasiado y se descartó"));
        }
        problem
    }

    /// One that the last entry filled with most of the memory. There is no earlier value to go
    /// back to, so it is emptied.
    fn variable_that_ran_away(&self) -> Option<String> {
        let (huge, walk) = (Budget::OPEN.memory / 2 - 1, Walk::default());
        let is_new: fn(&Rc<dyn Shared>) -> bool = |thing| thing.header().noted.is_current();
        let variables = self.namespace.variables.borrow();
        let (name, top) = variables.iter().find(|(_, top)| {
            let whole = Value::Variable(top.variable.clone());
            walk.weigh(|visit| visit(&whole), huge, is_new) > huge
        })?;
        top.variable.empty();
        Some(name.clone())
    }
}

/// Old values count against the journal's limit if it alone keeps them alive. That is hard to tell
/// in a cycle, so when memory is scarce they all count.
fn weigh_old_values(changes: &Changes) -> usize {
    let is_scarce = limits::memory_in_use() > (Budget::OPEN.memory / 8) as isize;
    // The walk itself holds the second reference.
    let counts: fn(&Rc<dyn Shared>) -> bool =
        if is_scarce { |_| true } else { |thing| Rc::strong_count(thing) <= 2 };
    let old_values = |visit: &mut dyn FnMut(&Value)| {
        for change in &changes.all {
            change.each_old_value(&mut |value| {
                if value.is_reference() || matches!(value, Value::Text(_)) {
                    visit(value);
                }
            });
        }
    };
    Walk::default().weigh(old_values, changes.room(), counts)
}
