//! Our numbers against a library of rational numbers.

#![allow(clippy::unwrap_used)]

#[path = "common/seeded.rs"]
mod seeded;

use num_rational::BigRational;
use pepita::number::{Number, Rounding};
use proptest::prelude::*;

fn rational(numerator: i64, denominator: i64) -> BigRational {
    BigRational::new(numerator.into(), denominator.into())
}

/// `None` for a float.
fn exactly(number: Number) -> Option<BigRational> {
    match number {
        Number::Int(integer) => Some(rational(integer, 1)),
        Number::Fraction(denominator, numerator) => Some(rational(numerator, denominator.into())),
        Number::Float(_) => None,
    }
}

fn fits(right: &BigRational) -> bool {
    i64::try_from(right.numer()).is_ok() && u32::try_from(right.denom()).is_ok()
}

/// Exact while it fits, and the nearest float after that.
fn agrees(ours: Number, right: &BigRational) -> bool {
    if fits(right) {
        return exactly(ours).as_ref() == Some(right);
    }
    let float = |whole: String| whole.parse::<f64>().unwrap();
    let nearest = float(right.numer().to_string()) / float(right.denom().to_string());
    (ours.to_f64() - nearest).abs() <= 1e-14 * nearest.abs()
}

fn number() -> impl Strategy<Value = Number> {
    let numerator = prop_oneof![
        -20..20_i64,
        -100_000..100_000_i64,
        any::<i64>(),
        Just(i64::MIN),
        Just(i64::MAX)
    ];
    let denominator = prop_oneof![1..13_u32, Just(100), Just(1_000_000), 1..=u32::MAX];
    (numerator, denominator, any::<bool>()).prop_map(|(above, below, is_whole)| {
        if is_whole { Number::Int(above) } else { Number::Fraction(below, above) }
    })
}

proptest! {
    #![proptest_config(seeded::config(5000))]

    #[test]
    fn the_operators_are_exact(a in number(), b in number()) {
        let (x, y) = (exactly(a).unwrap(), exactly(b).unwrap());
        prop_assert!(agrees(a + b, &(&x + &y)), "sum");
        prop_assert!(agrees(a - b, &(&x - &y)), "difference");
        prop_assert!(agrees(a * b, &(&x * &y)), "product");
        prop_assert_eq!(a.partial_cmp(&b), x.partial_cmp(&y));
        if b != 0 {
            prop_assert!(agrees(a / b, &(&x / &y)), "quotient");
            prop_assert!(agrees(a % b, &(&x % &y)), "remainder");
        }
    }

    #[test]
    fn so_are_rounding_and_powers(a in number(), exponent in -2..=2_i32) {
        let x = exactly(a).unwrap();
        prop_assert!(agrees(a.rounded(Rounding::Down), &x.floor()));
        prop_assert!(agrees(a.rounded(Rounding::Up), &x.ceil()));
        prop_assert!(agrees(a.rounded(Rounding::TowardsZero), &x.trunc()));
        prop_assert!(agrees(a.rounded(Rounding::Nearest), &x.round()));
        prop_assert!(agrees(a.rounded_to(2), &((&x * rational(100, 1)).round() / rational(100, 1))));
        prop_assert!(a == 0 || agrees(a.pow(i64::from(exponent).into()), &x.pow(exponent)));
    }

    #[test]
    fn an_amount_reads_and_prints_with_its_cents(cents in any::<i64>()) {
        let sign = if cents < 0 { "-" } else { "" };
        let written = format!("{sign}{}.{:02}", cents.unsigned_abs() / 100, cents.unsigned_abs() % 100);
        let amount = Number::parse(&written).unwrap();
        prop_assert!(agrees(amount, &rational(cents, 100)));
        prop_assert_eq!(amount.to_string(), written.trim_end_matches('0').trim_end_matches('.'));
    }
}
