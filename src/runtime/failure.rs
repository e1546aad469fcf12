//! How code ends: with a value, with no answer, or with a problem that travels as a Rhai error.

use std::fmt;

use rhai::{Dynamic, EvalAltResult};

use crate::text::{Cause, Place, Problem};

/// Why code ended early: an error, a `return` or a `break`.
pub type Stop = Box<EvalAltResult>;
pub type Answer<T = Dynamic> = Result<T, Stop>;

/// A problem on its way up through Rhai's statements.
#[derive(Debug)]
pub struct Failure {
    pub problem: Problem,
    /// What `throw` threw, for `catch`.
    pub thrown: Option<Dynamic>,
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.problem.message())
    }
}

impl std::error::Error for Failure {}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Box::new(EvalAltResult::ErrorSystem(String::new(), Box::new(failure)))
    }
}

impl From<Problem> for Stop {
    #[cold]
    fn from(problem: Problem) -> Self {
        Failure { problem, thrown: None }.into()
    }
}

/// `None` for what is not an error, such as a `return` or a `break`.
pub fn failure_in(stop: &mut EvalAltResult) -> Option<&mut Failure> {
    match stop {
        EvalAltResult::ErrorSystem(_, failure) => failure.downcast_mut(),
        _ => None,
    }
}

pub fn problem_in(mut stop: Stop) -> Problem {
    let unanswered = || Problem::new("el programa terminó sin responder");
    failure_in(&mut stop).map_or_else(unanswered, |failure| failure.problem.clone())
}

/// Notes that a problem happened at this place, or came through it.
#[cold]
pub fn at(stop: impl Into<Stop>, place: &Place) -> Stop {
    let mut stop = stop.into();
    if let Some(failure) = failure_in(&mut stop) {
        failure.problem.pass(place);
    }
    stop
}

/// Gives a hint to a problem, unless it is one of the limits.
#[cold]
pub fn with_hint(mut stop: Stop, hint: String) -> Stop {
    if let Some(failure) = failure_in(&mut stop).filter(|failure| !failure.problem.is_fatal()) {
        failure.problem = failure.problem.clone().hint(hint);
    }
    stop
}

/// Says in what circumstances a problem happened.
#[cold]
pub fn with_note(mut stop: Stop, note: String) -> Stop {
    if let Some(failure) = failure_in(&mut stop) {
        failure.problem = failure.problem.clone().note(note);
    }
    stop
}

/// Why some code has no answer.
///
/// It answers a `()` that carries the reason as its tag. A `()` written on purpose has no tag.
#[derive(Clone, Copy, PartialEq)]
pub enum NoAnswer {
    Order = 1,
    Assignment,
    Declaration,
    Loop,
    BareReturn,
    IfWithoutElse,
    NoCase,
    Empty,
    Print,
}

impl NoAnswer {
    #[inline]
    pub fn value(self) -> Dynamic {
        let mut nothing = Dynamic::UNIT;
        nothing.set_tag(self as _);
        nothing
    }

    #[inline]
    pub fn of(value: &Dynamic) -> Option<Self> {
        use NoAnswer::*;
        if !value.is_unit() {
            return None;
        }
        let all =
            [Order, Assignment, Declaration, Loop, BareReturn, IfWithoutElse, NoCase, Empty, Print];
        all.into_iter().find(|&reason| value.tag() as isize == reason as isize)
    }

    /// `subject` is the message, the function or the code whose answer was used.
    pub fn problem(self, subject: &str) -> Problem {
        Problem::new(format!("{subject} no responde nada, y aquí se usa su respuesta"))
            .hint(self.explanation(subject))
            .caused_by(Cause::Missing)
    }

    pub fn explanation(self, subject: &str) -> String {
        let reason = match self {
            Self::Order if subject == "sort" => "cambia la lista; sorted() responde otra, ordenada",
            Self::Order if subject == "reverse" => {
                "cambia la lista; reversed() responde otra, al revés"
            }
            Self::Order if subject == "for_each" => {
                "es una orden; para obtener otra lista se usa map"
            }
            Self::Order => "es una orden: hace algo, pero no responde; va sola en su línea",
            Self::Assignment => {
                "termina con una asignación; para responder, el valor va en la última línea"
            }
            Self::Declaration => {
                "termina con un let; para responder, el valor va en la última línea"
            }
            Self::Loop => "termina con un ciclo; para responder, el valor va después del ciclo",
            Self::BareReturn => "pasó por un return sin valor",
            Self::IfWithoutElse => "no cumplió la condición de un if que no tiene else",
            Self::NoCase => "no entró en ningún caso de un switch; falta el caso _",
            Self::Empty => "no tiene nada entre sus llaves",
            Self::Print if subject == "print" => "muestra un valor, pero no lo responde",
            Self::Print => "termina con print, que muestra un valor pero no lo responde",
        };
        format!("{subject} {reason}")
    }
}

/// `what` is the code whose value nobody takes.
pub fn thrown_away(what: &str) -> Problem {
    Problem::new(format!("el valor de {what} se pierde: nadie lo usa")).caused_by(Cause::Missing)
}
