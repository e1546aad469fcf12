//! A student's object on the stage: what it understands, and asking it where and how it is.

use std::cell::Cell;
use std::rc::Rc;

use rhai::ImmutableString;

use super::media::Media;
use super::questions::{Ask, MESSAGES, Selectors};
use crate::catalog::asking::wrong_answer;
use crate::number::Number;
use crate::runtime::{Answer, Value, World};
use crate::scene::Picture;
use crate::text::{Cause, Problem, counted, fold, listed, nearest};

const LARGEST_SIZE: f64 = 10_000.0;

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
        let understood = MESSAGES.map(|(name, arity)| object.understands(name, arity));
        let identity = object.identity().unwrap_or_default();
        let (number, was_ever_removed, added_in) = Default::default();
        let actor = Self {
            object: object.clone(),
            identity,
            number,
            was_ever_removed,
            added_in,
            understood,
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

/// Sends messages to actors, and checks what they answer.
pub struct Messenger<'a> {
    pub world: &'a Rc<World>,
    pub media: Rc<Media>,
    pub selectors: Rc<Selectors>,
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
    pub fn tell(&self, actor: &Actor, message: Ask, arguments: &mut [Value]) -> Answer {
        let answer = self.selectors.of(self.world, message).send(&actor.object, arguments);
        answer.map_err(|stop| stop.amend(|it| it.note(format!("el actor es {}", actor.object))))
    }

    /// For a name that an actor answered, and that no picture or colour has.
    pub fn blame_name(&self, problem: Problem, actor: &Actor, question: Ask) -> Problem {
        let note = format!("es lo que respondió {}.{}()", actor.object, question.name());
        blame(problem.note(note), &actor.object, question.name())
    }

    pub fn position(&self, actor: &Actor) -> Answer<(f64, f64)> {
        let coordinate = |number: Number| number.is_a_quantity().then(|| number.to_f64());
        if actor.understands(Ask::X) && actor.understands(Ask::Y) {
            let ask =
                |axis| self.ask(actor, axis, "un número", |answer| coordinate(answer.number()?));
            return Ok((ask(Ask::X)?, ask(Ask::Y)?));
        }
        self.ask(actor, Ask::Posicion, "una posición, como posicion(2, 3)", |answer| match answer {
            Value::Position(position) => coordinate(position.x).zip(coordinate(position.y)),
            _ => None,
        })
    }

    pub fn appearance(&self, actor: &Actor) -> Answer<Appearance> {
        let name = self.text(actor, Ask::Imagen)?;
        let picture = self.media.picture(self.world, &name);
        let picture = picture.map_err(|problem| self.blame_name(problem, actor, Ask::Imagen))?;
        let width =
            actor.understands(Ask::Ancho).then(|| self.length(actor, Ask::Ancho)).transpose()?;
        let height =
            actor.understands(Ask::Alto).then(|| self.length(actor, Ask::Alto)).transpose()?;
        let (own_width, own_height) = own_size(&picture);
        let size = match (width, height) {
            (Some(width), None) => Some((width, width * own_height / own_width)),
            (None, Some(height)) => Some((height * own_width / own_height, height)),
            _ => width.zip(height),
        };
        Ok(Appearance { picture, size })
    }

    pub fn length(&self, actor: &Actor, question: Ask) -> Answer<f64> {
        let length = |answer: &Value| {
            answer
                .number()
                .map(Number::to_f64)
                .filter(|length| (0.0..=LARGEST_SIZE).contains(length))
        };
        self.ask(actor, question, "un número de 0 a 10000", length)
    }

    pub fn text(&self, actor: &Actor, question: Ask) -> Answer<ImmutableString> {
        self.ask(actor, question, "un texto entre comillas", Value::text)
    }

    pub fn whether(&self, actor: &Actor, question: Ask) -> Answer<bool> {
        self.ask(actor, question, "true o false", Value::boolean)
    }

    /// `read` converts the answer. If it gives `None`, the error says what was `wanted`.
    pub fn ask<T>(
        &self,
        actor: &Actor,
        question: Ask,
        wanted: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Answer<T> {
        let answer = self.tell(actor, question, &mut [])?;
        read(&answer).ok_or_else(|| {
            let problem = wrong_answer(&actor.object, question.name(), wanted, &answer);
            blame(problem, &actor.object, question.name()).into()
        })
    }
}

/// Points a problem at the method that gave the answer.
fn blame(mut problem: Problem, object: &Value, question: &str) -> Problem {
    let method = object.class().and_then(|class| class.family.method(question, 0));
    let Some(place) = method.and_then(|(_, signature)| signature.place.clone()) else {
        return problem;
    };
    problem.leave(format!("{object}.{question}()"));
    problem.at(place)
}
