//! The open project's verdict, which is the one that the teacher will get.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::{host, statement};
use crate::project::{Assignment, Project, Work, feedback};
use crate::transcript::Rigour;

/// Without the student's work, it checks the built-in objects.
pub fn check(statement: &Path, with_work: bool) -> Result<Value> {
    let assignment = &Assignment::new(vec![statement::read(statement)?], None);
    let verdict = if with_work {
        let work = Work { files: host::files(), ..Work::default() };
        Project { assignment, work }.verdict(&host::setup(), Rigour::Checking)
    } else {
        assignment.on_builtin_objects(&host::setup(), Rigour::Checking)
    };
    let results = assignment.cases.iter().zip(&verdict.cases);
    let failures = results.map(|(case, all)| all.first().map(|it| feedback::mismatch(case, it)));
    Ok(json!({
        "failures": failures.collect::<Vec<_>>(),
        "ran": verdict.loads(),
        "note": verdict.mark(assignment).reason(&verdict.left_out().join("; ")),
    }))
}
