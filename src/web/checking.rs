//! The student's work against a statement, checked as the teacher will.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::{host, statement};
use crate::session::Submission;
use crate::transcript::{Note, Rigour, feedback, grade};

/// With no solution, it checks the built-in objects.
pub fn check(statement: &Path, solution: Option<&Path>) -> Result<Value> {
    let cases = statement::read(statement)?.cases;
    let submission =
        solution.map(|main| Submission::new(&main.to_string_lossy(), host::files(), Some(main)));
    let graded = grade(&cases, submission.as_ref(), &host::setup(), Rigour::Checking);
    let failures = cases
        .iter()
        .zip(&graded.cases)
        .map(|(case, failures)| failures.first().map(|failure| feedback::mismatch(case, failure)));
    Ok(json!({
        "failures": failures.collect::<Vec<_>>(),
        "ran": graded.loads(),
        "note": (graded.note == Some(Note::WithoutTrials)).then(|| graded.reason(&cases)),
    }))
}
