//! A student's mark: every case, run against their program.

use super::checking::{Failure, Rigour, check};
use super::graded::Graded;
use super::statement::Case;
use super::trials::without_trials;
use crate::host::limits::Budget;
use crate::runtime::Writing;
use crate::session::{Setup, Submission};

/// With no submission, the cases check the built-in objects. `base` supplies the host.
pub fn grade(
    cases: &[Case],
    submission: Option<&Submission>,
    base: &Setup,
    rigour: Rigour,
) -> Graded {
    let Some(submission) = submission else {
        let base = Setup { budget: Budget::TRANSCRIPT, writing: Writing::Skipped, ..base.clone() };
        return run("pepita", cases, |case| check(case, case.setup(&base, None), rigour));
    };
    if let Some(obstacle) = submission.obstacle() {
        return Graded::unmarked(&submission.name, cases, obstacle);
    }
    let base = Setup { budget: Budget::SUBMISSION, writing: Writing::Forbidden, ..base.clone() };
    let whole = run(&submission.name, cases, |case| {
        check(case, case.setup(&base, Some(submission)), rigour)
    });
    if whole.passed() == cases.len() || rigour == Rigour::Updating {
        return whole;
    }
    without_trials(cases, submission, &base, whole)
}

fn run(name: &str, cases: &[Case], check: impl Fn(&Case) -> Vec<Failure>) -> Graded {
    let mut results: Vec<Vec<Failure>> = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        // A file that does not load for one case loads for none of that statement, so a loop at
        // its top level costs one budget.
        let unloadable = results.last().filter(|last| {
            last.first().is_some_and(|failure| failure.entry.is_none())
                && cases[index - 1].file == case.file
        });
        results.push(unloadable.cloned().unwrap_or_else(|| check(case)));
    }
    Graded::new(name, results)
}
