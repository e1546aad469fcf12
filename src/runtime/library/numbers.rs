//! What a number understands.

use rhai::Dynamic;

use crate::domain::cantidad::sin_ruido;
use crate::runtime::failure::{Answer, NoAnswer};
use crate::runtime::inspection::showing::text_of;
use crate::runtime::message::{Call, Message, Role};
use crate::runtime::numbers::{as_number, compare_numbers, integer, number, whole};
use crate::runtime::operations::{is_between, negate, on_numbers, too_large};
use crate::runtime::standard::no_result;
use crate::runtime::value::{Value, noun_of};
use crate::syntax::Operator;
use crate::text::Problem;

pub static OWN: &[Message<Value>] = &[
    Message::query("abs()", "Sin el signo.", |call| {
        Ok(if decimal(call) < 0.0 { negate(this(call))? } else { this(call).clone() })
    }),
    Message::query("round()", "El entero más cercano.", |call| rounded(call, f64::round)),
    Message::query("round(decimales)", "Redondeado a esos decimales.", |call| {
        let scale = 10f64.powi(call.whole(0, 0..=15)? as i32);
        rounded(call, |value| sin_ruido(value * scale).round() / scale)
    }),
    Message::query("floor()", "Redondeado hacia abajo.", |call| rounded(call, f64::floor)),
    Message::query("ceiling()", "Redondeado hacia arriba.", |call| rounded(call, f64::ceil)),
    Message::query("is_even()", "Si es par.", |call| Ok((parity(call)? == 0).into())),
    Message::query("is_odd()", "Si es impar.", |call| Ok((parity(call)? != 0).into())),
    Message::query("between(a, b)", "Si está de a hasta b, con los dos incluidos.", |call| {
        Ok(is_between(this(call), operand(call, 0)?, operand(call, 1)?, true).into())
    }),
    Message::query("max(otro)", "El mayor de los dos.", |call| {
        Ok(larger(this(call), operand(call, 0)?).clone())
    }),
    Message::query("min(otro)", "El menor de los dos.", |call| {
        Ok(smaller(this(call), operand(call, 0)?).clone())
    }),
    Message::query("clamp(a, b)", "El más cercano que está de a hasta b.", |call| {
        let (low, high) = (operand(call, 0)?, operand(call, 1)?);
        if compare_numbers(low, high).is_some_and(|order| order.is_gt()) {
            return Err(call.out_of_range(1, "un número mayor o igual que a").into());
        }
        Ok(smaller(larger(this(call), low), high).clone())
    }),
    Message::query("sqrt()", "La raíz cuadrada.", |call| {
        if decimal(call) < 0.0 {
            Err(no_result("sqrt").into())
        } else {
            Ok(sin_ruido(decimal(call).sqrt()).into())
        }
    }),
    Message::new(
        Role::Run,
        "times(f)",
        "Ejecuta el bloque con 1, 2… hasta él: 3.times(|i| print(i)).",
        |call| {
            let wrong = || Problem::new("times(f) se envía a un número entero mayor o igual que 0");
            let (turns, block) =
                (whole(this(call)).filter(|turns| *turns >= 0).ok_or_else(wrong)?, call.block(0)?);
            (1..=turns).try_for_each(|turn| {
                call.visit(&block, None, &turn.into(), turn as usize - 1).map(drop)
            })?;
            Ok(NoAnswer::Order.value())
        },
    ),
    Message::query("to_string()", "Como texto.", |call| {
        Ok(text_of(this(call), call.asker())?.into())
    }),
    Message::query("div(divisor)", "", |call| whole_division(this(call), &call.arguments[0])),
    Message::query("int()", "", |call| rounded(call, f64::trunc)),
    Message::query("to_int()", "", |call| {
        let fits = decimal(call).abs() < i64::MAX as f64 || this(call).is_int();
        if fits {
            Ok(integer(this(call)).unwrap_or(sin_ruido(decimal(call)) as i64).into())
        } else {
            Err(too_large().into())
        }
    }),
    Message::query("fraction()", "", |call| {
        on_numbers(Operator::Remainder, &decimal(call).into(), &Dynamic::ONE)
            .map_or(Ok(Dynamic::ZERO), |rest| Ok(rest?))
    }),
];

#[inline]
fn this<'a>(call: &Call<'a, Value>) -> &'a Dynamic {
    match call.receiver {
        Value::Plain(number) => number,
        _ => const { &Dynamic::ZERO },
    }
}

fn decimal(call: &Call<Value>) -> f64 {
    as_number(this(call)).unwrap_or_default()
}

fn operand<'a>(call: &Call<'a, Value>, index: usize) -> Result<&'a Dynamic, Problem> {
    let operand = &call.arguments[index];
    let wrong = || {
        Problem::new(format!("{} compara números, y recibió {}", call.written, noun_of(operand)))
    };
    as_number(operand).map(|_| operand).ok_or_else(wrong)
}

fn rounded(call: &Call<Value>, rounding: impl Fn(f64) -> f64) -> Answer {
    Ok(if this(call).is_int() {
        this(call).clone()
    } else {
        number(rounding(sin_ruido(decimal(call))))
    })
}

fn parity(call: &Call<Value>) -> Result<i64, Problem> {
    let wrong = || {
        Problem::new("solo un número entero es par o impar")
            .hint("se puede redondear con round(), floor() o ceiling()")
    };
    whole(this(call)).map(|whole| whole % 2).ok_or_else(wrong)
}

fn larger<'a>(a: &'a Dynamic, b: &'a Dynamic) -> &'a Dynamic {
    if compare_numbers(a, b).is_some_and(|order| order.is_lt()) { b } else { a }
}

fn smaller<'a>(a: &'a Dynamic, b: &'a Dynamic) -> &'a Dynamic {
    if compare_numbers(a, b).is_some_and(|order| order.is_gt()) { b } else { a }
}

pub fn whole_division(dividend: &Dynamic, divisor: &Dynamic) -> Answer {
    if let Some(quotient) =
        integer(dividend).zip(integer(divisor)).and_then(|(a, b)| a.checked_div(b))
    {
        return Ok(quotient.into());
    }
    let wrong = || {
        Problem::new(format!("no se puede dividir {} por {}", noun_of(dividend), noun_of(divisor)))
    };
    let quotient = on_numbers(Operator::Divide, dividend, divisor).ok_or_else(wrong)??;
    Ok(quotient.as_float().map_or(quotient, |quotient| number(quotient.trunc())))
}
