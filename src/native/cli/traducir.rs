//! `pepita traducir`.

mod course;

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use crate::host::delivery::has_ending;
use crate::native::{console, deliveries, files};
use crate::text::{Source, Style, Text, counted, listed};
use crate::wollok::{self, Mark, Translation};

/// Left in the folder of a student of Moodle's who has no translation, so that they get a row.
const NOTE: (&str, &str) = ("SIN TRADUCIR", "No se pudo traducir nada de esta entrega.\n");

#[derive(clap::Args)]
#[command(override_usage = "pepita traducir CARPETA --en DESTINO")]
pub struct Arguments {
    /// La carpeta o el zip con los archivos .wlk, .wtest y .wpgm
    #[arg(value_name = "CARPETA")]
    folder: PathBuf,
    /// La carpeta donde escribir la traducción
    #[arg(long = "en", value_name = "DESTINO")]
    destination: PathBuf,
}

pub fn run(Arguments { folder, destination }: &Arguments) -> Result<bool> {
    let is_a_course = folder.exists() && deliveries::is_class(folder);
    ensure!(is_a_course, "{} no es una carpeta ni un zip", folder.display());
    let (mut sources, mut unread) = (Vec::new(), Vec::new());
    for (path, text) in course::read(folder)? {
        let name = folder.join(&path).display().to_string();
        match text {
            Ok(text) => sources.push((path, Source::new(&name, &text, folder))),
            Err(error) => unread.push(error.into()),
        }
    }
    let found = sources.len() + unread.len();
    ensure!(found > 0, "en {} no hay archivos .wlk, .wtest ni .wpgm", folder.display());
    let Translation { mut files, marks, mut problems, refused } = wollok::translate(&sources);
    problems.extend(unread);
    let left_out = course::left_out(folder, &files);
    let from_moodle: Vec<_> = left_out.iter().filter_map(|it| it.moodle.as_ref()).collect();
    files.extend(from_moodle.iter().map(|it| (Path::new(&it.folder).join(NOTE.0), NOTE.1.into())));
    save(destination, &files)?;

    problems.iter().chain(&refused).for_each(console::report);
    let mut text = Text::default();
    for Mark { file, line, reason } in &marks {
        text.push(Style::Name, format!("{}:{line}", folder.join(file).display()));
        text.add(format!(": {reason}\n"));
    }
    text.add(format!("Se tradujeron {} de {}", found - problems.len(), counted(found, "archivo")));
    text.add(format!(", con {} para revisar.", counted(marks.len() + refused.len(), "marca")));
    if !left_out.is_empty() {
        let names: Vec<&String> = left_out.iter().map(|student| &student.name).collect();
        text.add(format!("\nNo hay nada traducido de: {}", listed(&names)));
    }
    if files.iter().any(|(path, _)| has_ending(path, &[".md"])) {
        text.add("\nPara correr sus tests: ");
        text.push(Style::Name, format!("pepita probar {}", super::ejercicio::quoted(destination)));
    }
    console::say(&text);
    Ok(marks.is_empty() && refused.is_empty() && problems.is_empty() && from_moodle.is_empty())
}

/// All of them or none, since old files among new ones would be a translation of nothing.
fn save(destination: &Path, translated: &[(PathBuf, String)]) -> Result<()> {
    for (path, text) in translated {
        ensure!(
            path.components().all(|part| matches!(part, Component::Normal(_))),
            "{} es un nombre de un zip que sale de su carpeta: no se escribió nada",
            path.display()
        );
        let path = destination.join(path);
        let is_free = path.symlink_metadata().is_err();
        ensure!(
            is_free || files::read_bytes(&path).is_ok_and(|it| it == text.as_bytes()),
            "{} ya existe y dice otra cosa: no se escribió nada; elige otra carpeta con --en",
            path.display()
        );
    }
    for (path, text) in translated {
        let path = destination.join(path);
        let folder = files::folder_of(&path);
        fs::create_dir_all(folder).map_err(|error| files::failure("crear", folder, &error))?;
        // With no wait for the disk: a course has hundreds of files, and they can be made again.
        match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                return Err(files::failure("escribir", &path, &error));
            }
            _ => {}
        }
    }
    Ok(())
}
