//! The names of one file, or of the prompt: variables, constants, functions and imports.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;
use rhai::Dynamic;

use super::heap::{Routine, Variable};
use super::signature::Signature;

/// What a name means at the moment, if anything. Code keeps the binding and not the value, so it
/// finds a name without searching and still sees a later definition.
pub type Binding = RefCell<Option<Dynamic>>;

/// The functions that share a name.
pub type Overloads = RefCell<Vec<Function>>;

/// One for each name that was ever asked for.
pub struct Bindings<T>(RefCell<HashMap<String, Rc<T>>>);

impl<T> Default for Bindings<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Default> Bindings<RefCell<T>> {
    pub fn of(&self, name: &str) -> Rc<RefCell<T>> {
        self.find(name)
            .unwrap_or_else(|| self.0.borrow_mut().entry(name.to_owned()).or_default().clone())
    }

    pub fn find(&self, name: &str) -> Option<Rc<RefCell<T>>> {
        self.0.borrow().get(name).cloned()
    }

    /// In alphabetical order.
    pub fn all(&self) -> Vec<(String, Rc<RefCell<T>>)> {
        let mut all: Vec<_> =
            self.0.borrow().iter().map(|(name, binding)| (name.clone(), binding.clone())).collect();
        all.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        all
    }

    pub fn clear(&self) {
        self.0.take().values().for_each(|binding| drop(binding.take()));
    }
}

#[derive(Clone)]
pub struct Function {
    pub routine: Rc<Routine>,
    /// The `int` of Rhai's `fn int.doble()`.
    pub receiver_type: Option<String>,
    pub is_private: bool,
}

#[derive(Clone)]
pub struct TopLevel {
    pub variable: Rc<Variable>,
    pub is_constant: bool,
}

#[derive(Default)]
pub struct Namespace {
    pub variables: RefCell<BTreeMap<String, TopLevel>>,
    /// The top-level constants again, as functions and methods see them.
    pub constants: Bindings<Binding>,
    pub functions: Bindings<Overloads>,
    pub imports: RefCell<HashMap<String, Rc<Namespace>>>,
    pub exports: RefCell<HashMap<String, Rc<Variable>>>,
}

impl Namespace {
    pub fn declare(&self, name: &str, declared: TopLevel) {
        if declared.is_constant {
            self.constants.of(name).replace(Some(declared.variable.get()));
        } else {
            self.forget(name);
        }
        self.variables.borrow_mut().insert(name.to_owned(), declared);
    }

    pub fn forget(&self, name: &str) {
        self.variables.borrow_mut().remove(name);
        self.constants.find(name).map(|constant| constant.take());
    }

    pub fn variable(&self, name: &str) -> Option<TopLevel> {
        self.variables.borrow().get(name).cloned()
    }

    /// It replaces the one with the same name, parameters and receiver.
    pub fn define(&self, function: Function) {
        let overloads = self.functions.of(&function.routine.signature.name);
        let mut overloads = overloads.borrow_mut();
        overloads.retain(|old| {
            old.routine.arity() != function.routine.arity()
                || old.receiver_type != function.receiver_type
        });
        overloads.push(function);
        overloads
            .sort_by_key(|function| (function.routine.arity(), function.receiver_type.is_none()));
    }

    pub fn signatures(&self) -> Vec<Signature> {
        let functions =
            self.functions.all().into_iter().flat_map(|(_, overloads)| overloads.borrow().clone());
        functions.map(|function| function.routine.signature.clone()).collect()
    }

    /// Code refers to its home and the home to its code, so neither would be freed without this.
    pub fn clear(&self) {
        self.constants.clear();
        self.functions.clear();
        drop((self.variables.take(), self.imports.take(), self.exports.take()));
    }
}

/// The function for this many arguments, and for a receiver of this type if there is one.
#[inline]
pub fn choose(
    overloads: &Overloads,
    arity: usize,
    receiver_type: Option<&str>,
) -> Option<Rc<Routine>> {
    let fits = |function: &&Function| {
        function.routine.arity() == arity
            && function.receiver_type.as_deref().is_none_or(|wanted| Some(wanted) == receiver_type)
    };
    overloads.borrow().iter().find(fits).map(|function| function.routine.clone())
}
