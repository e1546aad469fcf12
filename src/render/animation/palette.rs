//! One palette for every frame, which is far quicker than choosing colours for each.

use tiny_skia::PremultipliedColorU8;

use crate::render::art::color::{Color, NAMED, WATER};
use crate::scene::distance;

/// The index that lets the frame before show through.
pub const UNCHANGED: u8 = 0;
/// Mixed in every way, these stand in for the blends at the edges of shapes.
const LEVELS: [u8; 5] = [16, 72, 128, 184, 240];
/// Colours are looked up by the top five bits of each channel.
const STEP: u8 = 8;
const STEPS: usize = 256 / STEP as usize;

pub struct Palette {
    colors: Vec<Color>,
    nearest: Vec<u8>,
}

impl Palette {
    pub fn new() -> Self {
        let colors = [&[Color::default()], NAMED, &WATER, &mixes(&LEVELS)].concat();
        let steps: Vec<u8> = (STEP / 2..=u8::MAX).step_by(STEP.into()).collect();
        let nearest = mixes(&steps).into_iter().map(|color| nearest(&colors, color)).collect();
        Self { colors, nearest }
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.colors.as_flattened()
    }

    pub fn index_of(&self, pixel: PremultipliedColorU8) -> u8 {
        let step = |channel: u8| usize::from(channel / STEP);
        self.nearest[(step(pixel.red()) * STEPS + step(pixel.green())) * STEPS + step(pixel.blue())]
    }
}

/// Every colour whose channels are among `levels`, with blue changing fastest.
fn mixes(levels: &[u8]) -> Vec<Color> {
    let mut colors = Vec::new();
    for &red in levels {
        for &green in levels {
            colors.extend(levels.iter().map(|&blue| [red, green, blue]));
        }
    }
    colors
}

fn nearest(colors: &[Color], wanted: Color) -> u8 {
    let visible = (0..=u8::MAX).zip(colors).filter(|&(index, _)| index != UNCHANGED);
    visible.min_by_key(|&(_, &color)| distance(color, wanted)).map_or(UNCHANGED, |(index, _)| index)
}
