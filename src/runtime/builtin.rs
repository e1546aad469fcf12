//! Objects whose state is a Rust value and whose messages are Rust functions.

use std::any::Any;
use std::cell::{Ref, RefCell, RefMut};
use std::hash::{BuildHasher, Hash};
use std::rc::{Rc, Weak};

use foldhash::quality::FixedState;
use rhai::Dynamic;

use super::failure::Answer;
use super::heap::{Change, Header, HeapValue, Same, record};
use super::message::{Call, Caller, Messages, Request, signatures};
use super::signature::Signature;
use crate::host::limits::memory_in_use;

/// What undo needs of a built-in object's Rust value.
pub trait Undoable: Clone + PartialEq + 'static {}

impl<S: Clone + PartialEq + 'static> Undoable for S {}

/// The declaration of a built-in object, or of a family of them such as the fish.
pub struct Kind<S: 'static> {
    /// How it is echoed: `pepita`, `un pez`.
    pub name: &'static str,
    pub help: &'static str,
    pub attributes: fn(&S) -> Vec<(&'static str, Dynamic)>,
    pub messages: Messages<State<S>>,
}

/// A built-in object.
pub struct State<S: 'static> {
    header: Header,
    kind: &'static Kind<S>,
    name: &'static str,
    /// Shared with its views.
    value: Rc<RefCell<S>>,
    /// For an object that is only a still picture of something, such as a fish.
    hash: Option<fn(&S) -> u64>,
}

/// A built-in object, whatever its state.
pub trait Builtin: HeapValue + Any {
    fn name(&self) -> &'static str;
    fn help(&self) -> &'static str;
    /// Two still pictures with the same fingerprint count as the same object.
    fn fingerprint(&self) -> Option<u64>;
    fn messages(&self) -> Vec<Signature>;
    fn attributes(&self) -> Vec<(&'static str, Dynamic)>;
    fn receive(
        &self,
        request: &mut Request,
        caller: &mut dyn Caller,
        arguments: &[Dynamic],
    ) -> Option<Answer>;
}

impl<S: Undoable> State<S> {
    pub fn new(kind: &'static Kind<S>, name: &'static str, value: S) -> Rc<Self> {
        Rc::new(Self {
            header: Header::default(),
            kind,
            name,
            value: Rc::new(value.into()),
            hash: None,
        })
    }

    pub fn still(kind: &'static Kind<S>, value: S) -> Rc<Self>
    where
        S: Hash,
    {
        let hash: fn(&S) -> u64 = |value| FixedState::default().hash_one(value);
        let (name, value) = (kind.name, Rc::new(value.into()));
        Rc::new(Self { header: Header::default(), kind, name, value, hash: Some(hash) })
    }

    pub fn get(&self) -> Ref<'_, S> {
        self.value.borrow()
    }

    pub fn change(&self) -> RefMut<'_, S> {
        if self.header.is_first_change() {
            self.note();
        }
        self.value.borrow_mut()
    }

    /// Lets go of all that it holds, with no note for undo.
    pub fn discard(&self)
    where
        S: Default,
    {
        self.value.take();
    }

    #[cold]
    fn note(&self) {
        let before = memory_in_use();
        let other = self.get().clone();
        let (kind, name, value) = (self.kind, self.name, Rc::downgrade(&self.value));
        record((memory_in_use() - before).unsigned_abs(), || Snapshot { kind, name, value, other });
    }

    /// Another object over the same state, which understands other messages.
    pub fn view(&self, kind: &'static Kind<S>) -> Rc<Self> {
        let header = Header::default();
        header.noted_in.set(self.header.noted_in.get());
        Rc::new(Self { header, kind, name: kind.name, value: self.value.clone(), hash: None })
    }
}

impl<'a, S: Undoable> Call<'a, State<S>> {
    pub fn get(&self) -> Ref<'a, S> {
        self.receiver.get()
    }

    /// The state, to change it. Check the arguments first: a refused order changes nothing.
    pub fn change(&self) -> RefMut<'a, S> {
        self.receiver.change()
    }

    /// Changes the state and answers nothing.
    pub fn order(&self, change: impl FnOnce(&mut S)) -> Answer {
        change(&mut self.change());
        Ok(Dynamic::UNIT)
    }
}

impl<S> HeapValue for State<S> {
    fn header(&self) -> &Header {
        &self.header
    }
}

impl<S: Undoable> Builtin for State<S> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn help(&self) -> &'static str {
        self.kind.help
    }

    fn fingerprint(&self) -> Option<u64> {
        self.hash.map(|hash| hash(&self.get()))
    }

    fn messages(&self) -> Vec<Signature> {
        signatures(self.kind.messages)
    }

    fn attributes(&self) -> Vec<(&'static str, Dynamic)> {
        (self.kind.attributes)(&self.get())
    }

    fn receive(
        &self,
        request: &mut Request,
        caller: &mut dyn Caller,
        arguments: &[Dynamic],
    ) -> Option<Answer> {
        request.deliver(self.kind.messages, self, caller, arguments)
    }
}

struct Snapshot<S: 'static> {
    kind: &'static Kind<S>,
    name: &'static str,
    value: Weak<RefCell<S>>,
    other: S,
}

impl<S: Undoable> Change for Snapshot<S> {
    fn swap(&mut self) {
        if let Some(value) = self.value.upgrade() {
            std::mem::swap(&mut *value.borrow_mut(), &mut self.other);
        }
    }

    fn is_real(&self, _: Same) -> bool {
        self.value.upgrade().is_some_and(|value| *value.borrow() != self.other)
    }

    fn attributes(&self) -> Vec<(String, Dynamic)> {
        let attributes = self.value.upgrade().map(|value| (self.kind.attributes)(&value.borrow()));
        attributes
            .into_iter()
            .flatten()
            .map(|(name, value)| (format!("{}.{name}", self.name), value))
            .collect()
    }
}
