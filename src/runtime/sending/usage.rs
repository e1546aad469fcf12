//! Whether an answer is needed, may be missing, or is thrown away.

use crate::diagnostics::answers::{Answers, Lost, NoAnswer};
use crate::runtime::heap::{Answer, Stop, Value};
use crate::syntax::Effect;

/// What will be done with an expression's value.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// It is passed, joined, compared or computed with, so there has to be one.
    Value,
    /// A variable keeps it. Code that answers on other paths may leave it missing.
    Kept,
    /// It is passed on as an answer, which may be missing.
    Answer,
    /// The same, and nothing else runs before its function ends.
    Last,
    /// It is only asked whether it is `()`. A missing answer, key or element counts as `()`.
    Test,
    /// Nobody takes it, so the expression had better do something.
    Discard(Lost),
}

impl Use {
    /// Hands the value on, unless it is a missing answer that does not serve here.
    #[inline(always)]
    pub fn take(self, value: Value, refuse: impl FnOnce(NoAnswer) -> Stop) -> Answer {
        let Value::Missing(_, answers) = value else { return Ok(value) };
        match (self, answers) {
            (Self::Value, _) | (Self::Kept, Answers::Never) => value.unless_missing(refuse),
            _ => Ok(value),
        }
    }

    /// Fails if a built-in query's answer is thrown away.
    #[inline(always)]
    pub fn check_taken(self, effect: Effect, name: &str, answer: Value) -> Answer {
        match self {
            Self::Discard(lost) if effect.only_answers() => {
                let kind = answer.kind();
                answer.discard();
                Err(lost.query(name, Some(kind)).into())
            }
            _ => Ok(answer),
        }
    }

    pub fn is_discard(self) -> bool {
        matches!(self, Self::Discard(_))
    }
}
