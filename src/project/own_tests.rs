//! A student's own tests, which are the cases in their transcripts.

mod confined;
mod stand_in;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, ensure};
pub use confined::confined;

use super::assignment::Assignment;
use super::download::Label;
use super::needs::{Needs, used_by};
use super::scripts::Scripts;
use super::verdict::Tested;
use super::work::Work;
use crate::host::delivery::{Delivery, has_ending, is_transcript, plain_name};
use crate::host::saving::Earlier;
use crate::host::{Files, interrupt, limits};
use crate::session::{RunTests, SAVED_SESSION, Session, Setup};
use crate::text::{Cause, Problem};
use crate::transcript::{Case, Failure, Options, Rigour, Statement, check};

pub const WHERE_TESTS_GO: &str = "van en un archivo .md aparte, junto a tu programa y sin el \
    comentario <!-- pepita … -->; no cuentan una sesión guardada ni una copia del enunciado";
const MAX_TESTS: usize = 500;
/// Once the tests have used this many whole budgets, each of the rest gets a hundredth of one.
const WHOLE_BUDGETS: u64 = 10;

#[derive(Default)]
pub struct OwnTests {
    pub cases: Vec<Case>,
    /// Each file that may hold tests and cannot be read, and why.
    unread: Vec<(PathBuf, String)>,
}

/// Whether this text has cases, and nothing that marks it as a statement, a saved session or a
/// page of feedback.
pub fn may_be_tests(path: &Path, text: &str) -> bool {
    cases_in(path, text).is_ok_and(|cases| !cases.is_empty())
}

fn cases_in(path: &Path, text: &str) -> Result<Vec<Case>> {
    let transcript = Statement::read(path, text, Options::default())?;
    let is_feedback = |line: &String| line.starts_with("esperado: ");
    let is_something_else = transcript.entries().flat_map(|entry| &entry.expected).any(is_feedback)
        || transcript.options != Options::default()
        || transcript.grades_tests()
        || !matches!(SAVED_SESSION.judge(text.as_bytes()), Earlier::NotOurs);
    Ok(if is_something_else { Vec::new() } else { transcript.cases })
}

impl OwnTests {
    pub fn find(assignment: &Assignment, work: &Work) -> Rc<Self> {
        let files = &work.files;
        let program = work.shares_its_folder.then(|| Scripts::read(work, &Needs::default()));
        let is_related = |path: &Path| match &program {
            Some(Ok(scripts)) => mentions(scripts, path, files),
            Some(Err(_)) | None => true,
        };
        let labelled = Label::in_files(files).unwrap_or_default().enunciados;
        let is_labelled =
            |path: &Path| labelled.iter().any(|it| plain_name(it.as_ref()) == plain_name(path));
        let mut tests = Self::default();
        for path in files.paths().filter(|it| is_transcript(&it.to_string_lossy())) {
            if !is_labelled(&path)
                && is_related(&path)
                && let Err(why) = tests.add(&path, files, assignment)
            {
                tests.unread.push((path, why.to_string()));
            }
        }
        Rc::new(tests)
    }

    fn add(&mut self, path: &Path, files: &Delivery, assignment: &Assignment) -> Result<()> {
        // A note in an old encoding, or a huge file of data, is nobody's tests.
        let may_have_entries = match files.read(path) {
            Ok(bytes) => files.read_text(path).is_ok() || bytes.windows(3).any(|it| it == b">>>"),
            Err(_) => !has_ending(path, &[".txt"]),
        };
        if !may_have_entries {
            return Ok(());
        }
        let cases = cases_in(path, &files.read_text(path)?)?;
        if !is_a_copy(&cases, assignment) {
            let fits = self.cases.len() + cases.len() <= MAX_TESTS;
            ensure!(fits, "con {} hay más de {MAX_TESTS} pruebas", path.display());
            self.cases.extend(cases);
        }
        Ok(())
    }

    pub fn why_unread(&self) -> Option<String> {
        self.unread.first().map(|(_, why)| why.clone())
    }

    /// There is a world for each statement's program, and a test has to pass in one of them. If it
    /// does not, its failure is the one in the first.
    pub fn results<'a>(&self, worlds: impl Iterator<Item = &'a Setup>) -> Vec<Tested> {
        let loads =
            |setup: &&Setup| !self.cases.is_empty() && Session::new((*setup).clone()).is_ok();
        let mut best: Vec<Tested> = Vec::new();
        for setup in worlds.filter(loads) {
            for (at, (case, failures)) in self.cases.iter().zip(self.run(setup)).enumerate() {
                match best.get_mut(at) {
                    None => best.push(Tested::of(case, &failures)),
                    Some(test) if failures.is_empty() => test.failure = None,
                    Some(_) => {}
                }
            }
        }
        best.extend(self.unread.iter().map(|(path, why)| {
            let file = path.display().to_string();
            Tested { name: file.clone(), file, line: 1, failure: Some(why.clone()) }
        }));
        best
    }

    /// What answers `:pruebas` in a statement with these needs.
    pub fn command(self: &Rc<Self>, needs: &Needs) -> RunTests {
        let (tests, named) = (self.clone(), needs.file.clone());
        Rc::new(move |setup, script| {
            let missing = |why: String| Problem::new(why).caused_by(Cause::Unknown);
            if let Some(why) = tests.why_unread() {
                return Err(missing(why));
            } else if tests.cases.is_empty() {
                return Err(missing("no hay ninguna prueba tuya".to_owned()).hint(WHERE_TESTS_GO));
            }
            let mut setup = setup.clone();
            if let Some(script) = script {
                let used = used_by(&tests.cases);
                setup = stand_in::with_script(setup, &script, named.as_deref(), &used)
                    .map_err(|why| missing(why.to_string()))?;
            }
            let failing = tests.run(&setup).position(|failures| !failures.is_empty());
            // A test that was interrupted has found no mistake.
            if interrupt::requested() {
                return Err(Problem::new("interrumpido con Ctrl-C").caused_by(Cause::Interrupted));
            }
            Ok(failing.map(|at| tests.cases[at].name.clone()))
        })
    }

    /// Each test has its own world and its own budget, so one that runs away fails alone.
    fn run(&self, setup: &Setup) -> impl Iterator<Item = Vec<Failure>> {
        let start = limits::operations_spent();
        self.cases.iter().map(move |case| {
            let mut setup = confined(setup, case);
            if limits::operations_spent() - start > WHOLE_BUDGETS * setup.budget.operations {
                setup.budget.operations /= 100;
            }
            check(case, setup, Rigour::Checking)
        })
    }
}

/// Whether its entries name anything that these scripts define. It goes by their words, so that a
/// test with a syntax error or in an old encoding is still reported.
fn mentions(scripts: &Scripts, path: &Path, files: &Delivery) -> bool {
    let Ok(bytes) = files.read(path) else { return true };
    let text = files.read_text(path).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
    (text.lines())
        .filter(|line| [">>>", "wollok", "...", "…"].iter().any(|mark| line.contains(mark)))
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .any(|word| scripts.all.iter().any(|script| script.outline.defines(word)))
}

/// Most of these cases have the name and the entries of a statement's, whatever their answers.
fn is_a_copy(cases: &[Case], assignment: &Assignment) -> bool {
    fn essence(case: &Case) -> (&str, Vec<&str>) {
        (&case.name, case.entries.iter().map(|entry| entry.code.trim()).collect())
    }
    let originals: HashSet<_> =
        assignment.statements.iter().flat_map(|it| &it.cases).map(essence).collect();
    2 * cases.iter().filter(|case| originals.contains(&essence(case))).count() > cases.len()
}
