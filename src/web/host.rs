//! The page as a [`Host`]. Its files are those of the project that is open.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::browser;
use super::protocol::{Content, Listing, Message};
use crate::host::delivery::{Delivery, has_ending, media};
use crate::host::{Files, Host, limits};
use crate::project::stored::{Disk, Seekable, Stored};
use crate::session::Setup;
use crate::text::{Style, Text, shorten};

/// A page can show only so much, and a loop prints faster than it can be shown.
const MAX_PRINTS: usize = 2000;
const MAX_PRINTED_LETTERS: usize = 20_000;

thread_local! {
    /// In the delivery each file holds only its own name, so a path is found as the grader finds it.
    static PROJECT: RefCell<(Rc<Listing>, Delivery)> = RefCell::default();
    static PRINTS: Cell<usize> = const { Cell::new(0) };
}

pub struct Page;

struct PageFile(String);

pub fn setup() -> Setup {
    Setup::new(Rc::new(Page))
}

fn project() -> (Rc<Listing>, Delivery) {
    limits::uncounted(|| {
        let Some(listing) = browser::new_listing() else { return };
        let mut names = Delivery::default();
        listing.paths.iter().for_each(|path| names.add(path, Ok(path.clone().into())));
        PROJECT.set((listing.into(), names));
    });
    PROJECT.with_borrow(Clone::clone)
}

pub fn listing() -> Rc<Listing> {
    project().0
}

/// It is read only when it is asked for.
pub fn stored(path: &str) -> Stored {
    Stored::on_disk(path.to_owned(), PageFile(path.to_owned()))
}

pub fn is_media(path: &str) -> bool {
    has_ending(path, &media()) || has_ending(path, &[".svg"])
}

pub fn print(text: Text) {
    let shown = match PRINTS.replace(PRINTS.get().saturating_add(1)) {
        MAX_PRINTS => {
            Text::styled(Style::Dim, format!("(solo se muestran {MAX_PRINTS} print seguidos)"))
        }
        count if count > MAX_PRINTS => return,
        _ => text,
    };
    let runs = shown.runs().map(|(style, run)| (style, shorten(run, MAX_PRINTED_LETTERS)));
    browser::tell(&Message::Print(browser::runs(runs)));
}

/// Each request may print anew.
pub fn forget_prints() {
    PRINTS.set(0);
}

impl Disk for PageFile {
    fn is_folder(&self) -> bool {
        false
    }

    fn children(&self) -> Result<Vec<Stored>> {
        Ok(Vec::new())
    }

    fn open(&self) -> Result<(Box<dyn Seekable>, u64)> {
        let bytes = browser::file(self.0.as_bytes()).context("ya no está")?;
        let size = bytes.len() as u64;
        Ok((Box::new(Cursor::new(bytes)), size))
    }
}

impl Files for Page {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = project().1.read(path).ok().and_then(|name| browser::file(&name));
        let missing = || format!("no se puede leer {}: no está entre tus archivos", path.display());
        bytes.with_context(missing)
    }

    fn locate(&self, path: &Path) -> Option<PathBuf> {
        project().1.locate(path)
    }
}

impl Host for Page {
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let path = self.locate(path).unwrap_or_else(|| path.to_owned());
        let file = path.to_string_lossy().trim_start_matches("./").replace('\\', "/");
        ensure!(
            file.split('/').all(|part| !part.is_empty() && !part.starts_with('.')),
            "no se puede escribir {file}: aquí solo se guardan archivos dentro del proyecto"
        );
        let content = match str::from_utf8(bytes) {
            Ok(text) if !is_media(&file) => Content::Text(text.to_owned()),
            _ => Content::Bytes(browser::bytes(bytes)),
        };
        browser::tell(&Message::Write(file, content));
        Ok(())
    }

    fn about_to_replace(&self, path: &Path) -> Result<Vec<u8>> {
        if self.locate(path).is_some() { self.read(path) } else { Ok(Vec::new()) }
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let folder = folder.strip_prefix(".").unwrap_or(folder);
        let name = |path: &String| {
            let inside = Path::new(path).strip_prefix(folder).ok()?.to_str()?;
            inside.split_inclusive('/').next().map(str::to_owned)
        };
        listing().paths.iter().filter_map(name).collect::<BTreeSet<_>>().into_iter().collect()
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
