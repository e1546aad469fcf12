//! Every value is a Rhai `Dynamic`. Numbers, texts and booleans are Rhai's own, and whatever is
//! shared by reference travels inside one as a [`Value`].

use std::any::Any;
use std::fmt;
use std::hash::Hash;
use std::ops::Deref;
use std::rc::Rc;

use rhai::Dynamic;

use super::builtin::{Builtin, Kind, State, Undoable};
use super::heap::{Class, Closure, HeapValue, Instance, Key, List, Store, Table, Variable};
use super::signature::Signature;
use super::world::World;

#[derive(Clone)]
pub enum Value {
    /// One of Rhai's own values. This is never put inside a `Dynamic`.
    Plain(Dynamic),
    Own(Rc<Instance>),
    Builtin(Rc<dyn Builtin>),
    List(Rc<Store<List>>),
    Set(Rc<Store<Table>>),
    Map(Rc<Store<Table>>),
    Block(Rc<Closure>),
    Class(Rc<Class>),
    /// Programs never see it: they see the value that it holds.
    Variable(Rc<Variable>),
}

impl Value {
    #[inline]
    pub fn of(value: &Dynamic) -> Self {
        Self::inside(value).map_or_else(|| Self::Plain(value.clone()), |inside| inside.clone())
    }

    /// The reference that a value holds, if it is one.
    #[inline]
    pub fn inside(value: &Dynamic) -> Option<impl Deref<Target = Self>> {
        if value.is_variant() { value.read_lock::<Self>() } else { None }
    }

    pub fn list(items: impl IntoIterator<Item = Dynamic>) -> Dynamic {
        Self::List(Store::new(items.into_iter().collect())).into()
    }

    /// A map whose keys are texts.
    pub fn record<K: AsRef<str>>(entries: impl IntoIterator<Item = (K, Dynamic)>) -> Dynamic {
        let entry =
            |(key, value): (K, Dynamic)| (Key { value: key.as_ref().into(), bits: 0 }, value);
        Self::Map(Store::new(entries.into_iter().map(entry).collect())).into()
    }

    /// A map's keys, each with its value.
    pub fn entries(&self) -> Option<Vec<(Dynamic, Dynamic)>> {
        let Self::Map(map) = self else { return None };
        Some(map.contents().iter().map(|(key, value)| (key.value.clone(), value.clone())).collect())
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Self::Own(_) | Self::Builtin(_))
    }

    pub fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Set(_) | Self::Map(_))
    }

    pub fn thing(&self) -> Option<Rc<dyn HeapValue>> {
        Some(match self.clone() {
            Self::Own(thing) => thing,
            Self::Builtin(thing) => thing,
            Self::List(thing) => thing,
            Self::Set(thing) | Self::Map(thing) => thing,
            Self::Block(thing) => thing,
            Self::Variable(thing) => thing,
            Self::Plain(_) | Self::Class(_) => return None,
        })
    }

    /// The same number for every reference to one thing, for as long as it lives.
    pub fn identity(&self) -> Option<usize> {
        match self {
            Self::Class(class) => Some(Rc::as_ptr(class).addr()),
            _ => self.thing().map(|thing| Rc::as_ptr(&thing).addr()),
        }
    }

    /// A class itself, or that of one of the student's objects.
    pub fn class(&self) -> Option<&Rc<Class>> {
        match self {
            Self::Own(object) => Some(&object.class),
            Self::Class(class) => Some(class),
            _ => None,
        }
    }

    /// The objects and collections that a collection holds.
    pub fn references(&self) -> Vec<Self> {
        let mut references = Vec::new();
        let mut add = |inner: &Dynamic| {
            references.extend(
                Self::inside(inner)
                    .filter(|it| it.is_object() || it.is_collection())
                    .map(|it| it.clone()),
            )
        };
        match self {
            Self::List(list) => list.contents().iter().for_each(add),
            Self::Set(table) | Self::Map(table) => table
                .contents()
                .iter()
                .for_each(|(key, value)| [&key.value, value].into_iter().for_each(&mut add)),
            _ => {}
        }
        references
    }

    /// An object's attributes that have a value.
    pub fn attributes(&self) -> Vec<(String, Dynamic)> {
        match self {
            Self::Own(object) => {
                let attributes = object.class.attributes.iter().enumerate();
                attributes
                    .filter_map(|(slot, attribute)| {
                        Some((attribute.name.clone(), object.look(slot, Dynamic::clone)?))
                    })
                    .collect()
            }
            Self::Builtin(object) => object
                .attributes()
                .into_iter()
                .map(|(name, value)| (name.to_owned(), value))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// What an object understands, or what a class's instances do.
    pub fn methods(&self) -> Vec<Signature> {
        match self {
            Self::Builtin(object) => object.messages(),
            _ => self.class().map(|class| class.messages()).unwrap_or_default(),
        }
    }

    /// For an object. `name` has no accents.
    pub fn understands(&self, name: &str, arity: usize) -> bool {
        match self {
            Self::Own(object) => object.class.find_method(name, arity).is_some(),
            Self::Builtin(_) => self
                .methods()
                .iter()
                .any(|message| message.is(name) && message.parameters.len() == arity),
            _ => false,
        }
    }

    /// The built-in object, if its Rust value is an `S`.
    pub fn state<S: Undoable>(&self) -> Option<&State<S>> {
        let Self::Builtin(object) = self else { return None };
        (&**object as &dyn Any).downcast_ref()
    }

    fn set_replaced(&self, is_replaced: bool) {
        match self {
            Self::Class(class) => class.is_replaced.set(is_replaced),
            _ => self.thing().iter().for_each(|thing| thing.header().is_replaced.set(is_replaced)),
        }
    }
}

/// Use it as `value.into()`. `Dynamic::from` is a function of Rhai's, which would wrap a plain one.
impl From<Value> for Dynamic {
    #[inline]
    fn from(value: Value) -> Self {
        match value {
            Value::Plain(plain) => plain,
            reference => Self::from(reference),
        }
    }
}

/// An object's or a class's name, and for anything else what kind of value it is.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Own(object) => object.fmt(formatter),
            Self::Class(class) => class.fmt(formatter),
            Self::Builtin(object) if object.header().is_replaced.get() => {
                write!(formatter, "{} (anterior)", object.name())
            }
            Self::Builtin(object) => formatter.write_str(object.name()),
            _ => formatter.write_str(self.noun()),
        }
    }
}

