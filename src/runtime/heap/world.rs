//! Everything that lasts from one entry to the next.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

use chrono::NaiveDate;

use super::changes::record;
use super::header::Noted;
use super::namespace::Bindings;
use super::{AnyKind, Binding, Change, Class, Event, Namespace, Value, Weight, tell};
use crate::domain::oceano::Azar;
use crate::host::saving::Writing;
use crate::host::{Files, Host};
use crate::syntax::Program;
use crate::text::{Source, Text};

/// Takes each line that the program prints.
pub type Output = Rc<dyn Fn(Text)>;

/// A program, and the position among its statements of a function, a class or a named object.
pub type Defined = (Rc<Program>, usize);

/// A name and, for a function, the address of its home and its number of parameters.
type DefinitionKey = (String, Option<(usize, usize)>);

/// Some code that was run, and where its files come from.
type Script = (Rc<Source>, Rc<dyn Files>);

/// What a world's programs are written in.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Language {
    #[default]
    Ours,
    /// Then a built-in object answers with Rhai's own lists, maps and floats.
    PlainRhai,
}

pub struct World {
    pub host: Rc<dyn Host>,
    pub output: RefCell<Option<Output>>,
    /// Where in its file the latest `print` is written, unless a teacher wrote it.
    pub printer: Cell<Option<usize>>,
    pub writing: Cell<Writing>,
    pub language: Cell<Language>,
    /// Whether anything has depended on the seed.
    pub has_drawn: Cell<bool>,
    /// What `hoy()` answers. If there is none, it goes by the calendar.
    pub today: Cell<Option<NaiveDate>>,
    /// What the host's calendar said, if anything has depended on it. It is asked only once.
    pub calendar: Cell<Option<NaiveDate>>,
    /// The kinds of object that are registered in Rhai's engine.
    pub domain: &'static [&'static dyn AnyKind],
    /// Their messages run with no look-up in the engine, which would take half of a bot's time.
    pub is_tournament: Cell<bool>,
    /// Code that is loaded from now on tells a watcher of each line, and runs slower for it.
    pub tells_lines: Cell<bool>,
    /// A built-in object whose messages can be called with no receiver.
    pub functions: OnceCell<Value>,
    /// Objects and classes, which every file sees.
    pub(in crate::runtime) names: Bindings<Binding>,
    /// The constants of the imported files, which every file sees too.
    pub(in crate::runtime) constants: Bindings<Binding>,
    /// The prompt's own names, which are also those of the files that it loads.
    pub(in crate::runtime) namespace: Rc<Namespace>,
    /// The files that have been imported, by their path.
    pub(in crate::runtime) imported: RefCell<HashMap<PathBuf, Rc<Namespace>>>,
    /// Every namespace that an import has made, to clear them in the end.
    pub(in crate::runtime) homes: RefCell<Vec<Rc<Namespace>>>,
    pub(in crate::runtime) error_class: RefCell<Option<Rc<Class>>>,
    pub(in crate::runtime) definitions: RefCell<BTreeMap<DefinitionKey, Defined>>,
    chance: Rc<RefCell<Azar>>,
    /// The last entry that drew on it.
    drawn: Noted,
    script: RefCell<Option<Script>>,
    /// How many objects have been given a number.
    numbered: Cell<u32>,
}

impl World {
    /// Today, wherever a result must not depend on when it is got.
    pub const USUAL_DAY: NaiveDate = NaiveDate::from_ymd_opt(2027, 1, 1).unwrap();

