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
mod choosing;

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

pub use assignment::Assignment;
use choosing::choose;
use leftovers::Trial;
pub use marks::{COMMENT, Mark, OVERRIDE, Typed};
pub use needs::Needs;
pub use outline::Outline;
use scripts::Scripts;
pub use verdict::{Doubt, Skipped, Verdict};
pub use work::Work;

use crate::host::limits::Budget;
use crate::runtime::Writing;
use crate::session::{Setup, Submission};
use crate::transcript::{Rigour, check};

pub struct Project<'a> {
    pub assignment: &'a Assignment,
    pub work: Work,
}

impl Project<'_> {
    /// Each statement has its own program. `base` supplies the host, where the statements are.
    pub fn verdict(&self, base: &Setup, rigour: Rigour) -> Verdict {
        let (name, base) = (self.work.name(), &for_marks(base));
        let mut verdict = Verdict::new(name, Vec::new());
        let mut unused: Option<Vec<String>> = None;
        for (statement, cases) in self.assignment.parts() {
            let needs = Needs::of(statement, base);
            let judged = Scripts::read(&self.work, &needs).and_then(|scripts| {
                let trial = Trial { cases, base, rigour, scripts: &scripts, needs: &needs };
                let run = choose(&trial)?;
                Ok((scripts.outside(&run.program), scripts.names(&run.program), run))
            });
            let (outside, program, run) = match judged {
                Ok(judged) => judged,
                Err(doubt) => return Verdict::unmarked(name, &self.assignment.cases, doubt),
            };
            unused.get_or_insert_with(|| outside.clone()).retain(|it| outside.contains(it));
            verdict.programs.push(program);
            verdict.cases.extend(run.failures);
            for line in run.skipped {
                if verdict.skipped.iter().all(|other| other.place != line.place) {
                    verdict.skipped.push(line);
                }
            }
        }
        verdict.unused = unused.unwrap_or_default();
        verdict
    }

    /// On the code that got this verdict, each as it is shown. It never changes a mark.
    pub fn advice(&self, verdict: &Verdict, base: &Setup) -> Vec<String> {
        advising::advise(self.assignment, &self.work, verdict, base)
    }
}

impl Assignment {
    /// With no student's work, the cases check the built-in objects.
    pub fn on_builtin_objects(&self, base: &Setup, rigour: Rigour) -> Verdict {
        let base = Setup { budget: Budget::TRANSCRIPT, writing: Writing::Skipped, ..base.clone() };
        let cases = self.cases.iter().map(|case| check(case, case.setup(&base, None), rigour));
        Verdict::new("pepita", cases.collect())
    }

    /// Refuses a statement that would give a whole class 10, as one that imports its solution does.
    pub fn check_that_it_asks_for_work(&self, base: &Setup) -> anyhow::Result<()> {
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

fn for_marks(base: &Setup) -> Setup {
    Setup { budget: Budget::SUBMISSION, writing: Writing::Forbidden, ..base.clone() }
}
