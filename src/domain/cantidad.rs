//! Quantities that behave as they do on paper.
//!
//! A computer cannot hold 0.1 exactly, so results come out with noise around their 16th digit.
//! When a result is that close to a decimal of 14 digits or fewer, it is that decimal.

/// The most noise that a few operations leave, as a fraction of the numbers involved.
const RUIDO: f64 = 2e-15;

/// The powers of ten that a computer holds exactly.
const POTENCIAS: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

/// Ten times 0.1 is 1. Any other value, such as a third, keeps all its digits.
#[inline]
pub fn sin_ruido(cantidad: f64) -> f64 {
    redondear(cantidad, cantidad.abs())
}

/// A sum's noise comes from its terms, which may be far larger than the result.
#[inline]
pub fn sumar(a: f64, b: f64) -> f64 {
    redondear(a + b, a.abs().max(b.abs()))
}

#[inline]
pub fn casi_iguales(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() < a.abs().min(b.abs()) * RUIDO
}

#[inline]
fn redondear(cantidad: f64, escala: f64) -> f64 {
    // Whole numbers, halves and so on down to 1/256 are exact in binary, and by far the commonest.
    let partes = cantidad * 256.0;
    if escala < 1e9 && (partes as i64) as f64 == partes {
        cantidad
    } else {
        acortar(cantidad, escala)
    }
}

fn acortar(cantidad: f64, escala: f64) -> f64 {
    // The largest power that leaves 14 digits before the point.
    let caben = POTENCIAS.partition_point(|potencia| escala * potencia < 1e14);
    let Some(potencia) = POTENCIAS[..caben].last().filter(|_| escala >= 1e-9) else {
        return cantidad;
    };
    let corta = (cantidad * potencia).round() / potencia;
    // Adding zero turns -0 into 0.
    if (cantidad - corta).abs() <= escala * RUIDO / 2.0 { corta + 0.0 } else { cantidad }
}

#[cfg(test)]
mod tests {
    use super::{casi_iguales, sin_ruido, sumar};

    #[test]
    fn noise_goes_and_digits_stay() {
        assert_eq!(sin_ruido(0.1 + 0.2), 0.3);
        assert_eq!(sumar(0.1 + 0.2, -0.3), 0.0);
        assert_eq!(sumar(1000000.1, -1000000.0), 0.1);
        for exact in [1.0 / 3.0, 0.001000000005, 1e300, 1e-300] {
            assert_eq!(sin_ruido(exact), exact);
        }
        assert!(casi_iguales(0.1 + 0.2, 0.3) && !casi_iguales(1e-300, 0.0));
    }
}
