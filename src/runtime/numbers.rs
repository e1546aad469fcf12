//! Numbers as at school: 2 and 2.0 are the same, and decimals carry no binary noise.

use std::cmp::Ordering;

use rhai::Dynamic;

use crate::domain::cantidad::{casi_iguales, sin_ruido};

/// Below this, a decimal holds every integer exactly.
const EXACT: f64 = 9e15;

/// Only for one of Rhai's integers. Rhai's own `as_int` works out a type's name when it fails.
#[inline(always)]
pub fn integer(value: &Dynamic) -> Option<i64> {
    if value.is_int() { value.as_int().ok() } else { None }
}

/// `value.clone()`, without the call when it is a number, as most values are.
#[inline(always)]
pub fn copy(value: &Dynamic) -> Dynamic {
    match integer(value) {
        Some(integer) => integer.into(),
        None if value.is_float() => value.as_float().unwrap_or_default().into(),
        None => value.clone(),
    }
}

/// `drop(value)`, without the call when there is plainly nothing to free.
#[inline(always)]
pub fn discard(value: Dynamic) {
    if value.is_int() || value.is_float() || value.is_unit() || value.is_bool() {
        std::mem::forget(value);
    }
}

/// It gives the value back if it is not a boolean.
#[inline(always)]
pub fn boolean(value: Dynamic) -> Result<bool, Dynamic> {
    if !value.is_bool() {
        return Err(value);
    }
    let boolean = value.as_bool() == Ok(true);
    std::mem::forget(value);
    Ok(boolean)
}

#[inline]
pub fn as_number(value: &Dynamic) -> Option<f64> {
    if value.is_float() {
        value.as_float().ok()
    } else {
        integer(value).map(|integer| integer as f64)
    }
}

/// An integer when the value is whole.
pub fn number(value: f64) -> Dynamic {
    let clean = sin_ruido(value);
    if clean.abs() < EXACT && (clean as i64) as f64 == clean {
        (clean as i64).into()
    } else {
        clean.into()
    }
}

#[inline]
pub fn whole(value: &Dynamic) -> Option<i64> {
    integer(value).or_else(|| integer(&number(as_number(value)?)))
}

/// `None` unless both are numbers.
#[inline]
pub fn compare_numbers(a: &Dynamic, b: &Dynamic) -> Option<Ordering> {
    if let (Some(a), Some(b)) = (integer(a), integer(b)) {
        return Some(a.cmp(&b));
    }
    let (a, b) = (as_number(a)?, as_number(b)?);
    Some(if casi_iguales(a, b) { Ordering::Equal } else { a.total_cmp(&b) })
}

/// Where a list of this length keeps an index, which counts from the end when it is negative.
pub fn position_in(length: usize, index: i64) -> Option<usize> {
    let from_start = if index < 0 { index.checked_add_unsigned(length as u64)? } else { index };
    usize::try_from(from_start).ok().filter(|&position| position < length)
}

/// Twelve significant digits, or up to 15 where two decimals need them.
pub fn as_printed(decimal: f64) -> f64 {
    let digits = (decimal.abs().log10().floor() + 3.0).clamp(12.0, 15.0) as usize;
    format!("{decimal:.*e}", digits.saturating_sub(1)).parse().unwrap_or(decimal)
}

/// With no `.0`.
pub fn decimal_text(decimal: f64) -> String {
    if let Some(whole) = integer(&number(decimal)) {
        return whole.to_string();
    }
    match decimal {
        f64::INFINITY => "infinito".to_owned(),
        f64::NEG_INFINITY => "-infinito".to_owned(),
        _ if decimal.is_nan() => "indefinido".to_owned(),
        _ if (1e-7..1e16).contains(&decimal.abs()) => as_printed(decimal).to_string(),
        _ => format!("{:e}", format!("{decimal:.11e}").parse().unwrap_or(decimal)),
    }
}
