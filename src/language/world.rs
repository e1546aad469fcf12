//! Everything that lasts from one entry to the next.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;
use rhai::Dynamic;

use super::errors::Problem;
use super::imports::Modules;
use super::objects::{Census, Journal, Object};
use super::program::Home;
use crate::text::Text;

/// Takes each line that the program prints.
pub type Output = Rc<dyn Fn(Text)>;

pub type Variables = RefCell<BTreeMap<String, Dynamic>>;

/// What a message that writes a file does.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Writing {
    #[default]
    Allowed,
    /// While a session is played again: its files were written the first time.
    Skipped,
    Forbidden,
}

impl Writing {
    pub fn run(self, write: impl FnOnce() -> anyhow::Result<()>) -> Result<(), Problem> {
        match self {
            Self::Allowed => Ok(write()?),
            Self::Skipped => Ok(()),
            Self::Forbidden => Err(Problem::new("una entrega no puede escribir archivos")),
        }
    }
}

#[derive(Default)]
pub struct World {
    /// Each is a shared, read-only cell. Closures capture the cell, and so see later definitions.
    names: RefCell<HashMap<String, Dynamic>>,
    pub(super) variables: Variables,
    pub(super) home: Rc<Home>,
    pub(super) modules: Modules,
    /// The object whose messages can be called with no receiver.
    pub(super) functions: RefCell<Option<Object>>,
    /// Values that are already evaluated, on their way into one of Rhai's own method calls.
    pub(super) operands: RefCell<Vec<Dynamic>>,
    pub(super) census: Census,
    pub journal: Journal,
    pub output: RefCell<Option<Output>>,
    pub writing: Cell<Writing>,
}

impl World {
    pub fn print(&self, line: Text) {
        if let Some(output) = &*self.output.borrow() {
            output(line);
        }
    }

    /// Gives a name to an object, or takes it away.
    pub fn bind(&self, name: &str, object: Option<Object>) {
        let mut names = self.names.borrow_mut();
        let Some(object) = object else { return drop(names.remove(name)) };
        let cell = names.entry(name.to_owned()).or_insert_with(|| Dynamic::UNIT.into_shared());
        if let Some(mut value) = cell.write_lock::<Dynamic>() {
            *value = Dynamic::from(object).into_read_only();
        }
    }

    pub(super) fn cell_named(&self, name: &str) -> Option<Dynamic> {
        self.names.borrow().get(name).cloned()
    }

    pub fn object_named(&self, name: &str) -> Option<Object> {
        self.names.borrow().get(name).and_then(Object::of)
    }

    /// In alphabetical order.
    pub fn object_names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.names.borrow().keys().cloned().collect();
        names.sort_unstable();
        names
    }

    pub fn variable_names(&self) -> Vec<String> {
        self.variables.borrow().keys().cloned().collect()
    }

    pub fn function_signatures(&self) -> Vec<super::Signature> {
        let builtin = self.functions.borrow().as_ref().map(Object::messages).unwrap_or_default();
        self.home
            .signatures()
            .into_iter()
            .chain(builtin)
            .chain(super::library::functions())
            .collect()
    }

    /// Looks at what a name means at the prompt, without copying it.
    pub fn look_at<T>(&self, name: &str, look: impl FnOnce(&Dynamic) -> T) -> Option<T> {
        match self.variables.borrow().get(name) {
            Some(value) => Some(look(value)),
            None => self.names.borrow().get(name).map(look),
        }
    }
}
