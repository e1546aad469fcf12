//! A student's picture, drawn at any size.

use image::imageops::thumbnail;

use tiny_skia::{Pixmap, PixmapPaint, PixmapRef, Transform};

use super::picture_file;
use crate::scene::Bitmap;

/// `transform` scales and moves a box of 1 × 1 around the origin, and the bitmap fills that box.
/// A shrunken pixel is the mean of the file's, and enlarged ones stay square, as pixel art needs.
pub(super) fn paint(bitmap: &Bitmap, pixmap: &mut Pixmap, transform: Transform) {
    let [across, down] = [transform.sx, transform.sy].map(|length| length.abs().ceil() as u32);
    picture_file::sharpen(bitmap, across, down);
    let whole = &*bitmap.pixels.borrow();
    let (width, height) = (across.min(whole.width()), down.min(whole.height()));
    // A map that is far larger than the screen is drawn again in every frame, so it is not copied.
    let shrunk = ((width, height) != whole.dimensions()).then(|| thumbnail(whole, width, height));
    let pixels = shrunk.as_ref().unwrap_or(whole);
    let Some(pixels) = PixmapRef::from_bytes(pixels, width, height) else { return };
    let transform =
        transform.pre_translate(-0.5, -0.5).pre_scale(1.0 / width as f32, 1.0 / height as f32);
    pixmap.draw_pixmap(0, 0, pixels, &PixmapPaint::default(), transform, None);
}
