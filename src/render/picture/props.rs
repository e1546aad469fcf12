//! Bubbles, foods and Pepita, each at its real size around its origin.

use super::color::*;
use super::shape::Shape::{self, Dot, Fill, Inked, Line, Ring};
use crate::domain::oceano::Burbuja;

const BUBBLES: [&[Shape]; Burbuja::IMAGENES as usize] = [
    &[Ring(HAZE, 0, 0, 10), Line(WHITE, 2, "M-6-1Q-5-5-1-6")],
    &[Ring(HAZE, -3, -4, 7), Dot(WHITE, -5, -6, 2), Ring(HAZE, 7, 10, 4)],
    &[Ring(HAZE, 2, -8, 5), Ring(HAZE, -4, 5, 4), Ring(HAZE, 3, 15, 3), Dot(HAZE, -2, 24, 2)],
];

pub fn bubble(imagen: u8) -> &'static [Shape] {
    BUBBLES[usize::from(imagen) % BUBBLES.len()]
}

pub fn food(nombre: &str) -> &'static [Shape] {
    match nombre {
        "alpiste" => SEEDS,
        "manzana" => APPLE,
        "mijo" => EAR_OF_MILLET,
        "canelones" => CANNELLONI,
        _ => BISCUIT,
    }
}

const SEEDS: &[Shape] = &[
    Inked(SAND, "M0 0Q-8-6 0-13Q8-6 0 0Z"),
    Inked(SAND, "M-2 1Q-2 11-12 9Q-12-1-2 1Z"),
    Inked(SAND, "M2 1Q2 11 12 9Q12-1 2 1Z"),
];
const APPLE: &[Shape] = &[
    Inked(RED, "M0-6C12-13 14 6 4 10Q0 8-4 10C-14 6-12-13 0-6Z"),
    Line(INK, 2, "M0-6L-1-12"),
    Fill(LIME, "M0-9Q2-16 9-14Q7-8 0-9Z"),
    Line(WHITE, 2, "M-6 0Q-6-3-4-3"),
];
const EAR_OF_MILLET: &[Shape] = &[
    Line(LIME, 3, "M-10 12L-3 4"),
    Inked(YELLOW, "M-5 6C-12-2 0-14 10-12C13-2 3 11-5 6Z"),
    Dot(BROWN, -2, 2, 1),
    Dot(BROWN, -1, -4, 1),
    Dot(BROWN, 4, -1, 1),
    Dot(BROWN, 5, -7, 1),
];
const CANNELLONI: &[Shape] = &[
    Inked(CREAM, "M-8-8H10a4 4 0 0 1 0 8H-8a4 4 0 0 1 0-8Z"),
    Inked(CREAM, "M-10 0H8a4 4 0 0 1 0 8H-10a4 4 0 0 1 0-8Z"),
    Line(RED, 3, "M-3-6L-5 5M4-6L2 5"),
];
const BISCUIT: &[Shape] = &[
    Dot(DUNE, 0, 0, 10),
    Ring(INK, 0, 0, 10),
    Dot(BROWN, -4, -3, 2),
    Dot(BROWN, 4, -2, 2),
    Dot(BROWN, 0, 4, 2),
];

pub fn pepita(wings_up: bool) -> Vec<Shape> {
    [if wings_up { WINGS_UP } else { WINGS_DOWN }, SWALLOW].concat()
}

const WINGS_UP: &[Shape] =
    &[Fill(SLATE, "M6-3Q16-14 10-24Q6-12-2-3Z"), Fill(NAVY, "M10-3Q6-22-22-25Q-8-16-6 0Z")];
const WINGS_DOWN: &[Shape] =
    &[Fill(SLATE, "M6 3Q16 14 10 22Q6 12-2 3Z"), Fill(NAVY, "M10 3Q6 22-22 25Q-8 16-6 0Z")];
const SWALLOW: &[Shape] = &[
    Fill(AMBER, "M24-5L32-2L24 0Z"),
    Fill(NAVY, "M26-3C24-12 14-10 10-6Q-2-6-14-1L-38-7L-22 2L-37 11L-13 5C4 13 22 9 26-3Z"),
    Fill(WHITE, "M-11 4Q4 0 16 1L17 5C10 9 0 9-11 4Z"),
    Fill(RED, "M16 0L25-2Q23 4 17 6Z"),
    Dot(WHITE, 20, -5, 2),
    Dot(INK, 20, -5, 1),
];
