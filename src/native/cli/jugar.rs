//! `pepita jugar`.

use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use anyhow::Result;

use super::game::{self, Rules};
use crate::arena::Row;
use crate::domain::oceano::Partida;
use crate::native::console;
use crate::native::files;
use crate::native::signals;
use crate::native::terminal::{self, Ending};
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
    let any_seed = || UNIX_EPOCH.elapsed().map_or(1, |now| u64::from(now.subsec_micros()));
    let mut partida =
        Partida::nueva(arguments.semilla.unwrap_or_else(any_seed), arguments.rules.checked()?);
    // Now, and not after a game that would then be lost.
    if let Some(path) = &arguments.grabar {
        files::check_generated(path, recording::SIGNATURE.as_bytes())?;
    }
    let _until_it_is_saved = signals::postpone_end();
    let ending = terminal::play(&mut partida, !arguments.mudo)?;
    game::export(&partida, PLAYER, Export::Recording, arguments.grabar.as_deref())?;
    if ending == Ending::Quit {
        console::say(&Text::plain(Row::new(PLAYER, &partida, None).to_string()));
    }
    game::note_ending(ending);
    Ok(true)
}
