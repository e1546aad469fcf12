//! A student's PNG: read within limits, and drawn at any size.

use anyhow::{Context, Result, ensure};
use tiny_skia::{Pixmap, Transform};

use crate::scene::Bitmap;

/// How every PNG begins.
pub const SIGNATURE: &[u8] = b"\x89PNG";
const LONGEST_SIDE: u32 = 2048;
/// A shrunken pixel is the mean of up to this many of the file's, across and down.
const MAX_SAMPLES: f32 = 6.0;

/// The error finishes a sentence that starts with the file's name.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Bitmap> {
    const DAMAGED: &str = "está dañada: vuelve a guardarla como PNG";
    ensure!(
        bytes.starts_with(SIGNATURE),
        "no es un PNG, aunque se llame así: ábrela en un editor de imágenes y guárdala como PNG"
    );
    // The size is checked first, because a small file can unpack to gigabytes.
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    let (width, height) = decoder.read_header_info().ok().context(DAMAGED)?.size();
    ensure!(
        width.max(height) <= LONGEST_SIDE,
        "es demasiado grande: mide {width} × {height} píxeles, y el máximo es {LONGEST_SIDE} por lado"
    );
    let pixmap = Pixmap::decode_png(bytes).ok().context(DAMAGED)?;
    let pixels = pixmap.data().as_chunks().0.to_vec();
    Ok(Bitmap { name: name.to_owned(), width, height, pixels })
}

/// `transform` scales and moves a box of 1 × 1 around the origin, and the bitmap fills that box.
/// Enlarged pixels stay square, as pixel art needs.
pub(super) fn paint(bitmap: &Bitmap, pixmap: &mut Pixmap, transform: Transform) {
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

fn mean(bitmap: &Bitmap, columns: &[Option<usize>], rows: &[Option<usize>]) -> [u8; 4] {
    let mut sum = [0; 4];
    for row in rows.iter().flatten() {
        for column in columns.iter().flatten() {
            let pixel = bitmap.pixels[row * bitmap.width as usize + column];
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
