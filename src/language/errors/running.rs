//! Rhai's run-time errors, in Spanish and in the course's words.

use rhai::{Dynamic, EvalAltResult};

use super::unknown::{unknown_call, unknown_name, unknown_property};
use super::{Cause, Problem, Surroundings, messages};
use crate::language::library::{as_message, noun, nouns};
use crate::language::limits;
use crate::language::syntax::Place;
use crate::text::counted;

pub fn explain(error: &EvalAltResult, place: &Place, around: &Surroundings) -> Problem {
    use EvalAltResult::*;
    match error {
        ErrorRuntime(value, _) => thrown(value),
        ErrorVariableNotFound(name, _) => {
            unknown_name(name, place, around).caused_by(Cause::Unknown)
        }
        ErrorFunctionNotFound(signature, _) => unknown_call(signature, place, around),
        ErrorDotExpr(text, _) => unknown_property(text, place),
        ErrorModuleNotFound(name, _) => {
            Problem::new(format!("no se importó ningún archivo con el nombre {name}"))
                .hint(format!("se importa así: import \"archivo\" as {name}"))
                .caused_by(Cause::Missing)
        }
        ErrorUnboundThis(_) => messages::this_outside(),
        ErrorMismatchDataType(wanted, got, _) | ErrorMismatchOutputType(wanted, got, _) => {
            mismatch(wanted, got)
        }
        ErrorIndexingType(types, _) => Problem::new(format!(
            "no se pueden usar corchetes sobre {}",
            noun(types.split(" [").next().unwrap_or_default())
        )),
        ErrorArrayBounds(length, index, _) => {
            out_of_bounds(*index, "la lista", *length, "elemento")
        }
        ErrorStringBounds(length, index, _) => out_of_bounds(*index, "el texto", *length, "letra"),
        ErrorFor(_) => not_iterable(),
        ErrorDataRace(..) => messages::in_use(),
        ErrorNonPureMethodCallOnConstant(name, _) => {
            Problem::new(format!("{name} cambiaría una constante"))
                .hint("para que pueda cambiar, se declara con let")
        }
        ErrorAssignmentToConstant(name, _) if around.world.object_named(name).is_some() => {
            Problem::new(format!("{name} es el nombre de un objeto, no una variable"))
                .hint(format!("para crear una variable con ese nombre: let {name} = …"))
        }
        ErrorAssignmentToConstant(..) => super::syntax::constant(place.text()),
        ErrorArithmetic(text, _) => arithmetic(text),
        ErrorParsing(..) => Problem::new("ese texto no es un JSON válido"),
        ErrorStackOverflow(_) => limits::too_deep(),
        _ => Problem::new("no se puede ejecutar esto"),
    }
}

fn thrown(value: &Dynamic) -> Problem {
    let text =
        if value.is_unit() { "se lanzó un error sin texto".to_owned() } else { as_message(value) };
    let mut problem = Problem::new(text);
    problem.0.thrown = Some(value.clone());
    problem
}

pub fn mismatch(wanted: &str, got: &str) -> Problem {
    match (noun(wanted), noun(got)) {
        (nouns::BOOLEAN, got) => {
            Problem::new(format!("una condición tiene que ser true o false, y esto es {got}"))
        }
        (wanted, got) if wanted == got => Problem::new("aquí hace falta un número entero")
            .hint("se puede redondear con round(), floor() o ceiling()"),
        (wanted, got) => Problem::new(format!("aquí hace falta {wanted}, y hay {got}")),
    }
}

pub fn not_iterable() -> Problem {
    Problem::new("for solo puede recorrer una lista, un texto o un rango")
        .hint("para repetir algo 3 veces: for i in 0..3 { … }")
}

fn out_of_bounds(index: i64, whole: &str, length: usize, part: &str) -> Problem {
    let hint = length.checked_sub(1).map(|last| format!("las posiciones van de 0 a {last}"));
    Problem::new(format!(
        "no hay nada en la posición {index}: {whole} tiene {}",
        counted(length, part)
    ))
    .maybe_hint(hint)
}

fn arithmetic(text: &str) -> Problem {
    if text.contains("parsing") {
        Problem::new("ese texto no es un número")
    } else if text.contains("step") {
        Problem::new("el paso de un rango no puede ser cero")
    } else if text.contains("overflow") {
        Problem::new("el resultado es demasiado grande para un número entero")
            .hint("los enteros llegan a 18 cifras; con decimales, como 2.0, se llega más lejos")
    } else {
        Problem::new("no se puede hacer esa cuenta")
    }
}
