//! Where the player of the fish game means to go.
//!
//! Most terminals do not say when a key is released, and of two held keys they repeat only the
//! last. There the fish keeps going, and two arrows that come together make a diagonal, which
//! lasts while the last repeats.

use super::game::{FIRST_REPEAT, KeyEvent, Motion, TOGETHER};
use crate::domain::oceano::Direccion;
use crate::domain::tecla::Tecla::{self, Caracter};

#[derive(Default)]
pub struct Steering {
    direccion: Direccion,
    last_tap: Option<(Direccion, f64)>,
    held: Vec<Direccion>,
}

impl Steering {
    pub fn direccion(&self) -> Direccion {
        self.direccion
    }

    pub fn key(&mut self, event: KeyEvent) {
        let Some(arrow) = arrow(event.key) else { return };
        if arrow == Direccion::QUIETO {
            *self = Self::default();
        } else if event.motion == Motion::Tap {
            self.tap(arrow, event.at);
        } else {
            self.held.retain(|&held| held != arrow);
            if event.motion != Motion::Up {
                self.held.push(arrow);
            }
            self.direccion = sum(&self.held);
        }
    }

    fn tap(&mut self, arrow: Direccion, at: f64) {
        self.direccion = match self.last_tap.replace((arrow, at)) {
            Some((last, then)) if last == arrow && at - then <= FIRST_REPEAT => self.direccion,
            Some((last, then)) if perpendicular(last, arrow) && at - then <= TOGETHER => {
                sum(&[last, arrow])
            }
            _ => arrow,
        };
    }
}

/// The digits are laid out as on the numeric keypad.
fn arrow(key: Tecla) -> Option<Direccion> {
    let (x, y) = match key {
        Tecla::Arriba | Caracter('w') => (0, -1),
        Tecla::Izquierda | Caracter('a') => (-1, 0),
        Tecla::Abajo | Caracter('s') => (0, 1),
        Tecla::Derecha | Caracter('d') => (1, 0),
        Tecla::Espacio => (0, 0),
        Caracter(digit @ '1'..='9') => {
            let place = digit as i32 - '1' as i32;
            (place % 3 - 1, 1 - place / 3)
        }
        _ => return None,
    };
    Some(Direccion::hacia(x, y))
}

fn sum(arrows: &[Direccion]) -> Direccion {
    Direccion::hacia(arrows.iter().map(|a| a.x()).sum(), arrows.iter().map(|a| a.y()).sum())
}

fn perpendicular(one: Direccion, other: Direccion) -> bool {
    one.x() * other.x() == 0 && one.y() * other.y() == 0
}
