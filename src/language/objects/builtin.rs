//! Objects whose state is a Rust value and whose messages are Rust functions.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;

use rhai::{Dynamic, EvalContext};

use super::journal::{Change, Journal, difference};
use super::{Call, Look, Object, Receiver, Signature, fold};
use crate::language::{Answer, World};

/// The declaration of a built-in object, or of a family of them such as the fish.
pub struct Kind<S: 'static> {
    /// How it is echoed: `pepita`, `un pez`.
    pub name: &'static str,
    pub help: &'static str,
    pub attributes: fn(&S) -> Vec<(&'static str, Dynamic)>,
    /// In groups, so that kinds can share some.
    pub messages: &'static [&'static [Message<S>]],
}

pub struct Message<S: 'static> {
    written: &'static str,
    help: &'static str,
    name: &'static str,
    /// Known ahead, because only such a name needs folding before it is compared.
    accented: bool,
    arity: usize,
    run: fn(&mut Call<S>) -> Answer,
}

impl<S> Message<S> {
    /// `written` is the message with its parameters: `volar(km)`.
    pub const fn new(
        written: &'static str,
        help: &'static str,
        run: fn(&mut Call<S>) -> Answer,
    ) -> Self {
        let bytes = written.as_bytes();
        let (mut name, mut arity, mut index) = (written, 0, 0);
        while index < bytes.len() {
            match bytes[index] {
                b'(' => {
                    (name, arity) = (written.split_at(index).0, (bytes[index + 1] != b')') as usize)
                }
                b',' => arity += 1,
                _ => {}
            }
            index += 1;
        }
        Self { written, help, name, accented: !name.is_ascii(), arity, run }
    }

    pub(super) fn signature(&self) -> Signature {
        Signature::parse(self.written, self.help)
    }

    fn matches(&self, name: &str, arity: usize) -> bool {
        self.arity == arity && (self.name == name || self.accented && fold(self.name) == name)
    }
}

struct State<S> {
    value: RefCell<S>,
    /// The last entry in which the journal saw it.
    noted: Cell<u64>,
}

pub(super) struct Builtin<S: 'static> {
    kind: &'static Kind<S>,
    name: &'static str,
    state: Rc<State<S>>,
}

impl<S: Clone + PartialEq> Kind<S> {
    pub fn make(&'static self, world: &World, value: S) -> Object {
        self.make_named(self.name, world, value)
    }

    pub fn make_named(&'static self, name: &'static str, world: &World, value: S) -> Object {
        let state = State { value: RefCell::new(value), noted: Cell::new(world.journal.entry()) };
        Object(Rc::new(Builtin { kind: self, name, state: Rc::new(state) }))
    }
}

impl Object {
    /// Its Rust value, if it is a built-in that holds an `S`.
    pub fn state<S: Clone + PartialEq + 'static>(&self) -> Option<Ref<'_, S>> {
        self.downcast::<Builtin<S>>().map(Builtin::get)
    }
}

impl<S: Clone + PartialEq> Builtin<S> {
    pub fn get(&self) -> Ref<'_, S> {
        self.state.value.borrow()
    }

    pub fn change(self: &Rc<Self>, journal: &Journal) -> RefMut<'_, S> {
        if self.state.noted.replace(journal.entry()) != journal.entry() {
            journal.record(|| Some(Snapshot { object: self.clone(), before: self.get().clone() }));
        }
        self.state.value.borrow_mut()
    }

    /// Another object over the same state, which understands other messages.
    pub fn view(&self, kind: &'static Kind<S>) -> Object {
        Object(Rc::new(Self { kind, name: kind.name, state: self.state.clone() }))
    }

    fn all_messages(&self) -> impl Iterator<Item = &'static Message<S>> {
        self.kind.messages.iter().copied().flatten()
    }
}

impl<S: Clone + PartialEq> Receiver for Builtin<S> {
    fn name(&self) -> &str {
        self.name
    }

    fn help(&self) -> &str {
        self.kind.help
    }

    fn messages(&self) -> Vec<Signature> {
        self.all_messages().map(Message::signature).collect()
    }

    fn each_attribute(&self, look: Look) {
        (self.kind.attributes)(&self.get()).iter().for_each(|(name, value)| look(name, value));
    }

    fn receive(
        self: Rc<Self>,
        context: &mut EvalContext,
        world: &World,
        name: &str,
        arguments: &mut [Dynamic],
    ) -> Option<Answer> {
        let message = self.all_messages().find(|message| message.matches(name, arguments.len()))?;
        Some((message.run)(&mut Call {
            sender: context,
            world,
            receiver: &self,
            message,
            arguments,
        }))
    }
}

struct Snapshot<S: 'static> {
    object: Rc<Builtin<S>>,
    before: S,
}

impl<S: Clone + PartialEq> Change for Snapshot<S> {
    fn is_real(&self) -> bool {
        self.before != *self.object.get()
    }

    fn describe(&self) -> Vec<String> {
        let attributes = self.object.kind.attributes;
        let pairs = attributes(&self.before).into_iter().zip(attributes(&self.object.get()));
        pairs
            .filter_map(|((name, before), (_, after))| {
                difference(self.object.name, name, &before, &after)
            })
            .collect()
    }

    fn undo(self: Box<Self>) {
        self.object.state.value.replace(self.before);
    }
}
