//! What a game's numbers and its ending are written on.

use super::color::*;
use super::shape::Part;
use super::shape::Shape::{self, Dot, Fill, Inked, Line, Ring};
use super::{animals, fish};

pub const PLATE: &[Shape] = &[Line(WHITE, 32, "M-74 0H74")];

const SUNBURST: &[Shape] = &[
    Fill(NAVY, "M-400-300H400V300H-400Z"),
    Fill(
        REEF,
        "M-60-300H60L-60 300H60ZM190-300H390L-390 300H-190ZM-190-300H-390L390 300H190Z\
         M400-170V-50L-400 50V170ZM400 170V50L-400-50V-170Z",
    ),
    Dot(WATER[6], 0, 0, 165),
    Dot(WATER[2], 0, 0, 140),
];
const CROWN: &[Shape] = &[
    Inked(YELLOW, "M11-20L8-35L16-29L22-39L26-28L35-32L30-18Q21-22 11-20Z"),
    Dot(RED, 21, -26, 2),
];
const CONFETTI: [Shape; 4] = [
    Line(YELLOW, 6, "M-5-4L5 4"),
    Dot(PINK, 0, 0, 5),
    Line(MINT, 4, "M-9 5Q-7-4 0 0T9-5"),
    Fill(ORANGE, "M-7 5L0-7L7 5Z"),
];

const CARD_EDGE: &str = "M-240-138H240q24 0 24 24V114q0 24-24 24H-240q-24 0-24-24V-114q0-24 24-24Z";
const CARD: &[Shape] = &[Fill(INK, CARD_EDGE), Line(WHITE, 3, CARD_EDGE)];
pub const FISHBONE: &[Shape] = &[
    Line(SILVER, 4, "M-36 0H24M-22-10Q-16 0-22 10M-8-16Q0 0-8 16M6-19Q14 0 6 19"),
    Fill(SILVER, "M-32 0L-52-16L-46 0L-52 16ZM22-21Q46-16 52 0Q46 16 22 21Q16 0 22-21Z"),
    Line(INK, 3, "M29-9L37-1M37-9L29-1"),
];
pub const CLOCK: &[Shape] =
    &[Dot(SILVER, 0, 0, 28), Ring(SLATE, 0, 0, 23), Line(INK, 4, "M0-16V0L10 7")];

pub fn card(emblem: &[Shape]) -> Vec<Part> {
    vec![Part::at(0, 0, CARD), Part::at(0, -78, emblem).sized(130)]
}

/// A whole screen, away from the ocean.
pub fn celebration() -> Vec<Part> {
    let mut parts = vec![Part::at(0, 0, SUNBURST)];
    for (piece, &shape) in (0..44).zip(CONFETTI.iter().cycle()) {
        // Squaring the number scatters the pieces, and the ranges keep them clear of the words.
        parts.push(Part::at(piece * piece * 137 % 761 - 380, piece * 89 % 331 - 170, &[shape]));
    }
    let guest = [&[Dot(SKY, -3, -4, 42)], &animals::pepita(true)[..]].concat();
    parts.push(Part::at(0, 15, &[&fish::player(false), CROWN].concat()).sized(270));
    parts.push(Part::at(260, -90, &guest).sized(160).mirrored());
    parts
}
