//! What a number understands.

use super::arguments::visit;
use crate::diagnostics::answers::NoAnswer;
use crate::diagnostics::operators::{no_result, too_large};
use crate::diagnostics::values;
use crate::number::{Number, Rounding};
use crate::runtime::heap::{Answer, Call, Message, Messages, Value};
use crate::runtime::operations::{calculate, negate};
use crate::syntax::{Effect, Operator};
use crate::text::Problem;

pub static NUMBER: Messages<Value> = &[&[
    Message::query("abs()", "Sin el signo.", |call| {
        Ok(if this(call) < 0 { negate(this(call))? } else { this(call) }.into())
    }),
    Message::query("round()", "El entero más cercano.", |call| rounded(call, Rounding::Nearest)),
    Message::query("round(decimales)", "Redondeado a esos decimales.", |call| {
        Ok(this(call).rounded_to(call.whole(0, 0..=15)? as u32).into())
    }),
    Message::query("floor()", "Redondeado hacia abajo.", |call| rounded(call, Rounding::Down)),
    Message::query("ceiling()", "Redondeado hacia arriba.", |call| rounded(call, Rounding::Up)),
    Message::query("is_even()", "Si es par.", |call| Ok((parity(call)? == 0).into())),
    Message::query("is_odd()", "Si es impar.", |call| Ok((parity(call)? != 0).into())),
    Message::query("between(a, b)", "Si está de a hasta b, con los dos incluidos.", |call| {
        Ok(this(call).between(operand(call, 0)?, operand(call, 1)?).into())
    }),
    Message::query("max(otro)", "El mayor de los dos.", |call| {
        Ok(larger(this(call), operand(call, 0)?).into())
    }),
    Message::query("min(otro)", "El menor de los dos.", |call| {
        Ok(smaller(this(call), operand(call, 0)?).into())
    }),
    Message::query("clamp(a, b)", "El más cercano que está de a hasta b.", |call| {
        let (low, high) = (operand(call, 0)?, operand(call, 1)?);
        if low > high {
            return Err(call.out_of_range(1, "un número mayor o igual que a").into());
        }
        Ok(smaller(larger(this(call), low), high).into())
    }),
    Message::query("sqrt()", "La raíz cuadrada.", |call| {
        if this(call) < 0 {
            return Err(no_result("sqrt").into());
        }
        Ok(Number::from(this(call).to_f64().sqrt()).into())
    }),
    Message::new(
        Effect::Unknown,
        "times(f)",
        "Ejecuta el bloque con 1, 2… hasta él: 3.times(|i| print(i)).",
        |call| {
            let wrong = || Problem::new("times(f) se envía a un número entero mayor o igual que 0");
            let (turns, block) =
                (this(call).whole().filter(|turns| *turns >= 0).ok_or_else(wrong)?, call.block(0)?);
            for (position, turn) in (1..=turns).enumerate() {
                visit(block, &turn.into(), position)?.discard();
            }
            Ok(Value::missing(NoAnswer::Order))
        },
    ),
    Message::query("to_string()", "Como texto.", |call| Ok(this(call).to_string().into())),
    Message::query("div(divisor)", "", |call| whole_division(call.receiver, &call.arguments[0])),
    Message::query("int()", "", |call| rounded(call, Rounding::TowardsZero)),
    Message::query("to_int()", "", |call| match this(call).rounded(Rounding::TowardsZero) {
        Number::Float(float) if float.abs() >= i64::MAX as f64 => Err(too_large().into()),
        whole => Ok(whole.whole().unwrap_or(whole.to_f64() as i64).into()),
    }),
    Message::query("to_float()", "", |call| Ok((this(call) * Number::ratio(1, 1)).into())),
    Message::query("fraction()", "", |call| {
        Ok(calculate(Operator::Remainder, this(call), 1.into())?.into())
    }),
]];

#[inline]
fn this(call: &Call<Value>) -> Number {
    call.receiver.number().unwrap_or(Number::Int(0))
}

#[inline]
fn operand(call: &Call<Value>, index: usize) -> Result<Number, Problem> {
    let operand = &call.arguments[index];
    let wrong =
        || Problem::new(format!("{} compara números, y recibió {}", call.written, operand.kind()));
    operand.number().ok_or_else(wrong)
}

fn rounded(call: &Call<Value>, rounding: Rounding) -> Answer {
    Ok(this(call).rounded(rounding).into())
}

fn parity(call: &Call<Value>) -> Result<i64, Problem> {
    this(call).whole().map(|whole| whole % 2).ok_or_else(values::no_parity)
}

fn larger(a: Number, b: Number) -> Number {
    if a < b { b } else { a }
}

fn smaller(a: Number, b: Number) -> Number {
    if a > b { b } else { a }
}

pub fn whole_division(dividend: &Value, divisor: &Value) -> Answer {
    match (dividend.number(), divisor.number()) {
        (Some(Number::Int(a)), Some(Number::Int(b))) if let Some(quotient) = a.checked_div(b) => {
            Ok(quotient.into())
        }
        (Some(a), Some(b)) => {
            // Without its remainder it divides exactly, however large the fraction would be.
            let multiple = a - calculate(Operator::Remainder, a, b)?;
            Ok(calculate(Operator::Divide, multiple, b)?.rounded(Rounding::Nearest).into())
        }
        _ => Err(values::no_division(dividend.kind(), divisor.kind()).into()),
    }
}
