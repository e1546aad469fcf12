//! Everything that lasts from one entry to the next.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use rhai::Dynamic;

use super::heap::{Change, Class, Header, Journal, KeptFrame, Same, record};
use super::namespace::{Binding, Bindings, Namespace};
use crate::domain::oceano::Azar;
use crate::host::{Files, Host};
use crate::syntax::Program;
use crate::text::{Problem, Source, Text};

/// Takes each line that the program prints.
pub type Output = Rc<dyn Fn(Text)>;

/// A program, and the position among its statements of a function, a class or a named object.
pub type Defined = (Rc<Program>, usize);

/// A name and, for a function, the address of its home and its number of parameters.
type DefinitionKey = (String, Option<(usize, usize)>);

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

pub struct World {
    pub host: Rc<dyn Host>,
    pub journal: Journal,
    pub output: RefCell<Option<Output>>,
    /// Where in its file the latest `print` is written, unless a teacher wrote it.
    pub printer: Cell<Option<usize>>,
    pub writing: Cell<Writing>,
    /// Whether anything has depended on the seed.
    pub has_drawn: Cell<bool>,
    /// Objects and classes, which every file sees.
    pub(super) names: Bindings<Binding>,
    /// The prompt's own names, which are also those of the files that it loads.
    pub(super) namespace: Rc<Namespace>,
    /// The files that have been imported, by their path.
    pub(super) imported: RefCell<HashMap<PathBuf, Rc<Namespace>>>,
    pub(super) homes: RefCell<Vec<Rc<Namespace>>>,
    /// A built-in object whose messages can be called with no receiver.
    pub(super) functions: OnceCell<Dynamic>,
    pub(super) error_class: OnceCell<Rc<Class>>,
    /// The frame of the code whose statements Rhai is running.
    pub(super) frame: Cell<KeptFrame>,
    definitions: RefCell<BTreeMap<DefinitionKey, Defined>>,
    chance: Rc<Chance>,
    script: RefCell<Option<Script>>,
}

/// Some code that was run, and where its files come from.
type Script = (Rc<Source>, Rc<dyn Files>);

struct Chance {
    header: Header,
    azar: RefCell<Azar>,
}

impl World {
    pub(super) fn new(host: Rc<dyn Host>, seed: u64) -> Self {
        Self {
            host,
            journal: Journal::default(),
            output: RefCell::default(),
            printer: Cell::default(),
            writing: Cell::default(),
            has_drawn: Cell::default(),
            names: Bindings::default(),
            namespace: Rc::default(),
            imported: RefCell::default(),
            homes: RefCell::default(),
            functions: OnceCell::new(),
            error_class: OnceCell::new(),
            frame: Cell::default(),
            definitions: RefCell::default(),
            script: RefCell::default(),
            chance: Rc::new(Chance { header: Header::default(), azar: azar(seed).into() }),
        }
    }

    pub fn print(&self, line: Text) {
        if let Some(output) = &*self.output.borrow() {
            output(line);
        }
    }

    /// Where pictures and sounds are read from: beside the last file that was run or, until there
    /// is one, where the entries read theirs.
    pub fn beside_the_script(&self) -> (Rc<dyn Files>, PathBuf) {
        match &*self.script.borrow() {
            Some((source, files)) => (files.clone(), source.folder.clone()),
            None => (self.host.clone(), PathBuf::new()),
        }
    }

    pub(super) fn note_script(&self, source: &Rc<Source>, files: &Rc<dyn Files>) {
        let mut script = self.script.borrow_mut();
        if source.path.is_some() || script.as_ref().is_none_or(|(last, _)| last.path.is_none()) {
            *script = Some((source.clone(), files.clone()));
        }
    }

    /// From 0 to `limit - 1`.
    pub fn draw(&self, limit: u32) -> u32 {
        self.note_chance();
        self.has_drawn.set(true);
        self.chance.azar.borrow_mut().menor_que(limit)
    }

    pub fn reseed(&self, seed: u64) {
        self.chance.azar.replace(azar(seed));
    }

    fn note_chance(&self) {
        let Chance { header, azar } = &*self.chance;
        if header.is_first_change() {
            record(0, || Drawn {
                chance: Rc::downgrade(&self.chance),
                other: azar.borrow().clone(),
            });
        }
    }

    /// The object or the class with this name.
    pub fn named(&self, name: &str) -> Option<Dynamic> {
        self.names.find(name)?.borrow().clone()
    }

    /// Every object and class that has a name, in alphabetical order.
    pub fn all_named(&self) -> Vec<(String, Dynamic)> {
        let defined =
            |(name, binding): (String, Rc<Binding>)| Some((name, binding.borrow().clone()?));
        self.names.all().into_iter().filter_map(defined).collect()
    }

    /// The prompt's variables, in alphabetical order.
    pub fn variables(&self) -> Vec<(String, Dynamic)> {
        self.namespace
            .variables
            .borrow()
            .iter()
            .map(|(name, top)| (name.clone(), top.variable.get()))
            .collect()
    }

    pub fn is_constant(&self, variable: &str) -> bool {
        self.namespace.variable(variable).is_some_and(|top| top.is_constant)
    }

    /// What a name means at the prompt.
    pub fn value_of(&self, name: &str) -> Option<Dynamic> {
        self.namespace.variable(name).map(|top| top.variable.get()).or_else(|| self.named(name))
    }

    /// The code of each function, class and named object that is in force.
    pub fn definitions(&self) -> Vec<Defined> {
        self.definitions.borrow().values().cloned().collect()
    }

    /// `function` is its home and its number of parameters, if it is one.
    pub(super) fn note_definition(
        &self,
        name: &str,
        function: Option<(&Rc<Namespace>, usize)>,
        defined: Defined,
    ) {
        let function = function.map(|(namespace, arity)| (Rc::as_ptr(namespace).addr(), arity));
        self.definitions.borrow_mut().insert((name.to_owned(), function), defined);
    }

    /// Code refers to its world and the world to its code, so neither would be freed without this.
    pub(super) fn clear(&self) {
        self.names.clear();
        self.journal.clear();
        self.namespace.clear();
        self.homes.take().iter().for_each(|namespace| namespace.clear());
        drop((self.imported.take(), self.frame.take()));
    }
}

fn azar(seed: u64) -> Azar {
    /// Apart from the streams that a game of fish draws from the same seed.
    const STREAM: u64 = 77;
    Azar::nuevo(seed, STREAM)
}

struct Drawn {
    chance: Weak<Chance>,
    other: Azar,
}

impl Change for Drawn {
    fn swap(&mut self) {
        if let Some(chance) = self.chance.upgrade() {
            std::mem::swap(&mut *chance.azar.borrow_mut(), &mut self.other);
        }
    }

    fn is_real(&self, _: Same) -> bool {
        true
    }

    fn counts_alone(&self) -> bool {
        false
    }
}
