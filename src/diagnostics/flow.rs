//! Mistakes in `for`, `switch`, `throw` and `catch`.

use crate::syntax::{Family, Type};
use crate::text::{Cause, Problem};

/// `catch (SinSaldo)`
pub fn class_as_variable(class: &str) -> Problem {
    Problem::new(format!("{class} es una clase, y aquí va el nombre de una variable"))
        .hint(format!("se escribe catch (e: {class})"))
        .caused_by(Cause::Missing)
}

/// A program refuses something, in its own words.
pub fn thrown(text: impl Into<String>) -> Problem {
    Problem::new(text).caused_by(Cause::Refusal)
}

/// An instance of `Error`, or of one of its heirs.
pub fn error_thrown(family: &Family, message: String) -> Problem {
    let shown = match family.short_name() {
        class if message.is_empty() => class.to_owned(),
        class if family.parent.is_some() => [class, ": ", &message].concat(),
        _ => message.clone(),
    };
    thrown(shown).throwing(message)
}

/// An instance of any other class.
pub fn not_an_error(object: String) -> Problem {
    thrown(object).hint("para que sea un error, su clase se define con hereda Error")
}

pub fn class_thrown(class: &str) -> Problem {
    thrown(format!("{class} es una clase, y lo que se lanza es uno de sus objetos"))
        .hint(format!("se escribe throw nuevo {class}(…)"))
}

pub fn comparison_as_case(subject: Type) -> Problem {
    Problem::new(format!("un caso de un switch es un valor, y esta comparación nunca es {subject}"))
                    .hint("para elegir por condiciones se usa if … else if …, o un rango como caso: 18..=120 => …")
}

pub fn counter_over_map() -> Problem {
    Problem::new("un for recorre las claves de un mapa, de a una")
        .hint("el valor se pide con la clave: for clave in mapa { print(mapa[clave]) }")
}

pub fn not_iterable() -> Problem {
    Problem::new("for solo puede recorrer una lista, un texto o un rango")
        .hint("también un conjunto o un mapa; para repetir algo 3 veces: for i in 0..3 { … }")
}
