//! The functions that need no receiver.

use super::lists::DONE;
use super::numbers::whole_division;
use super::queries::set;
use super::{dates, positions};
use crate::diagnostics::answers::NoAnswer;
use crate::diagnostics::operators::not_a_condition;
use crate::host::limits;
use crate::runtime::heap::{Answer, Call, Message, Messages, Range, Reason, Value};
use crate::runtime::operations::{as_message, echo_asking, text_of};
use crate::syntax::Effect;
use crate::text::{Cause, Problem, Text};

/// Their receiver is `()`.
pub static FUNCTIONS: Messages<Value> = &[&[
    Message::new(Effect::Unknown, "print(valor)", "Muestra un valor.", |call| {
        show(call, &text_of(&call.arguments[0])?)
    }),
    Message::query("div(a, b)", "La división entera: div(7, 2) es 3.", |call| {
        whole_division(&call.arguments[0], &call.arguments[1])
    }),
    Message::order("afirmar(condicion)", "Falla si la condición es falsa.", assert),
    Message::order(
        "afirmar(condicion, texto)",
        "Falla con ese texto si la condición es falsa.",
        assert,
    ),
    Message::query("azar(n)", "Un entero de 0 a n - 1, al azar.", |call| {
        Ok(call.world.draw(call.whole(0, 1..=u32::MAX.into())? as u32).into())
    }),
    Message::query("conjunto()", "Un conjunto vacío.", |_| set([])),
    Message::query(
        "range(desde, hasta, paso)",
        "Un rango que avanza de a un paso, y no llega a hasta.",
        range,
    ),
    Message::query(
        "fecha(año, mes, dia)",
        "Un día del calendario: fecha(2027, 3, 15).",
        dates::new,
    ),
    Message::query("hoy()", "La fecha de hoy.", |call| Ok(Value::Date(call.world.date()))),
    Message::query("posicion(x, y)", "Un lugar del escenario.", positions::new),
    Message::query("range(desde, hasta)", "", |call| {
        Ok(Range::dotted(call.integer(0)?, call.integer(1)?, false).into())
    }),
    Message::new(Effect::Unknown, "print()", "", |call| show(call, "")),
    Message::new(Effect::Unknown, "debug()", "", |call| show(call, "")),
    Message::new(Effect::Unknown, "debug(valor)", "", |call| {
        show(call, &echo_asking(&call.arguments[0], usize::MAX)?)
    }),
    Message::order("sleep(segundos)", "", sleep),
    Message::query("timestamp()", "", |call| {
        not_for_marks("mirar el reloj")?;
        Ok(Value::Moment(call.world.host.seconds()))
    }),
    Message::order("exit()", "", exit),
    Message::order("exit(valor)", "", exit),
]];

fn show(call: &Call<Value>, text: &str) -> Answer {
    limits::reserve(text.len())?;
    call.world.print(Text::plain(text));
    Ok(Value::missing(NoAnswer::Print))
}

fn assert(call: &Call<Value>) -> Answer {
    let condition = &call.arguments[0];
    if condition.boolean().ok_or_else(|| not_a_condition(condition.kind()))? {
        return DONE;
    }
    let message = call.arguments.get(1).map_or("la afirmación no se cumple".to_owned(), as_message);
    Err(Problem::new(message).caused_by(Cause::Refusal).into())
}

fn range(call: &Call<Value>) -> Answer {
    match [0, 1, 2].map(|index| call.arguments[index].number().map(|number| number.tidy())) {
        [Some(_), Some(_), Some(step)] if step == 0 => {
            Err(Problem::new("el paso de un rango no puede ser cero").into())
        }
        [Some(start), Some(end), step @ Some(_)] => {
            Ok(Range { start, end, step, includes_end: false }.into())
        }
        _ => Err(call.wrong_types().into()),
    }
}

fn sleep(call: &Call<Value>) -> Answer {
    /// What a second costs under a budget, where it does not really wait.
    const OPERATIONS_A_SECOND: f64 = 1e7;
    let (seconds, host) = (call.number(0)?.to_f64().max(0.0), &call.world.host);
    if limits::budget().is_open() {
        let end = host.seconds() + seconds;
        while host.seconds() < end {
            limits::spend(1)?;
            host.sleep(0.002);
        }
    } else {
        limits::spend((seconds * OPERATIONS_A_SECOND) as usize)?;
    }
    DONE
}

fn exit(call: &Call<Value>) -> Answer {
    not_for_marks("usar exit")?;
    Err(Reason::Exit(call.arguments.first().cloned().unwrap_or_default()).into())
}

/// The clock would make marks differ between machines, and `exit` would skip the teacher's check.
fn not_for_marks(action: &str) -> Result<(), Problem> {
    if limits::budget().for_marks {
        let refusal = format!("una entrega o un bot no puede {action}");
        return Err(Problem::new(refusal).caused_by(Cause::Limit));
    }
    Ok(())
}
