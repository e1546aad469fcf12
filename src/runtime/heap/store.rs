//! What lists, sets and maps have in common: contents that are copied only when they have to be.
//!
//! Whoever goes through a collection takes a snapshot, which is one more reference to its
//! contents. If the collection changes meanwhile, it copies them first.

use std::cell::{Cell, Ref, RefCell};
use std::rc::{Rc, Weak};

use rhai::Dynamic;

use super::header::{Header, HeapValue, current_entry, suspect};
use super::journal::{Change, Same, record};
use crate::host::{limits, stack};
use crate::text::Problem;

pub trait Contents: Clone + Default + 'static {
    /// One small change.
    type Edit;
    /// About how many bytes an element takes.
    const ELEMENT: usize;

    fn count(&self) -> usize;
    fn all_values(&self) -> impl Iterator<Item = &Dynamic>;
    /// Whether one more element would make it move to twice the memory.
    fn is_full(&self) -> bool;
    /// Answers the edit that takes this one back.
    fn apply(&mut self, edit: Self::Edit) -> Self::Edit;
    fn values_in(edit: &Self::Edit) -> impl Iterator<Item = &Dynamic>;
}

pub struct Store<T: Contents> {
    header: Header,
    contents: RefCell<Rc<T>>,
    /// An entry, and how many of its edits have been recorded one by one.
    edits: Cell<(u32, u32)>,
}

impl<T: Contents> Store<T> {
    pub fn new(contents: T) -> Rc<Self> {
        Rc::new(Self {
            header: Header::default(),
            contents: Rc::new(contents).into(),
            edits: Cell::default(),
        })
    }

    /// For a quick look, during which no code runs.
    #[inline]
    pub fn contents(&self) -> Ref<'_, T> {
        Ref::map(self.contents.borrow(), |contents| &**contents)
    }

    pub fn snapshot(&self) -> Rc<T> {
        self.contents.borrow().clone()
    }

    pub fn count(&self) -> usize {
        self.contents().count()
    }

    pub fn edit(self: &Rc<Self>, edit: T::Edit) -> Result<(), Problem> {
        if T::values_in(&edit).any(Dynamic::is_variant) {
            suspect(self);
        }
        let is_recorded = self.header.noted_in.get() != current_entry() && self.note_edit();
        if self.contents().is_full() || Rc::strong_count(&self.contents.borrow()) > 1 {
            limits::reserve(self.count() * T::ELEMENT)?;
        }
        let inverse = self.apply(edit);
        if is_recorded {
            record(0, || Edited { store: Rc::downgrade(self), edit: Some(inverse) });
        }
        Ok(())
    }

    pub fn replace(self: &Rc<Self>, contents: T) {
        if contents.all_values().any(Dynamic::is_variant) {
            suspect(self);
        }
        self.note_whole();
        self.contents.replace(contents.into());
    }

    fn apply(&self, edit: T::Edit) -> T::Edit {
        Rc::make_mut(&mut self.contents.borrow_mut()).apply(edit)
    }

    /// A few edits are cheaper to record one by one, and many are cheaper as one copy.
    /// Answers whether this edit needs a record of its own.
    fn note_edit(self: &Rc<Self>) -> bool {
        let (entry, edits) = self.edits.get();
        let edits = if entry == current_entry() { edits + 1 } else { 1 };
        self.edits.set((current_entry(), edits));
        let are_few = edits as usize <= self.count() / 8;
        if !are_few {
            self.note_whole();
        }
        are_few
    }

    fn note_whole(self: &Rc<Self>) {
        if self.header.is_first_change() {
            record(self.count() * T::ELEMENT, || Replaced {
                store: Rc::downgrade(self),
                other: self.snapshot(),
            });
        }
    }
}

impl<T: Contents> HeapValue for Store<T> {
    fn header(&self) -> &Header {
        &self.header
    }

    fn each_value(&self, visit: &mut dyn FnMut(&Dynamic)) {
        // While there is a snapshot, its holder can reach these values too.
        if let Ok(contents) = self.contents.try_borrow()
            && Rc::strong_count(&contents) == 1
        {
            contents.all_values().for_each(visit);
        }
    }

    fn overhead(&self) -> usize {
        let count = self.contents.try_borrow().map_or(0, |contents| contents.count());
        count * T::ELEMENT.saturating_sub(2 * size_of::<Dynamic>())
    }

    fn empty(&self) {
        self.contents.take();
    }
}

impl<T: Contents> Drop for Store<T> {
    fn drop(&mut self) {
        stack::free(Rc::get_mut(self.contents.get_mut()).map(std::mem::take));
    }
}

struct Edited<T: Contents> {
    store: Weak<Store<T>>,
    edit: Option<T::Edit>,
}

impl<T: Contents> Change for Edited<T> {
    fn swap(&mut self) {
        self.edit = self.store.upgrade().zip(self.edit.take()).map(|(store, edit)| {
            suspect(&store);
            store.apply(edit)
        });
    }

    fn is_real(&self, _: Same) -> bool {
        self.store.strong_count() > 0
    }

    fn collection(&self) -> Option<Rc<dyn HeapValue>> {
        Some(self.store.upgrade()?)
    }

    fn each_old_value(&self, visit: &mut dyn FnMut(&Dynamic)) {
        self.edit.iter().flat_map(T::values_in).for_each(visit);
    }
}

struct Replaced<T: Contents> {
    store: Weak<Store<T>>,
    other: Rc<T>,
}

impl<T: Contents> Change for Replaced<T> {
    fn swap(&mut self) {
        if let Some(store) = self.store.upgrade() {
            suspect(&store);
            std::mem::swap(&mut *store.contents.borrow_mut(), &mut self.other);
        }
    }

    fn is_real(&self, same: Same) -> bool {
        self.store.upgrade().map(|store| store.snapshot()).is_some_and(|now| {
            now.count() != self.other.count()
                || now.all_values().zip(self.other.all_values()).any(|(a, b)| !same(a, b))
        })
    }

    fn collection(&self) -> Option<Rc<dyn HeapValue>> {
        Some(self.store.upgrade()?)
    }

    fn each_old_value(&self, visit: &mut dyn FnMut(&Dynamic)) {
        self.other.all_values().for_each(visit);
    }
}
