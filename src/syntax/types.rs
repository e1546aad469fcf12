//! The kinds of value that the language has.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Nothing,
    Boolean,
    Number,
    Character,
    Text,
    Range,
    List,
    Set,
    Map,
    Block,
    Object,
    Class,
    Date,
    Position,
    Moment,
}

impl Type {
    /// The course's word for it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Nothing => "nada",
            Self::Boolean => "un booleano",
            Self::Number => "un número",
            Self::Character => "un carácter",
            Self::Text => "un texto",
            Self::Range => "un rango",
            Self::List => "una lista",
            Self::Set => "un conjunto",
            Self::Map => "un mapa",
            Self::Block => "una función",
            Self::Object => "un objeto",
            Self::Class => "una clase",
            Self::Date => "una fecha",
            Self::Position => "una posición",
            Self::Moment => "un instante",
        }
    }

    /// What `type_of` answers, which is Rhai's word where Rhai has one.
    pub fn in_rhai(self) -> &'static str {
        match self {
            Self::Number => "f64",
            Self::Range => "range",
            Self::Nothing => "()",
            Self::Boolean => "bool",
            Self::Character => "char",
            Self::Text => "string",
            Self::List => "array",
            Self::Set => "set",
            Self::Map => "map",
            Self::Block => "Fn",
            Self::Object => "objeto",
            Self::Class => "clase",
            Self::Date => "fecha",
            Self::Position => "posicion",
            Self::Moment => "timestamp",
        }
    }

    /// A character is the text of one letter, for most purposes.
    pub fn broadly(self) -> Self {
        if self == Self::Character { Self::Text } else { self }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.noun())
    }
}
