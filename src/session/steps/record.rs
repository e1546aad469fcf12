//! What an entry did, in order.

use std::cell::RefCell;
use std::rc::Rc;

use crate::host::limits;
use crate::runtime::{Answer, Callee, Class, Event, Timeline, Value, Weight, watch};
use crate::syntax::Signature;
use crate::text::{Place, Problem, shorten};

const MAX_STEPS: usize = 100_000;
/// Most of the library's messages make no step, but watching them takes time too.
const MAX_EVENTS: usize = 20 * MAX_STEPS;
/// The record keeps alive every value that it names.
const MAX_BYTES: isize = 32 << 20;

#[derive(Default)]
pub struct Record {
    pub steps: Vec<Step>,
    /// The entry went on after the last step.
    pub is_cut_short: bool,
    /// `None` if it changed too much to go back.
    pub timeline: Option<Timeline>,
}

/// The numbers are positions among the steps.
pub struct Step {
    pub what: What,
    /// The call that it happens in.
    pub inside: Option<usize>,
    /// The last line that that call has reached.
    pub line: Option<usize>,
    /// How many changes there have been.
    pub changes: usize,
}

pub enum What {
    Call(Box<Call>),
    /// The call that it is inside ends. With no answer, it failed.
    End(Option<Value>),
    /// The changes from this one on.
    Change(usize),
    Print(String),
    Throw(Box<Mishap>),
    Catch(Box<Mishap>),
    Line(Place, Box<[(Rc<str>, Value)]>),
}

pub struct Call {
    pub code: Code,
    pub receiver: Value,
    pub arguments: Box<[Value]>,
    pub end: Option<usize>,
}

pub enum Code {
    /// `above` is where `super` starts to look.
    Written {
        signature: Rc<Signature>,
        above: Option<Rc<Class>>,
    },
    BuiltIn(Box<str>),
    Creation,
}

impl Code {
    pub fn name(&self) -> &str {
        match self {
            Self::Written { signature, .. } => &signature.name,
            Self::BuiltIn(name) => name,
            Self::Creation => "nuevo",
        }
    }
}

pub struct Mishap {
    pub message: String,
    pub place: Option<Place>,
}

/// What becomes of an entry that has more steps than a record holds.
#[derive(Clone, Copy, PartialEq)]
pub enum WhenFull {
    GoOn,
    /// For one that runs only to be watched, and may never end.
    Stop,
}

impl Record {
    pub fn of<T>(
        when_full: WhenFull,
        entry: impl FnOnce() -> Result<T, Problem>,
    ) -> (Self, Result<T, Problem>) {
        let memory = limits::memory_in_use();
        let recorder = Rc::new(RefCell::new(Recorder { memory, ..Recorder::default() }));
        let (outcome, timeline) = Timeline::of(|| {
            // `--huecos` may be watching already, and still has to hear of everything.
            let earlier = watch(None);
            let (told, also_told) = (recorder.clone(), earlier.clone());
            watch(Some(Rc::new(move |event| {
                if let Some(watcher) = &also_told {
                    watcher(event);
                }
                limits::uncharged(|| told.borrow_mut().note(event));
                if told.borrow().record.is_cut_short {
                    watch(also_told.clone());
                    if when_full == WhenFull::Stop {
                        limits::allow_operations(0);
                    }
                }
            })));
            let outcome = entry();
            watch(earlier);
            recorder.borrow_mut().finish(outcome.as_ref().err());
            outcome
        });
        (Self { timeline, ..recorder.take().record }, outcome)
    }

    pub fn call(&self, position: usize) -> Option<&Call> {
        if let What::Call(call) = &self.steps[position].what { Some(call) } else { None }
    }

    /// The step itself or, for a call, the last one that it has.
    pub fn end_of(&self, position: usize) -> usize {
        self.call(position).map_or(position, |call| call.end.unwrap_or(self.steps.len() - 1))
    }

    /// Leaves the objects as they were at this step.
    pub fn go_to(&mut self, position: usize) {
        if let Some(timeline) = &mut self.timeline {
            timeline.go_to(self.steps[position].changes);
        }
    }

