//! A student's object on the stage: what it understands, and asking it where and how it is.

use std::rc::Rc;

use rhai::{Dynamic, ImmutableString};

use super::media::Media;
use super::written::where_written;
use crate::runtime::{Answer, Caller, Value, World, as_number, as_text, with_note, wrong_answer};
use crate::scene::Picture;
use crate::text::{Cause, Problem, counted, listed, nearest};

const LARGEST_SIZE: f64 = 10_000.0;
const FARTHEST: f64 = 1e15;

pub struct Actor {
    pub object: Dynamic,
    pub identity: usize,
    /// The act during which it was added. It takes part from the next one.
    pub added_in: u64,
    pub understands: Understands,
}

/// An object's messages never change, so they are looked up once.
pub struct Understands {
    pub imagen: bool,
    pub texto: bool,
    pub actuar: bool,
    pub chocar: bool,
    pub ancho: bool,
    pub alto: bool,
    pub espejado: bool,
    pub color: bool,
    pub tocable: bool,
}

impl Actor {
    /// Fails if the object lacks a message that every actor needs.
    pub fn new(object: &Value, added_in: u64) -> Result<Self, Problem> {
        let has = |name| object.understands(name, 0);
        let understands = Understands {
            imagen: has("imagen"),
            texto: has("texto"),
            actuar: has("actuar"),
            chocar: object.understands("chocar", 1),
            ancho: has("ancho"),
            alto: has("alto"),
            espejado: has("espejado"),
            color: has("color"),
            tocable: has("tocable"),
        };
        let needed =
            [("x", has("x")), ("y", has("y")), ("imagen", understands.imagen || understands.texto)];
        let missing: Vec<&str> =
            needed.iter().filter(|(_, has)| !has).map(|(name, _)| *name).collect();
        if !missing.is_empty() {
            return Err(not_an_actor(object, &missing));
        }
        for (name, written, is_understood) in [
            ("actuar", "actuar()", understands.actuar),
            ("chocar", "chocar(otro)", understands.chocar),
        ] {
            // The stage would never send it, and nothing would say why.
            if !is_understood
                && let Some(other) = (0..4).find(|&arity| object.understands(name, arity))
            {
                return Err(wrong_parameters(object, written, other));
            }
        }
        let identity = object.identity().unwrap_or_default();
        Ok(Self { object: object.clone().into(), identity, added_in, understands })
    }
}

fn not_an_actor(object: &Value, missing: &[&str]) -> Problem {
    let spell = |name: &&str| {
        if *name == "imagen" { "imagen() o texto()".to_owned() } else { format!("{name}()") }
    };
    // Spanish says "e" for "y" before an i.
    let lacks = listed(&missing.iter().map(spell).collect::<Vec<_>>()).replace(" y i", " e i");
    let attribute =
        object.attributes().into_iter().find(|(name, _)| missing.contains(&name.as_str()));
    let misspelt = missing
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
        _ => "x() e y() dicen dónde está, e imagen() o texto() dicen cómo se ve".to_owned(),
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

/// Sends messages to actors, and checks what they answer.
pub struct Messenger<'a> {
    pub caller: &'a mut dyn Caller,
    pub world: &'a World,
    pub media: Rc<Media>,
}

/// An actor's picture, and the size that the actor gives it, if any.
pub struct Appearance {
    pub picture: Picture,
    pub size: Option<(f64, f64)>,
}

pub fn own_size(picture: &Picture) -> (f64, f64) {
    let (width, height) = picture.size();
    (width.into(), height.into())
}

impl Messenger<'_> {
    pub fn tell(&mut self, actor: &Actor, message: &str, arguments: &[Dynamic]) -> Answer {
        let answer = self.caller.send(self.world, &actor.object, message, arguments);
        answer.map_err(|stop| with_note(stop, format!("el actor es {}", Value::of(&actor.object))))
    }

    /// For a name that an actor answered, and that no picture or colour has.
    pub fn blame_name(&self, problem: Problem, actor: &Actor, question: &str) -> Problem {
        let note = format!("es lo que respondió {}.{question}()", Value::of(&actor.object));
        self.blame(problem.note(note), actor, question)
    }

    /// Points a problem at the method that gave the answer.
    fn blame(&self, mut problem: Problem, actor: &Actor, question: &str) -> Problem {
        let object = Value::of(&actor.object);
        let Some(place) = where_written(self.world, &object, question) else { return problem };
        problem.leave(format!("{object}.{question}()"));
        problem.at(place)
    }

    pub fn position(&mut self, actor: &Actor) -> Answer<(f64, f64)> {
        let number = |answer: &Dynamic| as_number(answer).filter(|number| number.abs() <= FARTHEST);
        Ok((self.ask(actor, "x", "un número", number)?, self.ask(actor, "y", "un número", number)?))
    }

    pub fn appearance(&mut self, actor: &Actor) -> Answer<Appearance> {
        let name = self.text(actor, "imagen")?;
        let picture = self.media.picture(self.world, &name);
        let picture = picture.map_err(|problem| self.blame_name(problem, actor, "imagen"))?;
        let width = actor.understands.ancho.then(|| self.length(actor, "ancho")).transpose()?;
        let height = actor.understands.alto.then(|| self.length(actor, "alto")).transpose()?;
        let (own_width, own_height) = own_size(&picture);
        let size = match (width, height) {
            (Some(width), None) => Some((width, width * own_height / own_width)),
            (None, Some(height)) => Some((height * own_width / own_height, height)),
            _ => width.zip(height),
        };
        Ok(Appearance { picture, size })
    }

    pub fn length(&mut self, actor: &Actor, question: &str) -> Answer<f64> {
        let length = |answer: &Dynamic| {
            as_number(answer).filter(|length| (0.0..=LARGEST_SIZE).contains(length))
        };
        self.ask(actor, question, "un número de 0 a 10000", length)
    }

    pub fn text(&mut self, actor: &Actor, question: &str) -> Answer<ImmutableString> {
        self.ask(actor, question, "un texto entre comillas", as_text)
    }

    pub fn whether(&mut self, actor: &Actor, question: &str) -> Answer<bool> {
        self.ask(actor, question, "true o false", |answer| answer.as_bool().ok())
    }

    /// `read` converts the answer. If it gives `None`, the error says what was `wanted`.
    pub fn ask<T>(
        &mut self,
        actor: &Actor,
        question: &str,
        wanted: &str,
        read: impl FnOnce(&Dynamic) -> Option<T>,
    ) -> Answer<T> {
        let answer = self.tell(actor, question, &[])?;
        read(&answer).ok_or_else(|| {
            let problem = wrong_answer(&Value::of(&actor.object), question, wanted, &answer);
            self.blame(problem, actor, question).into()
        })
    }
}
