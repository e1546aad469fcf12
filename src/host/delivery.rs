//! The files that a student hands in, held in memory.
//!
//! They were written on another machine, perhaps one that ignores capitals, so a path finds its
//! file whatever its case, the encoding of its accents or its slashes. No path leads outside.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use serde::{Deserialize, Serialize};

use super::Files;
use crate::text::clean;

/// A file's bytes, or why they could not be had, as in `está dañado`.
pub type Contents = Result<Vec<u8>, String>;

pub const REPEATED: &str = "hay dos archivos distintos con ese nombre, y no se sabe cuál vale";

pub const TRANSCRIPTS: &[&str] = &[".md", ".markdown", ".txt"];
pub const PICTURES: &[&str] = &[".png", ".jpg", ".jpeg", ".gif"];
pub const SOUNDS: &[&str] = &[".wav", ".mp3"];

/// A clone shares the files.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Delivery {
    /// What goes before each file's name in errors.
    folder: PathBuf,
    /// By their name in lower case, and then by the name itself.
    files: Arc<BTreeMap<String, BTreeMap<String, Contents>>>,
    /// The teacher's files, by their name in lower case.
    #[serde(skip)]
    lent: Arc<BTreeMap<String, Lent>>,
}

/// A file of the teacher's, which is read in place of any of the same name, in any folder.
#[derive(Clone)]
pub struct Lent {
    /// As the teacher's own [`Files::locate`] spells it, so that it is loaded only once.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// Notepad saves `ave.rhai` as `ave.rhai.txt`.
pub fn is_script(name: &str) -> bool {
    has_ending(name, &[".rhai", ".rhai.txt"])
}

/// Whether a file with this name may hold sessions.
pub fn is_transcript(name: &str) -> bool {
    has_ending(name, TRANSCRIPTS) && !is_script(name)
}

/// The endings of the files that a script may show or play.
pub fn media() -> Vec<&'static str> {
    [PICTURES, SOUNDS].concat()
}

pub fn has_ending(name: impl AsRef<Path>, endings: &[&str]) -> bool {
    let name = name.as_ref().to_string_lossy().to_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

/// What systems and editors leave in a folder.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.')
        || ["__MACOSX", "desktop.ini", "Thumbs.db"].iter().any(|it| name.eq_ignore_ascii_case(it))
}

/// The file's own name, as Windows compares it.
pub fn plain_name(path: &Path) -> String {
    let path = clean(&path.to_string_lossy()).to_lowercase();
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    name.strip_suffix(".txt").filter(|stem| is_script(stem)).unwrap_or(name).to_owned()
}

impl Delivery {
    /// `folder` is text, since it only has to be shown.
    pub fn shown_in(folder: &str) -> Self {
        Self { folder: folder.into(), ..Self::default() }
    }

    /// `name` is its path inside the delivery. Of two different files with one name, neither counts.
    pub fn add(&mut self, name: &str, contents: Contents) {
        match self.entry(&clean(name).replace('\\', "/")) {
            Entry::Vacant(place) => drop(place.insert(contents)),
            Entry::Occupied(twin) if *twin.get() == contents => {}
            Entry::Occupied(mut twin) => drop(twin.insert(Err(REPEATED.to_owned()))),
        }
    }

    fn entry(&mut self, name: &str) -> Entry<'_, String, Contents> {
        Arc::make_mut(&mut self.files).entry(name.to_lowercase()).or_default().entry(name.into())
    }

    /// Every file, as [`Files::locate`] spells it.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.values().flat_map(BTreeMap::keys).map(|name| self.folder.join(name))
    }

    pub fn lend(&mut self, name: &Path, file: Lent) {
        Arc::make_mut(&mut self.lent).insert(plain_name(name), file);
    }

    pub fn is_lent(&self, path: &Path) -> bool {
        self.lent.contains_key(&plain_name(path))
    }

    /// Changes a file that is there.
    pub fn rewrite(&mut self, path: &Path, text: String) {
        if let Some((name, _)) = self.find(path) {
            self.entry(&name.clone()).and_modify(|contents| *contents = Ok(text.into_bytes()));
        }
    }

    fn find(&self, path: &Path) -> Option<(&String, &Contents)> {
        let wanted = self.inside(path)?;
        let lower = wanted.to_lowercase();
        let namesakes = self.files.get(&lower).or_else(|| self.files.get(&(lower + ".txt")))?;
        namesakes.get_key_value(&wanted).or(namesakes.first_key_value())
    }

    /// The path from the top of the delivery, without `.` and `..`, unless it leads outside.
    fn inside(&self, path: &Path) -> Option<String> {
        let path = clean(&path.strip_prefix(&self.folder).ok()?.to_string_lossy());
        if path.starts_with(['/', '\\']) {
            return None;
        }
        let mut parts = Vec::new();
        for part in path.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()?),
                name => parts.push(name),
            }
        }
        Some(parts.join("/"))
    }
}

impl Files for Delivery {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        if let Some(file) = self.lent.get(&plain_name(path)) {
            return Ok(file.bytes.clone());
        }
        let Some((_, contents)) = self.find(path) else {
            bail!("no se puede leer {}: no está entre los archivos de la entrega", path.display());
        };
        contents.clone().map_err(|why| anyhow!("no se puede leer {}: {why}", path.display()))
    }

    fn locate(&self, path: &Path) -> Option<PathBuf> {
        match self.lent.get(&plain_name(path)) {
            Some(file) => Some(file.path.clone()),
            None => self.find(path).map(|(name, _)| self.folder.join(name)),
        }
    }
}
