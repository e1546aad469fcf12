//! Telling someone of what a program does, as it does it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Answer, Class, Value};
use crate::syntax::Signature;
use crate::text::{Place, Problem, Text};

#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// Whatever comes before its `Ends` happens inside it.
    Starts {
        code: Callee<'a>,
        receiver: &'a Value,
        arguments: &'a [Value],
    },
    Ends(&'a Answer),
    /// The next method is looked for from this class up, as `super` does.
    LooksFrom(&'a Rc<Class>),
    Prints(&'a Text),
    Catches(&'a Problem, &'a Place),
    /// A statement, and the local variables that it sees.
    Reaches(&'a Place, &'a [(Rc<str>, Value)]),
}

#[derive(Clone, Copy)]
pub enum Callee<'a> {
    /// One of the student's methods, functions or blocks.
    Written(&'a Rc<Signature>),
    /// A message that is left to Rust, which may not understand it either.
    BuiltIn(&'a str),
    /// The receiver gets its first values.
    Creation,
}

pub type Watcher = Rc<dyn Fn(Event)>;

thread_local! {
    static WATCHER: RefCell<Option<Watcher>> = const { RefCell::new(None) };
    /// Every call asks this, so it is only a flag.
    static IS_WATCHED: Cell<bool> = const { Cell::new(false) };
}

/// From now on it is told of every event. With `None`, nobody is. Answers who was until now.
pub fn watch(watcher: Option<Watcher>) -> Option<Watcher> {
    IS_WATCHED.set(watcher.is_some());
    WATCHER.replace(watcher)
}

#[inline(always)]
pub fn is_watched() -> bool {
    IS_WATCHED.get()
}

#[cold]
pub fn tell(event: Event) {
    if let Some(watcher) = WATCHER.with_borrow(Clone::clone) {
        watcher(event);
    }
}

/// Tells of the end of a call whose start has been told.
pub fn ended(answer: Answer) -> Answer {
    tell(Event::Ends(&answer));
    answer
}
