//! Errors found before anything runs.

use rhai::{LexError, ParseError, ParseErrorType, Position};

use super::suggestions::{foreign_message, foreign_property, foreign_word};
use super::{Cause, Problem, messages, running};
use crate::language::limits::MAX_BRACKETS;
use crate::language::syntax::{Place, SourceMap, scan};

fn syntax(message: impl Into<String>) -> Problem {
    Problem::new(message).caused_by(Cause::Syntax)
}

pub fn closer_of(opening: &str) -> &'static str {
    match opening {
        "(" => ")",
        "[" | "?[" => "]",
        _ => "}",
    }
}

pub fn unclosed(opening: Place, found: Option<Place>) -> Problem {
    let closer = closer_of(opening.text());
    let hint = match found {
        Some(found) => format!("en {found} hay un {} donde se esperaba {closer}", found.text()),
        None => format!("falta {closer}"),
    };
    syntax(format!("este {} se abre y no se cierra", opening.text())).hint(hint).at(opening)
}

pub fn unopened(closing: Place) -> Problem {
    syntax(format!("este {} cierra algo que no se abrió", closing.text())).at(closing)
}

pub fn too_nested() -> Problem {
    syntax("esta expresión es demasiado larga o tiene demasiados niveles")
        .hint(format!("el límite es de {MAX_BRACKETS} paréntesis, corchetes o llaves abiertos, y de unos 4000 términos"))
}

pub fn repeated(what: &str, name: &str) -> Problem {
    syntax(format!("{what} {name} ya se definió más arriba"))
}

pub fn constant(name: &str) -> Problem {
    Problem::new(format!("{name} es una constante: no se puede volver a asignar"))
        .hint("para que pueda cambiar, se declara con let")
}

pub fn not_a_member(place: Place) -> Problem {
    let hint = foreign_word(place.text())
        .unwrap_or_else(|| "por ejemplo: let energia = 0, fn volar(km) { … }".to_owned());
    syntax("dentro de un objeto solo van atributos, con let o const, y métodos, con fn")
        .hint(hint)
        .at(place)
}

pub fn bad_attribute(place: Place) -> Problem {
    let next_word = place
        .after()
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .find(|word| !word.is_empty());
    match next_word {
        Some(name) if place.text() == "property" => {
            syntax("property es de Wollok").hint(foreign_property(name))
        }
        _ if foreign_word(place.text()).is_some()
            || !scan(place.text()).lexemes.iter().all(|word| word.is_name()) =>
        {
            reserved(place.text())
        }
        _ => syntax("un atributo se declara así: let nombre = valor"),
    }
    .at(place)
}

pub fn bad_method(place: Place) -> Problem {
    syntax("un método se define así: fn nombre(parametros) { … }")
        .hint("los paréntesis van aunque no tenga parámetros")
        .at(place)
}

