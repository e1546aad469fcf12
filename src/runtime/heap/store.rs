//! What lists, sets and maps have in common: contents that are copied only when they have to be.
//!
//! Whoever goes through a collection takes a snapshot, which is one more reference to its
//! contents. If the collection changes meanwhile, it copies them first.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use super::changes::record;
use super::header::{Header, current_entry};
use super::{Change, Shared, Value, Weight, suspect};
use crate::host::{limits, stack};
use crate::text::Problem;

/// A row of items.
pub trait Contents: Clone + Default + 'static {
    type Item: Default;
    /// About how many bytes an item takes.
    const ITEM_BYTES: usize;

    fn length(&self) -> usize;
    /// Whether one more item would make it move to twice the memory.
    fn is_full(&self) -> bool;
    /// If so, its `n`th value is at position `n`.
    fn has_no_holes(&self) -> bool {
        true
    }
    fn push(&mut self, item: Self::Item);
    /// Takes off the items from this position on.
    fn cut(&mut self, position: usize) -> Vec<Self::Item>;
    fn set(&mut self, position: usize, item: Self::Item) -> Self::Item;
    fn insert(&mut self, position: usize, item: Self::Item);
    fn remove(&mut self, position: usize) -> Self::Item;
    fn values(&self) -> impl Iterator<Item = &Value>;
    fn values_in(item: &Self::Item) -> impl Iterator<Item = &Value>;
}

pub type List = VecDeque<Value>;

impl Contents for List {
    type Item = Value;
    const ITEM_BYTES: usize = size_of::<Value>();

    #[inline]
    fn length(&self) -> usize {
        self.len()
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.len() == self.capacity()
    }

    #[inline(always)]
    fn push(&mut self, item: Value) {
        self.push_back(item);
    }

    fn cut(&mut self, position: usize) -> Vec<Value> {
        let tail = self.drain(position..).collect();
        self.shrink_to(4 * position);
        tail
    }

    #[inline]
    fn set(&mut self, position: usize, item: Value) -> Value {
        std::mem::replace(&mut self[position], item)
    }

    fn insert(&mut self, position: usize, item: Value) {
        VecDeque::insert(self, position, item);
    }

    #[inline(always)]
    fn remove(&mut self, position: usize) -> Value {
        match position {
            0 => self.pop_front(),
            _ if position + 1 == self.len() => self.pop_back(),
            _ => VecDeque::remove(self, position),
        }
        .unwrap_or_default()
    }

    fn values(&self) -> impl Iterator<Item = &Value> {
        self.iter()
    }

    #[inline]
    fn values_in(item: &Value) -> impl Iterator<Item = &Value> {
        std::iter::once(item)
    }
}

/// One change to a row. Each has an opposite that takes it back.
pub enum Edit<Item> {
    Push(Item),
    Set(usize, Item),
    Insert(usize, Item),
    Remove(usize),
    /// The opposite of any number of pushes in a row.
    Cut(usize),
    Extend(Vec<Item>),
}

impl<Item: Default> Edit<Item> {
    /// Answers the opposite edit.
    #[inline(always)]
    fn apply<T: Contents<Item = Item>>(self, contents: &mut T) -> Self {
        let end = contents.length();
        match self {
            Self::Push(item) => {
                contents.push(item);
                Self::Cut(end)
            }
            Self::Set(position, item) => Self::Set(position, contents.set(position, item)),
            Self::Insert(position, item) => {
                contents.insert(position, item);
                Self::Remove(position)
            }
            Self::Remove(position) => Self::Insert(position, contents.remove(position)),
            Self::Cut(position) => Self::Extend(contents.cut(position)),
            Self::Extend(items) => {
                items.into_iter().for_each(|item| contents.push(item));
                Self::Cut(end)
            }
        }
    }

    #[inline(always)]
    fn items(&self) -> &[Item] {
        match self {
            Self::Push(item) | Self::Set(_, item) | Self::Insert(_, item) => {
                std::slice::from_ref(item)
            }
            Self::Extend(items) => items,
            Self::Remove(_) | Self::Cut(_) => &[],
        }
    }
}

pub struct Store<T: Contents> {
    header: Header,
    contents: RefCell<Rc<T>>,
    recorded: Cell<Recorded>,
}

/// The edits of one entry that have a record of their own.
#[derive(Clone, Copy, Default)]
struct Recorded {
    entry: u32,
    count: u32,
    ends_in_push: bool,
}

impl<T: Contents> Store<T> {
    pub fn new(contents: T) -> Rc<Self> {
        Rc::new(Self {
            header: Header::default(),
            contents: Rc::new(contents).into(),
            recorded: Cell::default(),
        })
    }

