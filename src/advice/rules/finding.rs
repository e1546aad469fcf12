//! What a rule answers: a piece of advice that does not carry the rule's name yet.

use crate::advice::report::Advice;
use crate::advice::survey::Site;
use crate::text::{Place, Problem, Span};

pub struct Finding {
    place: Place,
    message: String,
    fix: String,
}

impl Finding {
    pub fn new(site: Site, span: Span, message: impl Into<String>, fix: impl Into<String>) -> Self {
        let place = site.body.program.source.place(span);
        Self { place, message: message.into(), fix: fix.into() }
    }

    /// In the words of the error that the code will give when it runs.
    pub fn of(site: Site, span: Span, problem: &Problem) -> Self {
        let fix = problem.likely_fix().unwrap_or("tal como está, va a fallar cuando se ejecute");
        Self::new(site, span, problem.message(), fix)
    }

    pub fn under(self, rule: &'static str) -> Advice {
        Advice { rule, message: self.message, fix: self.fix, place: self.place }
    }
}
