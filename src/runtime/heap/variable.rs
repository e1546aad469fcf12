//! A variable that outlives its block: one that a closure shares, or one of the top level.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::Dynamic;

use super::header::{Header, HeapValue, suspect};
use crate::host::stack;
use crate::runtime::numbers::discard;

#[derive(Default)]
pub struct Variable {
    header: Header,
    pub value: RefCell<Dynamic>,
}

impl Variable {
    pub fn new(value: Dynamic) -> Rc<Self> {
        Rc::new(Self { header: Header::default(), value: value.into() })
    }

    #[inline]
    pub fn get(&self) -> Dynamic {
        self.value.borrow().clone()
    }

    #[inline(always)]
    pub fn set(self: &Rc<Self>, value: Dynamic) {
        if value.is_variant() {
            suspect(self);
        }
        discard(self.value.replace(value));
    }
}

impl HeapValue for Variable {
    fn header(&self) -> &Header {
        &self.header
    }

    fn each_value(&self, visit: &mut dyn FnMut(&Dynamic)) {
        self.value.try_borrow().iter().for_each(|value| visit(value));
    }

    fn empty(&self) {
        drop(self.value.take());
    }
}

impl Drop for Variable {
    fn drop(&mut self) {
        stack::free(self.value.take());
    }
}
