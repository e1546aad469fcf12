//! A name or a call that means nothing, and what was probably meant.

use rhai::{Dynamic, Token};

use super::suggestions::{did_you_mean, foreign_message, foreign_word, nearest};
use super::{Cause, Problem, Surroundings, messages};
use crate::language::library::{messages_of, noun, nouns};
use crate::language::syntax::{Place, scan};
use crate::text::listed;

/// How much source around an error is searched for a declaration. A caught error pays for it too.
const NEARBY_BYTES: usize = 4000;

pub fn unknown_name(name: &str, place: &Place, around: &Surroundings) -> Problem {
    if around.attributes.iter().any(|attribute| attribute == name) {
        return Problem::new(format!("{name} es un atributo, y le falta this"))
            .hint(format!("se escribe this.{name}"));
    }
    let words: Vec<&str> =
        around.map.lines.iter().map(|span| &place.source.text[span.clone()]).collect();
    let assigned =
        place.after().trim_start().strip_prefix('=').is_some_and(|rest| !rest.starts_with('='));
    let hint = foreign_word(name)
        .or_else(|| out_of_reach(name, &words, place, around))
        .or_else(|| misspelt(name, &words, around))
        .or_else(|| {
            assigned.then(|| format!("una variable nueva se declara con let: let {name} = …"))
        })
        .or_else(|| receiver_for(name, "", around).map(did_you_mean));
    Problem::new(format!("no hay un objeto ni una variable con el nombre {name}")).maybe_hint(hint)
}

/// The variable exists, but not here. `words` are those of the code that failed.
fn out_of_reach(
    name: &str,
    words: &[&str],
    place: &Place,
    around: &Surroundings,
) -> Option<String> {
    if words.windows(2).any(|pair| matches!(pair[0], "let" | "const") && pair[1] == name) {
        return Some(format!(
            "{name} solo existe después de su let, y dentro de las mismas llaves"
        ));
    }
    let outside = around.in_routine
        && (around.world.variables.borrow().contains_key(name)
            || declared_as(name, place) == Some(Declared::Variable));
    let hint = "un método o una función no ve las variables de afuera: el valor puede llegar como argumento, o guardarse en un atributo";
    outside.then(|| hint.to_owned())
}

fn misspelt(name: &str, words: &[&str], around: &Surroundings) -> Option<String> {
    let known =
        [around.world.object_names(), around.world.variable_names(), around.attributes.to_vec()]
            .concat();
    let nearby =
        words.iter().copied().filter(|word| *word != name && word.starts_with(char::is_alphabetic));
    let meant = nearest(name, known.iter().map(String::as_str).chain(nearby), |name| name)?;
    let receiver =
        if around.attributes.iter().any(|attribute| attribute == meant) { "this." } else { "" };
    Some(did_you_mean(format_args!("{receiver}{meant}")))
}

#[derive(PartialEq)]
enum Declared {
    /// Or a parameter.
    Variable,
    Function,
}

/// What the source near an error declares this name to be.
fn declared_as(name: &str, place: &Place) -> Option<Declared> {
    let (source, at) = (&place.source, place.span.start);
    let start =
        source.line_at(source.text.floor_char_boundary(at.saturating_sub(NEARBY_BYTES))).start;
    let text = &source.text[start..source.text.floor_char_boundary(at + NEARBY_BYTES)];
    let mut in_header = false;
    scan(text).lexemes.windows(2).find_map(|pair| {
        in_header = pair[0].token == Token::Fn || in_header && pair[0].token != Token::LeftBrace;
        match pair[0].token {
            _ if &text[pair[1].span.clone()] != name => None,
            Token::Fn => Some(Declared::Function),
            Token::Let | Token::Const => Some(Declared::Variable),
            _ => in_header.then_some(Declared::Variable),
        }
    })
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
pub fn unknown_call(signature: &str, place: &Place, around: &Surroundings) -> Problem {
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
    let declared = declared_as(name, place);
    let is_attribute = around.attributes.iter().any(|attribute| attribute == name);
    if around.world.look_at(name, Dynamic::is_fnptr) == Some(true)
        || !is_attribute && declared == Some(Declared::Variable)
    {
        return Problem::new(format!("{name} es una variable, no una función"))
            .hint(format!("si guarda un bloque, se ejecuta con {name}.call{arguments}"));
    }
    let is_method_here =
        around.in_routine && (is_attribute || declared == Some(Declared::Function));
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
pub fn unknown_property(text: &str, place: &Place) -> Problem {
    let quoted: Vec<&str> = text.split('\'').skip(1).step_by(2).collect();
    let (name, receiver) =
        (quoted.first().copied().unwrap_or(place.text()), noun(quoted.get(1).unwrap_or(&"")));
    match messages_of(receiver).iter().find(|message| message.name == name) {
        _ if receiver == nouns::OBJECT => messages::assigned_from_outside(name),
        Some(message) => messages::missing_parentheses(message),
        None => unknown_plain_message(receiver, name, &[]),
    }
}
