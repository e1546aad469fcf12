//! The backdrops, 800 × 600 and measured from their top left corner.

use super::color::*;
use super::shape::Part;
use super::shape::Shape::{self, Dot, Fill, Line};

const WIDTH: i32 = 800;
const HEIGHT: i32 = 600;
const WAVE_TOP: i32 = 100;
/// Where the waves of the ocean end.
pub const WATER_TOP: i32 = 115;
const WAVE_LENGTH: usize = 50;
const LAYER_DEPTH: i32 = 56;

const AIR: &[Shape] = &[
    Fill(SKY, "M0 0H800V120H0Z"),
    Dot(CREAM, 690, 96, 42),
    Dot(YELLOW, 690, 96, 32),
    Fill(HAZE, "M0 86Q100 70 200 86T400 88T600 90T800 92V120H0Z"),
];
const CLOUD: &[Shape] =
    &[Fill(WHITE, "M-36 10a9 9 0 0 1 2-18a16 16 0 0 1 29-8a13 13 0 0 1 22 8a9 9 0 1 1 6 18Z")];
/// Fifteen pixels from crest to trough.
const WAVE: &[Shape] = &[
    Fill(FOAM, "M-1 1C12 1 12 10 25 10S38 1 51 1V16H-1Z"),
    Line(WHITE, 3, "M0 1.5C12 1.5 12 10 25 10S38 1.5 50 1.5"),
];
const LAYER: &str = "M-200 0q100-18 200 0t200 0t200 0t200 0t200 0t200 0V130H-200Z";

const FAR_ROCKS: &[Shape] = &[Fill(
    REEF,
    "M0 0V-92q30-26 58 0q34-10 48 26q44-8 62 24q90 4 150 14q70-34 130-8q70 6 120-10\
     q20-36 60-22q18-44 62-26q34-44 70-12q24-8 40 4V0Z",
)];
const FLOOR: &[Shape] = &[
    Fill(DUNE, "M0 0V-26q100-20 220-2t260-2t320-4V0Z"),
    Fill(SAND, "M0 0V-14q140 8 280-6t260 2t260-2V0Z"),
];
const SEAWEED: &[Shape] = &[
    Fill(KELP, "M-4 0C-22-26 4-44-12-84C16-50-4-30 6 0Z"),
    Fill(MOSS, "M2 0C-2-22 22-34 16-62C34-32 10-22 11 0Z"),
    Fill(MOSS, "M-10 0C-12-14-28-20-26-42C-16-26-2-20-1 0Z"),
];
const CORAL: &[Shape] =
    &[Line(PINK, 6, "M0 0V-38M0-10Q-16-12-16-30M0-16Q14-18 15-34M-13-17L-25-20M12-23L23-25")];
const STONES: &[Shape] =
    &[Fill(SLATE, "M-20 0q2-20 18-19t18 19Z"), Fill(STEEL, "M6 2q2-13 12-12t12 12Z")];
const STARFISH: &[Shape] = &[Line(RED, 4, "M0-7V0L7-2M-7-2L0 0L5 6M-4 6L0 0")];

const OPEN_SKY: &[Shape] = &[
    Fill(AZURE, "M0 0H800V600H0Z"),
    Fill(SKY, "M0 190Q200 150 400 185T800 170V600H0Z"),
    Fill(HAZE, "M0 400Q200 430 400 395T800 405V600H0Z"),
    Fill(MEADOW, "M0 560Q130 505 290 555T560 548T800 535V600H0Z"),
    Fill(MOSS, "M0 585Q200 555 400 582T800 572V600H0Z"),
];

pub fn sky() -> Vec<Part> {
    let clouds =
        [(120, 90, 170), (470, 60, 110), (690, 230, 150), (250, 300, 120), (540, 420, 100)];
    let clouds = clouds.map(|(x, y, size)| at(x, y, CLOUD).sized(size));
    [at(0, 0, OPEN_SKY)].into_iter().chain(clouds).collect()
}

pub fn ocean() -> Vec<Part> {
    let clouds = [(90, 74, 90), (330, 70, 70), (560, 72, 100), (760, 80, 60)];
    let mut parts = vec![at(0, 0, AIR)];
    parts.extend(clouds.map(|(x, y, size)| at(x, y, CLOUD).sized(size)));
    parts.extend(water());
    parts.extend(floor());
    parts
}

fn water() -> Vec<Part> {
    let mut parts: Vec<Part> =
        (0..WIDTH).step_by(WAVE_LENGTH).map(|x| at(x, WAVE_TOP, WAVE)).collect();
    parts.push(at(0, WATER_TOP, &[Fill(WATER[0], "M0 0H800V100H0Z")]));
    for (layer, &color) in (1..).zip(&WATER[1..]) {
        let drift = layer * 130 % 400 - 200;
        parts.push(at(drift, WATER_TOP + layer * LAYER_DEPTH, &[Fill(color, LAYER)]));
    }
    parts
}

fn floor() -> Vec<Part> {
    let seaweed = [(44, 130), (92, 85), (300, 70), (560, 80), (716, 100), (764, 140)];
    let ornaments = [
        (CORAL, 170, 22),
        (STONES, 198, 14),
        (STARFISH, 420, 12),
        (CORAL, 650, 20),
        (STONES, 604, 10),
    ];
    let mut parts = vec![at(0, HEIGHT, FAR_ROCKS)];
    parts.extend(seaweed.map(|(x, size)| at(x, HEIGHT - 18, SEAWEED).sized(size)));
    parts.push(at(0, HEIGHT, FLOOR));
    parts.extend(ornaments.map(|(shapes, x, height)| at(x, HEIGHT - height, shapes)));
    parts
}

/// A drawing's origin is its centre.
fn at(x: i32, y: i32, shapes: &[Shape]) -> Part {
    Part::at(x - WIDTH / 2, y - HEIGHT / 2, shapes)
}
