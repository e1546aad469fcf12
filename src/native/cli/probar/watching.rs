//! `pepita probar --vigilar`. It polls, which also works with editors that replace a file and on
//! shared folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use crate::host::delivery::{TRANSCRIPTS, has_ending};
use crate::host::{Files, interrupt};
use crate::native::statements::{self, StatementFile};
use crate::native::system::System;
use crate::native::{console, files};
use crate::project::Outline;
use crate::text::{Problem, Source, Style, Text};
use crate::transcript::Options;

/// When a file was saved, and its size. `None` while it is missing.
type Stamp = Option<(SystemTime, u64)>;

pub fn watch(
    paths: &[PathBuf],
    solutions: &[PathBuf],
    check: impl Fn() -> Result<bool>,
) -> Result<bool> {
    let mut is_first = true;
    while !interrupt::requested() {
        let near = nearby(paths, solutions);
        let stamps = with_imports(&near);
        if *console::STDOUT_IS_TERMINAL && !console::is_dumb() {
            console::write(b"\x1b[H\x1b[2J");
        }
        match check() {
            Err(error) if is_first => return Err(error),
            // A file may be missing for a moment while it is being saved.
            Err(error) => console::report(&Problem::from(error)),
            Ok(_) => is_first = false,
        }
        let waiting = "Esperando a que se guarde un archivo… Ctrl-C termina.";
        console::complain(&Text::styled(Style::Dim, waiting));
        while !interrupt::requested()
            && nearby(paths, solutions) == near
            && stamps.iter().all(|(file, old)| stamp(file) == *old)
        {
            std::thread::sleep(Duration::from_millis(100));
        }
    }
    Ok(true)
}

/// The statements, the solutions, and the scripts and tests near them.
fn nearby(paths: &[PathBuf], solutions: &[PathBuf]) -> Vec<PathBuf> {
    let near = |path: &PathBuf| match path.is_dir() {
        true => files::descendants(path, &[".rhai", ".txt", ".zip"], 16),
        false => files::descendants(files::folder_of(path), &[&[".rhai"], TRANSCRIPTS].concat(), 1),
    };
    let scripts = paths.iter().chain(solutions).flat_map(near);
    statements::find(paths).into_iter().chain(solutions.iter().cloned()).chain(scripts).collect()
}

/// These files and whatever they load, however far away it is.
fn with_imports(files: &[PathBuf]) -> BTreeMap<PathBuf, Stamp> {
    let (mut stamps, mut waiting) = (BTreeMap::new(), files.to_vec());
    while let Some(file) = waiting.pop() {
        let file = file.canonicalize().unwrap_or(file);
        if stamps.insert(file.clone(), stamp(&file)).is_none() {
            waiting.extend(loaded_by(&file).unwrap_or_default());
        }
    }
    stamps
}

fn loaded_by(file: &Path) -> Result<Vec<PathBuf>> {
    let folder = files::folder_of(file);
    if has_ending(file, &[".rhai"]) {
        return Ok(Outline::of(&System.read_source(file)?).imports);
    }
    let statement = StatementFile::read(file, Options::default())?.statement;
    let entries = statement.cases.iter().flat_map(|case| &case.entries);
    let loaded = entries.flat_map(|entry| match entry.code.trim().strip_prefix(":cargar ") {
        Some(path) => vec![folder.join(path.trim().trim_matches(['"', '\'']))],
        None => Outline::of(&Source::new("", &entry.code, folder)).imports,
    });
    Ok(loaded.chain(statement.options.solucion.clone()).collect())
}

fn stamp(file: &Path) -> Stamp {
    file.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())))
}
