//! Objects, built-in and the student's own, behind one way of sending them a message.

mod builtin;
mod call;
mod census;
mod journal;
mod own;
mod signature;

use std::any::Any;
use std::fmt;
use std::rc::Rc;

pub use crate::text::{fold, loosely};
pub use builtin::{Kind, Message};
pub use call::{Call, Callable, Sender};
pub use census::Census;
pub use journal::Journal;
pub use own::{Access, Class, Own};
use rhai::{Dynamic, EvalContext};
pub use signature::Signature;

use super::errors::{Answer, messages};
use super::world::World;

/// Sees an attribute's name and value.
pub type Look<'a> = &'a mut dyn FnMut(&str, &Dynamic);

trait Receiver: Any {
    fn name(&self) -> &str;
    fn help(&self) -> &str;
    fn messages(&self) -> Vec<Signature>;
    fn each_attribute(&self, look: Look);
    /// `name` is [`fold`]ed. `None` when it does not understand the message.
    fn receive(
        self: Rc<Self>,
        context: &mut EvalContext,
        world: &World,
        name: &str,
        arguments: &mut [Dynamic],
    ) -> Option<Answer>;
}

/// A reference: copies are the same object.
#[derive(Clone)]
pub struct Object(Rc<dyn Receiver>);

impl Object {
    pub fn of(value: &Dynamic) -> Option<Self> {
        value.read_lock::<Self>().map(|object| object.clone())
    }

    /// Visits the objects in a value, inside lists and maps too.
    pub fn each_in(value: &Dynamic, visit: &mut dyn FnMut(Self)) {
        if let Ok(list) = value.as_array_ref() {
            list.iter().for_each(|item| Self::each_in(item, visit));
        } else if let Ok(map) = value.as_map_ref() {
            map.values().for_each(|item| Self::each_in(item, visit));
        } else if let Some(object) = Self::of(value) {
            visit(object);
        }
    }

    /// The one dispatch path.
    pub(super) fn send(
        &self,
        context: &mut EvalContext,
        world: &World,
        name: &str,
        arguments: &mut [Dynamic],
    ) -> Answer {
        self.0.clone().receive(context, world, &fold(name), arguments).unwrap_or_else(|| {
            match (name, &*arguments) {
                ("to_string" | "to_debug", []) => Ok(self.to_string().into()),
                ("type_of", []) => Ok("objeto".into()),
                _ => Err(messages::not_understood(self, name, arguments).into()),
            }
        })
    }

    pub fn help(&self) -> &str {
        self.0.help()
    }

    pub fn messages(&self) -> Vec<Signature> {
        self.0.messages()
    }

    pub fn understands(&self, name: &str, arguments: usize) -> bool {
        self.messages()
            .iter()
            .any(|message| message.is(name) && message.parameters.len() == arguments)
    }

    pub fn each_attribute(&self, look: Look) {
        self.0.each_attribute(look);
    }

    pub fn is_builtin(&self) -> bool {
        self.downcast::<Own>().is_none()
    }

    /// The same number for every reference to it, for as long as it lives.
    pub fn identity(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    fn downcast<T: Receiver>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl fmt::Display for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.name())
    }
}

impl From<Object> for Dynamic {
    fn from(object: Object) -> Self {
        Self::from(object)
    }
}
