//! A message from a built-in object back to a script in plain Rhai, as when Pepita asks a food of
//! the script's own for its calories. There a block is a closure, and an object is a map of them.

use std::rc::Rc;

use rhai::{Dynamic, FnPtr, NativeCallContext};

use super::crossing::{Foreign, adopt, stop_from, to_rhai};
use crate::runtime::heap::{Answer, State, Value, World};

/// One of the script's closures.
pub struct Guest {
    closure: FnPtr,
    /// Itself, or the map that is its `this`.
    owner: State<Foreign>,
}

impl Guest {
    /// What answers this message, if the receiver is the script's and understands it.
    pub fn find(receiver: &Value, message: &str) -> Option<Self> {
        let owner = receiver.state::<Foreign>()?;
        let closure = match &owner.get().0 {
            closure if message == "call" => closure.clone(),
            map => map.as_map_ref().ok()?.get(message)?.clone(),
        };
        Some(Self { closure: closure.try_cast()?, owner })
    }

    pub fn run(self, script: &NativeCallContext, world: &Rc<World>, arguments: &[Value]) -> Answer {
        let mut this = self.owner.get().0.clone();
        let arguments: Vec<Dynamic> = arguments.iter().map(|it| to_rhai(it, world)).collect();
        let answer = self.closure.call_raw(script, this.is_map().then_some(&mut this), arguments);
        self.owner.change().0 = this;
        answer.map(adopt).map_err(|it| stop_from(*it))
    }
}