fn reserved(word: &str) -> Problem {
    match word {
        "this" => messages::this_outside().caused_by(Cause::Syntax),
        _ if word.starts_with(char::is_alphabetic) => {
            syntax(format!("{word} es una palabra reservada: no se puede usar aquí"))
        }
        _ => syntax(format!("no se esperaba {word} aquí")),
    }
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

pub fn unparsable(error: &ParseError, map: &SourceMap) -> Problem {
    let place = map.place(error.position());
    let line = error.position().line().unwrap_or(1);
    let next = map.place(Position::new(u16::try_from(line + 1).unwrap_or(u16::MAX), 1));
    if let Some(problem) = foreign(&place, &next) {
        return problem;
    }
    let problem = explain(error.err_type(), &place, &next).caused_by(Cause::Syntax);
    if problem.0.place.is_some() { problem } else { problem.at(place) }
}

/// A word of another language among the last tokens that Rhai read.
fn foreign(place: &Place, next: &Place) -> Option<Problem> {
    let line = place.source.line_at(place.span.start);
    let end = next.span.end.max(place.span.end).min(line.end);
    let words = scan(&place.source.text[line.start..end]).lexemes;
    let at = |index: usize| {
        Some(Place {
            source: place.source.clone(),
            span: line.start + words.get(index)?.span.start..line.start + words[index].span.end,
        })
    };
    (words.len().saturating_sub(3)..words.len()).find_map(|index| {
        let (word, following) = (at(index)?, at(index + 1));
        let hint = match (word.text().trim(), following) {
            ("property", Some(name)) => foreign_property(name.text()),
            ("=>", _) if place.source.text[..word.span.start].contains("switch") => return None,
            (text, _) => foreign_word(text)?,
        };
        Some(
            syntax(format!("{} no es parte de este lenguaje", word.text().trim()))
                .hint(hint)
                .at(word),
        )
    })
}

fn explain(error: &ParseErrorType, place: &Place, next: &Place) -> Problem {
    use ParseErrorType::*;
    let word = place.text();
    let in_map = |purpose: &str| purpose.contains("object map");
    match error {
        UnexpectedEOF => syntax(format!("falta algo después de {word}")),
        MissingToken(token, purpose) if in_map(purpose) && token != "," => {
            syntax("#{…} es un mapa, y cada clave lleva su valor: #{edad: 2}")
                .hint("aquí no hay conjuntos; se usa una lista sin repetidos: [a, b].unique()")
        }
        MissingToken(token, _) => missing(token, place, next),
        BadInput(LexError::ImproperSymbol(symbol, _)) if symbol == "=" => {
            syntax("= asigna, y aquí va una comparación").hint("para comparar se usa ==")
        }
        BadInput(LexError::UnexpectedInput(dot)) if dot == "." => syntax(format!("antes de .{word} falta quién recibe el mensaje")).hint("en la consola, cada línea completa se ejecuta sola: para seguir en otra, se encierra todo entre paréntesis"),
Reserved(_) if word == "print" => syntax("a print le faltan los paréntesis").hint("se escribe print(valor)"),
FnDuplicatedParam(..) if word == "this" => syntax("this no se declara como parámetro: todo método ya lo tiene"),
BadInput(_) if word == "else" => syntax("este else no tiene su if").hint(
            "en la consola, else va en la misma línea que la llave que cierra el if: } else {",
        ),
        BadInput(_) if word == ":" => syntax("no se esperaba : aquí")
            .hint("los comandos, como :ayuda, solo van en la consola y al principio de la línea"),
        BadInput(_) | Reserved(_) | UnknownOperator(_) => reserved(word),
        VariableExpected => syntax("aquí falta el nombre de una variable"),
        PropertyExpected => syntax("después del punto va el nombre de un mensaje"),
        FnMissingName | FnMissingParams(_) => {
            syntax("una función se define así: fn nombre(parametros) { … }")
        }
        FnMissingBody(name) => syntax(format!("a {name} le falta el cuerpo, entre llaves"))
            .hint(format!("se escribe fn {name}(…) {{ … }}, sin =")),
        FnDuplicatedParam(_, name) | DuplicatedVariable(name) | DuplicatedProperty(name) => {
            syntax(format!("el nombre {name} está repetido"))
        }
        WrongFnDefinition => {
            syntax("una función solo se puede definir afuera de todo, o dentro de un objeto")
                .hint("¿falta cerrar una llave más arriba?")
        }
        AssignmentToConstant(name) if !name.is_empty() => constant(name),
        AssignmentToConstant(_) | AssignmentToInvalidLHS(_) => syntax(
            "a la izquierda de = tiene que haber una variable o un atributo",
        )
        .hint(
            "para comparar se usa ==; para cambiar un objeto, un mensaje como pepita.energia(100)",
        ),
        MismatchedType(wanted, _) if wanted.contains("iterable") => running::not_iterable(),
        MismatchedType(wanted, got) => running::mismatch(wanted, got),
        MalformedIndexExpr(_) => {
            syntax("entre corchetes va una posición entera para una lista, o un texto para un mapa")
        }
        ExprExpected(what) if what.contains("boolean") => syntax("aquí falta la condición"),
        LoopBreak => syntax(format!("{word} solo puede ir dentro de un ciclo")),
        ExprTooDeep => too_nested(),
        _ => syntax("esto no se entiende"),
    }
}

/// `following` is the token that Rhai found instead, after the one at `place`.
fn missing(token: &str, place: &Place, following: &Place) -> Problem {
    let (word, next) = (place.text(), if following == place { "" } else { following.text() });
    let is_message =
        word.starts_with(char::is_alphabetic) && place.before().trim_end().ends_with('.');
    match (token, next) {
        (";" | "," | ")", "{") if is_message => {
            syntax(format!("al mensaje {word} le faltan los paréntesis"))
                .hint(format!("un bloque se pasa así: {word}(|x| …)"))
                .maybe_hint(foreign_message(word))
        }
        (";", _) if is_message => syntax(format!("al mensaje {word} le faltan los paréntesis"))
            .hint(format!("se escribe {word}({next})")),
        (",", ":") => syntax("los parámetros no llevan tipo").at(following.clone()),
        (";", ",") if following.after().starts_with(|c: char| c.is_ascii_digit()) => {
            reserved(next).hint("los decimales llevan punto: 15.2").at(following.clone())
        }
        ("," | ")", "=") => syntax("= asigna, y aquí va un valor")
            .hint("para comparar se usa ==")
            .at(following.clone()),
        (";", _) if word == "objeto" || place.before().trim_end().ends_with("objeto") => {
            syntax("un objeto se define con un nombre y su cuerpo entre llaves")
                .hint("por ejemplo: objeto pizza { … }")
        }
        (";", _) => syntax(format!("no se esperaba {next} después de {word}"))
            .hint("¿falta un punto, un operador, un ; o un cambio de línea?")
            .at(following.clone()),
        ("{", _) => syntax(format!("después de {word} falta una llave {{"))
            .hint("lo que hace un if, un else o un ciclo va siempre entre llaves"),
        (",", _) if place.before().trim_start().starts_with("for") => {
            syntax("un for se escribe sin paréntesis: for x in lista { … }")
        }
        (",", _) => syntax(format!("después de {word} falta una coma")),
        _ => syntax(format!("después de {word} falta {token}")),
    }
}
