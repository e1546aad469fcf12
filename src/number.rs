//! Numbers as on paper.
//!
//! A computer's floats cannot hold 0.1 or a third, so ten tenths do not quite add up to 1. Here a
//! decimal is an exact fraction for as long as it fits. It becomes a float only after that, or when
//! no fraction can hold it, as with a square root.

mod writing;

use std::cmp::Ordering;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Sub, SubAssign};

use Number::{Float, Fraction, Int};

/// Two floats are equal if they differ by no more than this share of the larger, which is the noise
/// that a few operations leave.
const TOLERANCE: f64 = 4e-15;
/// Below this, a float holds every integer.
const LARGEST_WHOLE_FLOAT: f64 = 9e15;

/// Its operators never fail: a result that does not fit becomes a float.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum Number {
    Int(i64),
    /// The denominator and the numerator. They are simplified only when they would not fit.
    Fraction(u32, i64),
    Float(f64),
}

/// Which way to go to a whole number.
#[derive(Clone, Copy)]
pub enum Rounding {
    Down,
    Up,
    TowardsZero,
    /// A half goes away from zero.
    Nearest,
}

impl Number {
    /// `numerator / denominator`, exactly if that fits.
    #[inline(always)]
    pub fn ratio(numerator: i128, denominator: i128) -> Self {
        match (u32::try_from(denominator), i64::try_from(numerator)) {
            (Ok(denominator @ 1..), Ok(numerator)) => Fraction(denominator, numerator),
            _ => Self::simplified(numerator, denominator),
        }
    }

    fn simplified(numerator: i128, denominator: i128) -> Self {
        if denominator != 0 {
            let common = num_integer::gcd(numerator, denominator) * denominator.signum();
            let parts = (u32::try_from(denominator / common), i64::try_from(numerator / common));
            if let (Ok(denominator), Ok(numerator)) = parts {
                return Fraction(denominator, numerator);
            }
        }
        Float(numerator as f64 / denominator as f64)
    }

