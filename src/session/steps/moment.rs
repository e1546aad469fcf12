//! The record one step at a time, forwards or back.

use super::record::{Code, Record, Step, What, WhenFull};
use super::wording::{Search, Wording};
use crate::render::diagram::{Diagram, Lookup};
use crate::runtime::{Changes, Value};
use crate::session::{Reply, Session, Setup, commands, objects};
use crate::syntax::code_to_watch;
use crate::text::{Place, Problem, Source, Span};

const MAX_LEVELS: usize = 20;
/// `loop {}` has no steps with which to fill the record, and has to end all the same.
const MAX_OPERATIONS: u64 = 100_000_000;

type Variables = Vec<(String, Value)>;

/// It has a world of its own, so that going back in time disturbs no other.
pub struct Stepper {
    record: Record,
    /// The steps that have something to show.
    shown: Vec<usize>,
    session: Session,
    entry: Place,
    reply: Result<Reply, Problem>,
}

pub struct Moment {
    /// What happens, in one or more lines.
    pub lines: Vec<String>,
    /// For a message to one of the student's objects, where its method was looked for.
    pub search: Option<String>,
    /// For a message to an object, the same for the diagram.
    pub lookup: Option<Lookup>,
    pub is_change: bool,
    pub place: Place,
    /// The innermost calls that are under way, from the inside out.
    pub stack: Vec<Level>,
    /// `None` if the entry changed too much to go back.
    pub diagram: Option<Diagram>,
    /// The next moment and the one before, going over a call and not into it.
    pub next: usize,
    pub previous: usize,
}

pub struct Level {
    pub call: String,
    /// `this`, the arguments and the local variables.
    pub variables: Vec<(String, String)>,
}

impl Stepper {
    /// `prepare` brings a fresh session to the moment before the entry.
    pub fn new(
        setup: Setup,
        prepare: impl FnOnce(&mut Session),
        entry: &str,
    ) -> Result<Self, Problem> {
        let mut session = Session::new(Setup { tells_lines: true, ..setup })?;
        prepare(&mut session);
        Ok(Self::after(session, entry))
    }

    /// For a session that is at the moment before the entry, and whose set-up tells lines.
    pub fn after(mut session: Session, entry: &str) -> Self {
        session.interpreter.allowance.limit_if_open(MAX_OPERATIONS);
        let code = code_to_watch(entry).unwrap_or(entry).trim();
        let source = Source::new("entrada", code, &session.setup.folder);
        let run = || match commands::parse(code, session.world()) {
            None => session.answer(&source),
            Some(_) => Err(Problem::new("un comando no se puede ver paso a paso")),
        };
        let ((mut record, reply), _) = Changes::of(|| Record::of(WhenFull::Stop, run));
        let shown = (0..record.steps.len()).filter(|&step| record.is_noticeable(step)).collect();
        let entry = source.place(Span { start: 0, end: source.text.len() });
        Self { record, shown, session, entry, reply }
    }

    /// How the entry ends, if the record gets that far.
    pub fn reply(&self) -> Option<&Result<Reply, Problem>> {
        (!self.record.is_cut_short).then_some(&self.reply)
    }

    pub fn count(&self) -> usize {
        self.shown.len()
    }

    /// What the record lacks.
    pub fn notes(&mut self) -> Vec<String> {
        Wording { record: &mut self.record, world: self.session.world() }.notes()
    }

