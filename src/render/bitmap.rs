//! A student's picture, drawn at any size.

use tiny_skia::{Pixmap, Transform};

use super::picture_file;
use crate::scene::{Bitmap, Pixels};

/// A shrunken pixel is the mean of up to this many of the file's, across and down.
const MAX_SAMPLES: f32 = 6.0;

/// `transform` scales and moves a box of 1 × 1 around the origin, and the bitmap fills that box.
/// Enlarged pixels stay square, as pixel art needs.
pub(super) fn paint(bitmap: &Bitmap, pixmap: &mut Pixmap, transform: Transform) {
    let side = |length: f32| length.abs().ceil() as u32;
    picture_file::sharpen(bitmap, side(transform.sx), side(transform.sy));
    let bitmap = &*bitmap.pixels.borrow();
    let columns = sources(pixmap.width(), transform.tx, transform.sx, bitmap.width);
    let rows = sources(pixmap.height(), transform.ty, transform.sy, bitmap.height);
    let lines = pixmap.data_mut().as_chunks_mut().0.chunks_mut(columns.len());
    for (line, rows) in lines.zip(&rows) {
        for (pixel, columns) in line.iter_mut().zip(&columns) {
            blend(pixel, mean(bitmap, columns, rows));
        }
    }
}

/// For each of `count` pixels along one axis, the bitmap's pixels that it shows. `None` is a
/// sample that falls outside the bitmap.
fn sources(count: u32, centre: f32, length: f32, available: u32) -> Vec<Vec<Option<usize>>> {
    let samples = (available as f32 / length.abs()).ceil().clamp(1.0, MAX_SAMPLES);
    let source = |pixel: u32, sample: u32| {
        let share = (pixel as f32 + (sample as f32 + 0.5) / samples - centre) / length + 0.5;
        let index = (share * available as f32) as usize;
        (share >= 0.0 && index < available as usize).then_some(index)
    };
    let of_pixel = |pixel| (0..samples as u32).map(|sample| source(pixel, sample)).collect();
    (0..count).map(of_pixel).collect()
}

fn mean(bitmap: &Pixels, columns: &[Option<usize>], rows: &[Option<usize>]) -> [u8; 4] {
    let (pixels, mut sum) = (bitmap.rgba.as_chunks::<4>().0, [0; 4]);
    for row in rows.iter().flatten() {
        for column in columns.iter().flatten() {
            let pixel = pixels[row * bitmap.width as usize + column];
            sum.iter_mut().zip(pixel).for_each(|(sum, channel)| *sum += usize::from(channel));
        }
    }
    sum.map(|sum| (sum / (columns.len() * rows.len()).max(1)) as u8)
}

/// Both are premultiplied RGBA.
#[inline]
pub(super) fn blend(under: &mut [u8; 4], over: [u8; 4]) {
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
