//! `pepita traducir`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use encoding_rs::WINDOWS_1252;

use crate::host::delivery::has_ending;
use crate::native::{console, files};
use crate::text::{Source, Style, Text, counted, decode};
use crate::wollok::{self, Mark, Translation};

const MAX_FOLDER_DEPTH: usize = 20;

#[derive(clap::Args)]
#[command(override_usage = "pepita traducir CARPETA --en DESTINO")]
pub struct Arguments {
    /// La carpeta con los archivos .wlk, .wtest y .wpgm
    #[arg(value_name = "CARPETA")]
    folder: PathBuf,
    /// La carpeta donde escribir la traducción
    #[arg(long = "en", value_name = "DESTINO")]
    destination: PathBuf,
}

pub fn run(Arguments { folder, destination }: &Arguments) -> Result<bool> {
    ensure!(folder.is_dir(), "{} no es una carpeta", folder.display());
    let (mut sources, mut unread) = (Vec::new(), Vec::new());
    for file in files::descendants(folder, &wollok::ENDINGS, MAX_FOLDER_DEPTH) {
        let path = file.strip_prefix(folder)?.to_owned();
        match read(&file) {
            _ if is_a_copy(folder, &path) => {}
            Ok(text) => {
                sources.push((path, Source::new(&file.display().to_string(), &text, folder)))
            }
            Err(error) => unread.push(error.into()),
        }
    }
    let found = sources.len() + unread.len();
    ensure!(found > 0, "en {} no hay archivos .wlk, .wtest ni .wpgm", folder.display());
    let Translation { files, marks, mut problems, refused } = wollok::translate(&sources);
    problems.extend(unread);
    save(destination, &files)?;

    problems.iter().chain(&refused).for_each(console::report);
    let mut text = Text::default();
    for Mark { file, line, reason } in &marks {
        text.push(Style::Name, format!("{}:{line}", folder.join(file).display()));
        text.add(format!(": {reason}\n"));
    }
    text.add(format!("Se tradujeron {} de {}", found - problems.len(), counted(found, "archivo")));
    text.add(format!(", con {} para revisar.", counted(marks.len() + refused.len(), "marca")));
    if files.iter().any(|(path, _)| has_ending(path, &[".md"])) {
        text.add("\nPara correr sus tests: ");
        text.push(Style::Name, format!("pepita probar {}", super::ejercicio::quoted(destination)));
    }
    console::say(&text);
    Ok(marks.is_empty() && refused.is_empty() && problems.is_empty())
}

/// Eclipse copies `src` into `bin`, and npm keeps other people's code in `node_modules`.
fn is_a_copy(folder: &Path, path: &Path) -> bool {
    path.ancestors().any(|it| {
        it.ends_with("node_modules")
            || it.ends_with("bin") && folder.join(it).with_file_name("src").is_dir()
    })
}

/// Wollok's Eclipse saved in Windows-1252.
fn read(file: &Path) -> Result<String> {
    let bytes = files::read_bytes(file)?;
    match decode(file, &bytes) {
        Err(_) if !bytes.contains(&0) => Ok(WINDOWS_1252.decode(&bytes).0.into_owned()),
        decoded => Ok(decoded?.0),
    }
}

/// All of them or none, since old files among new ones would be a translation of nothing.
fn save(destination: &Path, translated: &[(PathBuf, String)]) -> Result<()> {
    for (path, text) in translated {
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
