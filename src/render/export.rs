//! The three files that a game can be saved as.

use anyhow::Result;

use super::{animation, picture, recording};
use crate::domain::oceano::Partida;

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
            Self::Png => (b"\x89PNG", picture::png(partida.oceano())?),
            Self::Gif => (b"GIF89a", animation::gif(partida)?),
            Self::Recording => {
                (recording::SIGNATURE.as_bytes(), recording::write(partida, player)?)
            }
        })
    }
}
