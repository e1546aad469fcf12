//! A student's mark: every case, run against their program.

use serde::{Deserialize, Serialize};

use super::checking::{Failure, Rigour, check};
use super::statement::Case;
use crate::host::limits::Budget;
use crate::runtime::Writing;
use crate::session::{Setup, Submission};
use crate::text::Problem;

#[derive(Serialize, Deserialize)]
pub struct Graded {
    pub name: String,
    /// The failures of each case.
    pub cases: Vec<Vec<Failure>>,
    pub note: Option<Note>,
    /// For whoever writes the feedback to fill in.
    pub advice: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Note {
    /// It could not be graded, and each case's failure says why.
    NoMark,
    /// It did better without the statements that the student wrote to try it out.
    WithoutTrials,
}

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
    let attempt = |program: &Submission| {
        run(&program.name, cases, |case| check(case, case.setup(&base, Some(program)), rigour))
    };
    let whole = attempt(submission);
    if whole.passed() == cases.len() || rigour == Rigour::Updating {
        return whole;
    }
    let merit = |graded: &Graded| (graded.mark(cases), graded.passed(), graded.loads());
    match submission.without_trials().map(|tidy| attempt(&tidy)) {
        Some(tidy) if merit(&tidy) > merit(&whole) => {
            Graded { note: Some(Note::WithoutTrials), ..tidy }
        }
        _ => whole,
    }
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
    Graded { name: name.to_owned(), cases: results, note: None, advice: Vec::new() }
}

impl Graded {
    pub fn unmarked(name: &str, cases: &[Case], why: &str) -> Self {
        let failure = Failure::of_whole_case(&Problem::new(why));
        let cases = vec![vec![failure]; cases.len()];
        Self { name: name.to_owned(), cases, note: Some(Note::NoMark), advice: Vec::new() }
    }

    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|failures| failures.is_empty()).count()
    }

    /// Whether any case got to run.
    pub fn loads(&self) -> bool {
        self.cases.iter().any(|failures| failures.iter().all(|failure| failure.entry.is_some()))
    }

    /// From 0 to 10 by weight, with two decimals.
    pub fn mark(&self, cases: &[Case]) -> Option<f64> {
        let is_weighted = cases.iter().any(|case| case.weight > 0.0);
        let (mut earned, mut total) = (0.0, 0.0);
        for (case, failures) in cases.iter().zip(&self.cases) {
            let weight = if is_weighted { case.weight } else { 1.0 };
            earned += if failures.is_empty() { weight } else { 0.0 };
            total += weight;
        }
        (self.note != Some(Note::NoMark)).then(|| (1000.0 * earned / total).round() / 100.0)
    }

    /// What a teacher should know before publishing the mark. It is empty for an ordinary one.
    pub fn reason(&self, cases: &[Case]) -> String {
        match self.note {
            Some(Note::WithoutTrials) => {
                "se corrigió sin las pruebas que quedaron sueltas en el código".to_owned()
            }
            _ if self.passed() == 0 => self.first_failure(cases).unwrap_or_default(),
            _ => String::new(),
        }
    }

    /// On one line.
    pub fn first_failure(&self, cases: &[Case]) -> Option<String> {
        let mut results = cases.iter().zip(&self.cases);
        let (case, failure) =
            results.find_map(|(case, failures)| Some((case, failures.first()?)))?;
        let code = failure.entry_in(case).map(|entry| crate::text::title(&entry.code));
        Some(match (&failure.error, code.unwrap_or_default()) {
            (Some(error), _) => error.summary.clone(),
            (None, code) if failure.only_printed => format!("{code} imprime en vez de responder"),
            (None, code) => format!("{code} no da lo esperado"),
        })
    }
}
