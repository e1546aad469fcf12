//! Every value of the language, in one type of sixteen bytes.
//!
//! A processor is slow to read sixteen bytes at once just after writing them in parts. So code that
//! runs all the time looks at a value where it lies, or hands it on with `?`, which goes by parts.
//! For the same reason, what a variant holds fills those parts: four bytes, or eight.

use std::fmt;
use std::mem::ManuallyDrop;
use std::ops::DerefMut;
use std::rc::Rc;

use chrono::NaiveDate;
use rhai::ImmutableString;

use super::builtin::Builtin;
use super::{Block, Class, Instance, List, Range, Shared, State, Store, Table, Undoable, Variable};
use crate::diagnostics::answers::{Answers, NoAnswer};
use crate::number::Number;
use crate::syntax::Type;

#[derive(Default)]
#[repr(u32)]
pub enum Value {
    /// These three are those of [`Number`]. Were they nested, every `match` would take longer.
    Int(i64),
    Fraction(u32, i64),
    Float(f64),
    /// `()`
    #[default]
    Nothing,
    /// What code with no answer gives. It can be passed on or tested, and any other use is an
    /// error.
    Missing(NoAnswer, Answers),
    /// What an attribute or a variable holds before it gets its first value.
    Unset {
        is_being_computed: bool,
    },
    False,
    True,
    Char(char),
    Date(NaiveDate),
    /// What `timestamp()` answers: the host's clock, in seconds.
    Moment(f64),
    Text(ImmutableString),
    Range(Rc<Range>),
    Position(Rc<Position>),
    Class(Rc<Class>),
    /// One of the student's objects.
    Object(Rc<Instance>),
    Builtin(Rc<Builtin>),
    List(Rc<Store<List>>),
    Set(Rc<Store<Table>>),
    Map(Rc<Store<Table>>),
    Block(Rc<Block>),
    /// A variable that a block shares. Programs see only the value inside.
    Variable(Rc<Variable>),
}

const _: () = assert!(size_of::<Value>() == 16);

/// `posicion(x, y)`
#[derive(Clone, Copy, PartialEq)]
pub struct Position {
    pub x: Number,
    pub y: Number,
}

impl Value {
    pub const UNSET: Self = Self::Unset { is_being_computed: false };
    /// What a `let` or a definition gives in place of an answer.
    pub const DECLARED: Self = Self::missing(NoAnswer::Declaration);

