//! The computer as a [`Host`].

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyhow::Result;

use super::files;
use crate::host::{Files, Host};
use crate::session::Setup;

pub struct System;

impl System {
    /// For a session on this computer.
    pub fn setup() -> Setup {
        Setup::new(Rc::new(Self))
    }
}

impl Files for System {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        files::read_bytes(path)
    }

    fn locate(&self, path: &Path) -> Option<PathBuf> {
        // On Windows the standard library would answer `\\?\C:\…`, which ends up in saved sessions.
        dunce::canonicalize(path).ok()
    }

    fn scripts_in(&self, folder: &Path) -> Vec<PathBuf> {
        files::descendants(folder, &[".rhai"], 0)
    }
}

impl Host for System {
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        files::write_atomically(path, bytes)
    }

    fn about_to_replace(&self, path: &Path) -> Result<Vec<u8>> {
        files::about_to_replace(path)
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let name = |child: &PathBuf| {
            let slash = if child.is_dir() { "/" } else { "" };
            Some(format!("{}{slash}", child.file_name()?.to_str()?))
        };
        files::children(folder).unwrap_or_default().iter().filter_map(name).collect()
    }

    fn home(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn seconds(&self) -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_secs_f64()
    }

    fn today(&self) -> chrono::NaiveDate {
        chrono::Local::now().date_naive()
    }

    fn sleep(&self, seconds: f64) {
        // On Linux each signal makes a `sleep` a little longer, so a stream of them never lets it end.
        // On Windows it is the only wait that is fine enough for a game's frames.
        let wait = if cfg!(windows) { std::thread::sleep } else { std::thread::park_timeout };
        let end = self.seconds() + seconds;
        while let Ok(left) = Duration::try_from_secs_f64(end - self.seconds()) {
            wait(left);
        }
    }

    fn new_seed(&self) -> u64 {
        UNIX_EPOCH.elapsed().map_or(1, |now| u64::from(now.subsec_micros()))
    }
}
