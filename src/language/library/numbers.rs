//! School arithmetic: real division, and no difference between 2 and 2.0.

use rhai::{Dynamic, EvalContext, Module};

use super::{define, define_order, noun_of, standard_engine};
use crate::domain::cantidad::sin_ruido;
use crate::language::{Answer, Problem};

/// Below this, a decimal holds every integer exactly.
const EXACT: f64 = 9e15;

type Conversion = fn(&Dynamic) -> Option<Dynamic>;

/// What `/` or `%` does.
pub type Division = fn(&Dynamic, &Dynamic) -> Result<Dynamic, Problem>;

/// The right side of `/=` and `%=`. Rhai would not ask us about two plain numbers.
#[derive(Clone)]
pub struct Divisor(pub Dynamic);

pub fn as_number(value: &Dynamic) -> Option<f64> {
    value.as_int().map(|integer| integer as f64).or_else(|_| value.as_float()).ok()
}

/// An integer when the value is whole.
pub fn number(value: f64) -> Dynamic {
    let clean = sin_ruido(value);
    if clean == clean.trunc() && clean.abs() < EXACT { (clean as i64).into() } else { clean.into() }
}

pub fn whole(value: &Dynamic) -> Option<i64> {
    value.as_int().ok().or_else(|| number(value.as_float().ok()?).as_int().ok())
}

pub fn divide(dividend: &Dynamic, divisor: &Dynamic) -> Result<Dynamic, Problem> {
    if let (Ok(a), Ok(b)) = (dividend.as_int(), divisor.as_int())
        && a.checked_rem(b) == Some(0)
    {
        return Ok((a / b).into());
    }
    divisible(dividend, divisor).map(|(a, b)| number(a / b))
}

pub fn remainder(dividend: &Dynamic, divisor: &Dynamic) -> Result<Dynamic, Problem> {
    if let (Ok(a), Ok(b)) = (dividend.as_int(), divisor.as_int())
        && let Some(rest) = a.checked_rem(b)
    {
        return Ok(rest.into());
    }
    let (a, b) = divisible(dividend, divisor)?;
    // In binary, 0.3 falls just short of three times 0.1.
    let (rest, noise) =
        (a % b, if a.fract() == 0.0 && b.fract() == 0.0 { 0.0 } else { a.abs() * 1e-15 });
    Ok(number(if rest.abs() <= noise || b.abs() - rest.abs() <= noise { 0.0 } else { rest }))
}

fn divisible(dividend: &Dynamic, divisor: &Dynamic) -> Result<(f64, f64), Problem> {
    match (as_number(dividend), as_number(divisor)) {
        (Some(_), Some(0.0)) => Err(Problem::new("no se puede dividir por cero")),
        (Some(a), Some(b)) => Ok((a, b)),
        _ => Err(Problem::new(format!(
            "no se puede dividir {} por {}",
            noun_of(dividend),
            noun_of(divisor)
        ))),
    }
}

fn whole_division(dividend: Dynamic, divisor: Dynamic) -> Answer {
    if let (Ok(a), Ok(b)) = (dividend.as_int(), divisor.as_int())
        && let Some(quotient) = a.checked_div(b)
    {
        return Ok(quotient.into());
    }
    let quotient = divide(&dividend, &divisor)?;
    Ok(quotient.as_float().map_or(quotient, |quotient| number(quotient.trunc())))
}

pub fn register(module: &mut Module) {
    for (operator, division) in [("/=", divide as Division), ("%=", remainder)] {
        define_order(
            module,
            operator,
            move |target: &mut Dynamic, divisor: Divisor| -> Answer<()> {
                *target = division(target, &divisor.0)?;
                Ok(())
            },
        );
    }
    define(module, "div", whole_division);
    let roundings = [
        ("round", f64::round as fn(f64) -> f64),
        ("floor", f64::floor),
        ("ceiling", f64::ceil),
        ("int", f64::trunc),
    ];
    for (name, rounding) in roundings {
        define(module, name, |value: i64| value);
        define(module, name, move |value: f64| number(rounding(sin_ruido(value))));
    }
    define(module, "fraction", |_: i64| 0_i64);
    define(module, "fraction", |value: f64| number(sin_ruido(value).fract()));
    define(module, "to_int", |value: f64| {
        standard_engine().eval_fn_call::<Dynamic>("to_int", None, (sin_ruido(value),))
    });
    define(module, "between", |value: Dynamic, low: Dynamic, high: Dynamic| -> Answer<bool> {
        let [value, low, high] = [value, low, high].map(|end| {
            let wrong = || {
                Problem::new(format!("between(a, b) compara números, y recibió {}", noun_of(&end)))
            };
            as_number(&end).map(sin_ruido).ok_or_else(wrong)
        });
        Ok((low?..=high?).contains(&value?))
    });
}

/// When a function or an operator fails, tries it with whole decimals as integers, and then with
/// integers as decimals. Never with a closure, which may have run already.
pub fn retry_with_other_numbers(
    name: &str,
    arguments: &mut [&mut Dynamic],
    _: bool,
    mut context: EvalContext,
) -> Answer<Option<Dynamic>> {
    if arguments.iter().any(|argument| argument.is_fnptr()) {
        return Ok(None);
    }
    let to_integer: Conversion =
        |value| whole(value).filter(|_| value.is_float()).map(Dynamic::from);
    let to_decimal: Conversion = |value| value.as_int().ok().map(|integer| (integer as f64).into());
    for convert in [to_integer, to_decimal] {
        let mut converted: Vec<Option<Dynamic>> =
            arguments.iter().map(|argument| convert(argument)).collect();
        if converted.iter().all(Option::is_none) {
            continue;
        }
        let pairs = arguments.iter_mut().zip(&mut converted);
        let mut retried: Vec<&mut Dynamic> =
            pairs.map(|(original, converted)| converted.as_mut().unwrap_or(original)).collect();
        match context.call_native_fn_raw(name, true, &mut retried) {
            Err(error) if matches!(*error, rhai::EvalAltResult::ErrorFunctionNotFound(..)) => {}
            answer => {
                // It may have been an order, such as `set_bit`, that changed the converted copy.
                if let (Some(changed), Some(original)) =
                    (converted[0].take(), arguments.first_mut())
                    && as_number(&changed) != as_number(original)
                    && !original.is_read_only()
                    && let Some(mut value) = original.write_lock::<Dynamic>()
                {
                    *value = changed;
                }
                return answer.map(Some);
            }
        }
    }
    Ok(None)
}

/// Where a list of this length keeps an index, which counts from the end when it is negative.
pub fn position_in(length: usize, index: i64) -> Option<usize> {
    let from_start = if index < 0 { index + length as i64 } else { index };
    usize::try_from(from_start).ok().filter(|&position| position < length)
}
