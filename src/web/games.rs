//! A live game: keys and the time come in, and pixels and sounds go out.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::browser::{self, Bytes};
use super::host::{self, Page};
use crate::arena;
use crate::domain::oceano::{Partida, Reglas};
use crate::domain::tecla::Tecla;
use crate::host::Host;
use crate::live::{Clock, Flow, Game, KeyEvent, Motion, OceanGame, Replay, StageGame};
use crate::render::music::Turntable;
use crate::render::picture::Camera;
use crate::render::sound::SAMPLE_RATE;
use crate::session::{Session, Submission};
use crate::text::Problem;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", tag = "kind")]
pub enum Kind {
    Ocean,
    Stage,
    /// A bundled one, or a file.
    Bot {
        name: String,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Key {
    /// As `KeyboardEvent.key` spells it.
    key: String,
    is_down: bool,
}

pub struct Playing {
    game: Box<dyn Game>,
    clock: Clock,
    camera: Option<Camera>,
    music: Turntable,
}

impl Playing {
    pub fn start(kind: Kind, session: &'static RefCell<Session>) -> Result<Self, Problem> {
        let game: Box<dyn Game> = match kind {
            Kind::Ocean => {
                let partida = Partida::nueva(Page.new_seed(), Reglas::default());
                Box::new(OceanGame::new(partida, || Page.new_seed()))
            }
            Kind::Stage => Box::new(StageGame::new(session.borrow_mut())),
            Kind::Bot { name } => Box::new(played_by(&name)?),
        };
        Ok(Self { game, clock: Clock::starting(0.0), camera: None, music: Turntable::default() })
    }

    /// `seconds` counts from the start of the game. Null means that the player has left.
    pub fn advance(
        &mut self,
        keys: &[Key],
        seconds: f64,
        wants_music: bool,
    ) -> Result<Value, Problem> {
        for event in keys.iter().filter_map(|key| key.event(seconds)) {
            if self.game.key(event) == Flow::Quit {
                return Ok(Value::Null);
            }
        }
        let frame = self.clock.frame(&mut *self.game, seconds)?;
        let size = (frame.scene.width as u32, frame.scene.height as u32);
        let camera = Camera::reused(&mut self.camera, size)?;
        let sounds = frame.sounds.iter().map(|samples| floats(samples.iter().copied()));
        let is_another = self.music.put(frame.music);
        let length = if wants_music || is_another { SAMPLE_RATE as usize / 4 } else { 0 };
        let piece = floats(std::iter::from_fn(|| self.music.next_sample()).take(length));
        Ok(json!({
            "picture": browser::picture(size, camera.shoot(&frame.scene).data()),
            "sounds": sounds.collect::<Vec<_>>(),
            "music": { "isAnother": is_another, "piece": piece, "volume": self.music.volume() },
            "help": frame.help,
        }))
    }
}

fn floats(samples: impl Iterator<Item = f32>) -> Value {
    json!(Bytes(&samples.flat_map(f32::to_le_bytes).collect::<Vec<u8>>()))
}

/// A bot's whole game, which is then shown as a replay.
fn played_by(name: &str) -> Result<Replay, Problem> {
    let bot = match arena::BUNDLED.iter().find(|(bundled, _)| *bundled == name) {
        Some((_, text)) => Submission::bundled(name, text),
        None => Submission::new(name, host::files(), vec![name.into()]),
    };
    let game = arena::play(
        Rc::new(Page),
        &bot,
        Page.new_seed(),
        &Reglas::default(),
        Some(Rc::new(host::print)),
    );
    let error = game.problem.as_ref().map(Problem::summary);
    match game.problem {
        Some(problem) if game.partida.oceano().acto() == 0 => return Err(problem),
        // What led to the error is worth watching.
        Some(problem) => host::print(problem.report()),
        None => {}
    }
    Ok(Replay::new(&game.partida, error))
}

impl Key {
    fn event(&self, at: f64) -> Option<KeyEvent> {
        let key = match self.key.as_str() {
            "ArrowUp" => Tecla::Arriba,
            "ArrowDown" => Tecla::Abajo,
            "ArrowLeft" => Tecla::Izquierda,
            "ArrowRight" => Tecla::Derecha,
            "Enter" => Tecla::Enter,
            other => Tecla::de(other.parse().ok()?),
        };
        Some(KeyEvent { key, motion: if self.is_down { Motion::Down } else { Motion::Up }, at })
    }
}
