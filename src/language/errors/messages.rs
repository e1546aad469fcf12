//! What can go wrong with a message or an attribute.

use rhai::Dynamic;

use super::suggestions::{did_you_mean, foreign_message, nearest};
use super::{Cause, Problem};
use crate::language::library::{noun_of, nouns};
use crate::language::objects::{Object, Signature};
use crate::language::syntax::AttributeDefinition;
use crate::text::{counted, listed};

pub fn not_understood(object: &Object, name: &str, arguments: &[Dynamic]) -> Problem {
    let kinds: Vec<&str> = arguments.iter().map(noun_of).collect();
    let problem = unknown_message(&object.to_string(), &object.messages(), name, &kinds);
    match name {
        _ if has_attribute(object, name)
            && !object.messages().iter().any(|message| message.is(name)) =>
        {
            problem.hint(accessor(name))
        }
        "error" => problem.maybe_hint(foreign_message(name)),
        _ => problem,
    }
}

/// `arguments` has the noun for each one.
pub fn unknown_message(
    receiver: &str,
    known: &[Signature],
    name: &str,
    arguments: &[&str],
) -> Problem {
    if let Some(problem) = wrong_count(known, name, arguments) {
        return problem;
    }
    let all: Vec<String> = known.iter().map(Signature::to_string).collect();
    let hint = match nearest(name, known, |message| &message.name) {
        Some(meant) => Some(did_you_mean(meant)),
        None => (!all.is_empty()).then(|| format!("{receiver} entiende {}", listed(&all))),
    };
    Problem::new(format!("{receiver} no entiende el mensaje {name}"))
        .maybe_hint(hint)
        .caused_by(Cause::Missing)
}

/// When the name is known, but with another number of arguments.
pub fn wrong_count(known: &[Signature], name: &str, arguments: &[&str]) -> Option<Problem> {
    let amount = |count: usize| match count {
        1 => "un argumento".to_owned(),
        count => counted(count, "argumento"),
    };
    let forms: Vec<&Signature> = known.iter().filter(|message| message.is(name)).collect();
    if forms.is_empty() || forms.iter().any(|form| form.parameters.len() == arguments.len()) {
        return None;
    }
    let takes = |form: &&Signature| match form.parameters.len() {
        0 => format!("{form} no lleva argumentos"),
        count => format!("{form} lleva {}", amount(count)),
    };
    let got = if arguments.is_empty() {
        "no recibió ninguno".to_owned()
    } else {
        format!("recibió {}", arguments.len())
    };
    let split_decimal = forms.iter().any(|form| form.parameters.len() + 1 == arguments.len())
        && arguments.windows(2).any(|pair| pair == [nouns::NUMBER; 2]);
    let hint = split_decimal
        .then(|| "la coma separa argumentos; los decimales llevan punto: 15.2".to_owned());
    let problem =
        Problem::new(format!("{}, y {got}", listed(&forms.iter().map(takes).collect::<Vec<_>>())));
    Some(problem.maybe_hint(hint).caused_by(Cause::Missing))
}

pub fn unfit(object: &Object, role: &str, question: &str) -> Problem {
    let near = nearest(question, object.messages(), |message| &message.name);
    Problem::new(format!("{object} no entiende {question}(), y {role} tiene que entenderlo"))
        .maybe_hint(
            near.map(|message| format!("{object} tiene {message}, y hace falta {question}()")),
        )
        .caused_by(Cause::Missing)
}

/// `objeto.nombre`, from outside.
pub fn property(object: &Object, name: &str) -> Problem {
    match object.messages().iter().find(|message| message.is(name)) {
        Some(message) => missing_parentheses(message),
        None if has_attribute(object, name) => Problem::new(format!(
            "el atributo {name} es de {object}: solo sus métodos lo ven, con this.{name}"
        ))
        .hint(accessor(name)),
        None => unknown_message(&object.to_string(), &object.messages(), name, &[]),
    }
    .caused_by(Cause::Missing)
}

pub fn missing_parentheses(message: &Signature) -> Problem {
    Problem::new(format!("al mensaje {} le faltan los paréntesis", message.name))
        .hint(format!("se escribe {message}"))
}

pub fn assigned_from_outside(name: &str) -> Problem {
    Problem::new(format!(
        "no se puede asignar {name} desde afuera: un objeto solo cambia por sus mensajes"
    ))
    .hint(format!(
        "el objeto puede tener un método para eso: fn {name}(valor) {{ this.{name} = valor }}"
    ))
    .caused_by(Cause::Missing)
}

pub fn not_comparable(object: &Object, other: &Dynamic) -> Problem {
    Problem::new(format!("no se puede comparar un objeto con {}", noun_of(other))).hint(format!(
        "hay que enviarle a {object} un mensaje que responda un número, y comparar la respuesta"
    ))
}

pub fn no_attribute(object: &Object, name: &str, attributes: &[AttributeDefinition]) -> Problem {
    let method = object.messages().into_iter().find(|message| message.is(name));
    let hint = match (method, nearest(name, attributes, |attribute| &attribute.name)) {
        (Some(method), _) => format!(
            "para enviar el mensaje faltan los paréntesis: this.{method}; un atributo se declara con let {name} = …"
        ),
        (_, Some(meant)) => did_you_mean(format_args!("this.{}", meant.name)),
        _ => format!("se declara dentro del objeto: let {name} = …"),
    };
    Problem::new(format!("{object} no tiene un atributo {name}"))
        .hint(hint)
        .caused_by(Cause::Missing)
}

pub fn unset_attribute(object: &Object, name: &str) -> Problem {
    Problem::new(format!("el atributo {name} de {object} todavía no tiene valor"))
        .hint(format!("el let de {name} tiene que ejecutarse antes: hay que escribirlo más arriba"))
        .caused_by(Cause::Missing)
}

pub fn constant_attribute(name: &str) -> Problem {
    Problem::new(format!("el atributo {name} es const: no se puede volver a asignar"))
        .hint("para que pueda cambiar, se declara con let")
}

pub fn this_outside() -> Problem {
    Problem::new("this solo existe dentro de los métodos de un objeto")
}

pub fn in_use() -> Problem {
    Problem::new("este valor se está usando en otra parte de la misma operación")
        .hint("se puede trabajar con una copia: let copia = lista")
}

fn accessor(name: &str) -> String {
    format!("para consultarlo, el objeto necesita un método: fn {name}() {{ this.{name} }}")
}

fn has_attribute(object: &Object, name: &str) -> bool {
    let mut found = false;
    object.each_attribute(&mut |attribute, _| found |= attribute == name);
    found && !object.is_builtin()
}