    pub const fn missing(why: NoAnswer) -> Self {
        Self::Missing(why, Answers::Never)
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Store::new(items.into_iter().collect()))
    }

    /// `clone`, with no call.
    #[inline(always)]
    pub fn copy(&self) -> Self {
        use Value::*;
        match *self {
            Int(integer) => Int(integer),
            Fraction(below, above) => Fraction(below, above),
            Float(float) => Float(float),
            Nothing => Nothing,
            Missing(why, answers) => Missing(why, answers),
            Unset { is_being_computed } => Unset { is_being_computed },
            False => False,
            True => True,
            Char(letter) => Char(letter),
            Date(date) => Date(date),
            Moment(seconds) => Moment(seconds),
            Text(ref it) => Text(it.clone()),
            Range(ref it) => Range(it.clone()),
            Position(ref it) => Position(it.clone()),
            Class(ref it) => Class(it.clone()),
            Object(ref it) => Object(it.clone()),
            Builtin(ref it) => Builtin(it.clone()),
            List(ref it) => List(it.clone()),
            Set(ref it) => Set(it.clone()),
            Map(ref it) => Map(it.clone()),
            Block(ref it) => Block(it.clone()),
            Variable(ref it) => Variable(it.clone()),
        }
    }

    /// `=`, with no call for the commonest values.
    #[inline(always)]
    pub fn set(&mut self, value: Self) {
        if self.owns_nothing() {
            self.fill(value);
        } else {
            std::mem::replace(self, value).discard();
        }
    }

    /// `set`, for a place that is known to hold nothing.
    #[inline(always)]
    pub fn fill(&mut self, value: Self) {
        std::mem::forget(std::mem::replace(self, value));
    }

    /// `set`, for a place that takes a check to reach. Should that panic, the value is leaked,
    /// so it need not be kept in memory meanwhile.
    #[inline(always)]
    pub fn put_in<P: DerefMut<Target = Self>>(self, place: impl FnOnce() -> P) {
        let value = ManuallyDrop::new(self);
        place().set(ManuallyDrop::into_inner(value));
    }

    /// `push`, which makes room before it looks at the value.
    #[inline(always)]
    pub fn push_onto(self, list: &mut Vec<Self>) {
        let value = ManuallyDrop::new(self);
        list.extend(std::iter::once_with(|| ManuallyDrop::into_inner(value)));
    }

    /// `drop`, with no call for the commonest values.
    #[inline(always)]
    pub fn discard(self) {
        match self {
            Self::Object(object) => drop(object),
            Self::List(list) => drop(list),
            _ if self.owns_nothing() => std::mem::forget(self),
            _ => drop(self),
        }
    }

    #[inline(always)]
    pub fn owns_nothing(&self) -> bool {
        use Value::*;
        matches!(self, Int(_) | Fraction(..) | Float(_) | False | True | Char(_))
            || matches!(self, Nothing | Missing { .. } | Unset { .. })
    }

    /// Whether it can lead to other values, and so be part of a cycle.
    #[inline(always)]
    pub fn is_reference(&self) -> bool {
        use Value::*;
        matches!(self, Object(_) | Builtin(_) | List(_) | Set(_) | Map(_) | Block(_) | Variable(_))
    }

    #[inline]
    pub fn kind(&self) -> Type {
        match self {
            Self::Nothing | Self::Missing { .. } | Self::Unset { .. } | Self::Variable(_) => {
                Type::Nothing
            }
            Self::Int(_) | Self::Fraction(..) | Self::Float(_) => Type::Number,
            Self::False | Self::True => Type::Boolean,
            Self::Char(_) => Type::Character,
            Self::Date(_) => Type::Date,
            Self::Moment(_) => Type::Moment,
            Self::Text(_) => Type::Text,
            Self::Range(_) => Type::Range,
            Self::Position(_) => Type::Position,
            Self::Class(_) => Type::Class,
            Self::Object(_) | Self::Builtin(_) => Type::Object,
            Self::List(_) => Type::List,
            Self::Set(_) => Type::Set,
            Self::Map(_) => Type::Map,
            Self::Block(_) => Type::Block,
        }
    }

    /// `()`, or no answer at all.
    #[inline]
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing | Self::Missing { .. })
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object(_) | Self::Builtin(_))
    }

    #[inline]
    pub fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Set(_) | Self::Map(_))
    }

    #[inline(always)]
    pub fn number(&self) -> Option<Number> {
        match *self {
            Self::Int(integer) => Some(Number::Int(integer)),
            Self::Fraction(below, above) => Some(Number::Fraction(below, above)),
            Self::Float(float) => Some(Number::Float(float)),
            _ => None,
        }
    }

    /// Unlike `whole`, it does not take 2.0 for 2.
    #[inline(always)]
    pub fn integer(&self) -> Option<i64> {
        if let Self::Int(integer) = self { Some(*integer) } else { None }
    }

    /// False if it is no integer, or if `update` gives none.
    #[inline(always)]
    pub fn update_integer(&mut self, update: impl FnOnce(i64) -> Option<i64>) -> bool {
        let Self::Int(integer) = self else { return false };
        update(*integer).map(|new| *integer = new).is_some()
    }

    #[inline]
    pub fn whole(&self) -> Option<i64> {
        self.number()?.whole()
    }

    #[inline(always)]
    pub fn boolean(&self) -> Option<bool> {
        matches!(self, Self::False | Self::True).then_some(matches!(self, Self::True))
    }

    /// Gives itself back if it is no boolean.
    #[inline(always)]
    pub fn into_boolean(self) -> Result<bool, Self> {
        let Some(boolean) = self.boolean() else { return Err(self) };
        self.discard();
        Ok(boolean)
    }

    /// A text, or the text of one letter.
    #[inline]
    pub fn text(&self) -> Option<ImmutableString> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Char(letter) => Some(own_copy(letter.encode_utf8(&mut [0; 4]))),
            _ => None,
        }
    }

    /// Why it is no answer, if it is none.
    pub fn no_answer(&self) -> Option<NoAnswer> {
        if let Self::Missing(why, _) = self { Some(*why) } else { None }
    }

    #[inline(always)]
    pub fn unless_missing<E>(self, refuse: impl FnOnce(NoAnswer) -> E) -> Result<Self, E> {
        let Self::Missing(why, _) = self else { return Ok(self) };
        // It owns nothing, so this only spares a call.
        std::mem::forget(self);
        Err(refuse(why))
    }

    /// The built-in object's Rust value, if that is an `S`.
    #[inline]
    pub fn state<S: Undoable>(&self) -> Option<State<S>> {
        if let Self::Builtin(object) = self { object.state() } else { None }
    }

    /// A class itself, or that of one of the student's objects.
    pub fn class(&self) -> Option<&Rc<Class>> {
        match self {
            Self::Object(object) => Some(&object.class),
            Self::Class(class) => Some(class),
            _ => None,
        }
    }

    pub fn shared(&self) -> Option<Rc<dyn Shared>> {
        Some(match self {
            Self::Object(it) => it.clone(),
            Self::Builtin(it) => it.clone(),
            Self::List(it) => it.clone(),
            Self::Set(it) | Self::Map(it) => it.clone(),
            Self::Block(it) => it.clone(),
            Self::Variable(it) => it.clone(),
            _ => return None,
        })
    }

    /// The same number for every reference to one thing, for as long as it lives.
    #[inline(always)]
    pub fn identity(&self) -> Option<usize> {
        Some(match self {
            Self::Class(it) => Rc::as_ptr(it).addr(),
            Self::Object(it) => Rc::as_ptr(it).addr(),
            Self::Builtin(it) => Rc::as_ptr(it).addr(),
            Self::List(it) => Rc::as_ptr(it).addr(),
            Self::Set(it) | Self::Map(it) => Rc::as_ptr(it).addr(),
            Self::Block(it) => Rc::as_ptr(it).addr(),
            _ => return None,
        })
    }

    pub(super) fn set_replaced(&self, is_replaced: bool) {
        if let Self::Class(class) = self {
            class.is_replaced.set(is_replaced);
        } else if let Some(object) = self.shared() {
            object.header().is_replaced.set(is_replaced);
        }
    }
}

