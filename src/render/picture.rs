//! A scene as pixels, at any size.

mod canvas;
mod overlay;
mod stamp;

use anyhow::{Context, Result, ensure};
use tiny_skia::{Color, Paint, Pixmap, Rect, Transform};

use super::art::color::WATER;
use super::balloon::{self, LETTER_SIZE, Side};
use crate::host::interrupt;
use crate::scene::{Balloon, Drawing, Picture, Scene};
use canvas::Canvas;
pub(super) use overlay::flattened;
use stamp::{Design, Subject};

const FAILED: &str = "no se pudo crear la imagen";

/// At the scene's own size.
pub fn png(scene: &Scene) -> Result<Vec<u8>> {
    let mut camera = Camera::new((scene.width as u32, scene.height as u32))?;
    let picture = camera.shoot(scene);
    ensure!(!interrupt::requested(), "interrumpido");
    picture.encode_png().context(FAILED)
}

/// One drawing alone on a clear ground, `scale` times its own size.
pub fn portrait(drawing: Drawing, scale: f32) -> Result<Pixmap> {
    let (width, height) = drawing.size();
    let design = Design::new(Subject::Picture(drawing.into()), width * scale, height * scale);
    let bounds = design.bounds().context(FAILED)?;
    let mut pixmap = Pixmap::new(bounds.width(), bounds.height()).context(FAILED)?;
    design.paint(&mut pixmap, -bounds.left() as f32, -bounds.top() as f32);
    Ok(pixmap)
}

/// Takes pictures of one size, and keeps what one picture can lend to the next.
pub struct Camera {
    canvas: Canvas,
    /// The last one that was painted, and its pixels.
    ground: Option<(Ground, Pixmap)>,
}

/// What lies under the sprites.
#[derive(PartialEq)]
struct Ground {
    backdrop: Option<Picture>,
    board: Option<(u32, u32)>,
}

impl Camera {
    pub fn new((width, height): (u32, u32)) -> Result<Self> {
        Ok(Self { canvas: Canvas::new(Pixmap::new(width, height).context(FAILED)?), ground: None })
    }

    /// The one that is `kept`, or a new one in its place if that has another size.
    pub fn reused(kept: &mut Option<Self>, size: (u32, u32)) -> Result<&mut Self> {
        let camera = kept.take().filter(|camera| camera.size() == size);
        Ok(kept.insert(camera.map_or_else(|| Self::new(size), Ok)?))
    }

    pub fn size(&self) -> (u32, u32) {
        (self.canvas.pixmap.width(), self.canvas.pixmap.height())
    }

    /// The scene, stretched to the camera's size. The picture's `data()` is opaque RGBA.
    /// Ctrl-C leaves it unfinished.
    pub fn shoot(&mut self, scene: &Scene) -> &Pixmap {
        let (whole, scene) = (scene, flattened(scene));
        let (width, height) = self.size();
        let (across, down) = (width as f32 / scene.width, height as f32 / scene.height);
        self.draw_ground(Ground { backdrop: scene.backdrop, board: scene.board });
        for sprite in scene.sprites {
            let width = if sprite.mirrored { -sprite.width } else { sprite.width };
            let subject = Subject::Picture(sprite.picture);
            let design = Design::new(subject, width * across, sprite.height * down);
            self.canvas.draw(design, sprite.x * across, sprite.y * down);
        }
        for label in scene.labels {
            let subject = Subject::Text(label.text, label.color);
            let design = Design::new(subject, label.height * across, label.height * down);
            self.canvas.draw(design, label.x * across, label.y * down);
        }
        for balloon in &scene.balloons {
            let (subject, x, y) = laid_out(balloon, whole);
            let design = Design::new(subject, LETTER_SIZE * across, LETTER_SIZE * down);
            self.canvas.draw(design, x * across, y * down);
        }
        &self.canvas.pixmap
    }

    fn draw_ground(&mut self, ground: Ground) {
        let pixmap = &mut self.canvas.pixmap;
        match &self.ground {
            Some((last, pixels)) if *last == ground => {
                pixmap.data_mut().copy_from_slice(pixels.data());
            }
            _ => {
                ground.paint(pixmap);
                self.ground = Some((ground, pixmap.clone()));
            }
        }
    }
}

/// With the centre of its body, in the scene.
fn laid_out(balloon: &Balloon, scene: &Scene) -> (Subject, f32, f32) {
    const GAP: f32 = 4.0;
    let text = balloon::lines(balloon).join("\n");
    let (width, height) = balloon::body(&text);
    let (width, height) = (width * LETTER_SIZE + GAP, height * LETTER_SIZE + GAP);
    let tail_height = balloon::TAIL * LETTER_SIZE;
    let room = (scene.width, scene.height);
    let at = balloon::place(balloon, scene, (width, height + tail_height), room);
    let top = if at.side == Side::Above { at.top } else { at.top + tail_height };
    let subject = Subject::Balloon { text, side: at.side, tail: (at.tail - width / 2.0) as i32 };
    (subject, at.left + width / 2.0, top + height / 2.0)
}

impl Ground {
    fn paint(&self, pixmap: &mut Pixmap) {
        let (width, height) = (pixmap.width() as f32, pixmap.height() as f32);
        let [red, green, blue] = WATER[2];
        pixmap.fill(Color::from_rgba8(red, green, blue, u8::MAX));
        if let Some(picture) = &self.backdrop {
            let design = Design::new(Subject::Picture(picture.clone()), width, height);
            design.paint(pixmap, width / 2.0, height / 2.0);
        }
        let Some((columns, rows)) = self.board else { return };
        let to_pixels = Transform::from_scale(width / columns as f32, height / rows as f32);
        let mut shade = Paint { anti_alias: false, ..Paint::default() };
        shade.set_color_rgba8(30, 80, 170, 28);
        for row in 0..rows {
            let every_other = (row % 2..columns).step_by(2);
            for cell in every_other.filter_map(|x| Rect::from_xywh(x as f32, row as f32, 1.0, 1.0))
            {
                pixmap.fill_rect(cell, &shade, to_pixels, None);
            }
        }
    }
}
