//! The open project, in the terms of [`crate::project`].

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

use super::host::{self, Page};
use super::protocol::Survey;
use crate::host::Files;
use crate::host::delivery::{Delivery, is_script, is_transcript};
use crate::project::class::in_memory;
use crate::project::{Assignment, Outline, Project, Work, may_be_tests};
use crate::session::Setup;
use crate::text::{Source, loosely};
use crate::transcript::{Options, Statement};

pub struct Script {
    pub source: Rc<Source>,
    pub outline: Outline,
}

pub struct Open {
    /// It has no statement for a lesson, or for a text without cases.
    pub assignment: Assignment,
    /// The student's own.
    pub scripts: Vec<Script>,
    /// The statements are the student's own files of tests.
    pub has_only_tests: bool,
    library: Vec<String>,
}

impl Open {
    /// Fails if the statement's set-up or points are wrong.
    pub fn read() -> Result<Self> {
        let listing = host::listing();
        let file = Path::new(&listing.statement);
        let mut statements = Vec::new();
        if !listing.is_lesson {
            statements.push(Statement::read(file, &Page.read_text(file)?, Options::default())?);
        }
        statements.retain(|statement| !statement.cases.is_empty());
        Ok(Self::with(statements))
    }

    /// With no statement, the student's tests are run as `pepita probar pruebas.md` runs them.
    pub fn for_tests() -> Result<Self> {
        Self::with_draft("")
    }

    /// As [`Self::for_tests`], with this text at the end of the first file of tests, or as the only one.
    pub fn with_draft(draft: &str) -> Result<Self> {
        let (open, listing) = (Self::read()?, host::listing());
        if open.statement().is_some() {
            return Ok(open);
        }
        let text = |file: &Path| Page.read_text(file).ok().filter(|text| may_be_tests(file, text));
        let files =
            listing.paths.iter().filter(|it| is_transcript(it) && **it != listing.statement);
        let mut texts: Vec<_> =
            files.map(Path::new).filter_map(|file| Some((file, text(file)?))).collect();
        match texts.first_mut() {
            Some((_, text)) => text.push_str(draft),
            None if !draft.is_empty() => texts.push(("pruebas.md".as_ref(), draft.to_owned())),
            None => {}
        }
        let tests =
            texts.iter().flat_map(|(file, it)| Statement::read(file, it, Options::default()));
        Ok(Self { has_only_tests: true, ..Self::with(tests.collect()) })
    }

    pub fn project(&self) -> Project<'_> {
        // Tests that stand for the statement must not also count as the student's.
        let work = if self.has_only_tests { work(|it| !is_transcript(it)) } else { work(|_| true) };
        Project { assignment: &self.assignment, work }
    }

    /// For what can do without a statement that is wrong.
    pub fn read_anyway() -> Self {
        Self::read().unwrap_or_else(|_| Self::with(Vec::new()))
    }

    fn with(statements: Vec<Statement>) -> Self {
        let assignment = Assignment::new(statements, None);
        let needs =
            Project { assignment: &assignment, work: work(is_script) }.needs(&host::setup());
        let paths = host::listing().paths.clone().into_iter().filter(|path| is_script(path));
        let is_teachers =
            |path: &Path| needs.is_in_library(path) || needs.copies.contains(&path.into());
        let (mut library, own): (Vec<_>, Vec<_>) =
            paths.partition(|path| is_teachers(path.as_ref()));
        library.extend(needs.absent.iter().map(|path| path.display().to_string()));
        let sources = own.iter().filter_map(|path| Page.read_source(path.as_ref()).ok());
        let scripts = sources.map(|source| Script { outline: Outline::of(&source), source });
        Self { assignment, scripts: scripts.collect(), has_only_tests: false, library }
    }

    pub fn statement(&self) -> Option<&Statement> {
        self.assignment.statements.first()
    }

    /// As for the command, a statement that names no solution may be about the built-in objects.
    pub fn is_about_builtin_objects(&self) -> bool {
        self.statement().is_none_or(|statement| statement.options.solucion.is_none())
            && !self.scripts.iter().any(|script| script.outline.has_code)
    }

    /// The world that the cases start in, before the program is loaded.
    pub fn setup(&self) -> Setup {
        let Some(statement) = self.statement() else { return host::setup() };
        let kept = (!self.is_about_builtin_objects()).then(|| statement.preparation.kept.clone());
        Setup { characters: kept, ..statement.setup(&host::setup()) }
    }

    pub fn survey(self) -> Survey {
        let statement = Page.read_text(host::listing().statement.as_ref()).unwrap_or_default();
        let texts = self.scripts.iter().map(|script| &script.source.text).chain([&statement]);
        let texts: Vec<String> = texts.map(|text| loosely(text)).collect();
        let mention = |word: &str| texts.iter().any(|text| text.contains(word));
        let bots = self.scripts.iter().filter(|script| script.outline.defines_firmly("decidir"));
        Survey {
            bots: bots.map(|script| script.source.name.clone()).collect(),
            has_fish: mention("oceano") || mention("decidir(") || mention("de los peces"),
            has_stage: mention("escenario"),
            library: self.library,
        }
    }
}

/// These files, read as the grader reads a delivery.
pub fn work(is_wanted: fn(&str) -> bool) -> Work {
    let listing = host::listing();
    let paths = listing.paths.iter().filter(|path| is_wanted(path));
    let found: Vec<_> = paths.map(|path| (path.clone(), Ok(host::stored(path)))).collect();
    Work { files: in_memory(&found, Delivery::default()), ..Work::default() }
}
