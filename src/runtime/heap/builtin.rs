//! Objects whose state is a Rust value and whose messages are Rust functions.

use std::any::Any;
use std::cell::{Ref, RefCell, RefMut};
use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::rc::{Rc, Weak};

use foldhash::quality::FixedState;

use super::changes::record;
use super::header::{Header, Noted};
use super::{Answer, Call, Change, Message, Messages, Shared, Value, Weight, find, signatures};
use crate::host::limits::memory_in_use;
use crate::syntax::{Effect, Signature};
use crate::text::{Noun, Problem};

/// What undo needs of a built-in object's Rust value.
pub trait Undoable: Clone + PartialEq + 'static {}

impl<S: Clone + PartialEq + 'static> Undoable for S {}

/// The declaration of a built-in object, or of a family of them such as the fish.
pub struct Kind<S: 'static> {
    pub name: Noun,
    pub help: &'static str,
    pub attributes: fn(&S) -> Vec<(&'static str, Value)>,
    pub messages: Messages<State<S>>,
}

impl<S: Undoable> Kind<S> {
    pub fn make(&'static self, value: S) -> Value {
        State::new(self, self.name, value).object()
    }

    /// A picture of something as it is now. It equals any other picture of the same.
    #[inline]
    pub fn still(&'static self, value: S) -> Value
    where
        S: Hash,
    {
        let hash: Hasher = |state| {
            let value = state.downcast_ref::<Inner<S>>().map(|inner| inner.value.borrow());
            FixedState::default().hash_one(value.as_deref())
        };
        let (header, state) = (Header::default(), State::new(self, self.name, value).0);
        Value::Builtin(Rc::new(Builtin { header, kind: self, state, hash: Some(hash) }))
    }
}

/// A built-in object's Rust value. Each copy of this refers to the same one.
#[derive(Clone)]
pub struct State<S: 'static>(Rc<Inner<S>>);

struct Inner<S: 'static> {
    kind: &'static Kind<S>,
    name: Noun,
    noted: Noted,
    value: RefCell<S>,
}

impl<S: Undoable> State<S> {
    #[inline]
    pub fn new(kind: &'static Kind<S>, name: Noun, value: S) -> Self {
        Self(Rc::new(Inner { kind, name, noted: Noted::default(), value: value.into() }))
    }

    /// A new object that has this state.
    pub fn object(&self) -> Value {
        self.view(self.0.kind)
    }

    /// The same, but one that understands other messages.
    pub fn view(&self, kind: &'static Kind<S>) -> Value {
        let state = self.0.clone();
        Value::Builtin(Rc::new(Builtin { header: Header::default(), kind, state, hash: None }))
    }

    #[inline]
    pub fn get(&self) -> Ref<'_, S> {
        self.0.value.borrow()
    }

    #[inline]
    pub fn change(&self) -> RefMut<'_, S> {
        if let Some(need) = self.0.noted.first_change() {
            let before = memory_in_use();
            let other = self.get().clone();
            let bytes = (memory_in_use() - before).unsigned_abs();
            record(need, bytes, || Snapshot { state: Rc::downgrade(&self.0), other });
        }
        self.0.value.borrow_mut()
    }

    /// Lets go of all that it holds, with no note for undo.
    pub fn discard(&self)
    where
        S: Default,
    {
        self.0.value.take();
    }
}

impl<'a, S: Undoable> Call<'a, State<S>> {
    #[inline]
    pub fn get(&self) -> Ref<'a, S> {
        self.receiver.get()
    }

    /// The state, to change it. Check the arguments first: a refused order changes nothing.
    #[inline]
    pub fn change(&self) -> RefMut<'a, S> {
        self.receiver.change()
    }

    /// Changes the state and answers nothing.
    #[inline]
    pub fn order(&self, change: impl FnOnce(&mut S)) -> Answer {
        change(&mut self.change());
        Ok(Value::Nothing)
    }
}

type Hasher = fn(&dyn Any) -> u64;

/// A built-in object, whatever its state.
pub struct Builtin {
    header: Header,
    pub kind: &'static dyn AnyKind,
    state: Rc<dyn Any>,
    /// For an object that is only a still picture of something, such as a fish.
    hash: Option<Hasher>,
}

