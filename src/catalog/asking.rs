//! Questions that a built-in object asks of another, and the errors for a wrong answer.

use crate::diagnostics::answers;
use crate::diagnostics::arguments::expected;
use crate::number::Number;
use crate::runtime::{Answer, Call, Selector, Value, echo, is_watched};
use crate::text::Problem;

impl<R> Call<'_, R> {
    /// Asks a value that plays a `role`, such as `una comida`, for a number.
    pub fn ask(&self, value: &Value, role: &str, question: &'static str) -> Answer<Number> {
        if !value.is_object() {
            let wanted = format!("{role} (un objeto que entienda {question}())");
            return Err(expected(self.written, &wanted, value.kind().noun()).into());
        }
        let answer = match value {
            // Making a selector would take longer than its answer does.
            Value::Builtin(it)
                if !is_watched()
                    && let Some(message) = it.kind.find(question, 0) =>
            {
                message.deliver(&Call::new(self.world, value, &[]))
            }
            _ => self.send(value, &Selector::in_rust(self.world, question), &mut []),
        };
        match answer {
            Ok(ref answer) if let Some(it) = answer.number().filter(|it| it.is_a_quantity()) => {
                Ok(it)
            }
            Ok(answer) => Err(wrong_answer(value, question, "un número", &answer).into()),
            Err(stop) if self.understands(value, question, 0) => Err(stop),
            Err(_) => Err(value.as_receiver().unfit(role, question).into()),
        }
    }
}

/// An object was asked a question, and did not answer what was `wanted`.
pub fn wrong_answer(object: &Value, question: &str, wanted: &str, answer: &Value) -> Problem {
    let answered = if answer.is_nothing() { "nada".to_owned() } else { echo(answer, 40) };
    answers::wrong_answer(&object.to_string(), question, wanted, &answered, answer.no_answer())
}
