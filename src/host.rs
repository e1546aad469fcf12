//! What the program asks of the place where it runs. A terminal, a web page and the grader each
//! answer in their own way, and nothing else touches a file or a clock.

mod allocator;
pub mod delivery;
pub mod interrupt;
pub mod limits;
pub mod saving;
mod seal;
pub mod stack;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use chrono::NaiveDate;
pub use seal::Seal;

use crate::text::{Source, clean, decode};

/// Somewhere to read scripts and pictures from: a disk, a student's delivery, a page's editor.
pub trait Files {
    /// The error says why, in Spanish, and names the file.
    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    /// The same path for every way of naming one file or folder. `None` if there is no such thing.
    fn locate(&self, path: &Path) -> Option<PathBuf>;

    /// The scripts that are directly in a folder, where folders can be listed.
    fn scripts_in(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The file's text, with one spelling for line ends and accents.
    fn read_text(&self, path: &Path) -> Result<String> {
        Ok(clean(&decode(path, &self.read(path)?)?.0))
    }

    fn read_source(&self, path: &Path) -> Result<Rc<Source>> {
        let (name, folder) = (path.display().to_string(), path.parent().unwrap_or(path).to_owned());
        Ok(Rc::new(Source { name, text: self.read_text(path)?, folder, path: self.locate(path) }))
    }
}

pub trait Host: Files {
    /// Writes the whole file or nothing, over whatever is there: see [`saving::save`].
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()>;

    /// What writing here would erase, which may be nothing. It fails if no file can go here.
    fn about_to_replace(&self, path: &Path) -> Result<Vec<u8>>;

    /// The names in a folder, to complete a path. A folder's ends in `/`.
    fn names_in(&self, folder: &Path) -> Vec<String>;

    /// The folder that `~` stands for.
    fn home(&self) -> Option<PathBuf> {
        None
    }

    /// Since some fixed moment.
    fn seconds(&self) -> f64;

    /// By the calendar of the person who is using it.
    fn today(&self) -> NaiveDate;

    fn sleep(&self, seconds: f64);

    /// A different one each time.
    fn new_seed(&self) -> u64;
}
