//! `pepita ver`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::game::{Format, Pictures};
use crate::arena::Row;
use crate::catalog::partida::recording::{self, Recorded};
use crate::host::Files;
use crate::live::Replay;
use crate::native::system::System;
use crate::native::terminal::{self, Look};
use crate::native::{console, signals};
use crate::text::Text;

#[derive(clap::Args)]
#[command(override_usage = "pepita ver ARCHIVO [OPCIONES]")]
pub struct Arguments {
    /// Una partida guardada con --grabar o con grabar(archivo)
    #[arg(value_name = "ARCHIVO")]
    file: PathBuf,
    /// Muestra solo cómo terminó: texto, json o csv
    #[arg(long)]
    formato: Option<Format>,
    #[command(flatten)]
    pictures: Pictures,
    /// Sin sonido
    #[arg(long)]
    mudo: bool,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let text = System.read_text(&arguments.file)?;
    let Recorded { partida, player, error } = recording::read(&text).map_err(|reason| {
        anyhow!("la grabación {} no sirve: {reason}", arguments.file.display())
    })?;
    let wants_only_the_game = arguments.formato.is_none() && !arguments.pictures.wanted();
    if wants_only_the_game && *console::STDOUT_IS_TERMINAL {
        terminal::play(&mut Replay::new(&partida, error), Look::Letters, !arguments.mudo)
            .map_err(super::bad_usage)?;
        return Ok(true);
    }
    signals::listen_or_exit();
    arguments.pictures.save(&partida)?;
    if let Some(format) = arguments.formato.or(wants_only_the_game.then_some(Format::Texto)) {
        let row = Row::new(&player, &partida, error);
        format.show_game(&partida, &row);
        if let (Format::Texto, Some(error)) = (format, row.error) {
            console::say(&Text::plain(format!("el bot falló: {error}")));
        }
    }
    Ok(true)
}
