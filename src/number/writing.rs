//! From digits to a number, and back.

use std::fmt;

use super::{Number, Rounding, divide_whole};

impl Number {
    /// A decimal such as `-15.2` or `6e23`.
    pub fn parse(written: &str) -> Option<Self> {
        let float: f64 = written.parse().ok()?;
        let exact = || {
            let (digits, exponent) = written.split_once(['e', 'E']).unwrap_or((written, "0"));
            let (units, decimals) = digits.split_once('.').unwrap_or((digits, ""));
            let digits: i128 = [units, decimals].concat().parse().ok()?;
            let exponent =
                exponent.parse::<i32>().ok()?.checked_sub_unsigned(decimals.len() as u32)?;
            let scale = 10_i128.checked_pow(exponent.unsigned_abs())?;
            Some(match exponent {
                ..0 => Self::ratio(digits, scale),
                _ => Self::ratio(digits.checked_mul(scale)?, 1),
            })
        };
        match exact() {
            Some(fraction @ Self::Fraction(..)) => Some(fraction),
            _ if float.is_nan() => None,
            _ => Some(Self::Float(float)),
        }
    }
}

/// With no `.0`, and with 12 significant digits. A large amount gets more, so that its cents show.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let float = self.to_f64();
        match (self.whole(), self.parts()) {
            (Some(integer), _) => integer.fmt(formatter),
            (_, Some((numerator, denominator))) if float.abs() >= 1e9 => {
                let cents = divide_whole(100 * numerator, denominator, Rounding::Nearest);
                let written = format!("{}.{:02}", cents / 100, cents.abs() % 100);
                formatter.write_str(written.trim_end_matches('0').trim_end_matches('.'))
            }
            _ if float.is_infinite() => {
                formatter.write_str(if float < 0.0 { "-infinito" } else { "infinito" })
            }
            _ if (1e-7..1e16).contains(&float.abs()) => {
                let digits = (float.abs().log10().floor() + 3.0).clamp(12.0, 15.0);
                with_digits(float, digits as usize).fmt(formatter)
            }
            _ => write!(formatter, "{:e}", with_digits(float, 12)),
        }
    }
}

fn with_digits(float: f64, digits: usize) -> f64 {
    format!("{float:.*e}", digits.saturating_sub(1)).parse().unwrap_or(float)
}
