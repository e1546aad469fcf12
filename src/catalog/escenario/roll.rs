//! A list with one item for each of some objects, in the order in which they came.

use std::ops::Deref;
use std::rc::Rc;

use imbl::OrdMap;

/// A copy shares its parts with the original, so undo can keep one at no cost.
#[derive(Clone, PartialEq)]
pub struct Roll<T> {
    by_number: OrdMap<u64, T>,
    /// By an object's identity.
    numbers: OrdMap<usize, u64>,
}

impl<T> Default for Roll<T> {
    fn default() -> Self {
        Self { by_number: OrdMap::new(), numbers: OrdMap::new() }
    }
}

impl<T: Clone> Roll<T> {
    pub fn count(&self) -> usize {
        self.by_number.len()
    }

    pub fn get(&self, identity: usize) -> Option<&T> {
        self.by_number.get(self.numbers.get(&identity)?)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.by_number.values()
    }

    /// Those that came after the one with this number.
    pub fn after(&self, number: u64) -> impl Iterator<Item = &T> {
        self.by_number.range(number + 1..).map(|(_, item)| item)
    }

    /// It replaces the object's last item. Each number is larger than those before it.
    pub fn push(&mut self, identity: usize, number: u64, item: T) {
        self.remove(identity);
        self.numbers.insert(identity, number);
        self.by_number.insert(number, item);
    }

    pub fn remove(&mut self, identity: usize) -> Option<T> {
        self.by_number.remove(&self.numbers.remove(&identity)?)
    }
}

/// A reference that equals only references to the very same thing.
pub struct Shared<T>(pub Rc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
