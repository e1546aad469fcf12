//! Asking an actor where and how it is, and blaming the method that answers wrongly.

use std::rc::Rc;

use rhai::ImmutableString;

use super::actor::Actor;
use super::media::Media;
use super::questions::{Ask, Selectors};
use crate::catalog::asking::wrong_answer;
use crate::number::Number;
use crate::runtime::{Answer, Value, World};
use crate::scene::Picture;
use crate::text::Problem;

const LARGEST_SIZE: f64 = 10_000.0;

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
