//! The three files that a game can be saved as.

use anyhow::Result;

use super::{ocean, recording};
use crate::domain::oceano::Partida;
use crate::render::{animation, bitmap, picture};

#[derive(Clone, Copy)]
pub enum Export {
    Png,
    Gif,
    Recording,
}

impl Export {
    /// How such a file begins, and this game's bytes.
    pub fn encode(self, partida: &Partida, player: &str) -> Result<(&'static [u8], Vec<u8>)> {
        Ok(match self {
            Self::Png => (bitmap::SIGNATURE, picture::png(&ocean::scene(partida.oceano()))?),
            Self::Gif => (b"GIF89a", gif(partida)?),
            Self::Recording => {
                (recording::SIGNATURE.as_bytes(), recording::write(partida, player)?)
            }
        })
    }
}

fn gif(partida: &Partida) -> Result<Vec<u8>> {
    let (last_act, mut repeticion) = (partida.oceano().acto(), partida.repetir());
    animation::gif(last_act, |act| {
        // A fish that was placed after the last act is only in the game itself.
        if act == last_act {
            return ocean::scene(partida.oceano());
        }
        while repeticion.oceano().acto() < act && repeticion.actuar() {}
        ocean::scene(repeticion.oceano())
    })
}
