//! What a list, a set, a map or a range cannot do.

use crate::syntax::{Signature, Type};
use crate::text::{Problem, did_you_mean, listed, nearest};

/// The hint for `mapa.len`.
pub fn key_is_a_message(message: &Signature) -> String {
    format!("para enviarle el mensaje faltan los paréntesis: {message}")
}

pub fn changed_by_equals() -> Problem {
    Problem::new("equals cambió la colección en la que se estaba buscando")
        .hint("equals es una consulta: solo compara, y responde true o false")
}

pub fn range_assigned() -> Problem {
    Problem::new("un rango no cambia").hint("to_list() responde una lista con sus números")
}

pub fn not_a_key(collection: Type, key: Type) -> Problem {
    let role = if collection == Type::Set { "un conjunto" } else { "la clave de un mapa" };
    Problem::new(format!("en {role} no puede ir {key}"))
        .hint("ahí solo van números, textos, booleanos, fechas, posiciones y objetos")
}

/// `keys` are the first of the `count` that the map has. All are as the prompt would show them.
pub fn missing_key(wanted: &str, mut keys: Vec<String>, count: usize) -> Problem {
    const SHOWN: usize = 12;
    // Any two short keys are near each other.
    let near = match nearest(wanted.trim_matches('"'), &keys, |key| key.trim_matches('"')) {
        Some(key) if wanted.len() > 4 => did_you_mean(key) + " ",
        _ => String::new(),
    };
    if keys.len() > SHOWN {
        keys.splice(SHOWN.., [format!("{} más", count - SHOWN)]);
    }
    let has = if keys.is_empty() {
        "Está vacío".to_owned()
    } else {
        format!("Sus claves son {}", listed(&keys))
    };
    Problem::new(format!("el mapa no tiene la clave {wanted}"))
        .hint(format!("{near}{has}. Para una que puede faltar: mapa[clave] ?? 0"))
}

/// `["a", "b"].remove(0)`
pub fn position_as_element(index: i64) -> Problem {
    Problem::new(format!(
        "remove(x) saca el elemento que es igual a x, y la lista no tiene un {index}"
    ))
    .hint(format!("para sacar el de esa posición: remove_at({index})"))
}

pub fn changed_while_sorting() -> Problem {
    Problem::new("el bloque cambió la lista mientras se ordenaba, y quedó sin ordenar")
}

pub fn no_order(a: Type, b: Type) -> Problem {
    Problem::new(format!("no se puede saber cuál es mayor entre {a} y {b}"))
        .hint("hay que decir qué se compara: lista.max(|x| x.peso()), lista.sorted(|x| x.peso())")
}

pub fn not_a_difference(answer: Type) -> Problem {
    Problem::new(format!(
        "para ordenar, la función tiene que responder un número, y respondió {answer}"
    ))
}

pub fn empty(kind: Type, message: &str) -> Problem {
    let what = match message {
        "first" | "shift" => "primero",
        "last" | "pop" => "último",
        "any_one" => "de dónde elegir",
        "average" => "promedio",
        extreme => extreme,
    };
    let ending = if kind == Type::List { 'a' } else { 'o' };
    Problem::new(format!("{kind} vací{ending} no tiene {what}"))
        .hint("antes se puede preguntar is_empty()")
}

pub fn not_flat(message: &str, found: Type) -> Problem {
    Problem::new(format!("{message} junta listas o conjuntos, y encontró {found}"))
}

pub fn block_as_element(written: &str, hint: &str) -> Problem {
    Problem::new(format!("{written} recibe el elemento, no un bloque")).hint(hint)
}

pub fn not_a_term(name: &str, kind: Type) -> Problem {
    let hint = match kind {
        Type::Text => "para unir textos: lista.join(\"\")".to_owned(),
        _ => format!("para sumar algo de cada elemento: lista.{name}(|x| x.peso())"),
    };
    Problem::new(format!("{name} suma números, y encontró {kind}")).hint(hint)
}

pub fn measure_of_two(name: &str) -> Problem {
    Problem::new(format!("el bloque de {name} lleva un solo parámetro"))
        .hint(format!("responde lo que se compara de cada elemento: {name}(|x| x.peso())"))
}
