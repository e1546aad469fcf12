//! `pepita` with no subcommand: a script, `-e`, a pipe or the prompt.

use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, bail};
use clap::CommandFactory;

use crate::domain::pepita::Etapa;
use crate::host::delivery::has_ending;
use crate::host::{Files, Host, interrupt};
use crate::native::repl::{self, Status};
use crate::native::statements::StatementFile;
use crate::native::system::System;
use crate::native::{console, signals, stock};
use crate::session::{Session, Setup};
use crate::text::{Source, did_you_mean, nearest};
use crate::transcript::{Options, Statement};

#[derive(Default, clap::Args)]
#[group(id = "console")]
pub struct Arguments {
    /// Un programa para ejecutar, o un enunciado .md para abrirlo en la consola; sin él, se abre la
    /// consola
    #[arg(value_name = "ARCHIVO.rhai")]
    file: Option<PathBuf>,
    /// Ejecuta este código y muestra su valor
    #[arg(short = 'e', value_name = "CODIGO", allow_hyphen_values = true)]
    code: Option<String>,
    /// Después del archivo, abre la consola con sus objetos
    #[arg(short)]
    interactive: bool,
    /// La semilla del azar; si no se indica, una distinta cada vez
    #[arg(long, value_name = "N", value_parser = super::game::seed)]
    semilla: Option<u64>,
    /// Usa el lenguaje Rhai tal cual, con los objetos de los tres enunciados
    #[arg(long)]
    rhai: bool,
}

impl Arguments {
    pub fn is_empty(&self) -> bool {
        self.file.is_none() && self.code.is_none() && !self.interactive && !self.rhai
    }
}

pub fn run(arguments: Arguments, etapa: Option<Etapa>) -> Result<bool> {
    let statement =
        arguments.file.as_deref().filter(|file| has_ending(file, &[".md", ".markdown"]));
    let options = Options { etapa, ..Options::default() };
    let statement = statement.map(|file| StatementFile::read(file, options)).transpose()?;
    let reads_entries = arguments.interactive
        || arguments.code.is_none() && (arguments.file.is_none() || statement.is_some());
    let at_terminal = reads_entries && stdin().is_terminal();
    if at_terminal {
        signals::listen()
    } else {
        signals::listen_or_exit()
    }
    let mut setup = match &statement {
        Some(file) => file.statement.setup(&System::setup()),
        None => Setup {
            etapa: etapa.unwrap_or_default(),
            seed: System.new_seed(),
            today: None,
            ..System::setup()
        },
    };
    setup.seed = arguments.semilla.unwrap_or(setup.seed);
    if arguments.rhai {
        setup.other_engine = Some(stock::engine);
    }

    if !reads_entries {
        // `-e` cuts its value only if the text would crowd the memory.
        setup.echo_width = setup.budget.memory / 4;
    }
    let mut session = Session::new(setup).map_err(super::bad_usage)?;
    session.print_to(Rc::new(|line| console::say(&line)));
    if *console::STDOUT_IS_TERMINAL && (at_terminal || !reads_entries) {
        session.advise(console::columns);
    }
    let mut fine = true;
    if let Some(file) = &statement {
        fine = prepare(&mut session, &file.statement)?;
    } else if let Some(file) = &arguments.file {
        fine = repl::show(session.load(&read(file)?), false) != Status::Failed;
    }
    if fine && let Some(code) = arguments.code {
        fine = repl::show(repl::enter(&mut session, &code), false) != Status::Failed;
    }
    if at_terminal {
        repl::run_interactive(session)?;
        interrupt::clear();
        return Ok(true);
    }
    if reads_entries && !interrupt::requested() {
        fine &= repl::run_piped(&mut session)?;
    }
    // The process is about to end, and freeing a large world takes longer than leaving it.
    std::mem::forget(session);
    Ok(fine)
}

/// Loads the student's file as `:cargar` does, so that `:recargar` picks up what they change.
fn prepare(session: &mut Session, statement: &Statement) -> Result<bool> {
    if let Some(solution) = &statement.options.solucion
        && repl::show(session.load(&System.read_source(solution)?), false) == Status::Failed
    {
        return Ok(false);
    }
    let failures = statement.prepare(session);
    failures.iter().filter_map(|outcome| outcome.reply.as_ref().err()).for_each(console::report);
    Ok(failures.is_empty())
}

/// A mistyped subcommand arrives here, as the name of a file.
fn read(file: &Path) -> Result<Rc<Source>> {
    if !file.exists() {
        let command = super::Arguments::command();
        let typed = file.to_string_lossy();
        if let Some(meant) = nearest(&typed, command.get_subcommands(), |it| it.get_name()) {
            let hint = did_you_mean(format_args!("pepita {meant}"));
            bail!("no existe el archivo ni el comando {typed}; {hint}");
        }
    }
    System.read_source(file)
}
