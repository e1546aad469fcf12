//! `this.energia`, to read and to assign.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::site::Site;
use crate::diagnostics::names::constant_attribute_assigned;
use crate::runtime::heap::{Answer, Instance, Stop, Value};
use crate::runtime::objects::{build_if_waiting, value_ahead_of_turn};
use crate::runtime::sending::Cache;

/// Its site is the attribute's name.
pub struct Attribute {
    /// By the id of a class.
    found: Cache<Found>,
    site: Site,
}

#[derive(Clone, Copy)]
struct Found {
    slot: u32,
    is_constant: bool,
}

impl Attribute {
    pub fn new(site: Site) -> Self {
        Self { found: Cache::default(), site }
    }

    #[inline(always)]
    fn find<'a>(&self, this: &'a Value) -> Option<(&'a Rc<Instance>, usize, bool)> {
        let Value::Object(object) = this else { return None };
        let search = || {
            let (slot, field) = object.class.family.attribute(self.site.text())?;
            Some(Found { slot: slot as u32, is_constant: field.is_constant })
        };
        let Found { slot, is_constant } = self.found.get(object.class.id as usize, search)?;
        Some((object, slot as usize, is_constant))
    }

    #[inline(always)]
    pub fn read(&self, this: &Value) -> Answer {
        let Some((object, slot, _)) = self.find(this) else { return Err(self.unknown(this)) };
        match object.get_if_set(slot) {
            Some(value) => Ok(value),
            None => value_ahead_of_turn(this, slot).map_err(|stop| self.site.fail(stop)),
        }
    }

    /// `None` unless it holds an integer, and its class is the one that was searched last.
    #[inline(always)]
    pub fn integer(&self, this: &Value) -> Option<i64> {
        let Value::Object(object) = this else { return None };
        object.integer(self.found.latest(object.class.id as usize)?.slot as usize)
    }

    #[inline(always)]
    pub fn write(&self, this: &Value, value: Value) -> Answer<()> {
        // This keeps it in the processor's registers, as in `Value::put_in`.
        let value = ManuallyDrop::new(value);
        match self.find(this) {
            Some((object, slot, false)) if !object.is_unset(slot) => {
                object.assign(slot, ManuallyDrop::into_inner(value));
                Ok(())
            }
            _ => self.write_unusual(this, ManuallyDrop::into_inner(value)),
        }
    }

    /// A constant that has no first value may be given one, once.
    #[cold]
    fn write_unusual(&self, this: &Value, value: Value) -> Answer<()> {
        let (object, slot, is_constant) = self.find(this).ok_or_else(|| self.unknown(this))?;
        build_if_waiting(this).map_err(|stop| self.site.fail(stop))?;
        let is_awaited =
            object.class.first_values.iter().any(|it| it.slot == slot && it.code.is_none());
        if is_constant && !(is_awaited && object.is_unset(slot)) {
            return Err(self.site.fail(constant_attribute_assigned(self.site.text())));
        }
        object.assign(slot, value);
        Ok(())
    }

    /// False if it has to be done the long way.
    #[inline(always)]
    pub fn in_place(&self, this: &Value, change: impl FnOnce(&mut Value) -> bool) -> bool {
        let Some((object, slot, false)) = self.find(this) else { return false };
        object.in_place(slot, change)
    }

    #[cold]
    fn unknown(&self, this: &Value) -> Stop {
        self.site.fail(this.as_receiver().no_attribute(self.site.text()))
    }
}
