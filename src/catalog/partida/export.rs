//! The three files that a game can be saved as.

use std::path::Path;

use anyhow::Result;

use super::{ocean, recording};
use crate::domain::oceano::Partida;
use crate::host::{Host, saving};
use crate::render::signature::Format;
use crate::render::{animation, picture};

#[derive(Clone, Copy)]
pub enum Export<'a> {
    Png,
    Gif,
    /// `error` is why a bot did not get to the end.
    Recording {
        player: &'a str,
        error: Option<&'a str>,
    },
}

impl Export<'_> {
    pub fn encode(self, partida: &Partida) -> Result<Vec<u8>> {
        match self {
            Self::Png => picture::png(&ocean::scene(partida.oceano())),
            Self::Gif => gif(partida),
            Self::Recording { player, error } => recording::write(partida, player, error),
        }
    }

    pub fn save(self, partida: &Partida, host: &dyn Host, path: &Path) -> Result<()> {
        let bytes = self.encode(partida)?;
        match self {
            Self::Png => Format::Png.save(host, path, &bytes),
            Self::Gif => Format::Gif.save(host, path, &bytes),
            Self::Recording { player, .. } => saving::save(host, path, &bytes, |earlier| {
                recording::judge(earlier, partida, player)
            }),
        }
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
