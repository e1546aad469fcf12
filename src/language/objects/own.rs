//! The student's own objects.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rhai::{Dynamic, EvalContext};

use super::journal::{Change, Journal, difference};
use super::{Look, Object, Receiver, Signature};
use crate::language::errors::messages;
use crate::language::library::{Key, size_of};
use crate::language::syntax::AttributeDefinition;
use crate::language::tree::Routine;
use crate::language::{Answer, Problem, World};

/// What the objects made by one `objeto` share.
pub struct Class {
    pub name: Option<String>,
    pub help: String,
    pub attributes: Vec<AttributeDefinition>,
    /// Each with its folded name.
    pub methods: Vec<(String, Rc<Routine>)>,
    /// A named object exists before its definition runs, so that others can refer to it.
    pub waiting: RefCell<Option<Object>>,
}

impl Class {
    pub fn instantiate(self: &Rc<Self>, world: &World) -> Object {
        let unset = |_| Attribute {
            cell: OnceCell::new(),
            noted: Cell::new(world.journal.entry()),
            pushed: Cell::default(),
        };
        let object = Rc::new(Own {
            class: self.clone(),
            attributes: self.attributes.iter().map(unset).collect(),
        });
        world.census.add(&object);
        Object(object)
    }
}

/// What is about to be done to an attribute.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    /// `this.x = …`
    Assign,
    /// `this.x += …`
    Update,
    /// Something inside its list or map changes.
    Change,
    /// Its list grows at the end, which can be undone without a copy.
    Push,
}

pub struct Own {
    class: Rc<Class>,
    attributes: Box<[Attribute]>,
}

struct Attribute {
    /// A shared value, so that Rhai changes a list where it is.
    cell: OnceCell<Dynamic>,
    /// The last entry in which the journal copied it.
    noted: Cell<u64>,
    /// The last entry that pushed to it, and the length that it had then.
    pushed: Cell<(u64, usize)>,
}

impl Own {
    /// The cell of an attribute of `this`.
    pub fn attribute(
        this: &Dynamic,
        name: &str,
        access: Access,
        journal: &Journal,
    ) -> Result<Dynamic, Problem> {
        let object = this.read_lock::<Object>().ok_or_else(messages::this_outside)?;
        let own = object.downcast::<Self>().ok_or_else(messages::this_outside)?;
        let definitions = &own.class.attributes;
        let Some(index) = definitions.iter().position(|attribute| attribute.name == name) else {
            return Err(messages::no_attribute(&object, name, definitions));
        };
        let attribute = &own.attributes[index];
        let cell = match attribute.cell.get() {
            Some(cell) if cell.is_locked() => return Err(messages::in_use()),
            Some(cell) => cell,
            None if access == Access::Assign => {
                return Ok(attribute.cell.get_or_init(|| Dynamic::UNIT.into_shared()).clone());
            }
            None => return Err(messages::unset_attribute(&object, name)),
        };
        if matches!(access, Access::Assign | Access::Update) && definitions[index].constant {
            return Err(messages::constant_attribute(name));
        }
        if !attribute.is_noted(access, journal.entry()) {
            journal.record(|| {
                let before = attribute.before(cell, access, journal)?;
                Some(Assignment { object: object.clone(), index, cell: cell.clone(), before })
            });
        }
        Ok(cell.clone())
    }

    pub(super) fn empty_attributes(&self) {
        for mut cell in self.attributes.iter().filter_map(|attribute| attribute.cell.get().cloned())
        {
            let held = cell.write_lock::<Dynamic>().map(|mut value| value.take());
            drop(held);
        }
    }
}

impl Attribute {
    /// What the journal should keep before the first change of an entry, if it fits there.
    fn before(&self, cell: &Dynamic, access: Access, journal: &Journal) -> Option<Before> {
        if let (Access::Push, Ok(list)) = (access, cell.as_array_ref()) {
            self.pushed.set((journal.entry(), list.len()));
            return Some(Before::Length(list.len()));
        }
        self.noted.set(journal.entry());
        let (pushed_in, length) = self.pushed.get();
        let fits = size_of(cell, journal.room()) <= journal.room();
        fits.then(|| {
            Before::Value(if pushed_in == journal.entry() {
                start_of(cell, length)
            } else {
                cell.flatten_clone()
            })
        })
    }

    fn is_noted(&self, access: Access, entry: u64) -> bool {
        access == Access::Read
            || self.noted.get() == entry
            || access == Access::Push && self.pushed.get().0 == entry
    }
}

fn start_of(list: &Dynamic, length: usize) -> Dynamic {
    list.as_array_ref().map(|list| list.iter().take(length).cloned().collect()).unwrap_or_default()
}

impl Receiver for Own {
    fn name(&self) -> &str {
        self.class.name.as_deref().unwrap_or("un objeto")
    }

    fn help(&self) -> &str {
        &self.class.help
    }

    fn messages(&self) -> Vec<Signature> {
        self.class.methods.iter().map(|(_, method)| method.signature.clone()).collect()
    }

    fn each_attribute(&self, look: Look) {
        for (definition, attribute) in self.class.attributes.iter().zip(&self.attributes) {
            look(&definition.name, attribute.cell.get().unwrap_or(&Dynamic::UNIT));
        }
    }

    fn receive(
        self: Rc<Self>,
        context: &mut EvalContext,
        world: &World,
        name: &str,
        arguments: &mut [Dynamic],
    ) -> Option<Answer> {
        let mut methods = self.class.methods.iter();
        let (_, method) = methods.find(|(key, method)| {
            key == name && method.signature.parameters.len() == arguments.len()
        })?;
        Some(method.call(context, world, Some(Object(self.clone())), arguments))
    }
}

enum Before {
    Value(Dynamic),
    Length(usize),
}

struct Assignment {
    object: Object,
    index: usize,
    cell: Dynamic,
    before: Before,
}

impl Change for Assignment {
    fn is_real(&self) -> bool {
        match &self.before {
            Before::Value(before) => {
                // The old value is small, but the new one may be far too large to go through.
                self.holds_more_than(size_of(before, usize::MAX))
                    || Key::of(before) != Key::of(&self.cell)
            }
            // A later copy in the same entry tells it all.
            Before::Length(_) => self.object.downcast::<Own>().is_some_and(|own| {
                let attribute = &own.attributes[self.index];
                attribute.noted.get() != attribute.pushed.get().0
            }),
        }
    }

    fn holds_more_than(&self, bytes: usize) -> bool {
        size_of(&self.cell, bytes) > bytes
    }

    fn describe(&self) -> Vec<String> {
        let Some(own) = self.object.downcast::<Own>() else { return Vec::new() };
        let before = match &self.before {
            Before::Value(before) => before.clone(),
            Before::Length(length) => start_of(&self.cell, *length),
        };
        difference(own.name(), &own.class.attributes[self.index].name, &before, &self.cell)
            .into_iter()
            .collect()
    }

    fn undo(mut self: Box<Self>) {
        let Some(mut value) = self.cell.write_lock::<Dynamic>() else { return };
        match self.before {
            Before::Value(before) => *value = before,
            Before::Length(length) => {
                if let Ok(mut list) = value.as_array_mut() {
                    list.truncate(length);
                    list.shrink_to(2 * length);
                }
            }
        }
    }
}
