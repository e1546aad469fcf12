//! A message that is written in Rust. Each is declared once, and sending, completion, help and
//! errors all read that declaration.

use std::cell::Cell;
use std::rc::Rc;

use rhai::Dynamic;

use super::failure::{Answer, NoAnswer};
use super::heap::{Closure, Variable};
use super::signature::Signature;
use super::world::World;
use crate::text::fold;

/// Whoever is running code, and so can run some more.
pub trait Caller {
    fn send(
        &mut self,
        world: &World,
        receiver: &Dynamic,
        name: &str,
        arguments: &[Dynamic],
    ) -> Answer;

    fn call(
        &mut self,
        block: &Rc<Closure>,
        rhai_this: Option<&Rc<Variable>>,
        arguments: &[Dynamic],
    ) -> Answer;
}

/// What a message sees while it runs.
pub struct Call<'a, R> {
    pub caller: &'a mut dyn Caller,
    pub world: &'a World,
    pub receiver: &'a R,
    pub arguments: &'a [Dynamic],
    /// The message with its parameters: `volar(km)`.
    pub written: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It only answers, so throwing its answer away is a mistake.
    Query,
    /// It changes something, and has no answer.
    Order,
    /// It changes something and also answers, as `pop` does.
    OrderWithAnswer,
    /// It runs the student's code, and answers whatever that does.
    Run,
}

/// `R` is the receiver's type.
pub struct Message<R> {
    written: &'static str,
    /// Empty for those that are there only because Rhai has them. Help leaves those out.
    help: &'static str,
    name: &'static str,
    /// Known ahead, because only such a name needs folding before it is compared.
    is_accented: bool,
    arity: usize,
    role: Role,
    run: fn(&mut Call<R>) -> Answer,
}

impl<R> Message<R> {
    pub const fn query(
        written: &'static str,
        help: &'static str,
        run: fn(&mut Call<R>) -> Answer,
    ) -> Self {
        Self::new(Role::Query, written, help, run)
    }

    /// What `run` answers is not used.
    pub const fn order(
        written: &'static str,
        help: &'static str,
        run: fn(&mut Call<R>) -> Answer,
    ) -> Self {
        Self::new(Role::Order, written, help, run)
    }

    /// `written` is the message with its parameters: `volar(km)`.
    pub const fn new(
        role: Role,
        written: &'static str,
        help: &'static str,
        run: fn(&mut Call<R>) -> Answer,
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
        Self { written, help, name, is_accented: !name.is_ascii(), arity, role, run }
    }

    fn matches(&self, name: &str, arity: usize) -> bool {
        self.arity == arity && (self.name == name || self.is_accented && fold(self.name) == name)
    }
}

/// What a receiver understands, in groups, so that receivers can share some.
pub type Messages<R> = &'static [&'static [Message<R>]];

/// Those that help shows.
pub fn signatures<R>(messages: Messages<R>) -> Vec<Signature> {
    let listed = messages.iter().copied().flatten().filter(|message| !message.help.is_empty());
    let signature = |message: &Message<R>| Signature {
        is_query: message.role == Role::Query,
        ..Signature::parse(message.written, message.help)
    };
    listed.map(signature).collect()
}

/// Whether one of them has this name, even if help leaves it out.
pub fn has_name<R>(messages: Messages<R>, name: &str) -> bool {
    messages.iter().copied().flatten().any(|message| message.name == name)
}

/// Remembers the last search: where it looked, and what it found.
#[derive(Default)]
pub struct Cache {
    within: Cell<usize>,
    found: Cell<Option<usize>>,
}

impl Cache {
    /// `within` is a class's id, which is odd, or the address of some [`Messages`], which is even.
    #[inline(always)]
    pub fn get(&self, within: usize, find: impl FnOnce() -> Option<usize>) -> Option<usize> {
        if self.within.get() == within { self.found.get() } else { self.miss(within, find) }
    }

    pub fn forget(&self) {
        self.within.take();
    }

    #[inline(never)]
    fn miss(&self, within: usize, find: impl FnOnce() -> Option<usize>) -> Option<usize> {
        self.within.set(within);
        self.found.set(find());
        self.found.get()
    }
}

/// A message on its way to a receiver.
pub struct Request<'a> {
    pub world: &'a World,
    /// Without accents.
    pub name: &'a str,
    pub cache: &'a Cache,
    /// Set to that of the message that answered, if it is one of ours.
    pub role: Role,
}

impl Request<'_> {
    /// `None` when it is not among the messages.
    #[inline(always)]
    pub fn deliver<R>(
        &mut self,
        messages: Messages<R>,
        receiver: &R,
        caller: &mut dyn Caller,
        arguments: &[Dynamic],
    ) -> Option<Answer> {
        /// A position is a group and a place in it, as two digits in this base.
        const BASE: usize = 256;
        let find = || {
            messages.iter().enumerate().find_map(|(group, members)| {
                Some(
                    group * BASE
                        + members
                            .iter()
                            .position(|message| message.matches(self.name, arguments.len()))?,
                )
            })
        };
        let position = self.cache.get(messages.as_ptr().addr(), find)?;
        let Message { written, role, run, .. } = messages[position / BASE][position % BASE];
        self.role = role;
        let answer = run(&mut Call { caller, world: self.world, receiver, arguments, written });
        Some(if role == Role::Order { answer.map(|_| NoAnswer::Order.value()) } else { answer })
    }
}
