//! A whole game as a GIF that is small enough to attach to a message.

mod palette;

use std::mem::replace;

use anyhow::{Result, ensure};
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::picture::Camera;
use crate::host::interrupt;
use crate::scene::{ACTS_PER_SECOND, Scene};
use palette::{Palette, UNCHANGED};

const WIDTH: u16 = 480;
const HEIGHT: u16 = 360;
/// In hundredths of a second, as GIF counts.
const FRAME_TIME: u16 = 5;
const LAST_FRAME_TIME: u16 = 400;
const ACTS_PER_FRAME_AT_REAL_SPEED: u32 = ACTS_PER_SECOND * FRAME_TIME as u32 / 100;
/// A game too long for these is sped up.
const MAX_FRAMES: u32 = 720;
/// Leaves room under 10 MB for the last two frames, however they compress.
const BYTE_BUDGET: u64 = 9_000_000;

/// A game of so many acts, which ends holding its last scene. `scene_at` is asked for the acts in
/// order, though not for all of them.
pub fn gif(acts: u32, mut scene_at: impl FnMut(u32) -> Scene) -> Result<Vec<u8>> {
    let acts_per_frame = acts.div_ceil(MAX_FRAMES).max(ACTS_PER_FRAME_AT_REAL_SPEED);
    let frames = acts.div_ceil(acts_per_frame);

    let (mut camera, palette) = (Camera::new((WIDTH.into(), HEIGHT.into()))?, Palette::new());
    // What a viewer shows after the frames so far. Each frame holds only the pixels that changed.
    let mut screen = vec![UNCHANGED; usize::from(WIDTH) * usize::from(HEIGHT)];
    let mut changes_at = |act: u32| -> Vec<u8> {
        let indexes = camera.shoot(&scene_at(act)).pixels().iter().map(|&it| palette.index_of(it));
        let change =
            |(index, shown)| if replace(shown, index) == index { UNCHANGED } else { index };
        indexes.zip(&mut screen).map(change).collect()
    };
    let mut film = Encoder::new(Vec::new(), WIDTH, HEIGHT, palette.as_bytes())?;
    film.set_repeat(Repeat::Infinite)?;
    for number in 0..frames {
        ensure!(!interrupt::requested(), "interrumpido");
        // A crowded sea loses frames rather than spend the bytes of the rest of the game.
        if film.get_ref().len() as u64 <= BYTE_BUDGET * u64::from(number + 1) / u64::from(frames) {
            let changes = changes_at(number * acts_per_frame);
            film.write_frame(&frame(WIDTH, HEIGHT, changes, FRAME_TIME))?;
        } else {
            film.write_frame(&frame(1, 1, vec![UNCHANGED], FRAME_TIME))?;
        }
    }
    film.write_frame(&frame(WIDTH, HEIGHT, changes_at(acts), LAST_FRAME_TIME))?;
    ensure!(!interrupt::requested(), "interrumpido");
    Ok(film.into_inner()?)
}

fn frame(width: u16, height: u16, pixels: Vec<u8>, delay: u16) -> Frame<'static> {
    let (dispose, transparent) = (DisposalMethod::Keep, Some(UNCHANGED));
    Frame { width, height, delay, dispose, transparent, buffer: pixels.into(), ..Frame::default() }
}
