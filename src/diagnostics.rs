//! The wording of errors, and the hints at what was probably meant.
//!
//! The runtime finds a mistake when the code runs, and advice finds it by reading. Both describe it
//! here in plain data, so the student reads the same words either way.

pub mod answers;
pub mod arguments;
pub mod classes;
pub mod collections;
pub mod flow;
pub mod imports;
pub mod names;
pub mod operators;
pub mod values;

pub mod messages;

pub use crate::syntax::foreign::only_in_rhai;
use crate::text::Problem;

/// What `diaDeLaSemana()` may answer.
pub const WEEKDAYS: [&str; 7] =
    ["lunes", "martes", "miércoles", "jueves", "viernes", "sábado", "domingo"];

/// If this is one of Rhai's functions that the language leaves out.
pub fn left_to_rhai(function: &str) -> Option<Problem> {
    let instead = match function {
        "Fn" => "una función se pasa por su nombre, sin comillas, o en un bloque: |x| x.abs()",
        "curry" => "aquí se escribe otro bloque: |x| f.call(1, x)",
        "tag" | "set_tag" => "un dato más se guarda en un objeto o en un mapa",
        "blob" | "to_blob" => "aquí se usa una lista de números",
        "bits" => "aquí un bit se lee con get_bit(posicion)",
        "is_def_var" | "is_def_fn" | "is_shared" => "aquí un nombre se define antes de usarlo",
        _ => return None,
    };
    Some(only_in_rhai(function, instead))
}
