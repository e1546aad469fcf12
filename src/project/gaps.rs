//! What the cases miss: the small changes to a program that none of them notices.

mod changes;
mod coverage;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use changes::{Change, Edit, changes};
use coverage::Coverage;

use super::needs::outlines;
use super::outline::tree;
use super::own_tests::{OwnTests, confined};
use super::part::Part;
use crate::host::Files;
use crate::host::delivery::plain_name;
use crate::host::limits;
use crate::session::{Setup, Submission};
use crate::text::{Place, Style, Text, printable, shorten};
use crate::transcript::{Case, Entry, Rigour, check};

const MAX_CHANGES: usize = 10_000;
/// A changed program may work this many times as much as the original, and a little more. Past
/// that it is taken to loop for ever, which any case would notice.
const WORK_FACTOR: u64 = 4;
const SPARE_OPERATIONS: u64 = 20_000;

/// A change that no case notices, or a method that none runs.
pub struct Gap {
    pub place: Place,
    /// As in `con <= en vez de <, ningún caso falla`.
    pub finding: String,
}

/// It goes a change at a time, so that a host can show progress, or stop.
pub struct GapSearch {
    /// In the order of the text. A line has one at most.
    pub found: Vec<Gap>,
    /// How many changes there are to try.
    pub total: usize,
    waiting: VecDeque<Change>,
    /// Each statement's.
    programs: Vec<Submission>,
    /// The quickest first.
    witnesses: Vec<Witness>,
}

/// A case that the original program passes, and what it took.
struct Witness {
    case: Case,
    is_own_test: bool,
    setup: Setup,
    /// Its place in [`GapSearch::programs`].
    program: usize,
    operations: u64,
    coverage: Coverage,
}

impl GapSearch {
    pub(super) fn new(parts: &[Part], tests: &OwnTests) -> Result<Self> {
        if let Some(why) = tests.why_unread() {
            bail!(why);
        }
        let failing = |case: &Case| {
            format!("para buscar huecos tienen que pasar todos los casos, y falla «{}»", case.name)
        };
        let mut witnesses = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            for case in part.cases {
                check_that_it_loads_none(case, &part.reached)?;
                let witness = Witness::of(case, false, &part.for_cases, at);
                witnesses.push(witness.with_context(|| failing(case))?);
            }
        }
        for case in &tests.cases {
            let witness = |(at, part): (usize, &Part)| Witness::of(case, true, &part.for_tests, at);
            let witness = parts.iter().enumerate().find_map(witness);
            witnesses.push(witness.with_context(|| failing(case))?);
        }
        witnesses.sort_by_key(|witness| witness.operations);
        let is_run = |method: &Place| witnesses.iter().any(|it| it.coverage.has(method));
        let (mut waiting, mut seen) = (VecDeque::new(), Vec::new());
        for part in parts {
            for path in &part.reached {
                if !seen.contains(&path) {
                    seen.push(path);
                    let program = tree(&part.run.submission.files.read_source(path)?);
                    let too_long = || format!("{} es demasiado largo", path.display());
                    waiting.extend(changes(&program.with_context(too_long)?, &is_run));
                }
            }
        }
        let programs = parts.iter().map(|part| part.run.submission.clone()).collect();
        let total = waiting.len();
        ensure!(total <= MAX_CHANGES, "el programa admite más de {MAX_CHANGES} cambios");
        Ok(Self { found: Vec::new(), total, waiting, programs, witnesses })
    }

    pub fn tried(&self) -> usize {
        self.total - self.waiting.len()
    }

    /// Tries the next change. False if there was none left.
    pub fn advance(&mut self) -> bool {
        let Some(Change { place, method, edit }) = self.waiting.pop_front() else { return false };
        let old = shorten(place.text().lines().next().unwrap_or_default(), 40);
        let finding = match edit {
            Edit::NeverRun(name) => format!("ningún caso ejecuta {name}"),
            _ if self.found.last().is_some_and(|gap| gap.covers(&place)) => return true,
            Edit::Write(new) if self.is_noticed(&place, &new, method.as_ref()) => return true,
            Edit::Write(new) if new.is_empty() => format!("sin {old}, ningún caso falla"),
            Edit::Write(new) => format!("con {new} en vez de {old}, ningún caso falla"),
        };
        self.found.push(Gap { place, finding });
        true
    }

    /// It asks only the cases that depend on that method, and stops at the first that fails.
    fn is_noticed(&self, place: &Place, new: &str, method: Option<&Place>) -> bool {
        let mut text = place.source.text.clone();
        text.replace_range(place.span.range(), new);
        let mut changed = self.programs.clone();
        for program in &mut changed {
            program.files.rewrite(place.source.name.as_ref(), text.clone());
        }
        changed[0].parse_ahead();
        let may_notice = |it: &&Witness| method.is_none_or(|method| it.depends_on(method));
        self.witnesses.iter().filter(may_notice).any(|witness| {
            let operations = WORK_FACTOR * witness.operations + SPARE_OPERATIONS;
            let mut setup = witness.setup.clone();
            setup.budget.operations = operations;
            if let Some(submission) = &mut setup.submission {
                submission.files = changed[witness.program].files.clone();
            }
            !witness.passes(setup)
        })
    }
}

/// A case that loads one of these scripts by itself would get the original, and no change.
fn check_that_it_loads_none(case: &Case, scripts: &[PathBuf]) -> Result<()> {
    let imported = outlines(case).into_iter().flat_map(|outline| outline.imports);
    let loaded = case.entries.iter().filter_map(|entry| entry.argument_of(":cargar"));
    for path in imported.chain(loaded.map(PathBuf::from)) {
        ensure!(
            scripts.iter().all(|script| plain_name(script) != plain_name(&path)),
            "«{}» carga {} por su cuenta, y así no vería los cambios: quita ese :cargar o ese import",
            case.name,
            plain_name(&path)
        );
    }
    Ok(())
}

impl Witness {
    /// `None` if the case fails.
    fn of(case: &Case, is_own_test: bool, setup: &Setup, program: usize) -> Option<Self> {
        let (case, setup, coverage) = (case.clone(), setup.clone(), Coverage::default());
        let witness = Self { case, is_own_test, setup, program, operations: 0, coverage };
        let before = limits::operations_spent();
        let (passes, coverage) = Coverage::of(|| witness.passes(witness.setup.clone()));
        let operations = limits::operations_spent() - before;
        passes.then_some(Self { operations, coverage, ..witness })
    }

    /// A command, such as `:usa`, may read a method without running it.
    fn depends_on(&self, method: &Place) -> bool {
        let is_command = |entry: &Entry| entry.code.trim_start().starts_with(':');
        self.coverage.has(method) || self.case.entries.iter().any(is_command)
    }

    fn passes(&self, setup: Setup) -> bool {
        let setup = if self.is_own_test { confined(&setup, &self.case) } else { setup };
        check(&self.case, setup, Rigour::Checking).is_empty()
    }
}

impl Gap {
    /// Whether this later place is on one of its lines, where another finding would add little.
    fn covers(&self, later: &Place) -> bool {
        let Place { source, span } = &self.place;
        Rc::ptr_eq(source, &later.source) && later.span.start <= source.line_at(span.end).end
    }

    /// Its place and the finding, and under them the line.
    pub fn report(&self) -> Text {
        let Self { place, finding } = self;
        let mut text = Text::styled(Style::Bold, place.file_and_line());
        text.add(format!("  {}\n", printable(finding)));
        text.push(Style::Dim, format!("  {}", printable(&shorten(place.line().trim(), 120))));
        text
    }
}