    /// For a quick look, during which no code runs.
    #[inline]
    pub fn contents(&self) -> Ref<'_, T> {
        Ref::map(self.contents.borrow(), |contents| &**contents)
    }

    #[inline]
    pub fn snapshot(&self) -> Rc<T> {
        self.contents.borrow().clone()
    }

    /// Whether it has not changed since that snapshot was taken.
    pub fn is_still(&self, snapshot: &Rc<T>) -> bool {
        Rc::ptr_eq(&self.contents.borrow(), snapshot)
    }

    #[inline(never)]
    pub fn edit(self: &Rc<Self>, edit: Edit<T::Item>) -> Result<(), Problem> {
        if edit.items().iter().flat_map(T::values_in).any(Value::is_reference) {
            suspect(self);
        }
        let is_push = matches!(edit, Edit::Push(_));
        let grows = is_push || matches!(edit, Edit::Insert(..));
        if grows && self.contents().is_full() || Rc::strong_count(&self.contents.borrow()) > 1 {
            let bytes = self.contents().length() * T::ITEM_BYTES;
            limits::reserve(bytes)?;
        }
        let needs_record = !self.header.noted.is_current() && self.needs_record(is_push);
        let opposite = edit.apply(Rc::make_mut(&mut self.contents.borrow_mut()));
        if needs_record {
            let store = Rc::downgrade(self);
            record(self.header.noted.need(), 0, || Edited { store, edit: opposite });
        }
        Ok(())
    }

    #[inline(always)]
    pub fn push(self: &Rc<Self>, item: T::Item) -> Result<(), Problem> {
        if T::values_in(&item).any(Value::is_reference) {
            suspect(self);
        }
        match self.open().filter(|contents| !contents.is_full()) {
            Some(mut contents) => contents.push(item),
            None => self.edit(Edit::Push(item))?,
        }
        Ok(())
    }

    /// The contents, if this value can go in with nothing to record, to copy or to suspect.
    #[inline(always)]
    pub fn open_for(&self, value: &Value) -> Option<RefMut<'_, T>> {
        self.open().filter(|_| !value.is_reference())
    }

    /// The contents, if they can change with nothing to record or to copy.
    #[inline(always)]
    fn open(&self) -> Option<RefMut<'_, T>> {
        let contents = self.header.noted.is_current().then(|| self.contents.borrow_mut())?;
        RefMut::filter_map(contents, Rc::get_mut).ok()
    }

    pub fn replace(self: &Rc<Self>, contents: T) {
        if contents.values().any(Value::is_reference) {
            suspect(self);
        }
        self.record_whole();
        self.contents.replace(contents.into());
    }

    /// A few edits are cheaper to record one by one, and many are cheaper as one copy.
    fn needs_record(self: &Rc<Self>, is_push: bool) -> bool {
        let (entry, last) = (current_entry(), self.recorded.get());
        let last = if last.entry == entry { last } else { Recorded::default() };
        if is_push && last.ends_in_push {
            return false;
        }
        self.recorded.set(Recorded { entry, count: last.count + 1, ends_in_push: is_push });
        let are_few = last.count as usize <= self.contents().length() / 8;
        if !are_few {
            self.record_whole();
        }
        are_few
    }

    fn record_whole(self: &Rc<Self>) {
        if let Some(need) = self.header.noted.first_change() {
            let bytes = self.contents().length() * T::ITEM_BYTES;
            record(need, bytes, || Replaced { store: Rc::downgrade(self), other: self.snapshot() });
        }
    }
}

impl Store<List> {
    /// The position has to exist.
    #[inline(always)]
    pub fn take(self: &Rc<Self>, position: usize) -> Result<Value, Problem> {
        if let Some(mut list) = self.open() {
            return Ok(Contents::remove(&mut *list, position));
        }
        let item = self.contents()[position].clone();
        self.edit(Edit::Remove(position)).map(|()| item)
    }
}

impl<T: Contents> Shared for Store<T> {
    fn header(&self) -> &Header {
        &self.header
    }

    fn each_value(&self, visit: &mut dyn FnMut(&Value)) {
        // While there is a snapshot, its holder can reach these values too.
        if let Ok(contents) = self.contents.try_borrow()
            && Rc::strong_count(&contents) == 1
        {
            contents.values().for_each(visit);
        }
    }

    fn overhead(&self) -> usize {
        let length = self.contents.try_borrow().map_or(0, |contents| contents.length());
        length * T::ITEM_BYTES.saturating_sub(2 * size_of::<Value>())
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
    edit: Edit<T::Item>,
}

impl<T: Contents> Change for Edited<T> {
    fn swap(&mut self) {
        if let Some(store) = self.store.upgrade() {
            suspect(&store);
            let edit = std::mem::replace(&mut self.edit, Edit::Cut(0));
            self.edit = edit.apply(Rc::make_mut(&mut store.contents.borrow_mut()));
        }
    }

    fn weight(&self) -> Weight {
        if self.store.strong_count() > 0 { Weight::Full } else { Weight::None }
    }

    fn collection(&self) -> Option<Rc<dyn Shared>> {
        Some(self.store.upgrade()?)
    }

    fn each_old_value(&self, visit: &mut dyn FnMut(&Value)) {
        self.edit.items().iter().flat_map(T::values_in).for_each(visit);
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

    fn weight(&self) -> Weight {
        let Some(store) = self.store.upgrade() else { return Weight::None };
        let (now, before) = (store.contents(), &self.other);
        // Earlier edits count on each item's very position.
        let is_same = now.length() == before.length()
            && now.has_no_holes()
            && before.has_no_holes()
            && now.values().zip(before.values()).all(|(a, b)| a.is_identical(b));
        // Even then it is kept, for the edits of its own entry.
        if is_same { Weight::Minor } else { Weight::Full }
    }

    fn collection(&self) -> Option<Rc<dyn Shared>> {
        Some(self.store.upgrade()?)
    }

    fn each_old_value(&self, visit: &mut dyn FnMut(&Value)) {
        self.other.values().for_each(visit);
    }
}
