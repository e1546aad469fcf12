//! The command line: its arguments, and one file for each subcommand.

mod console;
mod ejercicio;
mod game;
mod jugar;
mod peces;
mod probar;
mod revisar;
mod spanish;
mod traducir;
mod ver;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::domain::pepita::Etapa;
use crate::host::interrupt;
use crate::native::{grading, signals};
use crate::text::Problem;

/// Objetos y mensajes en una consola: Pepita, Tom y Jerry y el juego de los peces.
#[derive(Parser)]
#[command(
    name = "pepita",
    version,
    override_usage = "pepita [ARCHIVO.rhai] [OPCIONES]\n     pepita COMANDO …"
)]
struct Arguments {
    #[command(flatten)]
    console: console::Arguments,
    /// La etapa de Pepita: empieza con 100 de energía en la 1, y con 0 en la 2 y la 3
    #[arg(long, global = true, value_name = "N")]
    etapa: Option<Etapa>,
    /// Muestra las licencias de las bibliotecas que lleva
    #[arg(long, exclusive = true)]
    licencias: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Comprueba sesiones escritas con >>>, o corrige entregas con ellas
    Probar(probar::Arguments),
    /// Da consejos sobre el código, sin ejecutarlo
    Revisar(revisar::Arguments),
    /// Muestra los ejercicios incluidos, o prepara uno para resolverlo
    Ejercicio(ejercicio::Arguments),
    /// Traduce un proyecto de Wollok, con sus tests
    Traducir(traducir::Arguments),
    /// Hace jugar a bots, sin pantalla
    Peces(peces::Arguments),
    /// Juega en la terminal: a los peces, o a un juego tuyo
    Jugar(jugar::Arguments),
    /// Repite una partida grabada
    Ver(ver::Arguments),
    /// Escribe el autocompletado para un intérprete de comandos
    #[command(override_usage = "pepita completar INTERPRETE")]
    Completar {
        /// bash, zsh, fish, powershell o elvish
        #[arg(value_name = "INTERPRETE")]
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    super::console::choose_colors();
    // A panic is contained and reported in Spanish. Its details are for whoever asks for them.
    if std::env::var_os("PEPITA_DEBUG").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
    finish(std::panic::catch_unwind(run).ok().context("falla interna de pepita").flatten())
}

/// `Ok(false)` is a failure of the user's code or of a check, and `Err` is bad usage or a bad file.
fn run() -> Result<bool> {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == grading::WORKER_COMMAND) {
        return grading::work().map(|()| true);
    }
    if std::env::args_os().len() == 1 {
        // The prompt need not wait for the description of every subcommand to be built.
        return console::run(console::Arguments::default(), None);
    }
    let command = || spanish::translated(Arguments::command());
    let Some(matches) = spanish::parse(command())? else { return Ok(true) };
    let Arguments { console, etapa, licencias, command: subcommand } =
        Arguments::from_arg_matches(&matches)?;
    if licencias {
        super::console::write(include_bytes!("../../NOTICES.txt"));
        return Ok(true);
    }
    anyhow::ensure!(
        subcommand.is_none() || console.is_empty(),
        "un comando no se puede combinar con un archivo, -e, -i ni --rhai"
    );
    match subcommand {
        None => console::run(console, etapa),
        Some(Command::Probar(arguments)) => probar::run(&arguments, etapa),
        Some(Command::Revisar(arguments)) => revisar::run(&arguments),
        Some(Command::Ejercicio(arguments)) => ejercicio::run(&arguments),
        Some(Command::Traducir(arguments)) => traducir::run(&arguments),
        Some(Command::Peces(arguments)) => peces::run(&arguments),
        Some(Command::Jugar(arguments)) => jugar::run(&arguments, etapa.unwrap_or_default()),
        Some(Command::Ver(arguments)) => ver::run(&arguments),
        Some(Command::Completar { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "pepita", &mut script);
            super::console::write(&script);
            Ok(true)
        }
    }
}

fn finish(outcome: Result<bool>) -> ExitCode {
    super::console::flush();
    match outcome {
        _ if interrupt::requested() => signals::EXIT_CODE.into(),
        Ok(fine) => u8::from(!fine).into(),
        Err(error) => {
            super::console::report(&Problem::from(error));
            2.into()
        }
    }
}

/// For a problem that keeps a command from running at all, which exits with 2 and not with 1.
fn bad_usage(problem: Problem) -> anyhow::Error {
    anyhow::anyhow!(problem.summary())
}

/// A count that is at least 1.
fn positive(text: &str) -> Result<u64, &'static str> {
    text.parse()
        .ok()
        .filter(|count| (1..=i64::MAX as u64).contains(count))
        .ok_or("tiene que ser un número entero mayor que 0")
}

#[derive(clap::Args)]
struct Threads {
    /// Cuántos hilos usar; si no se indica, uno por núcleo
    #[arg(long, value_name = "N", value_parser = positive)]
    hilos: Option<u64>,
}

impl Threads {
    /// More than a few for each core would only take memory.
    fn count(&self) -> usize {
        let cores = super::parallel::cores();
        self.hilos.map_or(cores, |threads| threads.min(4 * cores as u64) as usize)
    }
}
