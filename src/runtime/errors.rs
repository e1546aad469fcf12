//! What can go wrong with a message or an attribute, and what was probably meant.

use rhai::Dynamic;

use super::heap::Instance;
use super::signature::Signature;
use super::value::{Value, noun_of, nouns};
use crate::syntax::foreign;
use crate::text::{Cause, Problem, counted, did_you_mean, listed, nearest};

pub const NOT_CALLED: &str =
    "para usar su respuesta hay que llamarla: f() si es una función, o f.call() si es un bloque";

/// `known` is what the receiver does understand.
pub fn not_understood(
    receiver: &Value,
    known: &[Signature],
    name: &str,
    arguments: &[Dynamic],
) -> Problem {
    if let Value::Class(class) = receiver {
        return Problem::new(format!("{class} es una clase: los mensajes se envían a sus objetos"))
            .hint(format!("primero se crea uno: let uno = {}", class.construction()))
            .caused_by(Cause::Missing);
    }
    if let Some(problem) = wrong_count(known, name, arguments) {
        return problem;
    }
    let problem = Problem::new(format!("{receiver} no entiende el mensaje {name}"));
    problem.maybe_hint(meant(receiver, known, name)).caused_by(Cause::Missing)
}

fn meant(receiver: &Value, known: &[Signature], name: &str) -> Option<String> {
    let understands =
        |ours: &&&str| known.iter().any(|message| ours.split('(').next() == Some(&message.name));
    let ours = match (receiver.noun(), name) {
        (nouns::OBJECT, "error") => Some("throw \"texto\""),
        (nouns::OBJECT, _) if has_attribute(receiver, name) => return Some(accessor(name)),
        (nouns::OBJECT, _) => None,
        (nouns::TEXT, "message") => {
            return Some(
                "si se lanzó un texto, lo que atrapa el catch ya es el mensaje".to_owned(),
            );
        }
        (nouns::TEXT, "int" | "to_int" | "toInt") => Some("parse_int()"),
        (nouns::TEXT, "to_float" | "toFloat") => Some("parse_float()"),
        (nouns::TEXT, "reverse" | "reversed") => Some("split(\"\").reversed().join(\"\")"),
        (
            nouns::SET | nouns::RANGE,
            "first" | "last" | "get" | "sort" | "reverse" | "reversed" | "pop" | "shift" | "push"
            | "insert",
        ) => {
            return Some(format!(
                "eso lo entiende una lista: to_list() responde una con los elementos de {receiver}"
            ));
        }
        (nouns::MAP, "push" | "add" | "sum" | "max" | "union" | "intersection" | "difference")
            if receiver.entries().is_some_and(|entries| entries.is_empty()) =>
        {
            return Some(
                "#{} es un mapa vacío; un conjunto vacío se escribe conjunto()".to_owned(),
            );
        }
        (nouns::LIST, "union" | "intersection" | "difference") => {
            return Some(format!("eso lo entiende un conjunto: to_set().{name}(otra)"));
        }
        (nouns::MAP, "sum" | "max" | "min" | "count" | "some" | "all" | "find") => {
            return Some(format!(
                "se elige entre sus valores y sus claves: values().{name}(…), keys().{name}(…)"
            ));
        }
        _ => foreign::message(name).iter().find(understands).copied(),
    };
    let is_respelled = |message: &&Signature| {
        name.contains(char::is_uppercase) && message.name.replace('_', "") == name.to_lowercase()
    };
    let respelled = known.iter().find(is_respelled).filter(|_| !receiver.is_object());
    let all: Vec<String> = known.iter().map(Signature::to_string).collect();
    match (
        ours.map(str::to_owned).or(respelled.map(Signature::to_string)),
        nearest(name, known, |message| &message.name),
    ) {
        (Some(ours), _) => Some(format!("aquí se escribe {ours}")),
        (_, Some(near)) => Some(did_you_mean(near)),
        _ if all.len() > 20 && !receiver.is_object() => {
            Some(format!("sus mensajes están en :ayuda {}", receiver.noun().rsplit(' ').next()?))
        }
        _ => (!all.is_empty()).then(|| format!("{receiver} entiende {}", listed(&all))),
    }
}

/// When the name is known, but with another number of arguments.
pub fn wrong_count(known: &[Signature], name: &str, arguments: &[Dynamic]) -> Option<Problem> {
    let forms: Vec<&Signature> = known.iter().filter(|message| message.is(name)).collect();
    if forms.is_empty() || forms.iter().any(|form| form.parameters.len() == arguments.len()) {
        return None;
    }
    let takes = |form: &&Signature| match form.parameters.len() {
        0 => format!("{form} no lleva argumentos"),
        1 => format!("{form} lleva un argumento"),
        count => format!("{form} lleva {}", counted(count, "argumento")),
    };
    let got = if arguments.is_empty() {
        "no recibió ninguno".to_owned()
    } else {
        format!("recibió {}", arguments.len())
    };
    let has_self = |form: &&Signature| {
        form.parameters.len() == arguments.len() + 1 && form.parameters[0] == "self"
    };
    let splits_a_decimal = forms.iter().any(|form| form.parameters.len() + 1 == arguments.len())
        && arguments.windows(2).any(|pair| pair.iter().all(Dynamic::is_int));
    let hint = match name {
        _ if forms.iter().any(has_self) => {
            Some("self no se declara como parámetro: todo método ya tiene this")
        }
        "print" if arguments.len() > 1 => {
            Some("varios valores se unen en un texto: print(`${a} ${b}`)")
        }
        "conjunto" => Some("un conjunto con elementos se escribe #{a, b}, o lista.to_set()"),
        "azar" => Some("para un entero de a hasta b: a + azar(b - a + 1)"),
        "range" => Some("para contar de 0 a 2 se escribe 0..3"),
        "max" | "min" if arguments.len() > 1 => {
            Some("entre varios valores se usa una lista: [a, b, c].max()")
        }
        _ => splits_a_decimal
            .then_some("la coma separa argumentos; los decimales llevan punto: 15.2"),
    };
    let problem =
        Problem::new(format!("{}, y {got}", listed(&forms.iter().map(takes).collect::<Vec<_>>())));
    Some(problem.maybe_hint(hint).caused_by(Cause::Missing))
}

