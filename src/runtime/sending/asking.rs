//! Messages that Rust sends, as when Pepita asks a food for its calories.

use std::rc::Rc;

use super::selector::Selector;
use super::usage::Use;
use crate::runtime::engine::Guest;
use crate::runtime::heap::{Answer, Call, Value, World};

impl Selector {
    /// For a message that Rust sends many times.
    pub fn in_rust(world: &Rc<World>, name: &'static str) -> Self {
        let mut selector = Self::new(world, name, Use::Answer);
        selector.is_written = false;
        selector
    }
}

impl<R> Call<'_, R> {
    /// Unlike the value's own `understands`, it knows blocks and plain Rhai's objects.
    pub fn understands(&self, receiver: &Value, name: &str, arity: usize) -> bool {
        matches!(receiver, Value::Block(_) if name == "call")
            || receiver.understands(name, arity)
            || Guest::find(receiver, name).is_some()
    }

    pub fn send(&self, receiver: &Value, selector: &Selector, arguments: &mut [Value]) -> Answer {
        if let (Value::Builtin(_), Some(script)) = (receiver, self.script)
            && let Some(guest) = Guest::find(receiver, &selector.name)
        {
            return guest.run(script, self.world, arguments);
        }
        selector.send(receiver, arguments)
    }
}
