//! The foods, each in a box of 60 × 60 around its origin.

use super::color::*;
use super::shape::Part;
use super::shape::Shape::{self, Ball, Dot, Inked, Line};

pub fn seeds() -> Vec<Part> {
    const SEED: &[Shape] = &[Inked(SAND, "M0 10Q-11 0 0-11Q11 0 0 10Z"), Line(TAN, 1, "M0-4V4")];
    const BOWL: &[Shape] = &[
        Inked(MOSS, "M-28 4H28Q26 22 12 26H-12Q-26 22-28 4Z"),
        Line(MINT, 3, "M-19 11Q-16 18-10 20"),
    ];
    let heap = [
        (0, -16, 10),
        (-9, -9, -35),
        (10, -9, 40),
        (-18, 0, -55),
        (18, 0, 60),
        (-5, 0, 15),
        (6, 1, -20),
    ];
    let seeds = heap.map(|(x, y, degrees)| Part::at(x, y, SEED).turned(degrees));
    seeds.into_iter().chain([Part::at(0, 0, BOWL)]).collect()
}

pub fn millet() -> Vec<Part> {
    const STALK: &[Shape] = &[
        Line(INK, 6, "M-24 26Q-18 12-6 4"),
        Line(LIME, 3, "M-24 26Q-18 12-6 4"),
        Inked(LIME, "M-21 22Q-32 6-22-8Q-14 8-21 22ZM-21 23Q-6 14 10 24Q-6 31-21 23Z"),
    ];
    const GRAINS: &[Shape] = &[Ball(YELLOW, 0, 0, 7), Dot(AMBER, 2, 2, 2), Dot(CREAM, -2, -2, 2)];
    let ear = [
        (21, -21),
        (10, -19),
        (19, -10),
        (0, -13),
        (13, 0),
        (9, -9),
        (-7, -4),
        (4, 7),
        (0, -1),
        (-6, 6),
    ];
    let grains = ear.map(|(x, y)| Part::at(x, y, GRAINS));
    [Part::at(0, 0, STALK)].into_iter().chain(grains).collect()
}

pub const APPLE: &[Shape] = &[
    Inked(RED, "M0-13C28-29 34 14 10 27Q5 28 0 25Q-5 28-10 27C-34 14-28-29 0-13Z"),
    Line(BARK, 3, "M0-11Q0-21-4-27"),
    Inked(LIME, "M0-19Q4-31 18-27Q14-16 0-19Z"),
    Line(WHITE, 3, "M-17 2Q-18-7-11-9"),
];

pub const CANNELLONI: &[Shape] = &[
    Inked(WHITE, "M-29 6A29 17 0 0 1 29 6A29 17 0 0 1-29 6Z"),
    Inked(SAND, "M-15-18H19a5 8 0 0 1 0 16H-15Z"),
    Inked(BROWN, "M-15-18a5 8 0 0 1 0 16a5 8 0 0 1 0-16Z"),
    Inked(SAND, "M-18-2H16a5 8 0 0 1 0 16H-18Z"),
    Inked(BROWN, "M-18-2a5 8 0 0 1 0 16a5 8 0 0 1 0-16Z"),
    Inked(RED, "M-3-19H13Q17-8 12-1Q14 10 8 9Q5 4 3 11Q-5 14-4 0Q-8-10-3-19Z"),
    Line(CREAM, 2, "M0-13L4-11M8-14L10-10M1-3L5-5M7 1L9 0"),
];

pub const BISCUIT: &[Shape] = &[
    Ball(DUNE, 0, 0, 24),
    Dot(BROWN, -10, -7, 4),
    Dot(BROWN, 9, -9, 3),
    Dot(BROWN, 11, 7, 4),
    Dot(BROWN, -5, 11, 3),
];
