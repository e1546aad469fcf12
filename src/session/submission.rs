//! A student's scripts, ready to be loaded for marks: a solution or a bot. Which scripts those are
//! is for `project` to say.

use std::path::PathBuf;
use std::rc::Rc;

use crate::host::Files;
use crate::host::delivery::Delivery;
use crate::runtime::{Author, Interpreter};
use crate::text::Problem;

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

    pub fn load_into(&self, interpreter: &Interpreter) -> Result<(), Problem> {
        let files: Rc<dyn Files> = Rc::new(self.files.clone());
        for path in self.scripts.as_ref().map_err(Problem::new)? {
            let program = interpreter.parse(&files.read_source(path)?)?;
            drop(interpreter.run_program(program, &files, Author::Student)?);
        }
        Ok(())
    }
}