impl Builtin {
    #[inline]
    pub fn state<S: Undoable>(&self) -> Option<State<S>> {
        self.state.clone().downcast().ok().map(State)
    }

    /// `pepita` has one, and `un pez` has none.
    pub fn name(&self) -> Option<&'static str> {
        if let Noun::Proper(name) = self.kind.name_of(self) { Some(name) } else { None }
    }

    /// What tells it from every other. Two still pictures of one thing count as the same object.
    pub fn fingerprint(&self) -> u64 {
        self.hash.map_or(std::ptr::from_ref(self).addr() as u64, |hash| hash(&*self.state))
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let former = if self.header.is_replaced.get() { " (anterior)" } else { "" };
        write!(formatter, "{}{former}", self.kind.name_of(self))
    }
}

impl Shared for Builtin {
    fn header(&self) -> &Header {
        &self.header
    }
}

/// A [`Kind`], whatever its state.
pub trait AnyKind: Sync {
    fn help(&self) -> &'static str;
    fn name_of(&self, object: &Builtin) -> Noun;
    fn attributes_of(&self, object: &Builtin) -> Vec<(String, Value)>;
    fn signatures(&self) -> Vec<Signature>;
    fn messages(&self) -> Vec<&'static dyn AnyMessage>;
    fn find(&self, name: &str, arity: usize) -> Option<&'static dyn AnyMessage>;
}

impl dyn AnyKind {
    /// No other kind has it.
    #[inline]
    pub fn id(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

impl<S: Undoable> AnyKind for Kind<S> {
    fn help(&self) -> &'static str {
        self.help
    }

    fn name_of(&self, object: &Builtin) -> Noun {
        let own = object.state::<S>().filter(|state| std::ptr::eq(state.0.kind, self));
        own.map_or(self.name, |state| state.0.name)
    }

    fn attributes_of(&self, object: &Builtin) -> Vec<(String, Value)> {
        let all = object.state::<S>().into_iter().flat_map(|state| (self.attributes)(&state.get()));
        all.map(|(name, value)| (name.to_owned(), value)).collect()
    }

    fn signatures(&self) -> Vec<Signature> {
        signatures(self.messages)
    }

    fn messages(&self) -> Vec<&'static dyn AnyMessage> {
        self.messages.iter().copied().flatten().map(|message| message as _).collect()
    }

    fn find(&self, name: &str, arity: usize) -> Option<&'static dyn AnyMessage> {
        Some(find(self.messages, name, arity)?)
    }
}

/// One of a [`Kind`]'s messages, whatever its state.
pub trait AnyMessage {
    /// Its name, its number of arguments and its effect.
    fn outline(&self) -> (&'static str, usize, Effect);
    fn deliver(&self, call: &Call<Value>) -> Answer;
}

impl<S: Undoable> AnyMessage for Message<State<S>> {
    fn outline(&self) -> (&'static str, usize, Effect) {
        (self.name, self.arity, self.effect)
    }

    fn deliver(&self, call: &Call<Value>) -> Answer {
        match call.receiver.state() {
            Some(state) => self.run(&state, call),
            None => Err(Problem::new(format!("{} no es para {}", self.name, call.receiver)).into()),
        }
    }
}

struct Snapshot<S: 'static> {
    state: Weak<Inner<S>>,
    other: S,
}

impl<S: Undoable> Change for Snapshot<S> {
    fn swap(&mut self) {
        if let Some(state) = self.state.upgrade() {
            std::mem::swap(&mut *state.value.borrow_mut(), &mut self.other);
        }
    }

    fn weight(&self) -> Weight {
        match self.state.upgrade() {
            Some(state) if *state.value.borrow() != self.other => Weight::Full,
            _ => Weight::None,
        }
    }

    fn attributes(&self) -> Vec<(String, Value)> {
        let Some(state) = self.state.upgrade() else { return Vec::new() };
        let attributes = (state.kind.attributes)(&state.value.borrow()).into_iter();
        attributes.map(|(name, value)| (format!("{}.{name}", state.name), value)).collect()
    }
}
