//! Runs a case in a fresh world and compares each answer with the one written down.

use serde::{Deserialize, Serialize};

use super::Case;
use super::cases::Entry;
use crate::language::{Cause, Problem};
use crate::native::files;
use crate::session::{Session, Setup, Written};

#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    /// Its place in the case. `None` when the case could not run at all.
    pub entry: Option<usize>,
    /// As a transcript would hold it.
    pub actual: Vec<String>,
    /// The whole error, if there was one.
    pub report: Option<String>,
    /// It came from absent or runaway code, so it is no answer to expect or to give marks for.
    pub accidental: bool,
}

impl Failure {
    pub fn entry_in<'a>(&self, case: &'a Case) -> Option<&'a Entry> {
        case.entries.get(self.entry?)
    }

    pub fn of_whole_case(report: String) -> Self {
        Self {
            entry: None,
            actual: report.lines().take(1).map(str::to_owned).collect(),
            report: Some(report),
            accidental: true,
        }
    }
}

/// The case passes when there is no failure. When `lenient`, an entry with no answer written only
/// has to succeed, since a student's order may answer a value by accident.
pub fn check(case: &Case, setup: &Setup, lenient: bool) -> Vec<Failure> {
    let grading = setup.submission.is_some();
    let mut session = match Session::new(Setup {
        folder: files::folder_of(&case.file).to_owned(),
        ..setup.clone()
    }) {
        Ok(session) => session,
        Err(problem) => return vec![Failure::of_whole_case(problem.report().to_string())],
    };
    let mut failures = Vec::new();
    for (index, entry) in case.entries.iter().enumerate() {
        let written = session.transcribe(&entry.code);
        let without_mark =
            entry.expected.iter().map(|line| line.strip_prefix('✓').unwrap_or(line).trim());
        let expected: Vec<&str> = without_mark.filter(|line| !line.is_empty()).collect();
        let cause = written.problem.as_ref().map(Problem::cause);
        let accidental = cause
            .is_some_and(|cause| cause == Cause::Unknown || grading && cause != Cause::Mistake);
        let holds = match written.error() {
            Some(message) => !(grading && accidental) && error_holds(&expected, &written, &message),
            // Printing the word "error" is not refusing.
            None if grading && expected.iter().any(|line| error_start(line).is_some()) => false,
            None => lenient && expected.is_empty() || printed(&expected, &written),
        };
        if !holds {
            let report = written.problem.as_ref().map(|problem| problem.report().to_string());
            failures.push(Failure {
                entry: Some(index),
                actual: written.all_lines(),
                report,
                accidental,
            });
        }
    }
    failures
}

fn printed(expected: &[&str], written: &Written) -> bool {
    expected.len() == written.lines.len()
        && expected
            .iter()
            .zip(&written.lines)
            .all(|(expected, actual)| same_line(expected, actual.trim()))
}

/// The error's line comes first, or after what was printed. Later lines are its place and hint.
fn error_holds(expected: &[&str], written: &Written, message: &str) -> bool {
    let asks_for_it = |index: usize| {
        let start = expected.get(index).and_then(|line| error_start(line));
        start.is_some_and(|start| message.starts_with(start) || same_line(start, message))
    };
    let after_output = written.lines.len();
    asks_for_it(0) || asks_for_it(after_output) && printed(&expected[..after_output], written)
}

/// How the message must start, if the line asks for an error.
fn error_start(line: &str) -> Option<&str> {
    if line.starts_with('✗') || same_line(line, "error") {
        Some("")
    } else {
        line.strip_prefix("error:").map(str::trim)
    }
}

/// The expected line may end in a comment.
fn same_line(expected: &str, actual: &str) -> bool {
    expected.strip_prefix(actual).is_some_and(|rest| {
        rest.is_empty() || rest.starts_with([' ', '\t']) && rest.trim_start().starts_with("//")
    })
}