    /// The numerator and the denominator, wide enough to multiply. A float has none.
    #[inline(always)]
    fn parts(self) -> Option<(i128, i128)> {
        match self {
            Int(integer) => Some((integer.into(), 1)),
            Fraction(denominator, numerator) => Some((numerator.into(), denominator.into())),
            Float(_) => None,
        }
    }

    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            Int(integer) => integer as f64,
            Fraction(denominator, numerator) => numerator as f64 / f64::from(denominator),
            Float(float) => float,
        }
    }

    /// The integer that it equals, if there is one: 2.0 serves wherever 2 does.
    #[inline]
    pub fn whole(self) -> Option<i64> {
        match self {
            Int(integer) => Some(integer),
            Fraction(denominator, numerator) => {
                let denominator = i64::from(denominator);
                (numerator % denominator == 0).then(|| numerator / denominator)
            }
            Float(float) => {
                let nearest = float.round();
                (nearest.abs() < LARGEST_WHOLE_FLOAT && are_close(float, nearest))
                    .then_some(nearest as i64)
            }
        }
    }

    /// As an integer, if it is whole.
    #[inline]
    pub fn tidy(self) -> Self {
        self.whole().map_or(self, Int)
    }

    pub fn abs(self) -> Self {
        if self < 0 { -self } else { self }
    }

    /// Whether it has at most 15 digits. No energy, weight or distance makes sense beyond that.
    #[inline]
    pub fn is_a_quantity(self) -> bool {
        self.to_f64().abs() <= 1e15
    }

    /// Both ends count.
    pub fn between(self, low: impl Into<Self>, high: impl Into<Self>) -> bool {
        low.into() <= self && self <= high.into()
    }

    /// What a decimal's hash is made from. Equal decimals may differ in their last bits, so those are
    /// left out. One that is close to where the other bits change has equals on the far side, and
    /// theirs are the second.
    pub fn leading_bits(self) -> [u64; 2] {
        let leading = |scale: f64| (self.to_f64() * scale).to_bits() >> 12;
        let [own, below, above] = [1.0, 1.0 - 2.0 * TOLERANCE, 1.0 + 2.0 * TOLERANCE].map(leading);
        [own, if below == own { above } else { below }]
    }

    pub fn rounded(self, rounding: Rounding) -> Self {
        let Some((numerator, denominator)) = self.parts() else {
            // Noise must not push 3 down to 2, nor 2.5.
            let float = (self * 2).whole().map_or(self.to_f64(), |halves| halves as f64 / 2.0);
            return Float(match rounding {
                Rounding::Down => float.floor(),
                Rounding::Up => float.ceil(),
                Rounding::TowardsZero => float.trunc(),
                Rounding::Nearest => float.round(),
            })
            .tidy();
        };
        Int(divide_whole(numerator, denominator, rounding) as i64)
    }

    /// To at most 15 decimals.
    pub fn rounded_to(self, decimals: u32) -> Self {
        let scale = 10_i64.pow(decimals);
        let scaled = match self.parts() {
            Some((n, d)) => divide_whole(n * i128::from(scale), d, Rounding::Nearest),
            None => match (self * scale).rounded(Rounding::Nearest) {
                Int(scaled) => scaled.into(),
                _ => return self,
            },
        };
        Self::ratio(scaled, scale.into()).tidy()
    }

    pub fn pow(self, exponent: Self) -> Self {
        let exact = || {
            let (numerator, denominator) = self.parts()?;
            let (common, exponent) = (num_integer::gcd(numerator, denominator), exponent.whole()?);
            let raised =
                |part: i128| (part / common).checked_pow(exponent.unsigned_abs().try_into().ok()?);
            let (above, below) = (raised(numerator)?, raised(denominator)?);
            // The lowest integer has no opposite, and simplifying may need it.
            above.checked_neg()?;
            Some(if exponent < 0 { Self::ratio(below, above) } else { Self::ratio(above, below) })
        };
        exact().unwrap_or_else(|| Float(self.to_f64().powf(exponent.tidy().to_f64())))
    }
}

/// `denominator` is positive.
fn divide_whole(numerator: i128, denominator: i128, rounding: Rounding) -> i128 {
    match rounding {
        Rounding::Down => numerator.div_euclid(denominator),
        Rounding::Up => -(-numerator).div_euclid(denominator),
        Rounding::TowardsZero => numerator / denominator,
        Rounding::Nearest => (2 * numerator + numerator.signum() * denominator) / (2 * denominator),
    }
}

#[inline]
fn are_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() < TOLERANCE * a.abs().max(b.abs())
}

/// When the first digits of two floats cancel out, what was noise in them would come to the front.
fn add_floats(a: f64, b: f64) -> f64 {
    if (a + b).abs() >= a.abs() / 100.0 || !a.is_finite() {
        return a + b;
    }
    match 10_f64.powf(14.0 - a.abs().log10().floor()) {
        _ if are_close(a, -b) => 0.0,
        scale @ 1.0..=1e22 => ((a + b) * scale).round() / scale,
        _ => a + b,
    }
}

impl From<i64> for Number {
    #[inline]
    fn from(integer: i64) -> Self {
        Int(integer)
    }
}

/// A float such as 0.1 stands for that very decimal, if it has up to six places.
impl From<f64> for Number {
    fn from(float: f64) -> Self {
        const SCALE: u32 = 1_000_000;
        let scaled = (float * f64::from(SCALE)).round();
        let is_short = scaled.abs() < 1e15 && scaled / f64::from(SCALE) == float;
        if is_short { Fraction(SCALE, scaled as i64) } else { Float(float) }
    }
}

