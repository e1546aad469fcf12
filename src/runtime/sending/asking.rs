//! Messages that Rust sends, as when Pepita asks a food for its calories.

use std::rc::Rc;

use super::selector::{Selector, Use};
use crate::diagnostics::answers;
use crate::diagnostics::arguments::expected;
use crate::number::Number;
use crate::runtime::engine::Guest;
use crate::runtime::heap::{Answer, Call, Value, World};
use crate::runtime::operations::showing::echo;
use crate::text::Problem;

pub fn send(
    world: &Rc<World>,
    receiver: &Value,
    name: &'static str,
    arguments: &mut [Value],
) -> Answer {
    Selector::in_rust(world, name).send(receiver, arguments)
}

impl Selector {
    /// For a message that Rust sends many times.
    pub fn in_rust(world: &Rc<World>, name: &'static str) -> Self {
        let mut selector = Self::new(world, name, Use::Answer);
        selector.is_written = false;
        selector
    }
}

impl<R> Call<'_, R> {
    /// Unlike the value's own `understands`, it knows blocks and plain Rhai's objects.
    pub fn understands(&self, receiver: &Value, name: &str, arity: usize) -> bool {
        matches!(receiver, Value::Block(_) if name == "call")
            || receiver.understands(name, arity)
            || Guest::find(receiver, name).is_some()
    }

    pub fn send(&self, receiver: &Value, selector: &Selector, arguments: &mut [Value]) -> Answer {
        if let (Value::Builtin(_), Some(script)) = (receiver, self.script)
            && let Some(guest) = Guest::find(receiver, &selector.name)
        {
            return guest.run(script, self.world, arguments);
        }
        selector.send(receiver, arguments)
    }

    /// Asks a value that plays a `role`, such as `una comida`, for a number.
    pub fn ask(&self, value: &Value, role: &str, question: &'static str) -> Answer<Number> {
        if !value.is_object() {
            let wanted = format!("{role} (un objeto que entienda {question}())");
            return Err(expected(self.written, &wanted, value.kind().noun()).into());
        }
        match self.send(value, &Selector::in_rust(self.world, question), &mut []) {
            Ok(Value::Number(number)) if number.is_a_quantity() => Ok(number),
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
