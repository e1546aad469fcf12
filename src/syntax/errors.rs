//! Errors about a single token, and those that more than one part of the parser gives.

use rhai::LexError;

use crate::text::{Cause, Place, Problem};

pub const MAX_BRACKETS: usize = 500;
/// How deep the tree may be. Each term of a sum is a level.
pub const MAX_DEPTH: usize = 4_500;

pub fn syntax(message: impl Into<String>) -> Problem {
    Problem::new(message).caused_by(Cause::Syntax)
}

pub fn too_nested() -> Problem {
    syntax("esta expresión es demasiado larga o tiene demasiados niveles").hint(format!(
        "el límite es de {MAX_BRACKETS} paréntesis, corchetes o llaves abiertos, y de \
         unos 4000 términos"
    ))
}

/// `what` is, for example, `el método`.
pub fn already_defined(what: &str, name: &str) -> Problem {
    syntax(format!("{what} {name} ya se definió más arriba"))
}

pub fn repeated(name: &str) -> Problem {
    syntax(format!("el nombre {name} está repetido"))
}

pub fn bad_token(error: &LexError, place: Place) -> Problem {
    let written = place.text();
    match error {
        LexError::UnexpectedInput(_) => bad_character(written),
        LexError::UnterminatedString if written.starts_with("/*") => {
            syntax("este comentario no se cierra").hint("falta */")
        }
        LexError::UnterminatedString => {
            syntax("este texto no se cierra").hint("faltan las comillas del final")
        }
        LexError::MalformedChar(_) => syntax("entre comillas simples va un solo carácter")
            .hint("un texto va entre comillas dobles: \"hola\""),
        LexError::MalformedEscapeSequence(_) => {
            syntax("en un texto, \\ solo puede ir antes de n, t, \" o \\")
                .hint("para escribir una barra se ponen dos: \\\\")
        }
        LexError::MalformedNumber(_) => syntax(format!("{written} no es un número válido")),
        _ => syntax(format!("{written} no sirve como nombre")),
    }
    .at(place)
}

fn bad_character(character: &str) -> Problem {
    let (name, ours) = match character {
        "“" | "”" | "„" | "«" | "»" | "‘" | "’" | "´" => {
            ("una comilla tipográfica", "las comillas rectas: \"")
        }
        "–" | "—" | "−" | "‐" | "‑" => ("una raya", "el signo menos: -"),
        "×" | "·" => ("un signo de multiplicar", "*"),
        "÷" => ("un signo de dividir", "/"),
        "≤" => ("un solo signo", "<="),
        "≥" => ("un solo signo", ">="),
        "≠" => ("un solo signo", "!="),
        _ => {
            return syntax(format!(
                "el carácter {character} solo puede ir en un texto o en un comentario"
            ));
        }
    };
    syntax(format!("{character} es {name}, que no sirve en el código"))
        .hint(format!("hay que usar {ours}"))
}
