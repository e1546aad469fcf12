//! A message that is written in Rust. Each is declared once, and sending, Rhai's engine,
//! completion, help and errors all read that declaration.

use std::rc::Rc;

use rhai::NativeCallContext;

use super::{Answer, Value, World};
use crate::diagnostics::answers::NoAnswer;
use crate::syntax::{Effect, Signature};
use crate::text::fold;

/// What a message sees while it runs.
pub struct Call<'a, R> {
    pub world: &'a Rc<World>,
    pub receiver: &'a R,
    pub arguments: &'a [Value],
    /// The message with its parameters: `volar(km)`.
    pub written: &'static str,
    /// The sender only tests whether there is an answer, as in `lista.max() ?? 0`.
    pub accepts_nothing: bool,
    /// The way back to the script, when plain Rhai sent the message.
    pub script: Option<&'a NativeCallContext<'a>>,
}

impl<'a> Call<'a, Value> {
    #[inline(always)]
    pub fn new(world: &'a Rc<World>, receiver: &'a Value, arguments: &'a [Value]) -> Self {
        Self { world, receiver, arguments, written: "", accepts_nothing: false, script: None }
    }
}

impl<R> Call<'_, R> {
    /// The message's name alone.
    pub fn name(&self) -> &'static str {
        self.written.split('(').next().unwrap_or_default()
    }
}

type Run<R> = fn(&Call<R>) -> Answer;

/// `R` is the receiver's type.
pub struct Message<R> {
    written: &'static str,
    /// Help leaves out those that have none, such as those that are here only because Rhai has them.
    help: &'static str,
    pub name: &'static str,
    pub arity: usize,
    pub effect: Effect,
    run: Run<R>,
}

impl<R> Message<R> {
    pub const fn query(written: &'static str, help: &'static str, run: Run<R>) -> Self {
        Self::new(Effect::Query, written, help, run)
    }

    pub const fn pick(written: &'static str, help: &'static str, run: Run<R>) -> Self {
        Self::new(Effect::Pick, written, help, run)
    }

    /// What `run` answers is not used.
    pub const fn order(written: &'static str, help: &'static str, run: Run<R>) -> Self {
        Self::new(Effect::Order, written, help, run)
    }

    /// An order that answers what it took out, which may be ignored.
    pub const fn removal(written: &'static str, help: &'static str, run: Run<R>) -> Self {
        Self::new(Effect::OrderWithAnswer, written, help, run)
    }

    /// `written` is the message with its parameters: `volar(km)`.
    pub const fn new(
        effect: Effect,
        written: &'static str,
        help: &'static str,
        run: Run<R>,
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
        Self { written, help, name, arity, effect, run }
    }

    /// `receiver` is that of the call, in the form that this message takes it.
    #[inline(always)]
    pub fn run(&self, receiver: &R, call: &Call<Value>) -> Answer {
        let Call { world, arguments, accepts_nothing, script, .. } = *call;
        let call =
            Call { world, receiver, arguments, written: self.written, accepts_nothing, script };
        if self.effect != Effect::Order {
            return (self.run)(&call);
        }
        (self.run)(&call)?.discard();
        Ok(Value::missing(NoAnswer::Order))
    }
}

/// What a receiver understands, in groups, so that receivers can share some.
pub type Messages<R> = &'static [&'static [Message<R>]];

/// Accents do not count.
pub fn find<R>(messages: Messages<R>, name: &str, arity: usize) -> Option<&'static Message<R>> {
    let mut fitting = messages.iter().copied().flatten().filter(|message| message.arity == arity);
    fitting.clone().find(|message| message.name == name).or_else(|| {
        let name = fold(name);
        fitting.find(|message| fold(message.name) == name)
    })
}

/// Those that help shows.
pub fn signatures<R>(messages: Messages<R>) -> Vec<Signature> {
    let listed = messages.iter().copied().flatten().filter(|message| !message.help.is_empty());
    let parse = |it: &Message<R>| Signature::parse(it.written, it.help);
    listed.map(|it| Signature { effect: it.effect, ..parse(it) }).collect()
}
