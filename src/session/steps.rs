//! An entry, step by step. It runs once, and its record is then read in any order: as a tree by
//! `:pasos`, and one moment at a time by the page.

mod moment;
mod tree;

mod wording;

mod record;

pub use moment::{Level, Moment, Stepper};
use record::{Record, WhenFull};

use super::{Logged, Reply, Session};
use crate::text::{Cause, Problem, Source};

impl Session {
    /// `:pasos ENTRADA`
    pub(super) fn show_steps(&mut self, code: &str) -> Result<Reply, Problem> {
        let source = Source::new("entrada", code, &self.setup.folder);
        let (mut record, reply) = Record::of(WhenFull::GoOn, || self.answer(&source));
        if !reply.as_ref().is_err_and(|problem| problem.cause() == Cause::Syntax) {
            let tree = tree::draw(&mut record, self.world());
            self.world().print(tree);
        }
        record.leave_to_undo();
        self.remember(Logged::Entry(format!(":pasos {code}")), &reply);
        reply
    }
}
