//! What can go wrong in defining a class or making an object.

use crate::syntax::{Family, Signature};
use crate::text::{Cause, Problem, did_you_mean, listed, nearest};

pub fn declared_again(attribute: &str, parent: &str) -> Problem {
    Problem::new(format!("el atributo {attribute} ya viene de {parent}: no se vuelve a declarar"))
        .hint(format!("para darle otro valor inicial: hereda {parent}({attribute} = …)"))
}

pub fn inherits_from_itself(class: &str) -> Problem {
    Problem::new(format!("{class} termina heredando de sí misma"))
        .hint("al subir de madre en madre hay que llegar a una clase que no herede")
}

pub fn is_an_object(name: &str) -> Problem {
    Problem::new(format!("{name} es un objeto, no una clase"))
        .hint("lo que varios objetos comparten se escribe en una clase: clase Ave { … }")
}

/// An argument after `nuevo` or `hereda` that names no attribute. `name` may have been left out.
pub fn unknown_argument(family: &Family, name: &str) -> Problem {
    let class = family.short_name();
    let names: Vec<&str> = family.attributes().iter().map(|field| &*field.name).collect();
    let has = match &names[..] {
        [] => format!("{class} no tiene atributos"),
        _ => format!("los de {class} son {}", listed(&names)),
    };
    let problem = if name.is_empty() {
        let example = family.required().first().or(names.first()).copied();
        let example = example.map(|name| format!("se escribe {class}({name} = …); "));
        Problem::new("cada argumento lleva el nombre de su atributo")
            .hint(example.unwrap_or_default() + has.as_str())
    } else {
        Problem::new(format!("{class} no tiene un atributo {name}"))
            .hint(has)
            .maybe_hint(nearest(name, &names, |name| name).map(did_you_mean))
    };
    problem.caused_by(Cause::Missing)
}

pub fn still_abstract(family: &Family, method: &Signature) -> Problem {
    let class = family.own.name.as_deref().unwrap_or("un objeto");
    if family.own.is_object {
        return Problem::new(format!(
            "a {class} le falta escribir el método {method}, que es abstracto"
        ))
        .hint(format!("se escribe dentro del objeto, con su cuerpo: fn {method} {{ … }}"))
        .caused_by(Cause::Missing);
    }
    // A class with an abstract method of its own refuses on purpose, so a case may expect it.
    let cause = if method.class == family.own.name { Cause::Refusal } else { Cause::Missing };
    Problem::new(format!("no se puede crear un objeto {class}: su método {method} es abstracto"))
        .hint(format!(
            "se crea uno de una clase que herede de {class} y escriba fn {method} {{ … }}"
        ))
        .caused_by(cause)
}

pub fn missing_values(object: &str, family: &Family, missing: &[&str]) -> Problem {
    let form = match &family.parent {
        Some(parent) if family.own.is_object => {
            let given: Vec<String> = missing.iter().map(|name| format!("{name} = …")).collect();
            format!("hereda {}({})", parent.short_name(), given.join(", "))
        }
        _ => family.construction(),
    };
    Problem::new(format!("para crear {object} falta el valor de {}", listed(missing)))
        .hint(format!("se escribe {form}"))
        .caused_by(Cause::Missing)
}

pub fn needs_itself(object: &str, attribute: &str) -> Problem {
    Problem::new(format!("el atributo {attribute} de {object} todavía no tiene valor"))
        .hint(format!(
            "para calcular {attribute} hace falta {attribute}: ese círculo hay que cortarlo"
        ))
        .caused_by(Cause::Missing)
}

pub fn abstract_run(method: &Signature) -> Problem {
    Problem::new(format!("{method} es abstracto: no tiene un cuerpo que ejecutar"))
        .caused_by(Cause::Missing)
}
