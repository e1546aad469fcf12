//! Where the player means to go, from presses alone.
//!
//! A terminal does not say when a key is released, and of two held keys it repeats only the
//! last. So two arrows that come together make a diagonal, which lasts while the last repeats.

use std::time::{Duration, Instant};

use crate::domain::oceano::Direccion;

const TOGETHER: Duration = Duration::from_millis(100);
/// The longest that a usual keyboard waits before it repeats a held key.
const FIRST_REPEAT: Duration = Duration::from_millis(700);

pub struct Steering {
    direccion: Direccion,
    last_press: Option<(Direccion, Instant)>,
}

impl Steering {
    pub const STILL: Self = Self { direccion: Direccion::QUIETO, last_press: None };

    pub fn direccion(&self) -> Direccion {
        self.direccion
    }

    pub fn press(&mut self, arrow: Direccion, at: Instant) {
        self.direccion = match self.last_press.replace((arrow, at)) {
            Some((last, then)) if last == arrow && at - then <= FIRST_REPEAT => self.direccion,
            Some((last, then)) if perpendicular(last, arrow) && at - then <= TOGETHER => {
                Direccion::hacia(last.x() + arrow.x(), last.y() + arrow.y())
            }
            _ => arrow,
        };
    }
}

fn perpendicular(one: Direccion, other: Direccion) -> bool {
    one.x() * other.x() == 0 && one.y() * other.y() == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each press is an arrow and its millisecond.
    fn after(presses: &[(&str, u64)]) -> &'static str {
        let (mut steering, start) = (Steering::STILL, Instant::now());
        for &(arrow, at) in presses {
            steering.press(Direccion::llamada(arrow).unwrap(), start + Duration::from_millis(at));
        }
        Direccion::NOMBRES[steering.direccion().indice()]
    }

    #[test]
    fn one_arrow_after_another_turns() {
        assert_eq!(after(&[("derecha", 0), ("arriba", 300)]), "arriba");
        assert_eq!(after(&[("derecha", 0), ("izquierda", 10)]), "izquierda");
    }

    #[test]
    fn two_arrows_together_make_a_diagonal() {
        assert_eq!(after(&[("derecha", 0), ("arriba", 40)]), "arriba-derecha");
    }

    #[test]
    fn a_diagonal_lasts_while_its_keys_are_held() {
        let held = [("izquierda", 0), ("abajo", 30), ("abajo", 530), ("abajo", 560)];
        assert_eq!(after(&held), "abajo-izquierda");
    }

    #[test]
    fn a_later_arrow_straightens_a_diagonal() {
        assert_eq!(after(&[("derecha", 0), ("arriba", 30), ("derecha", 300)]), "derecha");
        assert_eq!(after(&[("derecha", 0), ("arriba", 30), ("arriba", 900)]), "arriba");
    }
}