/// `written` is a message or a function with its parameters.
pub fn wrong_kinds(written: &str, arguments: &[Dynamic]) -> Problem {
    let kinds: Vec<&str> = arguments.iter().map(noun_of).collect();
    let with = if kinds.is_empty() { "este valor".to_owned() } else { listed(&kinds) };
    Problem::new(format!("{written} no se puede usar con {with}"))
}

pub fn not_a_condition(value: &Dynamic) -> Problem {
    let hint = match noun_of(value) {
        nouns::NUMBER => Some("hay que compararlo con algo, como en n > 0 o n % 2 == 0"),
        nouns::LIST | nouns::SET | nouns::MAP | nouns::TEXT => {
            Some("para saber si tiene algo: !valor.is_empty()")
        }
        nouns::FUNCTION => Some(NOT_CALLED),
        nouns::NOTHING | nouns::OBJECT => Some("para saber si hay algo: valor != ()"),
        _ => None,
    };
    Problem::new(format!("una condición tiene que ser true o false, y esto es {}", noun_of(value)))
        .maybe_hint(hint)
}

pub fn not_whole(value: &Dynamic) -> Problem {
    match noun_of(value) {
        nouns::NUMBER => Problem::new("aquí hace falta un número entero")
            .hint("se puede redondear con round(), floor() o ceiling()"),
        other => Problem::new(format!("aquí hace falta un número, y hay {other}")),
    }
}

/// `whole` is `la lista` and `part` is `elemento`, or the like.
pub fn out_of_bounds(index: i64, whole: &str, length: usize, part: &str) -> Problem {
    let hint = length.checked_sub(1).map(|last| format!("las posiciones van de 0 a {last}"));
    Problem::new(format!(
        "no hay nada en la posición {index}: {whole} tiene {}",
        counted(length, part)
    ))
    .maybe_hint(hint)
}

/// `objeto.nombre`, from outside.
pub fn property(receiver: &Value, known: &[Signature], name: &str) -> Problem {
    match known.iter().find(|message| message.is(name)) {
        Some(message) => {
            Problem::new(format!("al mensaje {} le faltan los paréntesis", message.name))
                .hint(format!("se escribe {message}"))
        }
        None if has_attribute(receiver, name) => Problem::new(format!(
            "el atributo {name} es de {receiver}: solo sus métodos lo ven, con this.{name}"
        ))
        .hint(accessor(name)),
        None => not_understood(receiver, known, name, &[]),
    }
    .caused_by(Cause::Missing)
}

pub fn assigned_from_outside(object: &Value, name: &str) -> Problem {
    let hint = match object.understands(name, 1) {
        true => format!("se le envía el mensaje: {name}(valor)"),
        false => format!(
            "el objeto puede tener un método para eso: fn {name}(valor) {{ this.{name} = valor }}"
        ),
    };
    Problem::new(format!(
        "no se puede asignar {name} desde afuera: un objeto solo cambia por sus mensajes"
    ))
    .hint(hint)
    .caused_by(Cause::Missing)
}

pub fn no_attribute(object: &Instance, name: &str) -> Problem {
    let method = object.class.messages().into_iter().find(|message| message.is(name));
    let hint = match (method, nearest(name, &object.class.attributes, |attribute| &attribute.name))
    {
        (Some(method), _) => {
            format!(
                "para enviar el mensaje faltan los paréntesis: this.{method}; un atributo se declara con let {name} = …"
            )
        }
        (_, Some(meant)) => did_you_mean(format_args!("this.{}", meant.name)),
        _ => format!("se declara dentro del objeto: let {name} = …"),
    };
    Problem::new(format!("{object} no tiene un atributo {name}"))
        .hint(hint)
        .caused_by(Cause::Missing)
}

pub fn unset_attribute(object: &Instance, name: &str) -> Problem {
    Problem::new(format!("el atributo {name} de {object} todavía no tiene valor"))
        .hint(format!("el let de {name} tiene que ejecutarse antes: hay que escribirlo más arriba"))
        .caused_by(Cause::Missing)
}

fn accessor(name: &str) -> String {
    format!("para consultarlo, el objeto necesita un método: fn {name}() {{ this.{name} }}")
}

fn has_attribute(receiver: &Value, name: &str) -> bool {
    matches!(receiver, Value::Own(object) if object.class.attributes_by_name.contains_key(name))
}
