//! An argument that does not fit a built-in message, or a block that does not fit its arguments.

use std::ops::RangeInclusive;

use super::answers::NoAnswer;
use crate::syntax::{Signature, Type};
use crate::text::{Problem, counted};

pub fn wrong_count_for_block(takes: usize, given: usize) -> Problem {
    Problem::new("el bloque no recibe la cantidad de argumentos que tiene entre sus barras")
        .hint(format!("tiene {}, y se le pasa {given}", counted(takes, "parámetro")))
}

/// `un número entero de 1 a 12`
pub fn whole_number_in(range: &RangeInclusive<i64>) -> String {
    match (*range.start(), *range.end()) {
        (i64::MIN, _) => "un número entero".to_owned(),
        (start, i64::MAX) => format!("un número entero mayor o igual que {start}"),
        (start, end) => format!("un número entero de {start} a {end}"),
    }
}

/// `written` is the message with its parameters.
pub fn expected(written: &str, wanted: &str, got: &str) -> Problem {
    Problem::new(format!("{written} esperaba {wanted}, y recibió {got}"))
}

/// The same. If there are several parameters, it says in which.
pub fn expected_at(written: &str, index: usize, wanted: &str, got: &str) -> Problem {
    match &Signature::parse(written, "").parameters[..] {
        [_] => expected(written, wanted, got),
        parameters => expected(written, &format!("en {} {wanted}", parameters[index]), got),
    }
}

/// The hint for a text that is given in place of a number, if it spells one.
pub fn without_quotes(text: &str) -> Option<String> {
    text.parse::<f64>().is_ok().then(|| format!("un número se escribe sin comillas: {text}"))
}

/// The hint for a message that needs a block, and got this.
pub fn how_to_write_a_block(message: &str, got: Type) -> String {
    let example = match (message, got) {
        ("reduce" | "reduce_rev", _) => "|total, x| total + x, 0",
        (_, Type::Boolean) => "|x| x > 0",
        _ => "|x| …",
    };
    format!("f tiene que ser un bloque, entre barras: {message}({example})")
}

pub fn block_with_no_answer(message: &str, why: NoAnswer) -> Problem {
    let only_acts = matches!(why, NoAnswer::Order | NoAnswer::Print | NoAnswer::Assignment);
    let hint = "para hacer algo con cada elemento, sin juntar respuestas, se usa for_each";
    why.used(&format!("el bloque de {message}"))
        .maybe_hint((message == "map" && only_acts).then_some(hint))
}
