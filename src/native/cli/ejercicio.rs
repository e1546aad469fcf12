//! `pepita ejercicio`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::native::console;
use crate::native::files;
use crate::text::table::aligned;
use crate::text::{Style, Text, listed};

#[derive(clap::Args)]
#[command(override_usage = "pepita ejercicio [NOMBRE [CARPETA]]")]
pub struct Arguments {
    /// El ejercicio; sin él, se muestran todos
    #[arg(value_name = "NOMBRE")]
    name: Option<String>,
    /// Dónde escribirlo; si no se indica, en una carpeta con su nombre
    #[arg(value_name = "CARPETA")]
    folder: Option<PathBuf>,
}

struct Exercise {
    name: &'static str,
    statement: &'static str,
    starter: &'static str,
    /// The options that checking it needs.
    options: &'static str,
}

macro_rules! exercise {
    ($name:literal, $options:literal) => {
        Exercise {
            name: $name,
            statement: include_str!(concat!("../../../scripts/ejercicios/", $name, ".md")),
            starter: include_str!(concat!("../../../scripts/ejercicios/", $name, ".rhai")),
            options: $options,
        }
    };
}

const EXERCISES: [Exercise; 6] = [
    exercise!("pepita-1", ""),
    exercise!("pepita-2", ""),
    exercise!("pepita-3", ""),
    exercise!("tom-y-jerry", ""),
    exercise!("nido", " --con pepita,alpiste,manzana"),
    exercise!("bot", ""),
];

pub fn run(arguments: &Arguments) -> Result<bool> {
    let Some(name) = &arguments.name else {
        let row = |exercise: &Exercise| {
            let title =
                exercise.statement.lines().next().unwrap_or_default().trim_start_matches("# ");
            vec![(Style::Name, exercise.name.to_owned()), (Style::Plain, title.to_owned())]
        };
        console::say(
            aligned(&EXERCISES.iter().map(row).collect::<Vec<_>>())
                .add("\n\nPara empezar uno: pepita ejercicio pepita-1"),
        );
        return Ok(true);
    };
    let exercise = EXERCISES.iter().find(|exercise| exercise.name == name);
    let exercise = exercise.with_context(|| {
        format!(
            "no existe el ejercicio {name}; los ejercicios son {}",
            listed(&EXERCISES.map(|exercise| exercise.name))
        )
    })?;
    let folder = arguments.folder.clone().unwrap_or_else(|| name.into());
    fs::create_dir_all(&folder).map_err(|error| files::failure("crear", &folder, &error))?;
    let (statement, solution) =
        (folder.join(format!("{name}.md")), folder.join(format!("{name}.rhai")));
    let mut text = Text::plain(format!(
        "El enunciado: {}\n",
        write_if_absent(&statement, exercise.statement)?
    ));
    text.add(format!("Tu solución:  {}\n", write_if_absent(&solution, exercise.starter)?));
    text.add("Para comprobarla (con --vigilar se repite cada vez que guardas):\n");
    text.push(
        Style::Name,
        format!(
            "pepita probar {} --solucion {}{}",
            quoted(&statement),
            quoted(&solution),
            exercise.options
        ),
    );
    console::say(&text);
    Ok(true)
}

/// Answers what to say about the file.
fn write_if_absent(path: &Path, text: &str) -> Result<String> {
    match File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())) {
        Ok(()) => Ok(path.display().to_string()),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Ok(format!("{} (ya existía, y no se tocó)", path.display()))
        }
        Err(error) => Err(files::failure("escribir", path, &error)),
    }
}

/// As this system's shell needs it.
fn quoted(path: &Path) -> String {
    let path = path.display().to_string();
    match path
        .chars()
        .all(|c| c.is_alphanumeric() || "._-".contains(c) || std::path::is_separator(c))
    {
        true => path,
        false if cfg!(windows) => format!("\"{path}\""),
        false => format!("'{}'", path.replace('\'', r"'\''")),
    }
}
