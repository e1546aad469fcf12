//! Rhai's run-time errors, in Spanish and in the course's words.

use rhai::{Dynamic, EvalAltResult};

use super::suggestions::{did_you_mean, foreign_message, foreign_word, nearest};
use super::{Cause, Problem, Surroundings, messages};
use crate::language::library::{echo, messages_of, noun, nouns};
use crate::language::limits;
use crate::language::syntax::{Place, scan};
use crate::support::text::{counted, listed};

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
        ErrorStackOverflow(_) => limits::too_deep(),
        _ => Problem::new("no se puede ejecutar esto"),
    }
}

fn thrown(value: &Dynamic) -> Problem {
    let mut problem = Problem::new(match value.as_immutable_string_ref() {
        Ok(text) => text.to_string(),
        Err(_) if value.is_unit() => "se lanzó un error sin texto".to_owned(),
        Err(_) => echo(value, 200),
    });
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

fn unknown_name(name: &str, place: &Place, around: &Surroundings) -> Problem {
    let problem = Problem::new(format!("no hay un objeto ni una variable con el nombre {name}"));
    if around.attributes.iter().any(|attribute| attribute == name) {
        return Problem::new(format!("{name} es un atributo, y le falta this"))
            .hint(format!("se escribe this.{name}"));
    }
    let world = around.world;
    let declared_outside = |source: &str| {
        ["let", "const"].iter().any(|keyword| source.contains(&format!("{keyword} {name} ")))
    };
    let outer = world.variables.borrow().contains_key(name)
        || declared_outside(&place.source.text)
        || is_parameter(name, place);
    let own_words = around.map.lines.iter().map(|span| &place.source.text[span.clone()]);
    let words: Vec<&str> = own_words.filter(|word| word.starts_with(char::is_alphabetic)).collect();
    let declared_here =
        words.windows(2).any(|pair| matches!(pair[0], "let" | "const") && pair[1] == name);
    let mut names = [world.object_names(), world.variable_names()].concat();
    names.extend(around.attributes.iter().map(|attribute| attribute.to_owned()));
    names.extend(words.iter().filter(|word| **word != name).map(|word| (*word).to_owned()));
    let meant = nearest(name, names, |name| name).map(|meant| {
        if around.attributes.contains(&meant) { format!("this.{meant}") } else { meant }
    });
    let assigned =
        place.after().trim_start().strip_prefix('=').is_some_and(|rest| !rest.starts_with('='));
    problem.maybe_hint(foreign_word(name).or_else(|| match meant {
        _ if declared_here => Some(format!("{name} solo existe después de su let, y dentro de las mismas llaves")),
        _ if around.in_routine && outer => {
            Some("un método o una función no ve las variables de afuera: el valor puede llegar como argumento, o guardarse en un atributo".to_owned())
        }
        Some(meant) => Some(did_you_mean(meant)),
        None if assigned => Some(format!("una variable nueva se declara con let: let {name} = …")),
        None => receiver_for(name, "", around).map(did_you_mean),
    }))
}

/// Whether a function written earlier in the source has a parameter of this name.
fn is_parameter(name: &str, place: &Place) -> bool {
    let headers = place.source.text[..place.span.start]
        .split("fn ")
        .skip(1)
        .filter_map(|rest| rest.split(')').next());
    headers
        .flat_map(|header| header.split(['(', ',']).skip(1))
        .any(|parameter| parameter.trim() == name)
}

/// `pepita.comer(alpiste)`, if some named object understands the message.
fn receiver_for(name: &str, arguments: &str, around: &Surroundings) -> Option<String> {
    let world = around.world;
    let receivers = world.object_names().into_iter().filter_map(|object| {
        let message =
            world.object_named(&object)?.messages().into_iter().find(|message| message.is(name))?;
        Some(if arguments.is_empty() {
            format!("{object}.{message}")
        } else {
            format!("{object}.{name}{arguments}")
        })
    });
    let all: Vec<String> = receivers.take(3).collect();
    (!all.is_empty()).then(|| all.join(" o "))
}

/// `signature` is as Rhai writes it: `push (array, i64)`.
fn unknown_call(signature: &str, place: &Place, around: &Surroundings) -> Problem {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
    let types =
        types.strip_suffix(')').unwrap_or(types).split(", ").filter(|name| !name.is_empty());
    let kinds: Vec<&str> = types.map(noun).collect();
    let has_receiver = place.before().trim_end().ends_with('.');
    match &kinds[..] {
        _ if name.contains('$') => {
            Problem::new("el bloque no recibe la cantidad de argumentos que tiene entre sus barras")
                .hint("map, filter y sum le pasan uno, |x|; sort y reduce, dos: |a, b|")
        }
        _ if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
            unknown_operator(name, &kinds)
        }
        [whole, part] if place.text().ends_with("in") && name == "contains" => {
            Problem::new(format!("no se puede buscar {part} dentro de {whole}"))
        }
        [receiver, arguments @ ..] if has_receiver => {
            unknown_plain_message(receiver, name, arguments)
        }
        _ => unknown_function(name, &kinds, place, around),
    }
}

