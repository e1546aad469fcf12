//! The Wollok files in a folder or a zip, and the students there who have none.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::WINDOWS_1252;

use crate::host::delivery::has_ending;
use crate::native::{deliveries, files};
use crate::project::ARCHIVES;
use crate::project::class::{Given, Student, unpacked};
use crate::project::stored::Stored;
use crate::text::{clean, decode};
use crate::wollok::ENDINGS;

const MAX_FOLDER_DEPTH: usize = 20;
const ONLY_ZIPS: &str = "solo se abren los archivos .zip";

/// A file's path from the top of the course, where a zip counts as a folder, and its text.
type Found = (PathBuf, Result<String>);

/// An archive that cannot be opened is there too, with the reason.
pub fn read(course: &Path) -> Result<Vec<Found>> {
    let mut found = Vec::new();
    if !course.is_dir() {
        found = in_archive(course, Path::new(""))?;
    }
    for file in files::descendants(course, &[&ENDINGS[..], &ARCHIVES].concat(), MAX_FOLDER_DEPTH) {
        let path = file.strip_prefix(course)?.to_owned();
        if has_ending(&file, &ENDINGS) {
            found.push((path, files::read_bytes(&file).and_then(|bytes| text(&file, &bytes))));
        } else {
            found.extend(in_archive(&file, &path).unwrap_or_else(|why| vec![(path, Err(why))]));
        }
    }
    let folders: HashSet<PathBuf> =
        found.iter().flat_map(|(path, _)| path.ancestors()).map(Path::to_owned).collect();
    // Eclipse copies `src` into `bin`, and npm keeps other people's code in `node_modules`.
    let is_a_copy = |it: &Path| {
        it.ends_with("node_modules")
            || it.ends_with("bin") && folders.contains(&it.with_file_name("src"))
    };
    found.retain(|(path, _)| !path.ancestors().any(is_a_copy));
    Ok(found)
}

/// `place` is its path in the course.
fn in_archive(archive: &Path, place: &Path) -> Result<Vec<Found>> {
    let open = |stored: Stored| {
        ensure!(stored.is_zip(), ONLY_ZIPS);
        unpacked(&stored.inside(&mut 0)?)
    };
    let inside = open(deliveries::stored(archive)).map_err(|why| unopened(archive, why))?;
    let (mut found, mut allowance) = (Vec::new(), files::MAX_FILE_MIB << 20);
    for (name, stored) in inside {
        let file = archive.join(&name);
        let read = match stored {
            Ok(stored) if has_ending(&name, &ENDINGS) => stored
                .read(&mut allowance)
                .and_then(|bytes| bytes.context("su zip es demasiado grande"))
                .map_err(|why| unopened(&file, why))
                .and_then(|bytes| text(&file, &bytes)),
            Ok(_) if has_ending(&name, &ARCHIVES) => Err(unopened(&file, ONLY_ZIPS)),
            Ok(_) => continue,
            Err(why) => Err(unopened(&file, why)),
        };
        found.push((place.join(name), read));
    }
    Ok(found)
}

fn unopened(file: &Path, why: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("no se abrió {}: {why}. Hay que descomprimirlo, y traducir de nuevo", file.display())
}

/// Wollok's Eclipse saved in Windows-1252.
fn text(file: &Path, bytes: &[u8]) -> Result<String> {
    match decode(file, bytes) {
        Err(_) if !bytes.contains(&0) => Ok(WINDOWS_1252.decode(bytes).0.into_owned()),
        decoded => Ok(decoded?.0),
    }
}

/// Those whom the grader would find in the course, and not in its translation. Unless Moodle has
/// named it, nothing tells a student's folder from a project's `assets`.
pub fn left_out(course: &Path, translated: &[(PathBuf, String)]) -> Vec<Student> {
    let parts = translated.iter().flat_map(|(path, _)| path.iter());
    let from_moodle: HashSet<String> =
        parts.filter_map(|part| Some(Given::parse(&clean(part.to_str()?))?.full_name)).collect();
    let mut students = deliveries::find(&[course.into()], &[]).unwrap_or_default().students;
    students.retain(|student| match student.moodle {
        Some(_) => !from_moodle.contains(&student.full_name),
        None => !student.read("").files.paths().any(|path| has_ending(path, &ENDINGS)),
    });
    students
}
