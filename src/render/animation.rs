//! A whole game as a GIF that is small enough to attach to a message.

mod film;
mod palette;

use anyhow::{Result, bail};

use super::picture::Camera;
use crate::domain::oceano::{ACTOS_POR_SEGUNDO, Partida};
use crate::host::interrupt;
use film::Film;

/// A percentage of the full picture.
const ZOOM: u32 = 60;
/// In hundredths of a second, as GIF counts.
const FRAME_TIME: u16 = 5;
const LAST_FRAME_TIME: u16 = 400;
const ACTS_PER_FRAME_AT_REAL_SPEED: u32 = ACTOS_POR_SEGUNDO * FRAME_TIME as u32 / 100;
/// A game too long for these is sped up.
const MAX_FRAMES: u32 = 720;
/// Leaves room under 10 MB for the last two frames, however they compress.
const BYTE_BUDGET: u64 = 9_000_000;

/// The game from its start. It ends holding the picture of the game as it is now.
pub fn gif(partida: &Partida) -> Result<Vec<u8>> {
    let acts = partida.oceano().acto();
    let acts_per_frame = acts.div_ceil(MAX_FRAMES).max(ACTS_PER_FRAME_AT_REAL_SPEED);
    let frames = u64::from(acts.div_ceil(acts_per_frame));

    let mut camera = Camera::new(ZOOM)?;
    let mut film = Film::new(camera.shoot(partida.oceano()))?;
    let mut repeticion = partida.repetir();
    for frame in 0..frames {
        if interrupt::requested() {
            bail!("interrumpido");
        }
        // A crowded sea loses frames rather than spend the bytes of the rest of the game.
        if film.size() <= BYTE_BUDGET * (frame + 1) / frames {
            film.show(camera.shoot(repeticion.oceano()), FRAME_TIME)?;
        } else {
            film.hold(FRAME_TIME)?;
        }
        for _ in 0..acts_per_frame {
            repeticion.actuar();
        }
    }
    film.show(camera.shoot(partida.oceano()), LAST_FRAME_TIME)?;
    film.finish()
}
