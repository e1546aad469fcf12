//! A variable that outlives its frame: one that a block shares, or one of the top level.

use std::cell::{Cell, Ref, RefCell};
use std::rc::{Rc, Weak};

use super::changes::record;
use super::header::Header;
use super::{Change, Shared, Value, Weight, suspect};
use crate::host::stack;

pub struct Variable {
    header: Header,
    value: RefCell<Value>,
    /// How many blocks have it. It is their state, and undo then treats it as an attribute.
    pub(super) blocks: Cell<u32>,
}

impl Variable {
    pub fn new(value: Value) -> Rc<Self> {
        Rc::new(Self { header: Header::default(), value: value.into(), blocks: 0.into() })
    }

    #[inline(always)]
    pub fn get(&self) -> Value {
        self.value.borrow().copy()
    }

    /// For a quick look, during which no code runs.
    #[inline(always)]
    pub fn value(&self) -> Ref<'_, Value> {
        self.value.borrow()
    }

    /// Changes a number where it lies. False if `change` does not, or if undo has yet to note it.
    #[inline(always)]
    pub fn in_place(&self, change: impl FnOnce(&mut Value) -> bool) -> bool {
        self.header.noted.is_current() && change(&mut self.value.borrow_mut())
    }

    #[inline(always)]
    pub fn set(self: &Rc<Self>, value: Value) {
        if value.is_reference() {
            suspect(self);
        }
        let other = self.value.replace(value);
        if let Some(need) = self.header.noted.first_change() {
            record(need, 0, || Assigned { variable: Rc::downgrade(self), other });
        } else {
            other.discard();
        }
    }
}

impl Shared for Variable {
    fn header(&self) -> &Header {
        &self.header
    }

    fn each_value(&self, visit: &mut dyn FnMut(&Value)) {
        if let Ok(value) = self.value.try_borrow() {
            visit(&value);
        }
    }

    fn empty(&self) {
        self.value.take();
    }
}

impl Drop for Variable {
    fn drop(&mut self) {
        stack::free(self.value.take());
    }
}

struct Assigned {
    variable: Weak<Variable>,
    other: Value,
}

impl Change for Assigned {
    fn swap(&mut self) {
        if let Some(variable) = self.variable.upgrade() {
            suspect(&variable);
            std::mem::swap(&mut *variable.value.borrow_mut(), &mut self.other);
        }
    }

    fn take_back(&mut self) {
        self.swap();
        self.variable.upgrade().inspect(|variable| variable.header.noted.forget());
    }

    fn weight(&self) -> Weight {
        match self.variable.upgrade() {
            Some(variable) if variable.get().is_identical(&self.other) => Weight::None,
            Some(variable) if variable.blocks.get() > 0 => Weight::Full,
            Some(_) => Weight::Fleeting,
            None => Weight::None,
        }
    }

    fn each_old_value(&self, visit: &mut dyn FnMut(&Value)) {
        visit(&self.other);
    }
}
