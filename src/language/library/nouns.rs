//! The course's word for each kind of value.

use rhai::Dynamic;

use crate::language::Object;

pub const NUMBER: &str = "un número";
pub const TEXT: &str = "un texto";
pub const BOOLEAN: &str = "un booleano";
pub const LIST: &str = "una lista";
pub const MAP: &str = "un mapa";
pub const FUNCTION: &str = "una función";
pub const NOTHING: &str = "nada";
pub const OBJECT: &str = "un objeto";
pub const RANGE: &str = "un rango";

pub fn noun_of(value: &Dynamic) -> &'static str {
    noun(value.type_name())
}

/// The course's word for one of Rhai's type names.
pub fn noun(type_name: &str) -> &'static str {
    match type_name {
        "i64" | "f64" | "number" | "a number" | "a floating-point number" => NUMBER,
        "string" | "a string" | "&str | ImmutableString | String" => TEXT,
        "bool" | "a boolean" | "a boolean expression" => BOOLEAN,
        "char" | "a character" => "un carácter",
        "array" | "an array" | "an iterable value" => LIST,
        "map" | "an object map" => MAP,
        "Fn" => FUNCTION,
        "()" => NOTHING,
        "blob" => "un bloque de bytes",
        "timestamp" => "un instante",
        name if name == "objeto" || name == std::any::type_name::<Object>() => OBJECT,
        name if name.to_lowercase().contains("range") => RANGE,
        _ => "un valor",
    }
}
