//! Paso a paso: one entry of the console or of a case, a moment at a time.

use anyhow::{Context, Result};

use super::browser::{length, styled};
use super::console::Console;
use super::diagram::LiveDiagram;
use super::host;
use super::project::Open;
use super::protocol::{Excerpt, Level, Runs, Step, Subject, Walk};
use crate::session::steps::Stepper;
use crate::session::{Reply, Session};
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
        // A command has no steps, so it runs unwatched, and only its answer is shown.
        let is_command = entry.code.trim_start().starts_with(':');
        let mut unwatched = None;
        let prepare = |session: &mut Session| {
            case.entries[..at].iter().for_each(|earlier| drop(session.enter(&earlier.code)));
            unwatched = is_command.then(|| session.enter(&entry.code).reply);
        };
        let stepper = Stepper::new(setup, prepare, if is_command { "" } else { &entry.code })?;
        let entries = case.entries.iter().map(|entry| entry.code.clone()).collect();
        let (stepping, mut walk) = Self { stepper, diagram }.with_walk(entries, at);
        if let Some(reply) = unwatched {
            walk.ending = ending(&reply);
            walk.notes.push("un comando no tiene pasos".to_owned());
        }
        Ok((stepping, Walk { failing, expected: entry.expected.join("\n"), ..walk }))
    }

    fn with_walk(mut self, entries: Vec<String>, entry: usize) -> (Self, Walk) {
        let ending = self.stepper.reply().and_then(ending);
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

fn ending(reply: &Result<Reply, Problem>) -> Option<Runs> {
    match reply {
        Ok(reply) => reply.answer().map(|answer| styled(&answer)),
        Err(problem) => Some(styled(&problem.report())),
    }
}

fn excerpt(place: &Place) -> Excerpt {
    let text = place.source.text.clone();
    let from = length(&text[..place.span.start]);
    let to = from + length(place.text().lines().next().unwrap_or_default());
    Excerpt { file: place.source.name.clone(), text, from, to }
}
