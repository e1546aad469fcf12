//! Bubbles and the things in Pepita's way, each around its origin.

use super::color::*;
use super::shape::Shape::{self, Dot, Fill, Inked, Line, Ring};

const BUBBLES: [&[Shape]; 3] = [
    &[Ring(HAZE, 2, -13, 5), Ring(HAZE, -4, 0, 4), Ring(HAZE, 3, 10, 3), Dot(HAZE, -2, 18, 2)],
    &[Ring(HAZE, -3, -6, 7), Dot(WHITE, -5, -8, 2), Ring(HAZE, 7, 8, 4)],
    &[Ring(HAZE, 0, 0, 10), Line(WHITE, 2, "M-6-1Q-5-5-1-6")],
];

pub fn bubble(number: u8) -> &'static [Shape] {
    BUBBLES[usize::from(number.saturating_sub(1)) % BUBBLES.len()]
}

pub const NEST: &[Shape] = &[
    Line(INK, 10, "M-45 42Q0 34 45 38"),
    Line(BARK, 6, "M-45 42Q0 34 45 38"),
    Inked(MOSS, "M36 36Q36 22 48 20Q50 34 36 36ZM-38 39Q-50 36-48 24Q-36 27-38 39Z"),
    Inked(BARK, "M-40-2A40 15 0 0 1 40-2A40 15 0 0 1-40-2Z"),
    Inked(TAN, "M-42-3C-30 12 30 12 42-3C46 50-46 50-42-3Z"),
    Line(BROWN, 3, "M-35 12Q-18 24 6 20M-8 15Q16 18 35 9M-26 25Q-6 35 14 30M12 24Q24 23 31 18"),
    Line(SAND, 2, "M-46-6L-26 9M46-7L24 10M-20 14L2 27M6 12L-12 29M18 15L26 26M-31 18L-22 22"),
];

pub const MOUNTAIN: &[Shape] = &[
    Inked(SLATE, "M0 46L26-14L49 46Z"),
    Inked(WHITE, "M26-14L34 6L28 2L24 8L18 4Z"),
    Fill(STEEL, "M-49 46L-10-46L34 46Z"),
    Fill(SLATE, "M-10-46L34 46H6L-2 22L2 4L-8-16Z"),
    Fill(WHITE, "M-10-46L5-14L-3-19L-9-8L-15-19L-24-13Z"),
    Line(INK, 2, "M-49 46L-10-46L34 46Z"),
    Inked(KELP, "M-30 22L-22 37H-26L-20 47H-40L-34 37H-38ZM28 28L37 47H19Z"),
];

pub const STORM: &[Shape] = &[
    Line(
        WATER[4],
        3,
        "M-28 16L-33 28M-18 24L-24 39M-34 36L-37 44M24 16L19 28M34 22L28 37M19 37L16 45",
    ),
    Inked(
        SLATE,
        "M-32 8a16 16 0 0 1-2-32a22 22 0 0 1 40-10a17 17 0 0 1 27 13a14.5 14.5 0 0 1 0 29Z",
    ),
    Line(STEEL, 4, "M-26-26Q-22-37-11-37M12-28Q20-32 25-25"),
    Inked(YELLOW, "M-2-8H12L5 10H16L-9 47L-2 21H-13Z"),
];
