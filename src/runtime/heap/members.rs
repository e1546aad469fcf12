//! What a value holds and what it understands, whether the student wrote it or it is built in.

use super::{Contents, Value};
use crate::syntax::Signature;

impl Value {
    /// The objects and collections that a collection holds.
    pub fn references(&self) -> Vec<Self> {
        let is_wanted = |value: &&Self| value.is_object() || value.is_collection();
        match self {
            Self::List(list) => list.contents().iter().filter(is_wanted).cloned().collect(),
            Self::Set(it) | Self::Map(it) => {
                it.contents().values().filter(is_wanted).cloned().collect()
            }
            _ => Vec::new(),
        }
    }

    /// An object's attributes that have a value.
    pub fn attributes(&self) -> Vec<(String, Self)> {
        match self {
            Self::Object(object) => {
                let fields = object.class.family.attributes().into_iter().enumerate();
                let all = fields.map(|(slot, field)| (field.name.clone(), object.get(slot)));
                all.filter(|(_, value)| !matches!(value, Self::Unset { .. })).collect()
            }
            Self::Builtin(object) => object.kind.attributes_of(object),
            _ => Vec::new(),
        }
    }

    /// What an object understands, or what a class's instances do.
    pub fn methods(&self) -> Vec<Signature> {
        match (self, self.class()) {
            (Self::Builtin(object), _) => object.kind.signatures(),
            (_, Some(class)) => class.family.messages().into_iter().cloned().collect(),
            _ => Vec::new(),
        }
    }

    /// For an object.
    pub fn understands(&self, name: &str, arity: usize) -> bool {
        match self {
            Self::Object(object) => object.class.family.method(name, arity).is_some(),
            Self::Builtin(object) => object.kind.find(name, arity).is_some(),
            _ => false,
        }
    }
}
