//! What a number, a text or a date cannot do.

use crate::syntax::Type;
use crate::text::{Problem, counted};

pub fn not_a_number(text: &str) -> Problem {
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok_and(f64::is_finite);
    let problem = Problem::new("ese texto no es un número");
    if is_number(text) {
        return problem.hint("no es entero: se lee con parse_float()");
    }
    problem
        .maybe_hint(is_number(&text.replace(',', ".")).then_some("los decimales llevan punto: 1.5"))
}

/// One of Rhai's functions failed. `text` is its first argument, if that is one.
pub fn refused_by_rhai(function: &str, text: &str) -> Problem {
    match function {
        "parse_int" => not_a_number(text),
        "parse_json" => Problem::new("ese texto no es un JSON válido"),
        _ => Problem::new("no se puede hacer esa cuenta"),
    }
}

pub fn text_added_to_number() -> Problem {
    Problem::new("no se le puede sumar un texto a un número")
        .hint("un número se escribe sin comillas, o se obtiene de un texto con parse_float()")
}

pub fn nothing_in_a_text() -> Problem {
    Problem::new("esto vale (), que es «nada», y no se puede unir a un texto")
        .hint("se puede decir qué mostrar en ese caso: ${valor ?? \"nada\"}")
}

pub fn letter_assigned() -> Problem {
    Problem::new("un texto no cambia: no se le puede asignar una letra")
        .hint("se arma otro, por ejemplo con texto = texto.set(0, 'a') o con replace(viejo, nuevo)")
}

pub fn no_such_day(year: i32, month: u32, day: u32, days: u8) -> Problem {
    Problem::new(format!("no existe la fecha {day}/{month}/{year}"))
        .hint(format!("ese mes tiene {}", counted(days.into(), "día")))
}

pub fn no_parity() -> Problem {
    Problem::new("solo un número entero es par o impar")
        .hint("se puede redondear con round(), floor() o ceiling()")
}

pub fn no_division(dividend: Type, divisor: Type) -> Problem {
    Problem::new(format!("no se puede dividir {dividend} por {divisor}"))
}

pub fn letter_popped() -> Problem {
    Problem::new("un texto no cambia: no se le puede sacar la última letra")
        .hint("la última es texto[-1], y las demás, texto.sub_string(0, texto.len() - 1)")
}
