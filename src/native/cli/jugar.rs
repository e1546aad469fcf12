//! `pepita jugar`: the fish game, or a student's own.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::bad_usage;
use super::game::{self, Rules};
use crate::arena::Row;
use crate::catalog::partida::export::Export;
use crate::catalog::partida::recording;
use crate::domain::oceano::Partida;
use crate::domain::pepita::Etapa;
use crate::host::{Files, Host, interrupt};
use crate::live::OceanGame;
use crate::native::system::System;
use crate::native::terminal::{self, Look};
use crate::native::{console, files, signals};
use crate::session::{SEAL, Session, Setup};
use crate::text::{Problem, Text};

const PLAYER: &str = "teclado";

#[derive(clap::Args)]
#[command(override_usage = "pepita jugar [JUEGO.rhai] [OPCIONES]")]
pub struct Arguments {
    /// Un juego tuyo, hecho con el escenario; sin él, el juego de los peces
    #[arg(value_name = "JUEGO.rhai")]
    file: Option<PathBuf>,
    /// La semilla; si no se indica, una distinta cada vez
    #[arg(long, value_name = "N", value_parser = game::seed)]
    semilla: Option<u64>,
    #[command(flatten)]
    rules: Rules,
    /// Guarda la partida, para repetirla con pepita ver; la de un juego tuyo, con pepita probar
    #[arg(long, value_name = "ARCHIVO")]
    grabar: Option<PathBuf>,
    /// Sin sonido
    #[arg(long)]
    mudo: bool,
}

pub fn run(arguments: &Arguments, etapa: Etapa) -> Result<bool> {
    match &arguments.file {
        Some(file) => own_game(arguments, file, etapa),
        None => fish_game(arguments),
    }
}

fn fish_game(arguments: &Arguments) -> Result<bool> {
    let chosen = arguments.semilla;
    let seed = move || chosen.unwrap_or_else(|| System.new_seed());
    let partida = Partida::nueva(seed(), arguments.rules.checked()?);
    // The file is checked now, because finding out after the game would lose it.
    if let Some(path) = &arguments.grabar {
        files::check_generated(path, recording::SIGNATURE.as_bytes())?;
    }
    let _until_it_is_saved = signals::postpone_end();
    let mut game = OceanGame::new(partida, seed).recorded(arguments.grabar.is_some());
    terminal::play(&mut game, Look::Letters, !arguments.mudo).map_err(bad_usage)?;
    game::export(game.partida(), PLAYER, Export::Recording, arguments.grabar.as_deref())?;
    if !interrupt::requested() {
        console::say(&Text::plain(Row::new(PLAYER, game.partida(), None).to_string()));
    }
    Ok(true)
}

fn own_game(arguments: &Arguments, file: &Path, etapa: Etapa) -> Result<bool> {
    ensure!(
        arguments.rules.is_empty(),
        "--regla y --clasico son del juego de los peces, y no van con un archivo"
    );
    let source = System.read_source(file)?;
    if let Some(path) = &arguments.grabar {
        files::check_generated(path, &System.replaceable(path, &SEAL)?)?;
    }
    let seed = arguments.semilla.unwrap_or_else(|| System.new_seed());
    let mut session = Session::new(Setup { etapa, seed, ..System::setup() }).map_err(bad_usage)?;
    session.print_to(Rc::new(|line| console::say(&line)));
    if let Err(problem) = session.load(&source).reply.and_then(|_| session.check_playable()) {
        console::report(&problem);
        return Ok(false);
    }
    terminal::check()?;
    let _until_it_is_saved = signals::postpone_end();
    let played = terminal::play_stage(&mut session, !arguments.mudo).inspect_err(console::report);
    if let Some(path) = &arguments.grabar {
        save(&mut session, path).map_err(bad_usage)?;
    }
    Ok(played.is_ok())
}

/// Saving plays the game again, which the Ctrl-C that ended it must not stop.
fn save(session: &mut Session, path: &Path) -> Result<(), Problem> {
    let was_interrupted = interrupt::requested();
    interrupt::clear();
    let saved = session.save_game(path);
    if was_interrupted {
        interrupt::request();
    } else if saved.is_ok() {
        console::say(&Text::plain(format!(
            "La partida se repite con: pepita probar {}",
            path.display()
        )));
    }
    saved
}
