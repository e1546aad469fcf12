//! `pepita peces`.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};

use super::game::{self, Format, Pictures, Rules};
use super::{Threads, positive};
use crate::arena::{self, BUNDLED, Ranking, Row};
use crate::catalog::partida::export::Export;
use crate::domain::oceano::Reglas;
use crate::host::interrupt;
use crate::native::system::System;
use crate::native::{console, deliveries, parallel, signals};
use crate::project::Needs;
use crate::session::Submission;
use crate::text::{Problem, Text, UniqueNames, fold, listed};

#[derive(clap::Args)]
#[command(override_usage = "pepita peces [BOT...] [OPCIONES]")]
pub struct Arguments {
    /// quieto, azar, gloton (si no se indica), prudente, un archivo .rhai o una carpeta de bots
    #[arg(value_name = "BOT", default_value = "gloton")]
    bots: Vec<PathBuf>,
    /// La primera semilla; si no se indica, 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = game::seed)]
    semilla: u64,
    /// Cuántas semillas seguidas juega cada bot
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    partidas: u64,
    /// texto, json o csv
    #[arg(long, default_value = "texto")]
    formato: Format,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    rules: Rules,
    /// Guarda la partida, para repetirla con pepita ver
    #[arg(long, value_name = "ARCHIVO")]
    grabar: Option<PathBuf>,
    #[command(flatten)]
    pictures: Pictures,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    signals::listen();
    let (reglas, bots) = (arguments.rules.checked()?, find_bots(&arguments.bots)?);
    if let ([bot], 1) = (&bots[..], arguments.partidas) {
        return one_game(arguments, bot, &reglas);
    }
    ensure!(
        arguments.grabar.is_none() && !arguments.pictures.wanted(),
        "--grabar, --png y --gif son para una sola partida de un solo bot"
    );
    ensure!(
        arguments.semilla + (arguments.partidas - 1) <= i64::MAX as u64,
        "la última semilla sería demasiado grande"
    );
    tournament(arguments, &bots, &reglas)
}

/// Each is a bundled bot's name, a file, or a folder or a zip with a class's bots.
fn find_bots(wanted: &[PathBuf]) -> Result<Vec<Submission>> {
    let bundled =
        |path: &PathBuf| BUNDLED.iter().find(|(name, _)| fold(&path.to_string_lossy()) == *name);
    let paths: Vec<PathBuf> =
        wanted.iter().filter(|path| bundled(path).is_none()).cloned().collect();
    if let Some(unknown) = paths.iter().find(|path| !path.exists() && path.extension().is_none()) {
        let names = listed(&BUNDLED.map(|(name, _)| name));
        bail!("no existe el bot {}; los incluidos son {names}", unknown.display());
    }
    let needs = [Needs::of_a_bot()];
    let class = deliveries::find(&paths, &needs)?;
    class.remarks.iter().for_each(|line| console::complain(&Text::plain(line)));
    let mut bots: Vec<_> = class.students.iter().map(|it| it.read("").bot(&needs[0])).collect();
    let mut names = UniqueNames::default();
    bots.iter().for_each(|bot| drop(names.claim(&bot.name)));
    for (position, path) in wanted.iter().enumerate() {
        if let Some((name, code)) = bundled(path) {
            bots.insert(position.min(bots.len()), Submission::bundled(&names.claim(name), code));
        }
    }
    Ok(bots)
}

fn one_game(arguments: &Arguments, bot: &Submission, reglas: &Reglas) -> Result<bool> {
    // What the bot prints helps to debug it, and stays out of the results.
    let game = arena::play(
        Rc::new(System),
        bot,
        arguments.semilla,
        reglas,
        Some(Rc::new(|line| console::say_aside(&line))),
    );
    if interrupt::requested() {
        return Ok(false);
    }
    let row = Row::new(&bot.name, &game.partida, game.problem.as_ref().map(Problem::summary));
    arguments.formato.show_game(&game.partida, &row);
    if let Some(problem) = &game.problem {
        console::report(problem);
    }
    let recording = Export::Recording { player: &bot.name, error: row.error.as_deref() };
    game::export(&game.partida, recording, arguments.grabar.as_deref())?;
    arguments.pictures.save(&game.partida)?;
    Ok(game.problem.is_none())
}

fn tournament(arguments: &Arguments, bots: &[Submission], reglas: &Reglas) -> Result<bool> {
    let seeds = arguments.semilla..=arguments.semilla + (arguments.partidas - 1);
    let games = (0..bots.len()).flat_map(|bot| seeds.clone().map(move |seed| (bot, seed)));
    let rows_on_screen = arguments.formato != Format::Texto && *console::STDOUT_IS_TERMINAL;
    let bar = console::progress(
        if rows_on_screen { 0 } else { arguments.partidas.saturating_mul(bots.len() as u64) },
        "partidas",
    );
    let play = |(bot, seed): (usize, u64)| {
        let game = arena::play(Rc::new(System), &bots[bot], seed, reglas, None);
        (bot, Row::new(&bots[bot].name, &game.partida, game.problem.as_ref().map(Problem::summary)))
    };
    let mut ranking = Ranking::default();
    arguments.formato.show_header();
    parallel::in_order(games, arguments.threads.count(), play, |(bot, row)| {
        arguments.formato.show_row(&row);
        console::flush();
        ranking.add(bot, &row);
        bar.inc(1);
    })?;
    bar.finish_and_clear();
    if arguments.formato == Format::Texto {
        console::say(&ranking.table());
    }
    ranking.errors().for_each(|error| console::report(&Problem::new(error)));
    Ok(ranking.errors().next().is_none())
}
