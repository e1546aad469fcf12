//! Runs a case in a fresh world and compares each answer with the one written down.

use serde::{Deserialize, Serialize};

use super::Case;
use crate::language::Cause;
use crate::session::{Session, Setup, Written};
use crate::support::files;

#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    /// Its place in the case. `None` when the case could not run at all.
    pub entry: Option<usize>,
    /// As a transcript would hold it.
    pub actual: Vec<String>,
    /// The whole error, if there was one.
    pub report: Option<String>,
}

impl Failure {
    pub fn of_whole_case(report: String) -> Self {
        Self {
            entry: None,
            actual: report.lines().take(1).map(str::to_owned).collect(),
            report: Some(report),
        }
    }
}

/// The case passes when there is no failure.
pub fn check(case: &Case, setup: &Setup) -> Vec<Failure> {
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
        if !holds(&entry.expected, &written, grading) {
            let report = written.problem.as_ref().map(|problem| problem.report().to_string());
            failures.push(Failure { entry: Some(index), actual: written.all_lines(), report });
        }
    }
    failures
}

fn holds(expected: &[String], written: &Written, grading: bool) -> bool {
    let without_mark = expected.iter().map(|line| line.strip_prefix('✓').unwrap_or(line).trim());
    let expected: Vec<&str> = without_mark.filter(|line| !line.is_empty()).collect();
    let printed_as = |expected: &[&str]| {
        expected.len() == written.lines.len()
            && expected
                .iter()
                .zip(&written.lines)
                .all(|(expected, actual)| same_line(expected, actual.trim()))
    };
    let (Some(problem), Some(message)) = (&written.problem, written.error()) else {
        // A student's order may answer a value by accident, and printing "error" is not failing.
        let wants_error = expected.iter().any(|line| error_start(line).is_some());
        return if grading {
            expected.is_empty() || !wants_error && printed_as(&expected)
        } else {
            printed_as(&expected)
        };
    };
    // Only a deliberate refusal earns a mark, not code that is absent or that runs away.
    if grading && problem.cause() != Cause::Mistake {
        return false;
    }
    // What follows the error's first line is its place and its hint, which are not compared.
    let refuses = |line: &str| {
        error_start(line)
            .is_some_and(|start| message.starts_with(start) || same_line(start, &message))
    };
    let printed = written.lines.len();
    expected.first().is_some_and(|line| refuses(line))
        || expected.get(printed).is_some_and(|line| refuses(line))
            && printed_as(&expected[..printed])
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
