//! The open project's verdict, which is the one that the teacher will get.

use anyhow::Result;

use super::host;
use super::project::Open;
use super::protocol::{Test, Verdict};
use crate::project::{self, Doubt, Tested, feedback};
use crate::transcript::{Case, Failure, Rigour};

const STEPS_SHOWN: usize = 6;

pub fn check() -> Result<Verdict> {
    let open = Open::read()?;
    let (assignment, is_builtin) = (&open.assignment, open.is_about_builtin_objects());
    let mut verdict = verdict_on(&open);
    if open.statement().is_none() {
        let own = Open::for_tests()?;
        let results = own.assignment.cases.iter().zip(verdict_on(&own).cases);
        verdict.tests = results.map(|(case, failures)| Tested::of(case, &failures)).collect();
    }
    let (mark, results) = (verdict.mark(assignment), assignment.cases.iter().zip(&verdict.cases));
    let scripts = |(label, _): &(String, f64)| label.split(" + ").map(str::to_owned).collect();
    Ok(Verdict {
        failures: results.map(|(case, all)| all.first().map(|it| explained(case, it))).collect(),
        ran: verdict.loads(),
        is_builtin,
        mark: if is_builtin { None } else { mark.value() },
        remark: mark.reason(&verdict.left_out().join("; ")),
        versions: match &verdict.doubt {
            Some(Doubt::Versions(all)) => all.iter().map(scripts).collect(),
            _ => Vec::new(),
        },
        tests: verdict.tests.into_iter().map(test).collect(),
    })
}

fn verdict_on(open: &Open) -> project::Verdict {
    if open.is_about_builtin_objects() {
        open.assignment.on_builtin_objects(&host::setup(), Rigour::Checking)
    } else {
        open.project().verdict(&host::setup(), Rigour::Checking)
    }
}

fn test(Tested { file, line, name, failure }: Tested) -> Test {
    Test { file, line, name, failure }
}

fn explained(case: &Case, failure: &Failure) -> String {
    feedback::replay(case, failure, STEPS_SHOWN)
}
