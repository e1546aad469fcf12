//! Assigning an object's attribute, in a way that undo can take back.

use std::rc::{Rc, Weak};

use rhai::Dynamic;

use super::code::{Instance, Slot};
use super::header::{current_entry, suspect};
use super::journal::{Change, Same, record};
use crate::runtime::numbers::discard;

impl Instance {
    #[inline(always)]
    pub fn assign(self: &Rc<Self>, slot: usize, value: Dynamic) {
        if value.is_variant() {
            suspect(self);
        }
        let Slot { value: other, noted_in } = std::mem::replace(
            &mut self.slots.borrow_mut()[slot],
            Slot { value: Some(value), noted_in: current_entry() },
        );
        if noted_in != current_entry() {
            record(0, || Assigned { object: Rc::downgrade(self), slot, other });
        } else {
            other.into_iter().for_each(discard);
        }
    }
}

struct Assigned {
    object: Weak<Instance>,
    slot: usize,
    other: Option<Dynamic>,
}

impl Change for Assigned {
    fn swap(&mut self) {
        if let Some(object) = self.object.upgrade() {
            suspect(&object);
            std::mem::swap(&mut object.slots.borrow_mut()[self.slot].value, &mut self.other);
        }
    }

    fn is_real(&self, same: Same) -> bool {
        let differs = |now: &Dynamic| self.other.as_ref().is_none_or(|other| !same(other, now));
        self.object.upgrade().and_then(|object| object.look(self.slot, differs)) == Some(true)
    }

    fn attributes(&self) -> Vec<(String, Dynamic)> {
        let attribute = |object: Rc<Instance>| {
            let name = format!("{object}.{}", object.class.attributes[self.slot].name);
            (name, object.look(self.slot, Dynamic::clone).unwrap_or_default())
        };
        self.object.upgrade().map(attribute).into_iter().collect()
    }

    fn object(&self) -> Option<usize> {
        Some(self.object.as_ptr().addr())
    }

    fn each_old_value(&self, visit: &mut dyn FnMut(&Dynamic)) {
        self.other.iter().for_each(visit);
    }
}
