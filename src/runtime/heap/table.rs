//! The contents of a set or a map: a row of entries in the order in which they came, and an index
//! from each key's hash to its place. A set's values are all `()`.

use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::{Contents, Edit, Position, Store, Value};
use crate::number::Number;
use crate::text::Problem;

#[derive(Clone, Default)]
pub struct Table {
    /// Removing an entry leaves a hole, so that the others keep their places.
    places: Vec<Option<Entry>>,
    index: HashTable<usize>,
    /// How many of its keys are texts.
    pub texts: usize,
}

#[derive(Clone)]
pub struct Entry {
    hash: u64,
    pub key: Value,
    pub value: Value,
}

impl Entry {
    /// `None` for what cannot be a key.
    #[inline(always)]
    pub fn new(key: &Value, value: Value) -> Option<Self> {
        let key = match key {
            _ if let Some(number) = key.number() => number.tidy().into(),
            Value::Char(_) => key.text()?.into(),
            other => other.copy(),
        };
        Some(Self { hash: key.hashes()?[0], key, value })
    }

    pub fn with_value(&self, value: Value) -> Self {
        Self { hash: self.hash, key: self.key.clone(), value }
    }
}

impl Table {
    #[inline]
    pub fn count(&self) -> usize {
        self.index.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.places.iter().flatten()
    }

    /// The first entry at this place or after it, and its place.
    #[inline]
    pub fn from(&self, place: usize) -> Option<(usize, &Entry)> {
        (place..self.places.len()).find_map(|place| Some((place, self.places[place].as_ref()?)))
    }

    #[inline]
    pub fn at(&self, place: usize) -> Option<&Entry> {
        self.places.get(place)?.as_ref()
    }

    pub fn value_at(&mut self, place: usize) -> Option<&mut Value> {
        Some(&mut self.places.get_mut(place)?.as_mut()?.value)
    }

    /// The place of the key with this hash that `is_it` accepts.
    #[inline(always)]
    pub fn find(&self, hash: u64, mut is_it: impl FnMut(&Value) -> bool) -> Option<usize> {
        let fits =
            |place: &usize| self.at(*place).is_some_and(|it| it.hash == hash && is_it(&it.key));
        self.index.find(hash, fits).copied()
    }

    #[inline(never)]
    pub fn find_identical(&self, key: &Value) -> Option<usize> {
        let [own, other] = key.hashes()?;
        let find = |hash| self.find(hash, |it| it.is_identical(key));
        match key {
            Value::Object(key) => {
                self.find(own, |it| matches!(it, Value::Object(it) if Rc::ptr_eq(it, key)))
            }
            _ => find(own).or_else(|| if other == own { None } else { find(other) }),
        }
    }

    #[inline(never)]
    pub fn find_text(&self, text: &str) -> Option<usize> {
        let is_it = |key: &str| std::ptr::eq(key, text) || key == text;
        self.find(hash_of(text), |key| matches!(key, Value::Text(key) if is_it(key)))
    }

    /// The places of all the keys that may have this hash, in order.
    pub fn alike(&self, hash: u64) -> Vec<usize> {
        let mut places: Vec<usize> = self.index.iter_hash(hash).copied().collect();
        places.sort_unstable();
        places
    }
}

/// The keys have to be distinct.
impl FromIterator<Entry> for Table {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut table = Self::default();
        entries.into_iter().for_each(|entry| table.push(Some(entry)));
        table
    }
}

impl Contents for Table {
    type Item = Option<Entry>;
    const ITEM_BYTES: usize = 56;

    fn length(&self) -> usize {
        self.places.len()
    }

    fn is_full(&self) -> bool {
        self.places.len() == self.places.capacity()
    }

    fn has_no_holes(&self) -> bool {
        self.places.len() == self.count()
    }

    fn push(&mut self, item: Option<Entry>) {
        self.places.push(None);
        self.set(self.places.len() - 1, item);
    }

    fn cut(&mut self, position: usize) -> Vec<Option<Entry>> {
        let tail = (position..self.places.len()).map(|place| self.set(place, None)).collect();
        self.places.truncate(position);
        self.places.shrink_to(4 * position);
        let Self { places, index, .. } = self;
        index.shrink_to(4 * position, |&place| hash_at(places, place));
        tail
    }

    fn set(&mut self, position: usize, item: Option<Entry>) -> Option<Entry> {
        let Self { places, index, texts } = self;
        let old = std::mem::replace(&mut places[position], item);
        let is_text = |entry: &Entry| usize::from(matches!(entry.key, Value::Text(_)));
        match (&old, &places[position]) {
            (None, Some(new)) => {
                index.insert_unique(new.hash, position, |&place| hash_at(places, place));
                *texts += is_text(new);
            }
            (Some(old), None) => {
                if let Ok(found) = index.find_entry(old.hash, |&place| place == position) {
                    found.remove();
                }
                *texts -= is_text(old);
            }
            // A place keeps its key, so this is only a new value.
            _ => {}
        }
        old
    }

