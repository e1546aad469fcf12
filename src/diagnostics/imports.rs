//! What another file does not offer.

use crate::syntax::{Type, Word};
use crate::text::{Cause, Problem};

pub fn not_a_path(kind: Type) -> Problem {
    Problem::new(format!("aquí hace falta un texto, y hay {kind}"))
        .hint("se escribe import \"archivo\"")
}

pub fn no_function(path: &[Word], name: &str) -> Problem {
    Problem::new(format!("no hay una función {}", qualified(path, name))).caused_by(Cause::Missing)
}

pub fn no_alias(alias: &str) -> Problem {
    Problem::new(format!("no se importó ningún archivo con el nombre {alias}"))
        .hint(format!("se importa así: import \"archivo\" as {alias}"))
        .caused_by(Cause::Missing)
}

/// `is_named` if an object or a class has that name, and `is_own` if the path is `global`.
pub fn no_value(path: &[Word], name: &str, is_named: bool, is_own: bool) -> Problem {
    let hint = match (is_named, is_own) {
        (true, _) => Some("un objeto o una clase se nombra sin ::, en cualquier archivo"),
        (_, true) => None,
        _ => Some("un archivo solo ofrece sus constantes, y las variables que marca con export"),
    };
    let name = qualified(path, name);
    Problem::new(format!("no hay un objeto ni una variable con el nombre {name}"))
        .maybe_hint(hint)
        .caused_by(Cause::Unknown)
}

fn qualified(path: &[Word], name: &str) -> String {
    path.iter().map(|word| word.text.as_str()).chain([name]).collect::<Vec<_>>().join("::")
}
