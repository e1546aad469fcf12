//! A test is the student's code, so it reads the student's files and none of the teacher's.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, bail};
use chrono::NaiveDate;

use crate::host::delivery::Delivery;
use crate::host::{Files, Host};
use crate::session::Setup;
use crate::transcript::Case;

/// The world of a statement's cases, as this test gets it.
pub fn confined(setup: &Setup, test: &Case) -> Setup {
    let files = setup.submission.as_ref().map(|it| it.files.clone()).unwrap_or_default();
    let host = Rc::new(Confined { files, outer: setup.host.clone() });
    Setup { host, folder: test.folder().to_owned(), tests: None, ..setup.clone() }
}

struct Confined {
    files: Delivery,
    outer: Rc<dyn Host>,
}

impl Files for Confined {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.files.read(path)
    }

    fn locate(&self, path: &Path) -> Option<PathBuf> {
        self.files.locate(path)
    }
}

impl Host for Confined {
    fn write(&self, path: &Path, _: &[u8]) -> Result<()> {
        self.about_to_replace(path).map(drop)
    }

    fn about_to_replace(&self, _: &Path) -> Result<Vec<u8>> {
        bail!("una prueba no puede escribir archivos")
    }

    fn names_in(&self, _: &Path) -> Vec<String> {
        Vec::new()
    }

    fn seconds(&self) -> f64 {
        self.outer.seconds()
    }

    fn today(&self) -> NaiveDate {
        self.outer.today()
    }

    fn sleep(&self, seconds: f64) {
        self.outer.sleep(seconds);
    }

    fn new_seed(&self) -> u64 {
        self.outer.new_seed()
    }
}
