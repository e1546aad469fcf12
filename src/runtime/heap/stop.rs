//! How code ends: with a value, or early.

use super::Value;
use crate::text::{Place, Problem};

pub type Answer<T = Value> = Result<T, Stop>;

/// It is boxed so that an [`Answer`] is no larger than a value.
pub type Stop = Box<Reason>;

/// Why code ended early. It travels up as a Rust error, until the construct that it is for takes it.
pub enum Reason {
    /// `thrown` is what `throw` threw, for `catch`.
    Failed {
        problem: Problem,
        thrown: Option<Value>,
    },
    Return(Value),
    Break(Value),
    Continue,
    Exit(Value),
}

impl From<Problem> for Stop {
    #[cold]
    fn from(problem: Problem) -> Self {
        Box::new(Reason::Failed { problem, thrown: None })
    }
}

impl Reason {
    /// `None` for what is not an error, such as a `return`.
    pub fn problem(&self) -> Option<&Problem> {
        if let Self::Failed { problem, .. } = self { Some(problem) } else { None }
    }

    pub fn into_problem(self) -> Problem {
        match self {
            Self::Failed { problem, thrown: Some(Value::Object(error)) } => problem
                .with_classes(error.class.family.lineage().filter_map(|it| it.own.name.clone())),
            Self::Failed { problem, .. } => problem,
            _ => Problem::new("el programa terminó sin responder"),
        }
    }

    /// Adds to the problem, if it is one.
    #[cold]
    pub fn amend(mut self: Box<Self>, amend: impl FnOnce(Problem) -> Problem) -> Stop {
        if let Self::Failed { problem, thrown } = *self {
            *self = Self::Failed { problem: amend(problem), thrown };
        }
        self
    }

    /// Notes that a problem happened at this place, or came through it.
    #[cold]
    pub fn at(mut self: Box<Self>, place: &Place) -> Stop {
        if let Self::Failed { problem, .. } = &mut *self {
            problem.pass(place);
        }
        self
    }

    /// The errors of the limits keep their own hint.
    #[cold]
    pub fn hint(self: Box<Self>, hint: impl Into<String>) -> Stop {
        self.amend(|problem| if problem.is_fatal() { problem } else { problem.hint(hint) })
    }
}
