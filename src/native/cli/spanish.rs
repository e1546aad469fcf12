//! Clap's help and errors, in Spanish.

use anyhow::{Result, anyhow};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::native::console;
use crate::text::{Text, did_you_mean};

pub fn translated(command: Command) -> Command {
    let version = Arg::new("version")
        .short('V')
        .long("version")
        .action(ArgAction::Version)
        .help("Muestra la versión");
    with_help(
        command
            .disable_version_flag(true)
            .disable_help_subcommand(true)
            .subcommand_help_heading("Comandos")
            .arg(version),
    )
}

fn with_help(command: Command) -> Command {
    let help = Arg::new("help")
        .short('h')
        .long("help")
        .alias("ayuda")
        .action(ArgAction::HelpShort)
        .help("Muestra esta ayuda");
    let command = command
        .help_template("{about}\n\nUso: {usage}\n\n{all-args}")
        .disable_help_flag(true)
        .arg(help);
    command.mut_subcommands(with_help).mut_args(|argument| {
        let heading = if argument.is_positional() { "Argumentos" } else { "Opciones" };
        let takes_values = argument.get_action().takes_values();
        argument
            .help_heading(heading)
            .hide_default_value(takes_values)
            .hide_possible_values(takes_values)
    })
}

/// `None` when the help or the version was asked for, and has been shown.
pub fn parse(command: Command) -> Result<Option<ArgMatches>> {
    match command.try_get_matches() {
        Ok(matches) => Ok(Some(matches)),
        Err(shown) if !shown.use_stderr() => {
            console::explain(&Text::plain(shown.to_string().trim_end()));
            Ok(None)
        }
        Err(error) => Err(anyhow!(
            "{}\n  ayuda: pepita --help y pepita COMANDO --help muestran las opciones",
            explain(&error)
        )),
    }
}

fn explain(error: &clap::Error) -> String {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (argument, value, meant) = (
        context(ContextKind::InvalidArg),
        context(ContextKind::InvalidValue),
        context(ContextKind::SuggestedArg),
    );
    match error.kind() {
        ErrorKind::InvalidValue if value.is_empty() => format!("a {argument} le falta su valor"),
        ErrorKind::InvalidValue => format!(
            "{argument} no puede ser {value}; los valores son {}",
            context(ContextKind::ValidValue)
        ),
        ErrorKind::ValueValidation => {
            let reason =
                std::error::Error::source(error).map(ToString::to_string).unwrap_or_default();
            format!("{argument} no puede ser {value}: {reason}")
        }
        ErrorKind::UnknownArgument if !meant.is_empty() => {
            format!("no existe la opción {argument}; {}", did_you_mean(meant))
        }
        ErrorKind::UnknownArgument if argument.starts_with('-') => {
            format!("no existe la opción {argument}")
        }
        ErrorKind::UnknownArgument => format!("sobra el argumento {argument}"),
        ErrorKind::InvalidSubcommand => {
            format!("no existe el comando {}", context(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingRequiredArgument => format!("falta {argument}"),
        ErrorKind::ArgumentConflict if context(ContextKind::PriorArg) == argument => {
            format!("{argument} está repetido")
        }
        ErrorKind::ArgumentConflict => {
            format!("{argument} no se puede combinar con {}", context(ContextKind::PriorArg))
        }
        _ => "los argumentos no se entienden".to_owned(),
    }
}
