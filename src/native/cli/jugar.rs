//! `pepita jugar`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::game::{self, Rules};
use crate::arena::Row;
use crate::domain::oceano::Partida;
use crate::host::{Host, interrupt};
use crate::live::OceanGame;
use crate::native::console;
use crate::native::files;
use crate::native::signals;
use crate::native::system::System;
use crate::native::terminal::{self, Look};
use crate::render::export::Export;
use crate::render::recording;
use crate::text::Text;

const PLAYER: &str = "teclado";

#[derive(clap::Args)]
#[command(override_usage = "pepita jugar [OPCIONES]")]
pub struct Arguments {
    /// La semilla; si no se indica, una distinta cada vez
    #[arg(long, value_name = "N", value_parser = game::seed)]
    semilla: Option<u64>,
    #[command(flatten)]
    rules: Rules,
    /// Guarda la partida, para repetirla con pepita ver
    #[arg(long, value_name = "ARCHIVO")]
    grabar: Option<PathBuf>,
    /// Sin sonido
    #[arg(long)]
    mudo: bool,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let chosen = arguments.semilla;
    let seed = move || chosen.unwrap_or_else(|| System.new_seed());
    let partida = Partida::nueva(seed(), arguments.rules.checked()?);
    // Now, and not after a game that would then be lost.
    if let Some(path) = &arguments.grabar {
        files::check_generated(path, recording::SIGNATURE.as_bytes())?;
    }
    let _until_it_is_saved = signals::postpone_end();
    let mut game = OceanGame::new(partida, seed).recorded(arguments.grabar.is_some());
    terminal::play(&mut game, Look::Letters, !arguments.mudo)
        .map_err(|problem| anyhow!(problem.summary()))?;
    game::export(game.partida(), PLAYER, Export::Recording, arguments.grabar.as_deref())?;
    if !interrupt::requested() {
        console::say(&Text::plain(Row::new(PLAYER, game.partida(), None).to_string()));
    }
    Ok(true)
}
