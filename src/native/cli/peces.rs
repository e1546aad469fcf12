//! `pepita peces`.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::game::{self, Format, Pictures, Rules};
use super::{Threads, positive};
use crate::arena::{self, Ranking, Row};
use crate::native::signals;

use crate::domain::oceano::Reglas;
use crate::host::interrupt;
use crate::native::console;
use crate::native::parallel;
use crate::native::system::System;
use crate::render::export::Export;
use crate::session::Submission;
use crate::text::Problem;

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
    let (reglas, bots) = (arguments.rules.checked()?, arena::find_bots(&arguments.bots)?);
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
    arguments
        .formato
        .show_game(&game.partida, &Row::new(&bot.name, &game.partida, game.problem.as_ref()));
    if let Some(problem) = &game.problem {
        console::report(problem);
    }
    game::export(&game.partida, &bot.name, Export::Recording, arguments.grabar.as_deref())?;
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
        (bot, Row::new(&bots[bot].name, &game.partida, game.problem.as_ref()))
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
