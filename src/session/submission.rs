//! A student's scripts, ready to be loaded for marks: a solution or a bot. Which scripts those are
//! is for `project` to say.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use crate::host::Files;
use crate::host::delivery::Delivery;
use crate::runtime::{Author, Interpreter};
use crate::syntax::{Program, parse};
use crate::text::Problem;

/// A longer script is parsed only where memory is metered.
const MAX_BYTES_AHEAD: usize = 64 << 10;

thread_local! {
    /// Those that were last parsed ahead. A submission may go to another thread, and a tree cannot.
    static TREES: RefCell<Vec<Rc<Program>>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone)]
pub struct Submission {
    pub name: String,
    pub files: Delivery,
    /// The scripts to load, in order, or why there is nothing to load.
    pub scripts: Result<Vec<PathBuf>, String>,
}

impl Submission {
    pub fn new(name: &str, files: Delivery, scripts: Vec<PathBuf>) -> Self {
        Self { name: name.to_owned(), files, scripts: Ok(scripts) }
    }

    pub fn bundled(name: &str, text: &str) -> Self {
        let (mut files, script) = (Delivery::default(), format!("{name}.rhai"));
        files.add(&script, Ok(text.into()));
        Self::new(name, files, vec![script.into()])
    }

    /// For a program that is about to be loaded into many worlds, as parsing is most of that work.
    pub fn parse_ahead(&self) {
        let paths = self.scripts.iter().flatten();
        let sources = paths.filter_map(|path| self.files.read_source(path).ok());
        let small = sources.filter(|source| source.text.len() <= MAX_BYTES_AHEAD);
        TREES.set(small.filter_map(|source| parse(&source).ok().map(Rc::new)).collect());
    }

    pub fn load_into(&self, interpreter: &Interpreter) -> Result<(), Problem> {
        let files: Rc<dyn Files> = Rc::new(self.files.clone());
        for path in self.scripts.as_ref().map_err(Problem::new)? {
            let source = files.read_source(path)?;
            let ready = TREES.with_borrow(|all| all.iter().find(|it| it.source == source).cloned());
            let program = ready.map_or_else(|| interpreter.parse(&source), Ok)?;
            drop(interpreter.run_program(program, &files, Author::Student)?);
        }
        Ok(())
    }
}
