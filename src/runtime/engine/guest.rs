//! A message from a built-in object back to a script in plain Rhai, as when Pepita asks a food of
//! the script's own for its calories. There a block is a closure, and an object is a map of them.

use std::rc::Rc;

use rhai::{Dynamic, FnPtr, NativeCallContext};

use super::crossing::{Foreign, from_rhai, stop_from, to_rhai};
use crate::runtime::heap::{Answer, Value, World};

/// One of the script's closures, and the map that is its `this`.
pub struct Guest(FnPtr, Option<Dynamic>);

impl Guest {
    /// What answers this message, if the receiver is the script's and understands it.
    pub fn find(receiver: &Value, message: &str) -> Option<Self> {
        let value = receiver.state::<Foreign>()?.get().0.clone();
        if message == "call" {
            return Some(Self(value.try_cast()?, None));
        }
        let method = value.as_map_ref().ok()?.get(message)?.clone().try_cast()?;
        Some(Self(method, Some(value)))
    }

    pub fn run(self, script: &NativeCallContext, world: &Rc<World>, arguments: &[Value]) -> Answer {
        let Self(closure, mut this) = self;
        let arguments: Vec<Dynamic> = arguments.iter().map(|it| to_rhai(it, world)).collect();
        closure
            .call_raw(script, this.as_mut(), arguments)
            .map(from_rhai)
            .map_err(|it| stop_from(*it))
    }
}
