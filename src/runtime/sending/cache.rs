//! What a piece of code found the last times that it searched.
//!
//! The `ave.volar(1)` inside a loop nearly always meets the same class, or one of a few. So it
//! searches once for each, and from then on only compares a number.

use std::cell::{Cell, RefCell};

const MAX_OTHERS: usize = 8;
const NOWHERE: usize = usize::MAX;

pub struct Cache<T> {
    /// Where it searched, and what it found.
    first: Cell<(usize, Option<T>)>,
    others: RefCell<Vec<(usize, Option<T>)>>,
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self { first: (NOWHERE, None).into(), others: RefCell::default() }
    }
}

impl<T: Copy> Cache<T> {
    #[inline(always)]
    pub fn get(&self, within: usize, search: impl FnOnce() -> Option<T>) -> Option<T> {
        let is_latest = self.first.get().0 == within;
        if is_latest { self.latest(within) } else { self.among_others(within, search) }
    }

    /// What the last search found, if that was there.
    #[inline(always)]
    pub fn latest(&self, within: usize) -> Option<T> {
        let (searched, found) = self.first.get();
        if searched == within { found } else { None }
    }

    #[inline(never)]
    fn among_others(&self, within: usize, search: impl FnOnce() -> Option<T>) -> Option<T> {
        let mut others = self.others.borrow_mut();
        if let Some((_, found)) = others.iter().find(|(searched, _)| *searched == within) {
            return *found;
        }
        let found = search();
        let former = self.first.replace((within, found));
        if others.len() == MAX_OTHERS {
            others.clear();
        }
        if former.0 != NOWHERE {
            others.push(former);
        }
        found
    }
}