fn unknown_operator(operator: &str, kinds: &[&str]) -> Problem {
    let hint = match kinds {
        [nouns::LIST, _] => Some("para agregarle un elemento a una lista: push(x)"),
        _ if kinds.contains(&nouns::NOTHING) => {
            Some("una orden no responde nada, y tampoco un método que termina con una asignación")
        }
        _ if kinds.contains(&nouns::OBJECT) => {
            Some("¿falta enviarle al objeto un mensaje que responda un número?")
        }
        [nouns::NUMBER, nouns::NUMBER] => {
            Some("aquí hacen falta números enteros: se puede redondear con round()")
        }
        _ => None,
    };
    Problem::new(format!("no se puede usar {operator} con {}", listed(kinds)))
        .maybe_hint(hint.map(str::to_owned))
}

fn unknown_plain_message(receiver: &str, name: &str, arguments: &[&str]) -> Problem {
    let known = messages_of(receiver);
    if receiver == nouns::NOTHING {
        return Problem::new(format!(
            "no hay a quién enviarle {name}: lo que está antes del punto no responde nada"
        ))
        .hint("¿es una orden, un find que no encontró nada o un atributo que vale ()?")
        .caused_by(Cause::Missing);
    }
    if let Some(form) =
        known.iter().find(|form| form.name == name && form.parameters.len() == arguments.len())
    {
        let hint = form
            .parameters
            .contains(&"f".to_owned())
            .then(|| format!("f tiene que ser un bloque; {form}: {}", form.help));
        let with = if arguments.is_empty() { "este valor".to_owned() } else { listed(arguments) };
        return Problem::new(format!("{form} no se puede usar con {with}")).maybe_hint(hint);
    }
    let as_list = (receiver == nouns::RANGE)
        .then(|| "un rango se recorre con for: for i in 0..3 { … }".to_owned());
    messages::unknown_message(receiver, &known, name, arguments)
        .maybe_hint(foreign_message(name).or(as_list))
}

fn unknown_function(name: &str, kinds: &[&str], place: &Place, around: &Surroundings) -> Problem {
    let functions = around.world.function_signatures();
    if let Some(problem) = messages::wrong_count(&functions, name, kinds) {
        return problem;
    }
    if let Some(function) = functions
        .iter()
        .find(|function| function.name == name && function.parameters.len() == kinds.len())
    {
        return Problem::new(format!("{function} no se puede usar con {}", listed(kinds)));
    }
    let arguments = arguments_after(place);
    if around.world.look_at(name, Dynamic::is_fnptr) == Some(true) || is_parameter(name, place) {
        return Problem::new(format!("{name} es una variable, no una función"))
            .hint(format!("si guarda un bloque, se ejecuta con {name}.call{arguments}"));
    }
    let is_method_here = place.source.text.contains(&format!("fn {name}(")) && around.in_routine;
    let receiver = if is_method_here {
        Some(format!("this.{name}{arguments}"))
    } else {
        receiver_for(name, arguments, around)
    };
    if let Some(meant) = receiver {
        return Problem::new(format!("al mensaje {name} le falta el objeto que lo recibe"))
            .hint(did_you_mean(meant))
            .caused_by(Cause::Missing);
    }
    let hint = foreign_word(name)
        .or_else(|| nearest(name, &functions, |function| &function.name).map(did_you_mean));
    let with =
        if kinds.is_empty() { String::new() } else { format!(" que reciba {}", listed(kinds)) };
    Problem::new(format!("no hay una función {name}{with}"))
        .maybe_hint(hint)
        .caused_by(Cause::Missing)
}

/// `(alpiste)`, as written after a name on the same line.
fn arguments_after(place: &Place) -> &str {
    let rest = place.after().lines().next().unwrap_or_default();
    let mut depth = 0;
    let end = scan(rest).lexemes.into_iter().find(|lexeme| {
        depth += i32::from(lexeme.opens()) - i32::from(lexeme.closes());
        depth <= 0
    });
    end.map_or("(…)", |end| &rest[..end.span.end])
}

/// Rhai only says it in words: `Unknown property 'x' - … for type 'array'`.
fn unknown_property(text: &str, place: &Place) -> Problem {
    let quoted: Vec<&str> = text.split('\'').skip(1).step_by(2).collect();
    let (name, receiver) =
        (quoted.first().copied().unwrap_or(place.text()), noun(quoted.get(1).unwrap_or(&"")));
    match messages_of(receiver).iter().find(|message| message.name == name) {
        _ if receiver == nouns::OBJECT => messages::assigned_from_outside(name),
        Some(message) => messages::missing_parentheses(message),
        None => unknown_plain_message(receiver, name, &[]),
    }
}
