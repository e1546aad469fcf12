//! The operators on numbers, and the results that the language refuses.

use crate::diagnostics::operators::{no_result, too_large};
use crate::number::Number::{self, Float, Int};
use crate::runtime::heap::Value;
use crate::syntax::Operator::{self, *};
use crate::text::Problem;

/// The commonest case. `None` leaves it to [`calculate`].
#[inline(always)]
pub fn on_integers(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Add => a.checked_add(b),
        Subtract => a.checked_sub(b),
        Multiply => a.checked_mul(b),
        Remainder => a.checked_rem(b),
        Divide if a.checked_rem(b)? == 0 => Some(a / b),
        _ => None,
    }
}

/// For an arithmetic operator.
#[inline(always)]
pub fn calculate(operator: Operator, a: Number, b: Number) -> Result<Number, Problem> {
    let by_zero = || Err(Problem::new("no se puede dividir por cero"));
    let result = match (operator, a, b) {
        (Add | Subtract | Multiply, Int(a), Int(b)) => {
            Int(on_integers(operator, a, b).ok_or_else(too_large)?)
        }
        (Add, ..) => a + b,
        (Subtract, ..) => a - b,
        (Multiply, ..) => a * b,
        (Divide | Remainder, ..) if b == 0 => return by_zero(),
        (Divide, ..) => a / b,
        (Remainder, ..) => a % b,
        _ if a == 0 && b < 0 => return by_zero(),
        (_, Int(base), Int(exponent @ 0..)) => {
            let power = exponent.try_into().ok().and_then(|exponent| base.checked_pow(exponent));
            Int(power.ok_or_else(too_large)?)
        }
        _ => a.pow(b),
    };
    match result {
        Float(float) if float.is_nan() => Err(no_result(operator.symbol())),
        _ => Ok(result),
    }
}

/// `a += b`, or the like. False if it did nothing.
#[inline(always)]
pub fn calculate_in_place(operator: Operator, a: &mut Value, b: &Value) -> bool {
    a.update_integer(|a| on_integers(operator, a, b.integer()?)) || on_decimals(operator, a, b)
}

#[inline(never)]
fn on_decimals(operator: Operator, a: &mut Value, b: &Value) -> bool {
    let (Some(old), Some(b), true) = (a.number(), b.number(), operator.is_arithmetic()) else {
        return false;
    };
    calculate(operator, old, b).map(|result| a.fill(result.into())).is_ok()
}

pub fn negate(number: Number) -> Result<Number, Problem> {
    if matches!(number, Int(i64::MIN)) { Err(too_large()) } else { Ok(-number) }
}

/// `&`, `|`, `^`, `<<` and `>>`. `None` if the operator is another, or does not take these values.
pub fn on_bits(operator: Operator, a: &Value, b: &Value) -> Result<Option<Value>, Problem> {
    Ok(Some(match (operator, a.boolean().zip(b.boolean()), a.whole().zip(b.whole())) {
        (BitAnd, Some((a, b)), _) => (a & b).into(),
        (BitOr, Some((a, b)), _) => (a | b).into(),
        (Xor, Some((a, b)), _) => (a ^ b).into(),
        (BitAnd, _, Some((a, b))) => (a & b).into(),
        (BitOr, _, Some((a, b))) => (a | b).into(),
        (ShiftLeft | ShiftRight, _, Some((bits, places))) => {
            let distance = places.unsigned_abs().try_into().unwrap_or(u32::MAX);
            // A negative distance goes the other way.
            let goes_left = (operator == ShiftLeft) == (places >= 0);
            let shifted =
                if goes_left { bits.checked_shl(distance) } else { bits.checked_shr(distance) };
            shifted.ok_or_else(|| no_result(operator.symbol()))?.into()
        }
        _ => return Ok(None),
    }))
}
