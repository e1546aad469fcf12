//! `pepita ejercicio`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::native::{console, files};
use crate::text::table::aligned;
use crate::text::{Style, Text, listed};
use crate::transcript::exercises::{EXERCISES, Exercise};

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

pub fn run(arguments: &Arguments) -> Result<bool> {
    let Some(name) = &arguments.name else {
        list();
        return Ok(true);
    };
    let exercise = EXERCISES.iter().find(|exercise| exercise.name == name).with_context(|| {
        let names: Vec<&str> = EXERCISES.iter().map(|exercise| exercise.name).collect();
        format!("no existe el ejercicio {name}; los ejercicios son {}", listed(&names))
    })?;
    let folder = arguments.folder.clone().unwrap_or_else(|| name.into());
    fs::create_dir_all(&folder).map_err(|error| files::failure("crear", &folder, &error))?;
    let mut text = Text::default();
    for (at, (file, contents)) in exercise.files.iter().enumerate() {
        let role = match at {
            0 => "El enunciado:",
            1 => "Tu solución: ",
            _ if file.ends_with(".md") => "Tus pruebas: ",
            _ => "Ya hecho:    ",
        };
        let path = folder.join(file);
        let is_new = files::create(&path, contents.as_bytes())?;
        let remark = if is_new { "" } else { " (ya existía, y no se tocó)" };
        text.add(format!("{role} {}{remark}\n", path.display()));
    }
    // A folder of the student's choosing may hold other exercises too.
    let checked =
        if arguments.folder.is_some() { folder.join(exercise.files[0].0) } else { folder };
    text.add("Para comprobarla (con --vigilar se repite cada vez que guardas):\n");
    console::say(text.push(Style::Name, format!("pepita probar {}", quoted(&checked))));
    Ok(true)
}

fn list() {
    let row = |exercise: &Exercise| {
        vec![(Style::Name, exercise.name.to_owned()), (Style::Plain, exercise.title().to_owned())]
    };
    let mut table = aligned(&EXERCISES.iter().map(row).collect::<Vec<_>>());
    console::say(table.add("\n\nPara empezar uno: pepita ejercicio pepita-1"));
}

/// The path, in quotes if this system's shell needs them.
pub(super) fn quoted(path: &Path) -> String {
    let path = path.display().to_string();
    let is_safe = |c: char| c.is_alphanumeric() || "._-".contains(c) || std::path::is_separator(c);
    match path.chars().all(is_safe) {
        true => path,
        false if cfg!(windows) => format!("\"{path}\""),
        false => format!("'{}'", path.replace('\'', r"'\''")),
    }
}
