//! The student's objects in a world. Those that refer to each other would never be freed, and a
//! tournament makes a world for each game, so they are emptied when their world ends.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use super::Own;

#[derive(Default)]
pub struct Census(RefCell<Vec<Weak<Own>>>);

impl Census {
    pub(super) fn add(&self, object: &Rc<Own>) {
        let mut objects = self.0.borrow_mut();
        if objects.len() == objects.capacity() {
            objects.retain(|object| object.strong_count() > 0);
            // As much room again, so that the sweeps cost a constant for each object.
            let alive = objects.len();
            objects.reserve(alive);
        }
        objects.push(Rc::downgrade(object));
    }
}

impl Drop for Census {
    fn drop(&mut self) {
        self.0.take().iter().filter_map(Weak::upgrade).for_each(|object| object.empty_attributes());
    }
}
