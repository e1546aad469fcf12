//! A student's PNG, JPG or GIF, read within limits and no larger than it is needed.

use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use image::imageops::thumbnail;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use tiny_skia::ColorU8;

use crate::scene::{Bitmap, Pixels};

/// Enough for a camera's photo.
const LONGEST_SIDE: u32 = 6000;
/// A longer side is kept at this length until the picture is drawn larger.
const FIRST_SIDE: u32 = 256;
const DAMAGED: &str = "está dañada: vuelve a guardarla desde un editor de imágenes";

/// `read` gives the same `bytes` again. The error finishes a sentence that starts with the name.
pub fn open(
    name: &str,
    bytes: &[u8],
    read: impl Fn() -> Result<Vec<u8>> + 'static,
) -> Result<Bitmap> {
    let ((width, height), pixels) = decode(bytes, (FIRST_SIDE, FIRST_SIDE))?;
    Ok(Bitmap { name: name.to_owned(), width, height, pixels: pixels.into(), read: Box::new(read) })
}

/// Gets the pixels that it takes to draw it this large. If the file has gone, it looks blurred.
pub(super) fn sharpen(bitmap: &Bitmap, width: u32, height: u32) {
    let mut pixels = bitmap.pixels.borrow_mut();
    if pixels.width() >= width.min(bitmap.width) && pixels.height() >= height.min(bitmap.height) {
        return;
    }
    // By a half at least, so that an actor that keeps growing seldom has its file read.
    let most = (width.max(pixels.width() * 3 / 2), height.max(pixels.height() * 3 / 2));
    if let Ok((_, sharper)) = (bitmap.read)().and_then(|bytes| decode(&bytes, most)) {
        *pixels = sharper;
    }
}

/// The picture's own size, and its pixels shrunk to `most`. Both are as it looks upright.
fn decode(bytes: &[u8], most: (u32, u32)) -> Result<((u32, u32), Pixels)> {
    use ImageFormat::{Gif, Jpeg, Png};
    let Ok(format @ (Png | Jpeg | Gif)) = image::guess_format(bytes) else {
        bail!(
            "no es un PNG, un JPG ni un GIF, aunque se llame así: ábrela en un editor de imágenes y guárdala como PNG"
        );
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // A damaged GIF may claim a frame far larger than the picture.
    let mut limits = Limits::default();
    limits.max_alloc = Some(4 * u64::from(LONGEST_SIDE).pow(2));
    reader.limits(limits);
    let mut decoder = reader.into_decoder().ok().context(DAMAGED)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    // The size is checked first, because a small file can unpack to gigabytes.
    let (width, height) = turned(decoder.dimensions(), orientation);
    ensure!(
        width.max(height) <= LONGEST_SIDE,
        "es demasiado grande: mide {width} × {height} píxeles, y el máximo es {LONGEST_SIDE} por lado"
    );
    ensure!(width > 0 && height > 0 && (format != Jpeg || has_its_end(bytes)), DAMAGED);
    let whole = DynamicImage::from_decoder(decoder).ok().context(DAMAGED)?;
    let mut small = shrunk(whole, turned((width.min(most.0), height.min(most.1)), orientation));
    small.apply_orientation(orientation);
    Ok(((width, height), small.into_rgba8()))
}

/// A phone stores a photo on its side, with a note that says how to turn it.
fn turned((width, height): (u32, u32), orientation: Orientation) -> (u32, u32) {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    match orientation {
        Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => (height, width),
        _ => (width, height),
    }
}

/// Colours are multiplied by their opacity first, or clear pixels would tint their neighbours.
fn shrunk(whole: DynamicImage, (width, height): (u32, u32)) -> DynamicImage {
    if !whole.has_alpha() {
        return thumbnail(&whole.into_rgb8(), width, height).into();
    }
    let mut whole = whole.into_rgba8();
    for pixel in whole.pixels_mut() {
        let [red, green, blue, alpha] = pixel.0;
        let color = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        pixel.0 = [color.red(), color.green(), color.blue(), alpha];
    }
    thumbnail(&whole, width, height).into()
}

/// The library fills a JPG that was cut short with grey, and says nothing.
fn has_its_end(jpeg: &[u8]) -> bool {
    // The notes at its start may hold a small copy, with an end of its own.
    let mut rest = &jpeg[2..];
    while let [0xff, 0xe0..=0xfe, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|mark| mark == [0xff, 0xd9])
}