impl Clone for Value {
    fn clone(&self) -> Self {
        self.copy()
    }
}

/// An object's or a class's name, and for anything else what kind of value it is.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Object(object) => object.fmt(formatter),
            Self::Builtin(object) => object.fmt(formatter),
            Self::Class(class) => class.fmt(formatter),
            other => other.kind().fmt(formatter),
        }
    }
}

/// Unlike `ImmutableString::from`, it writes the letters where they will stay.
fn own_copy(text: &str) -> ImmutableString {
    let mut own = ImmutableString::new();
    own.make_mut().push_str(text);
    own
}

/// Lets Rust's values be written as ours with `.into()`.
macro_rules! conversions {
    ($($from:ty => $convert:expr,)*) => {
        $(impl From<$from> for Value {
            #[inline(always)]
            fn from(value: $from) -> Self {
                $convert(value)
            }
        })*
    };
}

conversions! {
    Number => |number| match number {
        Number::Int(integer) => Self::Int(integer),
        Number::Fraction(below, above) => Self::Fraction(below, above),
        Number::Float(float) => Self::Float(float),
    },
    i64 => Self::Int,
    u32 => |count| i64::from(count).into(),
    usize => |count| i64::try_from(count).unwrap_or(i64::MAX).into(),
    bool => |boolean| if boolean { Self::True } else { Self::False },
    ImmutableString => Self::Text,
    &str => |text| Self::Text(own_copy(text)),
    String => |text| Self::Text(ImmutableString::from(text)),
    Range => |range| Self::Range(Rc::new(range)),
    Position => |position| Self::Position(Rc::new(position)),
    List => |list| Self::List(Store::new(list)),
}
