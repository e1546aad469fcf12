//! The labels in the sky, above Pepita's path.

use super::canvas::{Canvas, Pose};
use super::color::{INK, RED, WHITE};
use super::lettering::write;
use super::shape::Shape::{self, Fill, Line};
use crate::domain::oceano::Oceano;

const Y: i32 = 25;
const TEXT_SIZE: u32 = 70;
const PLATES: &[Shape] = &[Line(WHITE, 32, "M26 0H344M388 0H606M650 0H774")];
const HEART: &[Shape] = &[Fill(RED, "M0 9C-18-3-6-15 0-5C6-15 18-3 0 9Z")];

pub fn draw(canvas: &mut Canvas, oceano: &Oceano) {
    canvas.draw(PLATES, Pose::at(0, Y));
    canvas.draw(HEART, Pose::at(660, Y));
    let labels = [
        (185, growth(oceano)),
        (497, format!("MARCADOR {}", oceano.marcador())),
        (727, format!("VIDAS {}", oceano.vidas())),
    ];
    for (x, text) in labels {
        write(canvas, &text, INK, Pose::at(x, Y).sized(TEXT_SIZE));
    }
}

fn growth(oceano: &Oceano) -> String {
    let nivel = oceano.jugador().nivel;
    match oceano.faltan() {
        0 => format!("NIVEL {nivel}"),
        1 => format!("NIVEL {nivel} · FALTA 1 PEZ"),
        faltan => format!("NIVEL {nivel} · FALTAN {faltan} PECES"),
    }
}