    /// False for a change that left everything as it was, or that only drew at random.
    pub fn is_noticeable(&mut self, position: usize) -> bool {
        let Step { what: What::Change(first), changes, .. } = self.steps[position] else {
            return true;
        };
        self.go_to(position);
        self.timeline.as_ref().is_some_and(|timeline| {
            let mut weights = timeline.changes[first..changes].iter().map(|it| it.weight());
            weights.any(|weight| matches!(weight, Weight::Fleeting | Weight::Full))
        })
    }

    pub fn leave_to_undo(self) {
        if let Some(timeline) = self.timeline {
            timeline.leave_to_undo();
        }
    }
}

#[derive(Default)]
struct Recorder {
    record: Record,
    inside: Option<usize>,
    line: Option<usize>,
    changes: usize,
    above: Option<Rc<Class>>,
    /// An error is on its way up, and has had its step.
    is_failing: bool,
    events: usize,
    /// In use at the start.
    memory: isize,
}

impl Recorder {
    fn note(&mut self, event: Event) {
        self.note_changes();
        self.events += 1;
        // An event makes up to three steps.
        if self.record.steps.len() + 3 > MAX_STEPS
            || self.events > MAX_EVENTS
            || limits::memory_in_use() - self.memory > MAX_BYTES
        {
            self.record.is_cut_short = true;
            return;
        }
        match event {
            Event::Starts { code, receiver, arguments } => self.start(code, receiver, arguments),
            Event::Ends(answer) => self.end(answer),
            Event::LooksFrom(class) => self.above = Some(class.clone()),
            Event::Prints(text) => self.add(What::Print(shorten(&text.to_string(), 200).into())),
            Event::Catches(problem, place) => {
                self.fail(problem);
                self.is_failing = false;
                self.add(What::Catch(
                    Mishap { place: Some(place.clone()), ..mishap(problem) }.into(),
                ));
            }
            Event::Reaches(place, variables) => {
                self.line = Some(self.record.steps.len());
                self.add(What::Line(place.clone(), variables.into()));
            }
        }
    }

    fn finish(&mut self, problem: Option<&Problem>) {
        if !self.record.is_cut_short {
            self.note_changes();
            if let Some(problem) = problem {
                self.fail(problem);
            }
        }
    }

    fn add(&mut self, what: What) {
        let Self { inside, line, changes, .. } = *self;
        self.record.steps.push(Step { what, inside, line, changes });
    }

    fn note_changes(&mut self) {
        let (first, now) = (self.changes, Timeline::mark());
        if now > first {
            self.changes = now;
            self.add(What::Change(first));
        }
    }

    fn start(&mut self, code: Callee, receiver: &Value, arguments: &[Value]) {
        let code = match code {
            Callee::Written(signature) => {
                Code::Written { signature: signature.clone(), above: self.above.take() }
            }
            Callee::BuiltIn(name) => Code::BuiltIn(name.into()),
            Callee::Creation => Code::Creation,
        };
        let call =
            Call { code, receiver: receiver.clone(), arguments: arguments.into(), end: None };
        self.add(What::Call(call.into()));
        (self.inside, self.line, self.is_failing) =
            (Some(self.record.steps.len() - 1), None, false);
    }

    fn end(&mut self, answer: &Answer) {
        let Some(start) = self.inside else { return };
        if let Err(stop) = answer
            && let Some(problem) = stop.problem()
        {
            self.fail(problem);
        }
        let end = self.record.steps.len();
        self.add(What::End(answer.as_ref().ok().cloned()));
        let Step { what: What::Call(call), inside, line, .. } = &mut self.record.steps[start]
        else {
            return;
        };
        (call.end, self.inside, self.line) = (Some(end), *inside, *line);
        // `n.abs()` or `lista.len()` would only be in the way.
        let is_library = matches!(call.code, Code::BuiltIn(_)) && !call.receiver.is_object();
        if is_library && end == start + 1 {
            self.record.steps.truncate(start);
        }
    }

    fn fail(&mut self, problem: &Problem) {
        if !std::mem::replace(&mut self.is_failing, true) {
            self.add(What::Throw(mishap(problem).into()));
        }
    }
}

fn mishap(problem: &Problem) -> Mishap {
    Mishap { message: shorten(problem.message(), 200).into(), place: problem.place().cloned() }
}
