//! What becomes of an entry's changes when it ends: they are kept, described, or taken back.

mod describing;

use std::rc::Rc;

use super::heap::{Changes, Shared, Value, Walk, Weight, World};
use crate::host::limits::{self, Budget};
use crate::text::{Cause, Problem, listed};

impl World {
    /// Files what an entry changed, and describes up to `shown` of those changes.
    pub fn keep_changes(&self, entry: &str, mut changes: Changes, shown: usize) -> Vec<String> {
        changes.all.retain(|change| matches!(change.weight(), Weight::Minor | Weight::Full));
        changes.bytes += weigh_old_values(&changes);
        let described = match shown {
            0 => Vec::new(),
            _ if changes.is_whole() => self.describe(&mut changes.all, shown),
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
            std::mem::take(changes).all.iter_mut().rev().for_each(|change| change.take_back());
        }
        let names = if problem.cause() == Cause::Memory { self.runaways() } else { Vec::new() };
        for name in &names {
            match self.namespace.variable(name) {
                Some(top) => top.variable.empty(),
                None => self.bind(name, None),
            }
            self.namespace.forget(name);
        }
        match &names[..] {
            [] => problem,
            [name] => problem.hint(format!("{name} creció demasiado y se descartó")),
            _ => problem.hint(format!("{} crecieron demasiado y se descartaron", listed(&names))),
        }
    }

    /// The variables and the objects that the last entry filled with most of the memory. They have
    /// no earlier value to go back to.
    fn runaways(&self) -> Vec<String> {
        let (limit, walk) = (Budget::OPEN.memory, Walk::default());
        let is_new: fn(&Rc<dyn Shared>) -> bool = |thing| thing.header().noted.is_of_this_entry();
        let variables = self.namespace.variables.borrow();
        let variables = variables
            .iter()
            .map(|(name, top)| (name.clone(), Value::Variable(top.variable.clone())));
        let weigh = |(name, whole): (String, Value)| {
            (name, walk.weigh(|visit| visit(&whole), limit / 2, is_new))
        };
        let heavy = variables.chain(self.objects()).map(weigh).filter(|it| it.1 > limit / 16);
        let (names, weights): (Vec<String>, Vec<usize>) = heavy.unzip();
        if weights.iter().sum::<usize>() >= limit / 2 { names } else { Vec::new() }
    }
}

/// Old values count against the journal's limit if it alone keeps them alive. That is hard to tell
/// in a cycle, so when memory is scarce they all count.
fn weigh_old_values(changes: &Changes) -> usize {
    let is_scarce = limits::memory_in_use() > (Budget::OPEN.memory / 8) as isize;
    const THE_JOURNAL_AND_THE_WALK: usize = 2;
    let has_no_other_holder = |thing: &Rc<_>| Rc::strong_count(thing) <= THE_JOURNAL_AND_THE_WALK;
    let counts: fn(&Rc<dyn Shared>) -> bool =
        if is_scarce { |_| true } else { has_no_other_holder };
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
