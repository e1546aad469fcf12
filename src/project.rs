//! A student's work on a statement: what its program is, and the verdict on it.
//!
//! The command, the grader and the page all ask [`Project::verdict`], and add no rule of their own.
//! Where the evidence allows two different marks there is no mark, and the reason gives both.

pub mod class;
pub mod download;
pub mod feedback;
pub mod report;
pub mod stored;

mod advising;
mod gaps;
mod new_test;
mod running;
mod stepping;

mod part;

mod choosing;
mod own_tests;

mod leftovers;
mod programs;

mod loose;
mod scripts;
mod verdict;

mod assignment;
mod marks;
mod needs;
mod work;

mod outline;

use std::rc::Rc;

pub use advising::drop_doubtful_advice;
use anyhow::{Context, Result, anyhow};
pub use assignment::{Assignment, weighted_share};
pub use gaps::{Gap, GapSearch};
pub use marks::{COMMENT, Mark, OVERRIDE, Typed};
pub use needs::Needs;
pub use outline::Outline;
use own_tests::OwnTests;
pub use own_tests::may_be_tests;
use part::{Part, for_marks, with_no_work};
pub use scripts::ARCHIVES;
use scripts::Scripts;
pub use verdict::{Doubt, Skipped, Tested, Verdict};
pub use work::Work;

use crate::session::{Setup, Submission};
use crate::transcript::{Rigour, check};

pub struct Project<'a> {
    pub assignment: &'a Assignment,
    pub work: Work,
}

impl Project<'_> {
    /// Each statement has its own program. `base` supplies the host, where the statements are.
    pub fn verdict(&self, base: &Setup, rigour: Rigour) -> Verdict {
        let (name, tests) = (self.work.name(), OwnTests::find(self.assignment, &self.work));
        let parts = match Part::all(self.assignment, &self.work, &tests, base, rigour) {
            Ok(parts) => parts,
            Err((doubt, about)) => return Verdict::unmarked(name, self.assignment, doubt, about),
        };
        let mut verdict = Verdict::new(name, Vec::new());
        verdict.unused = parts.first().map(|part| part.outside.clone()).unwrap_or_default();
        if rigour == Rigour::Checking {
            // A failure is shown, so it had better not be in a world with a hidden statement's files.
            let (hidden, shown): (Vec<_>, Vec<_>) =
                parts.iter().partition(|part| part.statement.options.oculto);
            verdict.tests = tests.results(shown.iter().chain(&hidden).map(|it| &it.for_tests));
        }
        for Part { outside, program, run, .. } in parts {
            verdict.unused.retain(|it| outside.contains(it));
            verdict.programs.push(program);
            verdict.cases.extend(run.failures);
            for line in run.skipped {
                if verdict.skipped.iter().all(|other| other.place != line.place) {
                    verdict.skipped.push(line);
                }
            }
        }
        verdict
    }

    /// The search for the small changes to the program that no case and no test notices. They all
    /// have to pass first.
    pub fn gaps(&self, base: &Setup) -> Result<GapSearch> {
        let tests = OwnTests::find(self.assignment, &self.work);
        GapSearch::new(&self.parts(&tests, base)?, &tests)
    }

    /// A case with this name, to add to a file of tests: these entries, each with what the program
    /// answers. It starts with the statement's preparation if that changes their answers.
    pub fn new_test(&self, base: &Setup, name: &str, entries: &[String]) -> Result<String> {
        let parts = self.parts(&OwnTests::find(self.assignment, &self.work), base)?;
        let part = parts.first().context("no hay ningún enunciado")?;
        new_test::written(name, entries, &part.statement.preparation, &part.for_tests)
    }

    fn parts(&self, tests: &Rc<OwnTests>, base: &Setup) -> Result<Vec<Part<'_>>> {
        Part::all(self.assignment, &self.work, tests, base, Rigour::Checking)
            .map_err(|(doubt, about)| anyhow!(doubt.explained(self.assignment, about)))
    }

    /// On the code that got this verdict, each as it is shown. It never changes a mark.
    pub fn advice(&self, verdict: &Verdict, base: &Setup) -> Vec<String> {
        advising::advise(self.assignment, &self.work, verdict, base)
    }
}

impl Assignment {
    /// With no student's work, the cases check the built-in objects.
    pub fn on_builtin_objects(&self, base: &Setup, rigour: Rigour) -> Verdict {
        let cases = self.cases.iter().map(|case| check(case, with_no_work(case, base), rigour));
        Verdict::new("pepita", cases.collect())
    }

    /// Refuses a statement that would give a whole class 10, as one that imports its solution does.
    pub fn check_that_it_asks_for_work(&self, base: &Setup) -> Result<()> {
        let (nothing, base) =
            (Submission::new("", Default::default(), Vec::new()), for_marks(base));
        for (statement, _) in self.parts() {
            let passes =
                |case| check(case, case.setup(&base, Some(&nothing)), Rigour::Checking).is_empty();
            anyhow::ensure!(
                !statement.cases.iter().all(passes),
                "{} no sirve para corregir: un programa vacío pasa todos sus casos. \
                 ¿Importa la solución, o deja con --con los objetos que pide?",
                statement.file().display()
            );
        }
        Ok(())
    }
}

impl Work {
    /// The program that plays for this student. There are no cases to choose among several.
    pub fn bot(&self, needs: &Needs) -> Submission {
        let only_program =
            Scripts::read(self, needs).map_err(|it| it.to_string()).and_then(|all| {
                let found = programs::candidates(&all, needs).map_err(|it| it.to_string())?;
                match &found[..] {
                    [] => Err(all.why_none_is_needed(needs).summary()),
                    [only] => Ok(all.paths(&only.program)),
                    [first, second, ..] => Err(format!(
                        "no se sabe cuál vale: {} o {}",
                        all.label(&first.program),
                        all.label(&second.program)
                    )),
                }
            });
        Submission {
            name: self.name().to_owned(),
            files: self.files.clone(),
            scripts: only_program,
        }
    }
}
