//! Paso a paso: one entry of the console or of a case, a moment at a time.

use anyhow::{Context, Result};

use super::browser::{length, styled};
use super::console::Console;
use super::diagram::LiveDiagram;
use super::host;
use super::project::Open;
use super::protocol::{Excerpt, Level, Step, Subject, Walk};
use crate::session::Session;
use crate::session::steps::Stepper;
use crate::text::{Place, Problem};
use crate::transcript::{Rigour, check};

pub struct Stepping {
    stepper: Stepper,
    diagram: LiveDiagram,
}

impl Stepping {
    /// The console has been given all that came before the entry, and is of no use afterwards.
    pub fn after(console: Console, entry: &str) -> Result<(Self, Walk), Problem> {
        let Console { session, mut diagram } = console;
        diagram.note(entry);
        let stepper = Stepper::after(session.replace(Session::new(host::setup())?), entry);
        Ok(Self { stepper, diagram }.with_walk(vec![entry.to_owned()], 0))
    }

    /// With no entry chosen, it is the one that fails, or else the last.
    pub fn of_case(subject: Subject, chosen: Option<usize>) -> Result<(Self, Walk), Problem> {
        let (open, base) = (Open::for_tests()?, host::setup());
        let (case, setup) = match subject {
            Subject::Test(place) if !open.has_only_tests => open.project().test_at(&base, place)?,
            Subject::Case(place) | Subject::Test(place) if open.is_about_builtin_objects() => {
                open.assignment.on_builtin_objects_at(&base, place)?
            }
            Subject::Case(place) | Subject::Test(place) => open.project().case_at(&base, place)?,
        };
        let failing = check(&case, setup.clone(), Rigour::Checking).first().and_then(|it| it.entry);
        let at = chosen.or(failing).unwrap_or(case.entries.len().saturating_sub(1));
        let entry = case.entries.get(at).context("esa entrada ya no está")?;

        let mut diagram = LiveDiagram::new(&Session::new(open.setup())?);
        open.scripts.iter().for_each(|script| diagram.note(&script.source.text));
        case.entries.iter().for_each(|entry| diagram.note(&entry.code));
        let prepare = |session: &mut Session| {
            case.entries[..at].iter().for_each(|earlier| drop(session.enter(&earlier.code)));
        };
        let stepper = Stepper::new(setup, prepare, &entry.code)?;
        let entries = case.entries.iter().map(|entry| entry.code.clone()).collect();
        let (stepping, walk) = Self { stepper, diagram }.with_walk(entries, at);
        Ok((stepping, Walk { failing, expected: entry.expected.join("\n"), ..walk }))
    }

    fn with_walk(mut self, entries: Vec<String>, entry: usize) -> (Self, Walk) {
        let ending = match self.stepper.reply() {
            Some(Ok(reply)) => reply.answer().map(|answer| styled(&answer)),
            Some(Err(problem)) => Some(styled(&problem.report())),
            None => None,
        };
        let (count, notes) = (self.stepper.count(), self.stepper.notes());
        (
            self,
            Walk { entries, entry, failing: None, expected: String::new(), count, notes, ending },
        )
    }

    pub fn step(&mut self, number: usize, width: usize) -> Option<Step> {
        let moment = self.stepper.moment(number)?;
        let before = if moment.is_change { self.stepper.moment(number.max(1) - 1) } else { None };
        let earlier = before.and_then(|before| before.diagram);
        let drawn = |now| self.diagram.draw_step(now, earlier, moment.lookup.as_ref(), width);
        let stack = moment.stack.into_iter();
        Some(Step {
            svg: moment.diagram.map(drawn),
            code: excerpt(&moment.place),
            stack: stack.map(|it| Level { call: it.call, variables: it.variables }).collect(),
            lines: moment.lines,
            search: moment.search,
            next: moment.next,
            previous: moment.previous,
        })
    }
}

fn excerpt(place: &Place) -> Excerpt {
    let text = place.source.text.clone();
    let from = length(&text[..place.span.start]);
    let to = from + length(place.text().lines().next().unwrap_or_default());
    Excerpt { file: place.source.name.clone(), text, from, to }
}