    /// Its entries never move, so this only fills a hole.
    fn insert(&mut self, position: usize, item: Option<Entry>) {
        self.set(position, item);
    }

    fn remove(&mut self, position: usize) -> Option<Entry> {
        self.set(position, None)
    }

    fn values(&self) -> impl Iterator<Item = &Value> {
        self.places.iter().flat_map(Self::values_in)
    }

    fn values_in(item: &Option<Entry>) -> impl Iterator<Item = &Value> {
        item.iter().flat_map(|entry| [&entry.key, &entry.value])
    }
}

fn hash_at(places: &[Option<Entry>], place: usize) -> u64 {
    places[place].as_ref().map_or(0, |entry| entry.hash)
}

impl Store<Table> {
    pub fn remove_at(self: &Rc<Self>, place: usize) -> Result<(), Problem> {
        self.edit(Edit::Remove(place))?;
        // Closing the holes once they are most of it costs a constant for each removal.
        if self.contents().length() > 2 * self.contents().count() + 16 {
            self.replace(self.snapshot().iter().cloned().collect());
        }
        Ok(())
    }
}

impl Value {
    /// A map whose keys are texts, all different.
    pub fn record<K: AsRef<str>>(entries: impl IntoIterator<Item = (K, Self)>) -> Self {
        let entry = |(key, value): (K, Self)| Entry::new(&key.as_ref().into(), value);
        Self::Map(Store::new(entries.into_iter().filter_map(entry).collect()))
    }

    /// `===`: the same reference, or equal values that are not references.
    #[inline(always)]
    pub fn is_identical(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Object(a), Self::Object(b)) => Rc::ptr_eq(a, b),
            (Self::Text(a), Self::Text(b)) => a.ptr_eq(b) || a == b,
            _ => self.are_others_identical(other),
        }
    }

    /// The other pairs, which are not worth writing out at each place that asks.
    fn are_others_identical(&self, other: &Self) -> bool {
        match (self, other) {
            _ if let Some(number) = self.number() => Some(number) == other.number(),
            (Self::Char(a), Self::Char(b)) => a == b,
            (Self::Text(text), Self::Char(letter)) | (Self::Char(letter), Self::Text(text)) => {
                text.as_str() == letter.encode_utf8(&mut [0; 4])
            }
            (Self::False, Self::False) | (Self::True, Self::True) => true,
            (Self::Date(a), Self::Date(b)) => a == b,
            (Self::Moment(a), Self::Moment(b)) => a == b,
            (Self::Range(a), Self::Range(b)) => a == b,
            (Self::Position(a), Self::Position(b)) => a == b,
            (Self::Builtin(a), Self::Builtin(b)) => a.fingerprint() == b.fingerprint(),
            _ if self.is_nothing() => other.is_nothing(),
            _ => self.identity().is_some() && self.identity() == other.identity(),
        }
    }

    /// The hash of any key that equals it is one of these, and its own is the first. They differ
    /// only for a decimal. `None` for what cannot be a key.
    #[inline(always)]
    pub fn hashes(&self) -> Option<[u64; 2]> {
        let hash = match self {
            _ if let Some(number) = self.number() => return Some(hashes_of(number)),
            Self::Text(text) => hash_of(text.as_str()),
            Self::Char(letter) => hash_of(&*letter.encode_utf8(&mut [0; 4])),
            Self::False | Self::True => hash_of(self.boolean()),
            Self::Date(date) => hash_of(date),
            Self::Position(position) => return Some(hashes_of_position(**position)),
            // Only its own `equals` knows which others are like it.
            Self::Object(object) if object.class.equals.is_some() => hash_of(()),
            // By its name, so that a search for that name in quotes comes across it.
            Self::Object(object) if let Some(name) = object.name() => hash_of(name),
            Self::Builtin(object) if let Some(name) = object.name() => hash_of(name),
            Self::Builtin(object) => hash_of(object.fingerprint()),
            Self::Object(_) | Self::Class(_) => hash_of(self.identity()),
            _ => return None,
        };
        Some([hash; 2])
    }
}

#[inline]
fn hash_of(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// With two hashes, only one of its coordinates can count as a decimal.
fn hashes_of_position(Position { x, y }: Position) -> [u64; 2] {
    let decimal = if x.whole().is_some() { y } else { x };
    hashes_of(decimal).map(|hash| hash_of((hash, x.whole(), y.whole())))
}

#[inline]
fn hashes_of(number: Number) -> [u64; 2] {
    number.whole().map_or_else(|| number.leading_bits().map(hash_of), |whole| [hash_of(whole); 2])
}
