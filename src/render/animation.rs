//! A whole game as a GIF that is small enough to attach to a message.

mod film;
mod palette;

use anyhow::{Result, ensure};

use super::picture::Camera;
use crate::host::interrupt;
use crate::scene::{ACTS_PER_SECOND, Scene};
use film::Film;

const SIZE: (u32, u32) = (480, 360);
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

    let mut camera = Camera::new(SIZE)?;
    let mut film = Film::new(SIZE)?;
    for frame in 0..frames {
        ensure!(!interrupt::requested(), "interrumpido");
        // A crowded sea loses frames rather than spend the bytes of the rest of the game.
        if film.size() <= BYTE_BUDGET * u64::from(frame + 1) / u64::from(frames) {
            film.show(camera.shoot(&scene_at(frame * acts_per_frame)), FRAME_TIME)?;
        } else {
            film.hold(FRAME_TIME)?;
        }
    }
    film.show(camera.shoot(&scene_at(acts)), LAST_FRAME_TIME)?;
    ensure!(!interrupt::requested(), "interrumpido");
    film.finish()
}
