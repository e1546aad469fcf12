//! The page as a [`Host`]. Its files are those of the project that is open.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, ensure};
use serde_json::json;

use super::browser::{self, Bytes};
use crate::host::delivery::Delivery;
use crate::host::{Files, Host, limits};
use crate::session::Setup;
use crate::text::{Style, Text, shorten};

/// A page can show only so much, and a loop prints faster than it can be shown.
const MAX_PRINTS: usize = 2000;
const MAX_PRINTED_LETTERS: usize = 20_000;

thread_local! {
    static FILES: RefCell<Delivery> = RefCell::default();
    static PRINTS: Cell<usize> = const { Cell::new(0) };
}

pub struct Page;

pub fn setup() -> Setup {
    Setup::new(Rc::new(Page))
}

pub fn files() -> Delivery {
    limits::uncounted(|| {
        let Some(names) = browser::changed_files() else { return };
        let mut files = Delivery::default();
        for name in names {
            files.add(&name, Ok(browser::file(&name).unwrap_or_default()));
        }
        FILES.set(files);
    });
    FILES.with_borrow(Delivery::clone)
}

pub fn print(text: Text) {
    let shown = match PRINTS.replace(PRINTS.get().saturating_add(1)) {
        MAX_PRINTS => {
            Text::styled(Style::Dim, format!("(solo se muestran {MAX_PRINTS} print seguidos)"))
        }
        count if count > MAX_PRINTS => return,
        _ => text,
    };
    let runs: Vec<_> =
        shown.runs().map(|(style, run)| (style, shorten(run, MAX_PRINTED_LETTERS))).collect();
    let runs = runs.iter().map(|(style, run)| (*style, run.as_ref()));
    browser::tell(&json!({ "print": browser::runs(runs) }));
}

/// Each request may print anew.
pub fn forget_prints() {
    PRINTS.set(0);
}

impl Files for Page {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let exists = self.locate(path).is_some();
        ensure!(exists, "no se puede leer {}: no está entre tus archivos", path.display());
        files().read(path)
    }

    fn locate(&self, path: &Path) -> Option<PathBuf> {
        files().locate(path)
    }
}

impl Host for Page {
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let path = self.locate(path).unwrap_or_else(|| path.to_owned());
        let file = path.to_string_lossy();
        ensure!(
            !file.is_empty() && !file.contains(['/', '\\']),
            "no se puede escribir {file}: aquí no hay carpetas, así que basta con el nombre"
        );
        browser::tell(&json!({ "write": { "file": file, "bytes": Bytes(bytes) } }));
        Ok(())
    }

    fn about_to_replace(&self, path: &Path) -> Result<Vec<u8>> {
        if self.locate(path).is_some() { self.read(path) } else { Ok(Vec::new()) }
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let is_top = folder.components().all(|part| part.as_os_str() == ".");
        files().paths().filter(|_| is_top).map(|path| path.display().to_string()).collect()
    }

    fn seconds(&self) -> f64 {
        browser::seconds()
    }

    fn today(&self) -> chrono::NaiveDate {
        chrono::NaiveDate::from_epoch_days(browser::today()).unwrap_or_default()
    }

    /// A worker has no way to wait but to keep busy.
    fn sleep(&self, seconds: f64) {
        let end = self.seconds() + seconds;
        while self.seconds() < end {}
    }

    fn new_seed(&self) -> u64 {
        (browser::random() * 1e6) as u64
    }
}
