//! The class that some paths on the disk stand for.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use super::{files, reports};
use crate::host::delivery::has_ending;
use crate::project::Needs;
use crate::project::class::Class;
use crate::project::stored::{Disk, Seekable, Stored, legible};

/// A script is one student. A folder or a zip is a class, unless it is the page's download.
pub fn find(paths: &[PathBuf], needs: &[Needs]) -> Result<Class> {
    let given: Arc<HashSet<PathBuf>> = Arc::new(paths.iter().map(|path| real(path)).collect());
    let mut class = Class::default();
    for path in paths {
        path.metadata().map_err(|error| files::failure("leer", path, &error))?;
        if is_class(path) {
            let before = class.students.len();
            let top = OnDisk { follows_links: true, ..OnDisk::at(path) };
            let added = class.add(Stored::on_disk(name_of(&real(path)), top), needs);
            added.map_err(|why| anyhow!("no se puede leer {}: {why}", path.display()))?;
            ensure!(class.students.len() > before, "en {} no hay archivos .rhai", path.display());
        } else {
            let shown = path.parent().unwrap_or(path).to_string_lossy().into_owned();
            let folder =
                OnDisk { others: given.clone(), ..OnDisk::at(&real(files::folder_of(path))) };
            let folder = Stored::on_disk(shown, folder);
            class.add_script(stored(path), folder, path.display().to_string());
        }
    }
    class.tell_apart();
    Ok(class)
}

pub fn stored(path: &Path) -> Stored {
    Stored::on_disk(name_of(path), OnDisk::at(path))
}

pub fn is_class(path: &Path) -> bool {
    path.is_dir() || has_ending(path, &[".zip"])
}

#[derive(Default)]
struct OnDisk {
    path: PathBuf,
    is_folder: bool,
    /// The links at the top of a class are the teacher's. A student's could lead to another's work.
    follows_links: bool,
    /// What is handed in by others, and so is no part of this folder.
    others: Arc<HashSet<PathBuf>>,
}

impl OnDisk {
    fn at(path: &Path) -> Self {
        Self { path: path.into(), is_folder: path.is_dir(), ..Self::default() }
    }

    fn child(&self, path: &Path) -> Stored {
        let stays_inside = || path.is_file() && real(path).starts_with(real(&self.path));
        if path.is_symlink() && !self.follows_links && !stays_inside() {
            return Stored::unreadable(name_of(path), "es un enlace a otra carpeta");
        }
        Stored::on_disk(name_of(path), Self { others: self.others.clone(), ..Self::at(path) })
    }
}

impl Disk for OnDisk {
    fn is_folder(&self) -> bool {
        self.is_folder
    }

    fn children(&self) -> Result<Vec<Stored>> {
        let entries =
            fs::read_dir(&self.path).ok().context("no hay permiso para abrir la carpeta")?;
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| !self.others.contains(path) && !reports::holds_reports(path));
        paths.sort();
        Ok(paths.iter().map(|path| self.child(path)).collect())
    }

    fn open(&self) -> Result<(Box<dyn Seekable>, u64)> {
        // Opening a pipe would wait for ever.
        ensure!(self.path.is_file(), "no es un archivo");
        let file = File::open(&self.path).ok().context("no hay permiso")?;
        let size = file.metadata().map_or(0, |file| file.len());
        Ok((Box::new(BufReader::new(file)), size))
    }
}

/// `unzip` may leave a zip's names as they were, or turn them into Latin-1, whose letters start
/// at `À`.
fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let is_latin =
        str::from_utf8(name).is_err() && !name.iter().any(|it| (0x80..0xC0).contains(it));
    if is_latin { name.iter().copied().map(char::from).collect() } else { legible(name) }
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