    pub fn moment(&mut self, number: usize) -> Option<Moment> {
        let (position, world) = (*self.shown.get(number)?, self.session.world());
        let mut wording = Wording { record: &mut self.record, world };
        let mut lines = wording.lines(position);
        let record = &*wording.record;
        let Step { what, inside, .. } = &record.steps[position];
        if lines.is_empty() {
            lines.push(match what {
                What::Line(place, _) => place.text().lines().next().unwrap_or_default().to_owned(),
                What::Change(_) => "cambia una variable o una colección local".to_owned(),
                _ => "termina, sin respuesta".to_owned(),
            });
        }
        let levels = levels(record, position);
        let spelt = |(name, value): &(String, Value)| (name.clone(), wording.value(value));
        let stack = levels.iter().map(|(call, variables)| Level {
            call: call.map_or("entrada".to_owned(), |call| wording.call(call)),
            variables: variables.iter().map(spelt).collect(),
        });
        // The stack has the rest, which would only crowd the diagram.
        let mut locals = levels.first().map(|(_, all)| all.clone()).unwrap_or_default();
        locals.retain(|(_, value)| value.is_object() || value.is_collection());
        let diagram = record.timeline.as_ref().map(|_| objects::diagram_with(world, &locals).0);
        let start = if let What::End(_) = what { inside.unwrap_or(position) } else { position };
        let number_of = |step: usize| self.shown.partition_point(|&other| other < step);
        Some(Moment {
            search: wording.search(position).map(|search| search.told()),
            lookup: lookup(&wording, position),
            is_change: matches!(what, What::Change(_)),
            place: place(record, position).unwrap_or_else(|| self.entry.clone()),
            stack: stack.collect(),
            next: number_of(record.end_of(position)).max(number + 1).min(self.shown.len() - 1),
            previous: number_of(start).min(number.saturating_sub(1)),
            lines,
            diagram,
        })
    }
}

fn lookup(wording: &Wording, position: usize) -> Option<Lookup> {
    let call = wording.record.call(position)?;
    let name = call.code.name();
    if !call.receiver.is_object() || name.is_empty() || matches!(call.code, Code::Creation) {
        return None;
    }
    let arguments: Vec<String> = call.arguments.iter().map(|it| wording.value(it)).collect();
    let is_super = matches!(call.code, Code::Written { above: Some(_), .. });
    let Search { classes, is_found } =
        wording.search(position).unwrap_or(Search { classes: Vec::new(), is_found: true });
    let (own, shared): (Vec<_>, Vec<_>) = classes.iter().partition(|it| it.family.own.is_object);
    Some(Lookup {
        message: format!(
            "{}{name}({})",
            if is_super { "super." } else { "" },
            arguments.join(", ")
        ),
        asks_the_receiver: !own.is_empty(),
        classes: shared.iter().map(|class| class.to_string()).collect(),
        is_found,
    })
}

/// Each call, or `None` for the entry itself, with its variables.
fn levels(record: &Record, position: usize) -> Vec<(Option<usize>, Variables)> {
    let from = |step: &Step| (step.inside, step.line);
    let innermost = match record.call(position) {
        Some(_) => (Some(position), None),
        None => from(&record.steps[position]),
    };
    let outwards = |(call, _): &(Option<usize>, _)| call.map(|call| from(&record.steps[call]));
    let all = std::iter::successors(Some(innermost), outwards).take(MAX_LEVELS);
    all.map(|(call, line)| (call, variables(record, call, line))).collect()
}

fn variables(record: &Record, call: Option<usize>, line: Option<usize>) -> Variables {
    let call = call.and_then(|call| record.call(call));
    let this = call.map(|call| &call.receiver).filter(|receiver| receiver.is_object());
    let mut all = Vec::from_iter(this.map(|this| ("this".to_owned(), this.clone())));
    if let Some(What::Line(_, seen)) = line.map(|line| &record.steps[line].what) {
        all.extend(seen.iter().map(|(name, value)| (name.to_string(), value.clone())));
    } else if let Some(call) = call
        && let Code::Written { signature, .. } = &call.code
    {
        all.extend(signature.parameters.iter().cloned().zip(call.arguments.iter().cloned()));
    }
    all
}

fn place(record: &Record, position: usize) -> Option<Place> {
    let step = &record.steps[position];
    let own = match &step.what {
        What::Line(place, _) => Some(place),
        What::Throw(error) | What::Catch(error) => error.place.as_ref(),
        What::Call(call) => match (&call.code, record.steps.get(position + 1)) {
            (Code::Written { signature, .. }, _) if !signature.name.is_empty() => {
                signature.place.as_ref()
            }
            (_, Some(Step { what: What::Line(first, _), .. })) => Some(first),
            _ => None,
        },
        _ => None,
    };
    // Else it is the line that its call has reached, or that of the nearest one that has lines.
    let mut outwards = std::iter::successors(Some(step), |it| Some(&record.steps[it.inside?]));
    own.cloned().or_else(|| place(record, outwards.find_map(|step| step.line)?))
}