impl<S: Undoable> Kind<S> {
    pub fn make(&'static self, value: S) -> Value {
        self.make_named(self.name, value)
    }

    /// A picture of something as it is now. It equals any other picture of the same.
    pub fn still(&'static self, value: S) -> Dynamic
    where
        S: Hash,
    {
        Value::Builtin(State::still(self, value)).into()
    }

    pub fn make_named(&'static self, name: &'static str, value: S) -> Value {
        Value::Builtin(State::new(self, name, value))
    }
}

impl World {
    /// Gives a name to an object or a class, or takes it away.
    pub fn bind(&self, name: &str, named: Option<Value>) {
        let old = self.names.of(name).replace(named.clone().map(Into::into));
        old.inspect(|old| Value::of(old).set_replaced(true));
        named.inspect(|named| named.set_replaced(false));
    }

    /// The named objects, without the classes, in alphabetical order.
    pub fn objects(&self) -> Vec<(String, Value)> {
        let named = self.all_named().into_iter().map(|(name, value)| (name, Value::of(&value)));
        named.filter(|(_, value)| value.is_object()).collect()
    }

    pub fn classes(&self) -> Vec<Rc<Class>> {
        let class = |(_, value): (String, Dynamic)| match Value::of(&value) {
            Value::Class(class) => Some(class),
            _ => None,
        };
        self.all_named().into_iter().filter_map(class).collect()
    }
}

/// The course's word for each kind of value.
pub mod nouns {
    pub const NUMBER: &str = "un número";
    pub const TEXT: &str = "un texto";
    pub const CHARACTER: &str = "un carácter";
    pub const BOOLEAN: &str = "un booleano";
    pub const LIST: &str = "una lista";
    pub const SET: &str = "un conjunto";
    pub const MAP: &str = "un mapa";
    pub const RANGE: &str = "un rango";
    pub const FUNCTION: &str = "una función";
    pub const NOTHING: &str = "nada";
    pub const OBJECT: &str = "un objeto";
    pub const CLASS: &str = "una clase";
}

pub fn noun_of(value: &Dynamic) -> &'static str {
    Value::of(value).noun()
}

impl Value {
    pub fn noun(&self) -> &'static str {
        match self.type_name() {
            "i64" | "f64" => nouns::NUMBER,
            "string" => nouns::TEXT,
            "char" => nouns::CHARACTER,
            "bool" => nouns::BOOLEAN,
            "()" => nouns::NOTHING,
            "array" => nouns::LIST,
            "set" => nouns::SET,
            "map" => nouns::MAP,
            "Fn" => nouns::FUNCTION,
            "objeto" => nouns::OBJECT,
            "clase" => nouns::CLASS,
            "range" | "range=" => nouns::RANGE,
            "blob" => "un bloque de bytes",
            "timestamp" => "un instante",
            _ => "un valor",
        }
    }

    /// What `type_of` answers, which is Rhai's word where Rhai has one.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Own(_) | Self::Builtin(_) => "objeto",
            Self::List(_) => "array",
            Self::Set(_) => "set",
            Self::Map(_) => "map",
            Self::Block(_) | Self::Variable(_) => "Fn",
            Self::Class(_) => "clase",
            Self::Plain(plain) if plain.is::<std::ops::RangeInclusive<i64>>() => "range=",
            Self::Plain(plain) if plain.is::<std::ops::Range<i64>>() || plain.is::<Steps>() => {
                "range"
            }
            Self::Plain(plain) if plain.is::<Moment>() => "timestamp",
            Self::Plain(plain) => plain.type_name(),
        }
    }
}

/// `range(0, 10, 2)`
#[derive(Clone, Copy)]
pub struct Steps {
    pub start: i64,
    pub end: i64,
    pub step: i64,
}

/// What `timestamp()` answers: the host's clock, in seconds.
#[derive(Clone, Copy)]
pub struct Moment(pub f64);
