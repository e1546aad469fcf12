//! Puts drawings on pixels. Each is rasterised once and then stamped, which keeps a GIF quick.

use std::collections::HashMap;

use tiny_skia::{Pixmap, Transform};

use super::shape::Shape;
use crate::domain::oceano::{ALTO, ANCHO, Lado, PX, Punto};

pub const WIDTH: i32 = ANCHO / PX;
pub const HEIGHT: i32 = ALTO / PX;

/// Where a drawing's origin goes, in pixels of the full-size picture.
#[derive(Clone, Copy)]
pub struct Pose {
    x: f32,
    y: f32,
    percent: u32,
    /// Drawings are made facing right.
    mirrored: bool,
}

impl Pose {
    pub fn at(x: i32, y: i32) -> Self {
        Self::on(Punto { x: x * PX, y: y * PX })
    }

    pub fn on(punto: Punto) -> Self {
        let pixels = |length: i32| length as f32 / PX as f32;
        Self { x: pixels(punto.x), y: pixels(punto.y), percent: 100, mirrored: false }
    }

    pub fn sized(self, percent: u32) -> Self {
        Self { percent, ..self }
    }

    pub fn facing(self, lado: Lado) -> Self {
        Self { mirrored: lado == Lado::Izquierda, ..self }
    }

    /// Moves right by a length of the drawing's own, which grows with its size.
    pub fn advanced(self, length: f32) -> Self {
        Self { x: self.x + length * self.percent as f32 / 100.0, ..self }
    }
}

pub struct Canvas {
    pub pixmap: Pixmap,
    zoom: f32,
    stamps: HashMap<(Vec<Shape>, u32, bool), Option<Stamp>>,
}

impl Canvas {
    /// `zoom` is a percentage of the full size.
    pub fn new(zoom: u32) -> Option<Self> {
        let pixmap = Pixmap::new(WIDTH as u32 * zoom / 100, HEIGHT as u32 * zoom / 100)?;
        Some(Self { pixmap, zoom: zoom as f32 / 100.0, stamps: HashMap::new() })
    }

    pub fn draw(&mut self, shapes: &[Shape], pose: Pose) {
        let scale = self.zoom * pose.percent as f32 / 100.0;
        let scale_x = if pose.mirrored { -scale } else { scale };
        let stamp = (self.stamps.entry((shapes.to_vec(), pose.percent, pose.mirrored)))
            .or_insert_with(|| Stamp::new(shapes, Transform::from_scale(scale_x, scale)));
        let pixel = |length: f32| (length * self.zoom).round() as i32;
        if let Some(stamp) = stamp {
            stamp.press(&mut self.pixmap, pixel(pose.x), pixel(pose.y));
        }
    }
}

/// A drawing as pixels, with the place of its corner from its origin.
struct Stamp {
    pixmap: Pixmap,
    left: i32,
    top: i32,
}

impl Stamp {
    fn new(shapes: &[Shape], scale: Transform) -> Option<Self> {
        let mut all_bounds = shapes.iter().filter_map(|shape| shape.bounds());
        let first = all_bounds.next()?;
        let bounds = all_bounds.try_fold(first, |joined, next| joined.join(&next))?;
        let bounds = bounds.transform(scale)?.round_out()?;
        let (left, top) = (bounds.left(), bounds.top());
        let mut pixmap = Pixmap::new(bounds.width(), bounds.height())?;
        for shape in shapes {
            shape.paint(&mut pixmap, scale.post_translate(-left as f32, -top as f32));
        }
        Some(Self { pixmap, left, top })
    }

    /// Several times faster than `Pixmap::draw_pixmap`, which is ready to resample.
    fn press(&self, page: &mut Pixmap, x: i32, y: i32) {
        let (left, top) = (x + self.left, y + self.top);
        let skipped = |start: i32| start.max(0) as usize;
        let (page_width, width) = (page.width() as usize, self.pixmap.width() as usize);
        let page_rows = page.data_mut().as_chunks_mut().0.chunks_mut(page_width);
        let rows = self.pixmap.data().as_chunks().0.chunks(width);
        for (page_row, row) in page_rows.skip(skipped(top)).zip(rows.skip(skipped(-top))) {
            let under = page_row.iter_mut().skip(skipped(left));
            under.zip(row.iter().skip(skipped(-left))).for_each(|(under, over)| blend(under, over));
        }
    }
}

/// Both are premultiplied RGBA.
fn blend(under: &mut [u8; 4], over: &[u8; 4]) {
    match over[3] {
        0 => {}
        u8::MAX => *under = *over,
        alpha => {
            for (under, over) in under.iter_mut().zip(over) {
                *under = over + (u16::from(*under) * u16::from(u8::MAX - alpha) / 255) as u8;
            }
        }
    }
}
