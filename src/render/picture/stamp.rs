//! A sprite or a text as pixels, ready to be pressed onto a picture any number of times.

use tiny_skia::{IntRect, Pixmap, Transform};

use crate::render::balloon::{self, Side};
use crate::render::{art, bitmap, font};
use crate::scene::{Color, Drawing, Picture};

/// Lines are drawn around a drawing's edge, and so reach this many times beyond its box.
const OVERHANG: f32 = 1.2;
/// A stamp this short, as in a terminal, is nearly all soft edge and would fade into the backdrop.
const TINY: u32 = 10;
/// Sizes are kept to this fraction of a pixel, which a picture of few pixels can tell apart.
const STEPS_PER_PIXEL: f32 = 4.0;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Picture(Picture),
    Text(String, Color),
    /// `tail` is how many pixels of the scene to the right of its centre the speaker is.
    Balloon {
        text: String,
        side: Side,
        tail: i32,
    },
}

/// All that decides a stamp's pixels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Design {
    subject: Subject,
    /// Negative when mirrored.
    width: i32,
    height: i32,
}

impl Design {
    /// The size is in pixels: a picture's whole box, or one letter's.
    pub fn new(subject: Subject, width: f32, height: f32) -> Self {
        let steps = |length: f32| (length * STEPS_PER_PIXEL).round() as i32;
        Self { subject, width: steps(width), height: steps(height) }
    }

    fn scale(&self) -> Transform {
        let pixels = |steps: i32| steps as f32 / STEPS_PER_PIXEL;
        Transform::from_scale(pixels(self.width), pixels(self.height))
    }

    /// The pixels that it may touch, measured from its centre.
    pub fn bounds(&self) -> Option<IntRect> {
        let (width, height) = match &self.subject {
            Subject::Picture(Picture::File(_) | Picture::Drawn(Drawing::Oceano)) => (1.0, 1.0),
            Subject::Picture(Picture::Drawn(_)) => (OVERHANG, OVERHANG),
            Subject::Text(text, _) => font::extent(text),
            Subject::Balloon { text, .. } => {
                let (width, height) = balloon::body(text);
                (width + 1.0, height + 2.0 * balloon::TAIL + 1.0)
            }
        };
        let around = tiny_skia::Rect::from_xywh(-width / 2.0, -height / 2.0, width, height)?;
        around.transform(self.scale())?.round_out()
    }

    /// Paints it with its centre at this point of `pixmap`.
    pub fn paint(&self, pixmap: &mut Pixmap, x: f32, y: f32) {
        let transform = self.scale().post_translate(x, y);
        match &self.subject {
            Subject::Picture(Picture::Drawn(drawing)) => art::paint(*drawing, pixmap, transform),
            Subject::Picture(Picture::File(file)) => bitmap::paint(file, pixmap, transform),
            Subject::Text(text, color) => font::paint(text, *color, pixmap, transform),
            Subject::Balloon { text, side, tail } => {
                balloon::paint(text, *side, *tail as f32 / balloon::LETTER_SIZE, pixmap, transform)
            }
        }
    }
}

pub struct Stamp {
    pixmap: Pixmap,
    /// The place of its corner, from its centre.
    left: i32,
    top: i32,
}

impl Stamp {
    pub fn new(design: &Design, bounds: IntRect) -> Option<Self> {
        let (left, top) = (bounds.left(), bounds.top());
        let mut pixmap = Pixmap::new(bounds.width(), bounds.height())?;
        design.paint(&mut pixmap, -left as f32, -top as f32);
        if bounds.height() <= TINY {
            pixmap.data_mut().as_chunks_mut().0.iter_mut().for_each(embolden);
        }
        Some(Self { pixmap, left, top })
    }

    /// Several times faster than `Pixmap::draw_pixmap`, which is ready to resample.
    pub fn press(&self, page: &mut Pixmap, x: i32, y: i32) {
        let (left, top) = (x + self.left, y + self.top);
        let skipped = |start: i32| start.max(0) as usize;
        let (page_width, width) = (page.width() as usize, self.pixmap.width() as usize);
        let page_rows = page.data_mut().as_chunks_mut().0.chunks_mut(page_width);
        let rows = self.pixmap.data().as_chunks().0.chunks(width);
        for (page_row, row) in page_rows.skip(skipped(top)).zip(rows.skip(skipped(-top))) {
            let under = page_row.iter_mut().skip(skipped(left));
            under
                .zip(row.iter().skip(skipped(-left)))
                .for_each(|(under, over)| blend(under, *over));
        }
    }
}

/// Doubles a pixel's opacity, and keeps its colour.
fn embolden(pixel: &mut [u8; 4]) {
    let opacity = u16::from(pixel[3]).max(128);
    *pixel = pixel.map(|channel| (u16::from(channel) * 255 / opacity) as u8);
}

/// Both are premultiplied RGBA.
#[inline]
fn blend(under: &mut [u8; 4], over: [u8; 4]) {
    match over[3] {
        0 => {}
        u8::MAX => *under = over,
        alpha => {
            for (under, over) in under.iter_mut().zip(over) {
                *under = over + (u16::from(*under) * u16::from(u8::MAX - alpha) / 255) as u8;
            }
        }
    }
}
