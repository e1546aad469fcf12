//! A speech balloon: how its text is broken into lines, where it goes, and its shape.

use tiny_skia::{FillRule, PathBuilder, Pixmap, Transform};

use super::art::color::{INK, WHITE};
use super::art::{outline, solid};
use super::font;
use crate::scene::{Balloon, Scene};
use crate::text::shorten;

const MAX_LETTERS: usize = 200;
const LETTERS_A_LINE: usize = 28;
const MAX_LINES: usize = 10;
/// In pixels of the scene.
pub const LETTER_SIZE: f32 = 20.0;

// These are in letter sizes.
const MARGIN: f32 = 0.3;
const CORNER: f32 = 0.6;
pub const TAIL: f32 = 0.55;
const TAIL_HALF_WIDTH: f32 = 0.35;
const EDGE: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Above,
    Below,
}

pub struct Placement {
    pub left: f32,
    pub top: f32,
    /// Of the speaker.
    pub side: Side,
    /// How far from the left its tail should point.
    pub tail: f32,
}

pub fn lines(balloon: &Balloon) -> Vec<String> {
    let text = shorten(balloon.text.trim(), MAX_LETTERS).replace('\t', " ");
    let lines = textwrap::wrap(&text, LETTERS_A_LINE);
    lines.into_iter().take(MAX_LINES).map(String::from).collect()
}

/// Above the speaker if it fits, and always inside. `size` counts the tail, and `room` is the whole
/// scene. They are in any one unit, such as pixels or a terminal's cells, and so is the answer.
pub fn place(balloon: &Balloon, scene: &Scene, size: (f32, f32), room: (f32, f32)) -> Placement {
    let x = balloon.x * room.0 / scene.width;
    let row = |y: f32| y * room.1 / scene.height;
    let above = row(balloon.y - balloon.height / 2.0).floor() - size.1;
    let below = row(balloon.y + balloon.height / 2.0).floor() + 1.0;
    let is_below = above < 0.0 && below + size.1 - room.1 < -above;
    let (side, top) = if is_below { (Side::Below, below) } else { (Side::Above, above) };
    let left = (x - size.0 / 2.0).round().min(room.0 - size.0).max(0.0);
    Placement { left, top: top.min(room.1 - size.1).max(0.0), side, tail: x - left }
}

/// Without the tail, in letter sizes.
pub fn body(text: &str) -> (f32, f32) {
    let (width, height) = font::extent(text);
    ((width + 2.0 * MARGIN).max(2.0 * (CORNER + TAIL_HALF_WIDTH)), height)
}

/// The origin is the centre of its body. `tail` is how far to the right of that the tail is.
pub fn paint(text: &str, side: Side, tail: f32, pixmap: &mut Pixmap, transform: Transform) {
    let (width, height) = body(text);
    let (x, y) = (width / 2.0, height / 2.0);
    let reach = x - CORNER - TAIL_HALF_WIDTH;
    let tail = tail.min(reach).max(-reach);
    let mut shape = PathBuilder::new();
    shape.move_to(tail, y + TAIL);
    shape.line_to(tail - TAIL_HALF_WIDTH, y);
    shape.line_to(CORNER - x, y);
    shape.quad_to(-x, y, -x, y - CORNER);
    shape.line_to(-x, CORNER - y);
    shape.quad_to(-x, -y, CORNER - x, -y);
    shape.line_to(x - CORNER, -y);
    shape.quad_to(x, -y, x, CORNER - y);
    shape.line_to(x, y - CORNER);
    shape.quad_to(x, y, x - CORNER, y);
    shape.line_to(tail + TAIL_HALF_WIDTH, y);
    shape.close();
    let Some(shape) = shape.finish() else { return };
    let upright = if side == Side::Above { transform } else { transform.pre_scale(1.0, -1.0) };
    pixmap.fill_path(&shape, &solid(WHITE), FillRule::Winding, upright, None);
    pixmap.stroke_path(&shape, &solid(INK), &outline(EDGE), upright, None);
    font::paint(text, INK, pixmap, transform);
}