    pub fn new(host: Rc<dyn Host>, domain: &'static [&'static dyn AnyKind], seed: u64) -> Rc<Self> {
        Rc::new(Self {
            host,
            domain,
            chance: Rc::new(azar(seed).into()),
            drawn: Noted::default(),
            output: RefCell::default(),
            printer: Cell::default(),
            writing: Cell::default(),
            language: Cell::default(),
            has_drawn: Cell::default(),
            is_tournament: Cell::default(),
            today: Some(Self::USUAL_DAY).into(),
            calendar: Cell::default(),
            tells_lines: Cell::default(),
            functions: OnceCell::new(),
            names: Bindings::default(),
            constants: Bindings::default(),
            namespace: Rc::default(),
            imported: RefCell::default(),
            homes: RefCell::default(),
            error_class: RefCell::default(),
            definitions: RefCell::default(),
            script: RefCell::default(),
            numbered: Cell::default(),
        })
    }

    pub fn is_in_rhai(&self, kind: &dyn AnyKind) -> bool {
        !self.is_tournament.get() && self.domain.iter().any(|it| std::ptr::addr_eq(*it, kind))
    }

    pub fn print(&self, line: Text) {
        tell(Event::Prints(&line));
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

    pub(in crate::runtime) fn note_script(&self, source: &Rc<Source>, files: &Rc<dyn Files>) {
        let mut script = self.script.borrow_mut();
        if source.path.is_some() || script.as_ref().is_none_or(|(last, _)| last.path.is_none()) {
            *script = Some((source.clone(), files.clone()));
        }
    }

    /// From 0 to `limit - 1`.
    pub fn draw(&self, limit: u32) -> u32 {
        if let Some(need) = self.drawn.first_change() {
            record(need, 0, || Drawn {
                chance: self.chance.clone(),
                other: self.chance.borrow().clone(),
            });
        }
        self.has_drawn.set(true);
        self.chance.borrow_mut().menor_que(limit)
    }

    pub fn reseed(&self, seed: u64) {
        self.chance.replace(azar(seed));
    }

    /// What `hoy()` answers.
    pub fn date(&self) -> NaiveDate {
        self.today.get().unwrap_or_else(|| {
            let today = self.calendar.get().unwrap_or_else(|| self.host.today());
            self.calendar.set(Some(today));
            today
        })
    }

    /// An object's or a collection's number. It gets it when it is first shown, and keeps it.
    pub fn number_of(&self, value: &Value) -> u32 {
        let Some(thing) = value.shared() else { return 0 };
        let number = &thing.header().number;
        if number.get() == 0 {
            self.numbered.update(|count| count + 1);
            number.set(self.numbered.get());
        }
        number.get()
    }

    /// Gives a name to an object or a class, or takes it away.
    pub fn bind(&self, name: &str, named: Option<Value>) {
        if let Some(old) = self.names.of(name).replace(named.clone()) {
            old.set_replaced(true);
        }
        if let Some(named) = named {
            named.set_replaced(false);
        }
    }

    /// The object or the class with this name.
    pub fn named(&self, name: &str) -> Option<Value> {
        self.names.find(name)?.borrow().clone()
    }

    /// Every object and class that has a name, in alphabetical order.
    pub fn all_named(&self) -> Vec<(String, Value)> {
        let defined =
            |(name, binding): (String, Rc<Binding>)| Some((name, binding.borrow().clone()?));
        self.names.all().into_iter().filter_map(defined).collect()
    }

    /// The same, without the classes.
    pub fn objects(&self) -> Vec<(String, Value)> {
        self.all_named().into_iter().filter(|(_, value)| value.is_object()).collect()
    }

    pub fn classes(&self) -> Vec<Rc<Class>> {
        let class = |(_, value)| if let Value::Class(class) = value { Some(class) } else { None };
        self.all_named().into_iter().filter_map(class).collect()
    }

    /// The prompt's variables, in alphabetical order.
    pub fn variables(&self) -> Vec<(String, Value)> {
        let variables = self.namespace.variables.borrow();
        let all = variables.iter().map(|(name, top)| (name.clone(), top.variable.get()));
        // At a step before its `let`, one has no value yet.
        all.filter(|(_, value)| !matches!(value, Value::Unset { .. })).collect()
    }

    pub fn imported_constants(&self) -> Vec<String> {
        let defined = self.constants.all().into_iter().filter(|(_, it)| it.borrow().is_some());
        defined.map(|(name, _)| name).collect()
    }

    pub fn is_constant(&self, variable: &str) -> bool {
        self.namespace.variable(variable).is_some_and(|top| top.is_constant)
    }

    /// What a name means at the prompt.
    pub fn value_of(&self, name: &str) -> Option<Value> {
        let imported = || self.constants.find(name)?.borrow().clone();
        let variable = self.namespace.variable(name).map(|top| top.variable.get());
        variable.or_else(|| self.named(name)).or_else(imported)
    }

    /// The code of each function, class and named object that is in force.
    pub fn definitions(&self) -> Vec<Defined> {
        self.definitions.borrow().values().cloned().collect()
    }

    /// Code refers to its world and the world to its code, so neither would be freed without this.
    pub(in crate::runtime) fn clear(&self) {
        self.names.clear();
        self.constants.clear();
        self.namespace.clear();
        self.homes.take().iter().for_each(|namespace| namespace.clear());
        drop((self.imported.take(), self.error_class.take()));
    }
}

fn azar(seed: u64) -> Azar {
    /// Apart from the streams that a game of fish draws from the same seed.
    const STREAM: u64 = 77;
    Azar::nuevo(seed, STREAM)
}

struct Drawn {
    chance: Rc<RefCell<Azar>>,
    other: Azar,
}

impl Change for Drawn {
    fn swap(&mut self) {
        std::mem::swap(&mut *self.chance.borrow_mut(), &mut self.other);
    }

    fn weight(&self) -> Weight {
        Weight::Minor
    }
}
