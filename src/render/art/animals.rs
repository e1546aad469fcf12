//! The birds, the cat and the mice, each around its origin and facing right.

use super::color::*;
use super::shape::Shape::{self, Ball, Dot, Fill, Inked, Line};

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

pub const CHICK: &[Shape] = &[
    Line(ORANGE, 3, "M-7 20V28M-11 28H-3M5 20V28M1 28H9"),
    Line(INK, 2, "M0-21Q-1-27-6-28M2-21Q4-27 8-28"),
    Inked(YELLOW, "M-13-2C-22-26 20-30 17-4C26 26-18 30-22 10L-28 0Q-20 2-13-2Z"),
    Inked(AMBER, "M-1 5Q-8 2-15 7Q-9 19 0 13"),
    Fill(WINE, "M14-9L24-14L25-4Z"),
    Inked(ORANGE, "M13-13L27-19L15-8ZM15-8L28-2L14-3Z"),
    Dot(PINK, 7, -4, 3),
    Dot(INK, 6, -12, 3),
    Dot(WHITE, 7, -13, 1),
];

pub const HAWK: &[Shape] = &[
    Inked(BARK, "M12-2Q30-24 22-46L16-36L10-43L7-31L0-35L-2 0Z"),
    Inked(BARK, "M-16 10L-48 14L-42 20L-47 27L-39 28L-39 36L-12 22Z"),
    Line(INK, 6, "M2 26L9 39M3 44L9 39L12 46M9 39L18 40"),
    Line(YELLOW, 3, "M2 26L9 39M3 44L9 39L12 46M9 39L18 40"),
    Fill(BROWN, "M-22 14Q-4-4 16-4C24-16 42-12 42 2C36 28 0 40-22 14Z"),
    Fill(CREAM, "M-10 25Q14 20 22 4Q32 8 41 5C32 26 8 34-10 25Z"),
    Line(INK, 2, "M-22 14Q-4-4 16-4C24-16 42-12 42 2C36 28 0 40-22 14Z"),
    Line(BROWN, 2, "M10 23l3 1l1-3M19 19l3 1l1-3M25 12l3 1l1-3"),
    Inked(BROWN, "M14 6Q10-32-38-46L-32-34L-46-35L-36-23L-47-21L-33-12L-40-6L-24-1Q-8 18 14 6Z"),
    Fill(TAN, "M10 4Q6-24-24-36Q-20-6-6 6Q2 9 10 4Z"),
    Inked(YELLOW, "M39-5Q52-3 48 11Q44 5 37 6Z"),
    Dot(YELLOW, 31, -2, 4),
    Dot(INK, 32, -2, 2),
    Line(INK, 3, "M25-8L37-4"),
];

pub const CAT: &[Shape] = &[
    Line(INK, 11, "M-18 40C-50 40-30 10-42-2"),
    Line(STEEL, 7, "M-18 40C-50 40-30 10-42-2"),
    Inked(STEEL, "M-6 2C-28 16-32 46-16 47H26C32 30 28 14 20 2Z"),
    Fill(WHITE, "M2 10C-4 24 0 40 10 42C20 40 24 22 18 10Z"),
    Line(SLATE, 3, "M-15 17L-8 20M-20 26L-12 28"),
    Inked(WHITE, "M-6 48C-8 37 9 37 8 48ZM14 48C12 37 31 37 30 48Z"),
    Inked(STEEL, "M-17-20L-18-48L4-34ZM14-34L36-48L35-20Z"),
    Fill(PINK, "M-13-26L-14-41L-2-33ZM20-33L32-41L31-26Z"),
    Inked(STEEL, "M-19-12C-20-44 38-44 37-12C42 16-24 16-19-12Z"),
    Line(SLATE, 3, "M9-33V-27M2-32L3-28M16-32L15-28"),
    Fill(WHITE, "M-4-1C-2-12 24-12 26-1C24 9-2 9-4-1Z"),
    Ball(LIME, -1, -17, 6),
    Ball(LIME, 21, -17, 6),
    Line(INK, 3, "M1-19V-15M23-19V-15"),
    Inked(PINK, "M7-9H15L11-4Z"),
    Line(INK, 2, "M11-4Q8 3 2 0M11-4Q14 3 20 0"),
    Line(INK, 1, "M-6-5L-27-8M-6-2L-26 2M28-5L48-8M28-2L47 2"),
];

pub fn mouse(fur: Color) -> Vec<Shape> {
    vec![
        Line(INK, 5, "M-12 30C-40 36-24 10-36 4"),
        Line(PINK, 2, "M-12 30C-40 36-24 10-36 4"),
        Inked(fur, "M-4 0C-22 12-22 36-8 36H12C24 34 22 10 12 0Z"),
        Fill(CREAM, "M5 11C-6 16-6 33 5 33S16 16 5 11Z"),
        Inked(PINK, "M-13 38C-14 31 1 31 1 38ZM8 38C7 31 24 31 23 38Z"),
        Ball(fur, 19, -26, 12),
        Dot(PINK, 19, -26, 8),
        Ball(fur, -13, -24, 14),
        Dot(PINK, -13, -24, 9),
        Inked(fur, "M-12-8C-12-28 16-28 22-12L33-5C24 12-12 14-12-8Z"),
        Ball(PINK, 33, -5, 3),
        Dot(INK, 6, -10, 3),
        Dot(WHITE, 7, -11, 1),
        Dot(INK, 17, -12, 2),
        Line(INK, 2, "M10-1Q15 4 21 1"),
        Line(INK, 1, "M27 0L37 5M25 1L31 10"),
    ]
}

/// Grey, and with a scarf.
pub fn little_mouse() -> Vec<Shape> {
    [mouse(SILVER), vec![Inked(RED, "M-9 3Q4 12 18 6L17 12L6 21L-11 9Z")]].concat()
}
