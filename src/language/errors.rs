//! Errors that teach. A [`Problem`] is data; `report` draws it.

pub mod messages;
mod report;
mod running;
mod suggestions;
pub mod syntax;
mod unknown;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, Position};
pub use suggestions::{did_you_mean, nearest};

use super::objects::{Object, Signature};
use super::syntax::{Place, SourceMap};
use super::world::World;

pub type Answer<T = Dynamic> = Result<T, Box<EvalAltResult>>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Cause {
    #[default]
    Mistake,
    /// A name that means nothing here.
    Unknown,
    /// A message, an attribute or a file that is not there.
    Missing,
    Syntax,
    Limit,
    Memory,
    Interrupted,
}

#[derive(Clone, Debug)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, Default)]
struct Details {
    message: String,
    hint: Option<String>,
    cause: Cause,
    place: Option<Place>,
    /// What `throw` threw, for `catch`.
    thrown: Option<Dynamic>,
    /// The messages that led here, innermost first.
    trail: Vec<Visit>,
    /// The routine that it has just left, whose caller's place is not known yet.
    left: Option<String>,
}

#[derive(Clone, Debug)]
struct Visit {
    routine: String,
    sent_from: Place,
    times: usize,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// The likely fix.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        self.maybe_hint(Some(hint.into()))
    }

    pub fn maybe_hint(mut self, hint: Option<String>) -> Self {
        self.0.hint = hint.or(self.0.hint);
        self
    }

    pub fn caused_by(mut self, cause: Cause) -> Self {
        self.0.cause = cause;
        self
    }

    pub(super) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn cause(&self) -> Cause {
        self.0.cause
    }

    pub(super) fn leaving(mut self, receiver: Option<&Object>, routine: &Signature) -> Self {
        self.0.left = match receiver {
            Some(object) => Some(format!("{object}.{routine}")),
            None => (!routine.name.is_empty()).then(|| routine.to_string()),
        };
        self
    }

    fn passing(mut self, place: Place) -> Self {
        let Details { trail, left, .. } = &mut *self.0;
        if let Some(routine) = left.take() {
            match trail
                .iter_mut()
                .find(|visit| visit.sent_from == place && visit.routine == routine)
            {
                Some(visit) => visit.times += 1,
                None => trail.push(Visit { routine, sent_from: place.clone(), times: 1 }),
            }
        }
        self.0.place.get_or_insert(place);
        self
    }
}

/// As a termination, which Rhai passes up untouched. A `try` decides later what it may catch.
impl From<Problem> for Box<EvalAltResult> {
    fn from(problem: Problem) -> Self {
        Box::new(EvalAltResult::ErrorTerminated(Dynamic::from(problem), Position::NONE))
    }
}

impl From<anyhow::Error> for Problem {
    fn from(error: anyhow::Error) -> Self {
        Self::new(error.to_string())
    }
}

pub fn positioned(mut error: Box<EvalAltResult>, position: Position) -> Box<EvalAltResult> {
    if error.position().is_none() {
        error.set_position(position);
    }
    error
}

/// The code that an error came out of.
pub struct Surroundings<'a> {
    pub world: &'a World,
    pub map: &'a SourceMap,
    pub attributes: &'a [String],
    pub in_routine: bool,
}

/// Explains an error, and notes the place that it is passing through.
pub fn locate(error: EvalAltResult, surroundings: &Surroundings) -> Problem {
    let place = surroundings.map.place(error.position());
    let problem =
        carried(error).unwrap_or_else(|error| running::explain(&error, &place, surroundings));
    problem.passing(place)
}

/// For an error that no code of the student's surrounds.
pub fn unlocated(error: EvalAltResult) -> Problem {
    carried(error).unwrap_or_else(|_| Problem::new("el programa terminó sin responder"))
}

/// The problem inside an error, or else the innermost error of Rhai's.
fn carried(error: EvalAltResult) -> Result<Problem, EvalAltResult> {
    use EvalAltResult::*;
    match error {
        ErrorInFunctionCall(_, _, inner, _) | ErrorInModule(_, inner, _) => carried(*inner),
        ErrorTerminated(value, position) | ErrorRuntime(value, position) => {
            value.try_cast_result().map_err(|value| ErrorRuntime(value, position))
        }
        other => Err(other),
    }
}

/// What a `catch` gets: the thrown value, or the problem in Spanish. It never gets a limit.
pub fn catchable(
    error: Box<EvalAltResult>,
    map: &Rc<SourceMap>,
    world: &World,
) -> Box<EvalAltResult> {
    if error.is_pseudo_error() || matches!(error.unwrap_inner(), EvalAltResult::Exit(..)) {
        return error;
    }
    let position = error.position();
    let mut problem =
        locate(*error, &Surroundings { world, map, attributes: &[], in_routine: false });
    if matches!(problem.cause(), Cause::Limit | Cause::Memory | Cause::Interrupted) {
        return positioned(problem.into(), position);
    }
    let caught = problem.0.thrown.take().unwrap_or_else(|| Dynamic::from(problem));
    Box::new(EvalAltResult::ErrorRuntime(caught, position))
}

/// Not even a fault of ours or of Rhai's ends the session.
pub fn contain<T, E: From<Problem>>(run: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| {
        Err(Problem::new("falla interna de pepita al ejecutar esto").caused_by(Cause::Limit).into())
    })
}
