//! The fish. Each faces right and fills a box of 100 × 50 around its origin.

use super::color::*;
use super::shape::Shape::{self, Dot, Fill, Inked, Line, Ring};

/// Over the player, who would be hard to find when small.
pub const POINTER: &[Shape] = &[Inked(YELLOW, "M-5-4H5L0 4Z")];
/// Around a new fish, while nothing can eat it.
pub const SHIELD: &[Shape] = &[
    Line(WHITE, 5, "M-64 0A64 46 0 0 1 64 0A64 46 0 0 1-64 0"),
    Line(YELLOW, 5, "M-73 0A73 55 0 0 1 73 0A73 55 0 0 1-73 0"),
];

pub fn enemy(number: u8) -> &'static [Shape] {
    ENEMIES[usize::from(number.saturating_sub(1)) % ENEMIES.len()]
}

pub fn player(biting: bool) -> Vec<Shape> {
    [CLOWNFISH_FINS, if biting { BITING } else { SMILING }, CLOWNFISH_MARKS].concat()
}

const CLOWNFISH_FINS: &[Shape] = &[
    Inked(AMBER, "M-28 0L-44-16Q-54 0-44 16Z"),
    Inked(AMBER, "M-20-11Q-18-26-6-22Q6-28 20-19Z"),
    Inked(AMBER, "M-16 12Q-16 26-2 19Q6 28 16 18Z"),
];
const SMILING: &[Shape] = &[
    Inked(ORANGE, "M-33-5C-10-26 42-28 49 1C44 26-10 26-33 5Z"),
    Line(INK, 2, "M47 6Q40 11 34 6"),
];
const BITING: &[Shape] = &[
    Fill(WINE, "M26 5L42-4Q34 5 40 14Z"),
    Fill(WHITE, "M41-3L47 2L48-6ZM39 12L45 8L45 15Z"),
    Inked(ORANGE, "M-33-5C-10-26 40-28 50-7L28 5L46 16C26 25-12 24-33 5Z"),
];
const CLOWNFISH_MARKS: &[Shape] = &[
    Inked(WHITE, "M10-20.5Q3 0 10 20L19 20Q13 0 19-20.5Z"),
    Inked(WHITE, "M-18-14.5Q-13 0-18 14L-10 17Q-3 0-10-17.5Z"),
    Inked(AMBER, "M8 5Q-4 0-3 8Q0 14 8 5Z"),
    Dot(INK, 29, -9, 7),
    Dot(WHITE, 29, -9, 6),
    Dot(INK, 30, -9, 3),
];

const ENEMIES: [&[Shape]; 5] = [SARDINE, PUFFER, ANGELFISH, PIRANHA, SHARK];

const SARDINE: &[Shape] = &[
    Inked(MINT, "M-30 0L-49-17L-43 0L-49 17Z"),
    Inked(MINT, "M-10-11L-8-24L14-13ZM-10 11L-10 23L8 13Z"),
    Fill(SILVER, "M-35 0C-10-20 30-20 49 0C30 20-10 20-35 0Z"),
    Fill(MINT, "M-35 0C-10-20 30-20 49 0Q10-4-35 0Z"),
    Line(INK, 2, "M-35 0C-10-20 30-20 49 0C30 20-10 20-35 0ZM23-7Q19 1 23 9M48 1L40 4"),
    Dot(KELP, -14, -5, 2),
    Dot(KELP, -2, -7, 2),
    Dot(KELP, 10, -7, 2),
    Dot(WHITE, 33, -3, 5),
    Dot(INK, 34, -3, 3),
];

const PUFFER: &[Shape] = &[
    Inked(MOSS, "M-24 0L-48-15Q-42 0-48 15Z"),
    Inked(
        CREAM,
        "M-22-9L-25-19L-14-16L-12-24L-2-19L4-25L11-20L20-25L24-18L35-21L36-12V12L35 21L24 18\
         L20 25L11 20L4 25L-2 19L-12 24L-14 16L-25 19L-22 9Z",
    ),
    Fill(LIME, "M-30 0A38 20 0 0 1 46 0A38 20 0 0 1-30 0Z"),
    Fill(CREAM, "M-29 4Q8 10 45 4A38 20 0 0 1-29 4Z"),
    Line(INK, 2, "M-30 0A38 20 0 0 1 46 0A38 20 0 0 1-30 0Z"),
    Inked(MOSS, "M12 3L-2-3Q-6 4-2 10Z"),
    Inked(PINK, "M43 2a3 4 0 1 1 0 .1Z"),
    Dot(MOSS, -16, -5, 3),
    Dot(MOSS, -5, -11, 3),
    Dot(MOSS, 9, -12, 3),
    Dot(WHITE, 28, -5, 7),
    Ring(INK, 28, -5, 7),
    Dot(INK, 30, -5, 3),
];

const ANGELFISH: &[Shape] = &[
    Inked(YELLOW, "M-24 0L-49-14Q-43 0-49 14Z"),
    Inked(PURPLE, "M22-16Q0-28-36-24Q-22-14-22 0Q-22 14-36 24Q0 28 22 16Z"),
    Inked(VIOLET, "M-28 0C-14-24 24-26 40-6L49-2V3L40 6C24 26-14 24-28 0Z"),
    Line(YELLOW, 4, "M-12-10Q-16 0-12 10M1-15Q-5 0 1 15M14-15Q8 0 14 15"),
    Dot(WHITE, 28, -4, 5),
    Dot(INK, 29, -4, 3),
];

const PIRANHA: &[Shape] = &[
    Inked(WINE, "M-26 0L-49-18L-42 0L-49 18Z"),
    Inked(WINE, "M-20-10L-22-22L-12-18L-10-25L0-21L4-25L16-19ZM-14 12L-18 24L4 18Z"),
    Inked(RED, "M-32 0C-14-24 34-30 46-3L30 7L49 4C46 26-12 28-32 0Z"),
    Fill(PINK, "M-18 11Q10 10 38 15C24 22 0 22-18 11Z"),
    Fill(INK, "M46-3L26 7L49 5Z"),
    Fill(WHITE, "M31 7L34 0L37 6L41-2L43 5L47-3L49 5Z"),
    Inked(WINE, "M12 3L-4-1L-1 10Z"),
    Dot(YELLOW, 28, -8, 5),
    Dot(INK, 29, -7, 3),
    Line(INK, 3, "M22-15L35-10"),
];

const SHARK: &[Shape] = &[
    Inked(SLATE, "M-30-2L-49-22Q-46-6-42 1L-47 16L-30 5Z"),
    Inked(SLATE, "M-8-10Q-4-18-8-25Q8-22 16-12Z"),
    Fill(STEEL, "M-35-1C-10-17 28-18 50-3C36 20-8 20-35 4Z"),
    Fill(WHITE, "M-28 7Q10 4 47 1C32 19-4 19-28 7Z"),
    Line(INK, 2, "M-35-1C-10-17 28-18 50-3C36 20-8 20-35 4ZM10-5V2M15-6V2M20-6V1"),
    Line(INK, 2, "M24 7L28 10L30 6L34 9L36 5L40 7"),
    Inked(SLATE, "M12 9Q4 22-8 24Q-2 16-2 9Z"),
    Dot(WHITE, 32, -5, 4),
    Dot(INK, 33, -5, 2),
];
