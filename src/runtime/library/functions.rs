//! The functions that need no receiver.

use rhai::{Dynamic, EvalAltResult, Position};

use super::numbers::whole_division;
use super::queries::set;
use crate::host::limits;
use crate::runtime::errors::{not_a_condition, wrong_kinds};
use crate::runtime::failure::{Answer, NoAnswer};
use crate::runtime::inspection::showing::{as_message, echo_with, text_of};
use crate::runtime::message::{Call, Message, Messages, Role};
use crate::runtime::numbers::whole;
use crate::runtime::standard;
use crate::runtime::value::{Moment, Steps};
use crate::text::{Cause, Problem, Text};

pub static FUNCTIONS: Messages<()> = &[&[
    Message::new(Role::Run, "print(valor)", "Muestra un valor.", |call| {
        let text = text_of(&call.arguments[0], call.asker())?;
        show(call, &text)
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
        Ok(i64::from(call.world.draw(call.whole(0, 1..=u32::MAX.into())? as u32)).into())
    }),
    Message::query("conjunto()", "Un conjunto vacío.", |_| set([])),
    Message::query(
        "range(desde, hasta, paso)",
        "Un rango que avanza de a un paso, y no llega a hasta.",
        range,
    ),
    Message::query("range(desde, hasta)", "", |call| {
        Ok(Dynamic::from(call.integer(0)?..call.integer(1)?))
    }),
    Message::new(Role::Run, "print()", "", |call| show(call, "")),
    Message::new(Role::Run, "debug()", "", |call| show(call, "")),
    Message::new(Role::Run, "debug(valor)", "", |call| {
        let text = echo_with(&call.arguments[0], usize::MAX, Some(call.asker()))?;
        show(call, &text)
    }),
    Message::order("sleep(segundos)", "", sleep),
    Message::query("timestamp()", "", |call| {
        not_for_marks("mirar el reloj").map(|()| Dynamic::from(Moment(call.world.host.seconds())))
    }),
    Message::order("exit()", "", exit),
    Message::order("exit(valor)", "", exit),
]];

fn show(call: &Call<()>, text: &str) -> Answer {
    limits::reserve(text.len())?;
    call.world.print(Text::plain(text));
    Ok(NoAnswer::Print.value())
}

fn assert(call: &mut Call<()>) -> Answer {
    if call.arguments[0].as_bool().map_err(|_| not_a_condition(&call.arguments[0]))? {
        return Ok(Dynamic::UNIT);
    }
    Err(Problem::new(
        call.arguments.get(1).map_or("la afirmación no se cumple".to_owned(), as_message),
    )
    .caused_by(Cause::Refusal)
    .into())
}

fn range(call: &mut Call<()>) -> Answer {
    match [0, 1, 2].map(|index| whole(&call.arguments[index])) {
        [_, _, Some(0)] => Err(standard::zero_step().into()),
        [Some(start), Some(end), Some(step)] => Ok(Dynamic::from(Steps { start, end, step })),
        _ => Ok(standard::call("range", &mut call.arguments.to_vec())
            .ok_or_else(|| wrong_kinds(call.written, call.arguments))??),
    }
}

fn sleep(call: &mut Call<()>) -> Answer {
    /// What a second costs under a budget, where it does not really wait.
    const OPERATIONS_A_SECOND: f64 = 1e7;
    let (seconds, host) = (call.number(0)?.max(0.0), &call.world.host);
    if limits::budget().is_open() {
        let end = host.seconds() + seconds;
        while host.seconds() < end {
            limits::spend(1)?;
            host.sleep(0.002);
        }
    } else {
        limits::spend((seconds * OPERATIONS_A_SECOND) as usize)?;
    }
    Ok(Dynamic::UNIT)
}

fn exit(call: &mut Call<()>) -> Answer {
    not_for_marks("usar exit")?;
    Err(EvalAltResult::Exit(call.arguments.first().cloned().unwrap_or_default(), Position::NONE)
        .into())
}

/// The clock would make marks differ between machines, and `exit` would skip the teacher's check.
fn not_for_marks(action: &str) -> Answer<()> {
    if limits::budget().for_marks {
        return Err(Problem::new(format!("una entrega o un bot no puede {action}"))
            .caused_by(Cause::Limit)
            .into());
    }
    Ok(())
}