impl Number {
    /// `sign` is 1 to add, and -1 to subtract.
    #[inline(always)]
    fn plus(self, other: Self, sign: i8) -> Self {
        let Some(((a, a_below), (b, b_below))) = self.parts().zip(other.parts()) else {
            return Float(add_floats(self.to_f64(), f64::from(sign) * other.to_f64()));
        };
        let b = b * i128::from(sign);
        match (self, other) {
            (Int(_), Int(_)) if let Ok(sum) = (a + b).try_into() => Int(sum),
            _ if a_below == b_below => Self::ratio(a + b, a_below),
            // Tenths and hundredths add up to hundredths.
            (Fraction(fine, _), Fraction(coarse, _)) if fine % coarse == 0 => {
                Self::ratio(a + b * i128::from(fine / coarse), a_below)
            }
            _ => Self::ratio(a * b_below + b * a_below, a_below * b_below),
        }
    }
}

impl<T: Into<Number>> Add<T> for Number {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: T) -> Self {
        self.plus(other.into(), 1)
    }
}

impl<T: Into<Number>> Sub<T> for Number {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: T) -> Self {
        self.plus(other.into(), -1)
    }
}

impl<T: Into<Number>> Mul<T> for Number {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: T) -> Self {
        let other = other.into();
        match (self, other, self.parts().zip(other.parts())) {
            (Int(a), Int(b), _) if let Some(product) = a.checked_mul(b) => Int(product),
            (.., Some(((a, a_below), (b, b_below)))) => Self::ratio(a * b, a_below * b_below),
            _ => Float(self.to_f64() * other.to_f64()),
        }
    }
}

impl<T: Into<Number>> Div<T> for Number {
    type Output = Self;

    #[inline]
    fn div(self, other: T) -> Self {
        let other = other.into();
        match self.parts().zip(other.parts()) {
            Some(((a, _), (b, _))) if matches!((self, other), (Int(_), Int(_))) => {
                Self::ratio(a, b).tidy()
            }
            Some(((a, a_below), (b, b_below))) => Self::ratio(a * b_below, a_below * b),
            None => Float(self.to_f64() / other.to_f64()),
        }
    }
}

/// The remainder has the dividend's sign.
impl<T: Into<Number>> Rem<T> for Number {
    type Output = Self;

    fn rem(self, other: T) -> Self {
        let other = other.into();
        let (a, b) = (self.to_f64(), other.to_f64());
        match self.tidy().parts().zip(other.tidy().parts()) {
            Some(((a, a_below), (b, b_below))) if b != 0 => {
                Self::ratio((a * b_below) % (b * a_below), a_below * b_below).tidy()
            }
            _ if (a.fract() != 0.0 || b.fract() != 0.0)
                && Float(a / b).whole().is_some_and(|times| times != 0) =>
            {
                Int(0)
            }
            _ => Float(a % b).tidy(),
        }
    }
}

impl Neg for Number {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        match (self, self.parts()) {
            (Int(integer), _) if let Some(opposite) = integer.checked_neg() => Int(opposite),
            (_, Some((numerator, denominator))) => Self::ratio(-numerator, denominator),
            _ => Float(0.0 - self.to_f64()),
        }
    }
}

impl<T: Into<Number>> AddAssign<T> for Number {
    fn add_assign(&mut self, other: T) {
        *self = *self + other;
    }
}

impl<T: Into<Number>> SubAssign<T> for Number {
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

impl<T: Into<Number> + Copy> PartialEq<T> for Number {
    #[inline]
    fn eq(&self, other: &T) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<T: Into<Number> + Copy> PartialOrd<T> for Number {
    #[inline(always)]
    fn partial_cmp(&self, other: &T) -> Option<Ordering> {
        let other: Self = (*other).into();
        match self.parts().zip(other.parts()) {
            Some(((a, a_below), (b, b_below))) => Some((a * b_below).cmp(&(b * a_below))),
            None if are_close(self.to_f64(), other.to_f64()) => Some(Ordering::Equal),
            None => self.to_f64().partial_cmp(&other.to_f64()),
        }
    }
}
