//! Text in pictures. The font is the Latin part of Fredoka, under the licence in `font/OFL.txt`.
//!
//! Lengths here are in letter sizes, with the origin at the centre of the whole text.

use std::sync::LazyLock;

use tiny_skia::{FillRule, PathBuilder, Pixmap, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::art::color::{INK, WHITE};
use super::art::{outline, solid};
use crate::scene::Color;

static FACE: LazyLock<Option<Face>> =
    LazyLock::new(|| Face::parse(include_bytes!("font/Fredoka-SemiBold.ttf"), 0).ok());

const LINE_HEIGHT: f32 = 1.25;
/// From the middle of a line down to where its letters stand.
const BASELINE: f32 = 0.35;
const HALO_WIDTH: f32 = 0.16;

/// The width and height of a box that holds all of the text.
pub fn extent(text: &str) -> (f32, f32) {
    let widest = FACE.as_ref().map(|face| text.lines().map(|line| width(face, line)));
    let widest = widest.into_iter().flatten().fold(0.0, f32::max);
    (widest + 0.5, text.lines().count() as f32 * LINE_HEIGHT + 0.5)
}

/// With a halo around it, so that it can be read on any backdrop.
pub fn paint(text: &str, color: Color, pixmap: &mut Pixmap, transform: Transform) {
    let Some(face) = FACE.as_ref() else { return };
    let mut letters = PathBuilder::new();
    let mut y = BASELINE - (text.lines().count() as f32 - 1.0) * LINE_HEIGHT / 2.0;
    for line in text.lines() {
        let mut x = -width(face, line) / 2.0;
        for glyph in glyphs(face, line) {
            let mut pen = Pen(PathBuilder::new());
            face.outline_glyph(glyph, &mut pen);
            // In a font, y grows upward.
            let place = Transform::from_scale(scale(face), -scale(face)).post_translate(x, y);
            if let Some(letter) = pen.0.finish().and_then(|letter| letter.transform(place)) {
                letters.push_path(&letter);
            }
            x += advance(face, glyph);
        }
        y += LINE_HEIGHT;
    }
    let Some(path) = letters.finish() else { return };
    pixmap.stroke_path(&path, &solid(contrasting(color)), &outline(HALO_WIDTH), transform, None);
    pixmap.fill_path(&path, &solid(color), FillRule::Winding, transform, None);
}

/// White for a dark colour, and nearly black for a light one.
pub fn contrasting(color: Color) -> Color {
    if brightness(color) < 110 { WHITE } else { INK }
}

/// From 0 to 255, as the eye weighs the three channels.
pub fn brightness([red, green, blue]: Color) -> u32 {
    (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10
}

/// A character that the font lacks shows as a question mark.
fn glyphs(face: &Face, line: &str) -> impl Iterator<Item = GlyphId> {
    line.chars().filter_map(|letter| face.glyph_index(letter).or_else(|| face.glyph_index('?')))
}

fn width(face: &Face, line: &str) -> f32 {
    glyphs(face, line).map(|glyph| advance(face, glyph)).sum()
}

fn advance(face: &Face, glyph: GlyphId) -> f32 {
    f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) * scale(face)
}

fn scale(face: &Face) -> f32 {
    1.0 / f32::from(face.units_per_em())
}

/// Copies a letter's outline from the font.
struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
