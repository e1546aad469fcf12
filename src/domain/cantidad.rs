//! Quantities that behave as they do on paper.

/// Snaps to the nearest millionth when only binary rounding lies in between, so ten times 0.1
/// is 1. Any other value, such as a third, keeps all its digits.
pub fn sin_ruido(cantidad: f64) -> f64 {
    if cantidad == cantidad.trunc() {
        return cantidad;
    }
    let corta = (cantidad * 1e6).round() / 1e6;
    let ruido = if corta == 0.0 { 1e-15 } else { (cantidad.abs() * 1e-15).max(1e-11) };
    if (cantidad - corta).abs() <= ruido { corta } else { cantidad }
}

#[cfg(test)]
mod tests {
    use super::sin_ruido;

    #[test]
    fn noise_goes_and_digits_stay() {
        assert_eq!(sin_ruido(0.1 + 0.2), 0.3);
        assert_eq!(sin_ruido(0.1 + 0.2 - 0.3), 0.0);
        assert_eq!(sin_ruido(1.0 / 3.0), 1.0 / 3.0);
        assert_eq!(sin_ruido(1e-12), 1e-12);
        assert_eq!(sin_ruido(1e300), 1e300);
    }
}
