//! A student's object on the stage, and what it has to understand to be there.

use std::cell::Cell;

use super::questions::{Ask, MESSAGES};
use crate::runtime::Value;
use crate::text::{Cause, Problem, counted, fold, listed, nearest};

pub struct Actor {
    pub object: Value,
    pub identity: usize,
    /// It is larger for one that was added later.
    pub number: u64,
    /// Undo does not take this back, so it only tells when to look whether it is still there.
    pub was_ever_removed: Cell<bool>,
    /// The act during which it was added. It takes part from the next one.
    pub added_in: u64,
    /// An object's messages never change, so they are looked up once.
    understood: [bool; MESSAGES.len()],
}

impl Actor {
    /// Fails if the object lacks a message that every actor needs.
    pub fn new(object: &Value) -> Result<Self, Problem> {
        let actor = Self {
            object: object.clone(),
            identity: object.identity().unwrap_or_default(),
            number: 0,
            was_ever_removed: Cell::new(false),
            added_in: 0,
            understood: MESSAGES.map(|(name, arity)| object.understands(name, arity)),
        };
        let needed = [(Ask::X, Ask::Posicion), (Ask::Y, Ask::Posicion), (Ask::Imagen, Ask::Texto)];
        let lacking = needed
            .iter()
            .filter(|(one, other)| !actor.understands(*one) && !actor.understands(*other));
        let missing: Vec<&str> = lacking.map(|(one, _)| one.name()).collect();
        if !missing.is_empty() {
            return Err(not_an_actor(object, &missing));
        }
        for (ask, written) in [(Ask::Actuar, "actuar()"), (Ask::Chocar, "chocar(otro)")] {
            // The stage would never send it, and nothing would say why.
            if !actor.understands(ask)
                && let Some(other) = (0..4).find(|&arity| object.understands(ask.name(), arity))
            {
                return Err(wrong_parameters(object, written, other));
            }
        }
        Ok(actor)
    }

    pub fn understands(&self, ask: Ask) -> bool {
        self.understood[ask as usize]
    }
}

fn not_an_actor(object: &Value, missing: &[&str]) -> Problem {
    let spell = |name: &&str| {
        if *name == "imagen" { "imagen() o texto()".to_owned() } else { format!("{name}()") }
    };
    // Spanish says "e" for "y" before the sound of an i.
    let lacks = listed(&missing.iter().map(spell).collect::<Vec<_>>());
    let lacks = lacks.replace(" y i", " e i").replace(" y y", " e y");
    // `posicion()` would do for `x()` and `y()`.
    let wanted = [missing, if missing.contains(&"x") { &["posicion"] } else { &[] }].concat();
    let is_meant = |name: &str| wanted.contains(&&*fold(name));
    let attribute = object.attributes().into_iter().find(|(name, _)| is_meant(name));
    let misspelt = wanted
        .iter()
        .find_map(|name| Some((nearest(name, object.methods(), |method| &method.name)?, name)));
    let hint = match (attribute, misspelt) {
        _ if matches!(object, Value::Builtin(_)) => {
            "los objetos incluidos no son actores: hay que escribir uno propio".to_owned()
        }
        (Some((name, _)), _) => format!(
            "{name} es un atributo, y el escenario solo envía mensajes: con let propiedad {name} también entiende {name}()"
        ),
        (_, Some((written, name))) => format!("{object} tiene {written}, y hace falta {name}()"),
        _ => "x() e y(), o posicion(), dicen dónde está, e imagen() o texto() dicen cómo se ve"
            .to_owned(),
    };
    Problem::new(format!("{object} no puede ser un actor: le falta entender {lacks}"))
        .hint(hint)
        .caused_by(Cause::Missing)
}

fn wrong_parameters(object: &Value, written: &str, arity: usize) -> Problem {
    let parameters = counted(arity, "parámetro");
    Problem::new(format!(
        "el escenario envía {written}, y en {object} ese método tiene {parameters}"
    ))
    .hint(format!("se escribe fn {written} {{ … }}"))
    .caused_by(Cause::Missing)
}
