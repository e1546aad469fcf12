//! The names of one file, or of the prompt: variables, constants, functions and imports.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;

use super::{Routine, Value, Variable};
use crate::syntax::Signature;

/// What a name means at the moment, if anything. Code keeps the binding and not the value, so it
/// finds a name without searching and still sees a later definition.
pub type Binding = RefCell<Option<Value>>;

/// The functions that share a name, those with fewer parameters first.
pub type Overloads = RefCell<Vec<Rc<Routine>>>;

/// One for each name that was ever asked for.
#[derive(Default)]
pub struct Bindings<T>(RefCell<HashMap<String, Rc<T>>>);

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
            self.0.borrow().iter().map(|(name, it)| (name.clone(), it.clone())).collect();
        all.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        all
    }

    pub fn clear(&self) {
        self.0.take().values().for_each(|binding| drop(binding.take()));
    }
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
        if let Some(constant) = self.constants.find(name) {
            constant.take();
        }
    }

    pub fn variable(&self, name: &str) -> Option<TopLevel> {
        self.variables.borrow().get(name).cloned()
    }

    /// It replaces the one with the same name and number of parameters.
    pub fn define(&self, function: Rc<Routine>) {
        let overloads = self.functions.of(&function.signature.name);
        let mut overloads = overloads.borrow_mut();
        overloads.retain(|old| old.signature.arity() != function.signature.arity());
        overloads.push(function);
        overloads.sort_by_key(|function| function.signature.arity());
    }

    /// Those of this name, if there are any.
    pub fn function(&self, name: &str) -> Option<Rc<Overloads>> {
        self.functions.find(name).filter(|overloads| !overloads.borrow().is_empty())
    }

    pub fn signatures(&self) -> Vec<Signature> {
        let functions = self.functions.all().into_iter().flat_map(|(_, all)| all.borrow().clone());
        functions.map(|function| (*function.signature).clone()).collect()
    }

    /// Code refers to its home and the home to its code, so neither would be freed without this.
    pub fn clear(&self) {
        self.constants.clear();
        self.functions.clear();
        drop((self.variables.take(), self.imports.take(), self.exports.take()));
    }
}

/// The function for this many arguments.
#[inline(always)]
pub fn choose(overloads: &Overloads, arity: usize) -> Option<Rc<Routine>> {
    overloads.borrow().iter().find(|function| function.signature.arity() == arity).cloned()
}
