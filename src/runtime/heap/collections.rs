//! The contents of a list, and of a table, which serves for both sets and maps.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use hashlink::LinkedHashMap;
use hashlink::linked_hash_map::Entry;
use rhai::Dynamic;

use super::store::Contents;

pub type List = VecDeque<Dynamic>;

pub enum ListEdit {
    Insert(usize, Dynamic),
    Remove(usize),
    Set(usize, Dynamic),
}

impl Contents for List {
    type Edit = ListEdit;
    const ELEMENT: usize = size_of::<Dynamic>();

    fn count(&self) -> usize {
        self.len()
    }

    fn all_values(&self) -> impl Iterator<Item = &Dynamic> {
        self.iter()
    }

    fn is_full(&self) -> bool {
        self.len() == self.capacity()
    }

    fn apply(&mut self, edit: ListEdit) -> ListEdit {
        match edit {
            ListEdit::Insert(position, value) if position >= self.len() => {
                self.push_back(value);
                ListEdit::Remove(self.len() - 1)
            }
            ListEdit::Insert(position, value) => {
                self.insert(position, value);
                ListEdit::Remove(position)
            }
            ListEdit::Remove(position) => {
                ListEdit::Insert(position, self.remove(position).unwrap_or_default())
            }
            ListEdit::Set(position, value) => {
                let old = self.get_mut(position).map(|element| std::mem::replace(element, value));
                ListEdit::Set(position, old.unwrap_or_default())
            }
        }
    }

    fn values_in(edit: &ListEdit) -> impl Iterator<Item = &Dynamic> {
        match edit {
            ListEdit::Insert(_, value) | ListEdit::Set(_, value) => Some(value),
            ListEdit::Remove(_) => None,
        }
        .into_iter()
    }
}

/// It keeps the order in which its keys came. A set's values are all `()`.
pub type Table = LinkedHashMap<Key, Dynamic, foldhash::fast::RandomState>;

/// A number, a text, a boolean or an object.
#[derive(Clone)]
pub struct Key {
    pub value: Dynamic,
    /// What tells it from others of its kind, unless it is a text: its bits, or its address.
    pub bits: u64,
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        match (self.value.as_immutable_string_ref(), other.value.as_immutable_string_ref()) {
            (Ok(a), Ok(b)) => *a == *b,
            _ => self.bits == other.bits && self.value.type_id() == other.value.type_id(),
        }
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self.value.as_immutable_string_ref() {
            Ok(text) => text.hash(hasher),
            Err(_) => self.bits.hash(hasher),
        }
    }
}

pub enum TableEdit {
    /// A new key goes at the end.
    Put(Key, Dynamic),
    Remove(Key),
    /// Puts a key back where it was, which is before `next`.
    Restore {
        key: Key,
        value: Dynamic,
        next: Option<Key>,
    },
}

impl Contents for Table {
    type Edit = TableEdit;
    const ELEMENT: usize = 80;

    fn count(&self) -> usize {
        self.len()
    }

    fn all_values(&self) -> impl Iterator<Item = &Dynamic> {
        self.iter().flat_map(|(key, value)| [&key.value, value])
    }

    fn is_full(&self) -> bool {
        false
    }

    fn apply(&mut self, edit: TableEdit) -> TableEdit {
        match edit {
            TableEdit::Put(key, value) | TableEdit::Restore { key, value, next: None } => {
                match self.replace(key.clone(), value) {
                    Some(old) => TableEdit::Put(key, old),
                    None => TableEdit::Remove(key),
                }
            }
            TableEdit::Restore { key, value, next: Some(next) } => {
                if let Entry::Occupied(next) = self.entry(next) {
                    next.cursor_mut().insert_before(key.clone(), value);
                }
                TableEdit::Remove(key)
            }
            TableEdit::Remove(key) => {
                let Entry::Occupied(entry) = self.entry(key.clone()) else {
                    return TableEdit::Remove(key);
                };
                let next = entry.cursor_mut().peek_next().map(|(next, _)| next.clone());
                TableEdit::Restore { value: self.remove(&key).unwrap_or_default(), key, next }
            }
        }
    }

    fn values_in(edit: &TableEdit) -> impl Iterator<Item = &Dynamic> {
        match edit {
            TableEdit::Put(key, value) | TableEdit::Restore { key, value, .. } => {
                Some([&key.value, value])
            }
            TableEdit::Remove(_) => None,
        }
        .into_iter()
        .flatten()
    }
}
