//! `pepita jugar`: the fish game, or a student's own.

use std::cell::RefCell;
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
use crate::host::saving::{self, Earlier};
use crate::host::{Files, Host, interrupt};
use crate::live::OceanGame;
use crate::native::system::System;
use crate::native::terminal::{self, Look};
use crate::native::{console, signals};
use crate::session::{Session, Setup};
use crate::text::Text;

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
    let judge = |earlier: &[u8]| match recording::read(&String::from_utf8_lossy(earlier)) {
        Ok(_) => Earlier::OtherGame,
        Err(_) => Earlier::NotOurs,
    };
    if let Some(path) = &arguments.grabar {
        saving::check(&System, path, judge)?;
    }
    let _until_it_is_saved = signals::postpone_end();
    let mut game = OceanGame::new(partida, seed);
    game.is_recorded = arguments.grabar.is_some();
    terminal::check()?;
    let played = terminal::play(&mut game, Look::Letters, !arguments.mudo);
    if let Some(wanted) = &arguments.grabar {
        let path = still_free(wanted);
        Export::Recording { player: PLAYER, error: None }.save(game.partida(), &System, &path)?;
        if path != *wanted {
            say_how_to_repeat("ver", &path);
        }
    }
    played.map_err(bad_usage)?;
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
    let seed = arguments.semilla.unwrap_or_else(|| System.new_seed());
    let mut session =
        Session::new(Setup { etapa, seed, today: None, ..System::setup() }).map_err(bad_usage)?;
    if let Some(path) = &arguments.grabar {
        saving::check(&System, path, |earlier| session.judge_saved(earlier))?;
    }
    session.print_to(Rc::new(|line| console::say(&line)));
    if let Err(problem) = session.load(&source).reply.and_then(|_| session.check_playable()) {
        console::report(&problem);
        return Ok(false);
    }
    terminal::check()?;
    let _until_it_is_saved = signals::postpone_end();
    // Writing to a window that was closed ends the process, so nothing is shown until it is saved.
    let printed = Rc::new(RefCell::new(Vec::new()));
    let sink = printed.clone();
    session.print_to(Rc::new(move |line| sink.borrow_mut().push(line)));
    let played = terminal::play_stage(&mut session, !arguments.mudo);
    let path = arguments.grabar.as_deref().map(still_free);
    // Saving plays the game again, and a window that closes signals more than once.
    let saved = path.as_ref().map(|path| signals::uninterrupted(|| session.save_game(path)));
    printed.take().iter().for_each(console::say);
    if let Err(problem) = &played {
        console::report(problem);
    }
    saved.transpose().map_err(bad_usage)?;
    if let Some(path) = path {
        say_how_to_repeat("probar", &path);
    }
    Ok(played.is_ok())
}

/// Another name, if something has taken this one during the game.
fn still_free(path: &Path) -> PathBuf {
    match System.about_to_replace(path) {
        Ok(contents) if !contents.is_empty() => saving::free_name(&System, path),
        _ => path.to_owned(),
    }
}

fn say_how_to_repeat(command: &str, path: &Path) {
    let path = path.display();
    console::say(&Text::plain(format!("La partida se repite con: pepita {command} {path}")));
}
