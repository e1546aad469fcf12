//! The points in a heading, as in `Vuela (2 puntos)`.

use anyhow::{Result, bail};

use crate::text::loosely;

const UNITS: [&str; 6] = ["punto", "puntos", "pto", "ptos", "pt", "pts"];
const LEAD_INS: [&str; 5] = ["vale", "valor", "puntaje", "total", "hasta"];
const MAX_POINTS: f64 = 1e9;

/// An amount counts when brackets or punctuation set it apart from the title's words. So
/// `Suma 3 puntos al acertar` has none.
pub fn points_in(title: &str) -> Result<Option<f64>> {
    let mut title = loosely(title);
    for separator in [" - ", " + ", ", ", ". "] {
        title = title.replace(separator, "|");
    }
    let pieces = title.split(['(', ')', '[', ']', '|', ':', ';', '–', '—', '·']);
    match pieces.filter_map(amount).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [points] => Ok(Some(points)),
        [first, second, ..] => {
            bail!(
                "este título da {first} y también {second} puntos; tiene que decirlo una sola vez"
            )
        }
    }
}

fn amount(piece: &str) -> Option<f64> {
    let piece = piece.trim().trim_end_matches('.');
    let piece = LEAD_INS.iter().find_map(|word| piece.strip_prefix(word)).unwrap_or(piece);
    let (number, unit) = piece.split_at(piece.find(char::is_alphabetic)?);
    let points: f64 = number.trim().replace(',', ".").parse().ok()?;
    if UNITS.contains(&unit) && (0.0..MAX_POINTS).contains(&points) { Some(points) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_counts_when_it_stands_apart() {
        for title in [
            "Uno (3 puntos):",
            "(3 puntos) Uno",
            "[3 puntos] Uno",
            "Uno - 3 puntos",
            "Uno — 3 Ptos.",
            "Uno (vale 3 puntos)",
            "Uno (hasta 3 puntos)",
            "1. volar(km) (3pts)",
            "Suma 5 puntos al acertar (3,0 puntos)",
        ] {
            assert_eq!(points_in(title).unwrap(), Some(3.0), "{title}");
        }
        for title in ["Vuela (2 km)", "Suma 3 puntos al acertar", "Vuela (-1 punto)", "Punto 3"] {
            assert_eq!(points_in(title).unwrap(), None, "{title}");
        }
        assert!(points_in("(2 puntos) Uno [3 puntos]").is_err());
    }
}
