//! School arithmetic: real division, and decimals with no binary noise.

use rhai::Dynamic;

use crate::domain::cantidad::{sin_ruido, sumar};
use crate::runtime::numbers::{as_number, integer, number};
use crate::runtime::standard::no_result;
use crate::runtime::value::noun_of;
use crate::syntax::Operator;
use crate::text::Problem;

/// For what two integers that fit cannot settle. `None` unless both are numbers.
#[inline]
pub fn on_numbers(
    operator: Operator,
    left: &Dynamic,
    right: &Dynamic,
) -> Option<Result<Dynamic, Problem>> {
    let (a, b) = (as_number(left)?, as_number(right)?);
    let by_zero = || Problem::new("no se puede dividir por cero");
    let result = match (operator, integer(left).zip(integer(right))) {
        (Operator::Divide | Operator::Remainder, _) if b == 0.0 => return Some(Err(by_zero())),
        (Operator::Power, _) if a == 0.0 && b < 0.0 => return Some(Err(by_zero())),
        (Operator::Divide, _) => number(a / b),
        (Operator::Remainder, _) => number(remainder(a, b)),
        (Operator::Power, Some((base, exponent @ 0..))) => {
            let power = exponent.try_into().ok().and_then(|exponent| base.checked_pow(exponent));
            return Some(power.map(Dynamic::from).ok_or_else(too_large));
        }
        (Operator::Power, _) => sin_ruido(a.powf(b)).into(),
        (_, Some(_)) => return Some(Err(too_large())),
        _ => sum_or_product(operator, a, b)?.into(),
    };
    Some(if as_number(&result).is_some_and(f64::is_nan) {
        Err(no_result(operator.symbol()))
    } else {
        Ok(result)
    })
}

/// `+`, `-` and `*`.
#[inline(always)]
pub fn sum_or_product(operator: Operator, a: f64, b: f64) -> Option<f64> {
    match operator {
        Operator::Add => Some(sumar(a, b)),
        Operator::Subtract => Some(sumar(a, -b)),
        Operator::Multiply => Some(sin_ruido(a * b)),
        _ => None,
    }
}

fn remainder(a: f64, b: f64) -> f64 {
    // In binary, 0.3 falls just short of three times 0.1.
    let (rest, are_whole) = (a % b, a.fract() == 0.0 && b.fract() == 0.0);
    if are_whole { rest } else { sumar(a, -b * sin_ruido(a / b).trunc()) }
}

pub fn negate(value: &Dynamic) -> Result<Dynamic, Problem> {
    match (integer(value), as_number(value)) {
        (Some(integer), _) => integer.checked_neg().map(Dynamic::from).ok_or_else(too_large),
        (_, Some(decimal)) => Ok((0.0 - decimal).into()),
        _ => Err(Problem::new(format!("no se puede usar - con {}", noun_of(value)))),
    }
}

pub fn too_large() -> Problem {
    Problem::new("el resultado es demasiado grande para un número entero")
        .hint("los enteros llegan a 18 cifras; con decimales, como 2.0, se llega más lejos")
}
