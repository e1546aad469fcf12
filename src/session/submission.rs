//! A student's program that is run for marks: a solution or a bot.

mod choosing;
mod loose;
mod outline;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use choosing::Scripts;
pub use loose::Loose;
pub use outline::Outline;

use crate::host::Files;
use crate::host::delivery::Delivery;
use crate::runtime::{Author, Interpreter};
use crate::text::{Problem, Source};

#[derive(Clone)]
pub struct Submission {
    pub name: String,
    pub files: Delivery,
    /// The scripts to load, in order, or why there is nothing to load.
    scripts: Result<Vec<PathBuf>, String>,
}

impl Submission {
    /// Unless `main` names the script to load, it works out which ones are the program.
    pub fn new(name: &str, files: Delivery, main: Option<&Path>) -> Self {
        let scripts = match main.and_then(|main| files.locate(main)) {
            Some(main) => {
                let checked = Scripts::read(&files, vec![main.clone()]).check(&[&main]);
                checked.map(|()| vec![main])
            }
            None => Scripts::choose(&files),
        };
        Self { name: name.to_owned(), files, scripts: scripts.map_err(|why| why.to_string()) }
    }

    /// One whose files could not be read.
    pub fn unreadable(name: &str, why: String) -> Self {
        Self { name: name.to_owned(), files: Delivery::default(), scripts: Err(why) }
    }

    pub fn bundled(name: &str, text: &str) -> Self {
        let mut files = Delivery::default();
        files.add(&format!("{name}.rhai"), Ok(text.into()));
        Self::new(name, files, None)
    }

    /// Why there is nothing to load, or no telling what.
    pub fn obstacle(&self) -> Option<&str> {
        self.scripts.as_ref().err().map(String::as_str)
    }

    /// Whether one script imports all the rest of the program.
    pub fn is_one_piece(&self) -> bool {
        self.scripts.as_ref().is_ok_and(|scripts| scripts.len() == 1)
    }

    /// Whether its scripts look like the parts of one program, and not like several students'.
    pub fn is_one_program(&self) -> bool {
        Scripts::all(&self.files).is_ok_and(|scripts| scripts.are_one_program())
    }

    /// The program's scripts and those that they import.
    pub fn sources(&self) -> Vec<Rc<Source>> {
        let scripts = Scripts::read(&self.files, self.scripts.clone().unwrap_or_default());
        scripts.paths().filter_map(|path| self.files.read_source(path).ok()).collect()
    }

    /// The same program without some of its loose statements.
    pub fn without(&self, loose: &[Loose], chosen: &BTreeSet<usize>) -> Self {
        let mut tidy = self.clone();
        for (source, text) in Loose::blanked(loose, chosen) {
            tidy.files.rewrite(Path::new(&source.name), text);
        }
        tidy
    }

    pub fn load_into(&self, interpreter: &Interpreter) -> Result<(), Problem> {
        let files: Rc<dyn Files> = Rc::new(self.files.clone());
        for path in self.scripts.as_ref().map_err(Problem::new)? {
            let program = interpreter.parse(&files.read_source(path)?)?;
            drop(interpreter.run_program(program, &files, Author::Student)?);
        }
        Ok(())
    }
}
