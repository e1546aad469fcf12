//! Quantities that behave as they do on paper.

/// Snaps to the nearest millionth when it differs only beyond the twelfth digit, so ten times 0.1
/// is 1. Any other value, such as a third, keeps all its digits.
pub fn sin_ruido(cantidad: f64) -> f64 {
    redondear(cantidad, (cantidad.abs() * 4e-13).max(1e-15))
}

/// A sum's noise comes from its terms, which may be far larger than the result.
pub fn sumar(a: f64, b: f64) -> f64 {
    sin_ruido(redondear(a + b, a.abs().max(b.abs()) * 1e-15))
}

fn redondear(cantidad: f64, ruido: f64) -> f64 {
    if cantidad == cantidad.trunc() {
        return cantidad;
    }
    let corta = (cantidad * 1e6).round() / 1e6;
    if (cantidad - corta).abs() <= ruido { corta } else { cantidad }
}

#[cfg(test)]
mod tests {
    use super::{sin_ruido, sumar};

    #[test]
    fn noise_goes_and_digits_stay() {
        assert_eq!(sin_ruido(0.1 + 0.2), 0.3);
        assert_eq!(sin_ruido(0.1 + 0.2 - 0.3), 0.0);
        assert_eq!(sin_ruido(1.0 / 3.0), 1.0 / 3.0);
        assert_eq!(sin_ruido(0.001000000005), 0.001000000005);
        assert_eq!(sumar(1000000.1, -1000000.0), 0.1);
        assert_eq!(sin_ruido(1e300), 1e300);
    }
}
