//! One statement of a project, with the program that was chosen for it.

use std::path::PathBuf;
use std::rc::Rc;

use super::assignment::Assignment;
use super::choosing::choose;
use super::leftovers::{Run, Trial};
use super::needs::Needs;
use super::own_tests::OwnTests;
use super::programs::completed;
use super::scripts::Scripts;
use super::verdict::Doubt;
use super::work::Work;
use crate::host::limits::Budget;
use crate::host::saving::Writing;
use crate::session::{Setup, Submission};
use crate::transcript::{Case, Rigour, Statement};

pub struct Part<'a> {
    pub statement: &'a Statement,
    pub cases: &'a [Case],
    pub run: Run,
    /// The names of the scripts that were loaded, and of those that are no part of the program.
    pub program: Vec<String>,
    pub outside: Vec<String>,
    /// The program's scripts, with all that they import.
    pub reached: Vec<PathBuf>,
    /// The worlds that the statement's cases and the student's tests start in.
    pub for_cases: Setup,
    pub for_tests: Setup,
}

impl<'a> Part<'a> {
    /// A doubt comes with the cases that it is about.
    pub fn all(
        assignment: &'a Assignment,
        work: &Work,
        tests: &Rc<OwnTests>,
        base: &Setup,
        rigour: Rigour,
    ) -> Result<Vec<Self>, (Doubt, &'a [Case])> {
        let mut parts = Vec::new();
        for (statement, cases) in assignment.parts() {
            let mut needs = Needs::of(statement, &for_marks(base));
            needs.note_copies(assignment, &work.files, &*base.host);
            let base = &Setup { tests: Some(tests.command(&needs)), ..for_marks(base) };
            let mut unread_tests = None;
            if statement.grades_tests() {
                needs.add_those_of(&tests.cases);
                needs.has_graded_tests = !tests.cases.is_empty();
                unread_tests = tests.why_unread();
            }
            let scripts = &Scripts::read(work, &needs).map_err(|why| (why.into(), cases))?;
            let trial = Trial { cases, base, rigour, scripts, needs: &needs, unread_tests };
            let run = choose(&trial).map_err(|doubt| (doubt, cases))?;
            // Tests that are not graded have no say in the choice, but still get their helpers.
            needs.add_those_of(&tests.cases);
            let with_helpers = Submission {
                scripts: Ok(scripts.paths(&completed(scripts, &needs, &run.program))),
                ..run.submission.clone()
            };
            parts.push(Self {
                statement,
                cases,
                program: scripts.names(&run.program),
                outside: scripts.outside(&run.program),
                reached: scripts.paths(&scripts.reached(&run.program)),
                for_cases: statement.preparation.setup(base, Some(&run.submission)),
                for_tests: statement.preparation.setup(base, Some(&with_helpers)),
                run,
            });
        }
        Ok(parts)
    }
}

pub fn for_marks(base: &Setup) -> Setup {
    Setup { budget: Budget::SUBMISSION, writing: Writing::Forbidden, ..base.clone() }
}

/// The world in which a case checks the built-in objects.
pub fn with_no_work(case: &Case, base: &Setup) -> Setup {
    Setup { budget: Budget::TRANSCRIPT, writing: Writing::Skipped, ..case.setup(base, None) }
}
