//! A live game: keys and the time come in, and pixels and sounds go out.

use std::cell::RefCell;
use std::rc::Rc;

use super::host::{self, Page};
use super::protocol::{self, Bytes, Frame, Key, Runs};
use super::{browser, project};
use crate::arena;
use crate::domain::oceano::{Partida, Reglas};
use crate::domain::tecla::Tecla;
use crate::host::delivery::is_script;
use crate::host::{Files, Host};
use crate::live::{Clock, Flow, Game, KeyEvent, Motion, OceanGame, Replay, StageGame};
use crate::project::Needs;
use crate::render::music::Turntable;
use crate::render::picture::Camera;
use crate::render::sound::SAMPLE_RATE;
use crate::scene::{Color, Label, Role, Scene};
use crate::session::{Session, Submission};
use crate::syntax::parse;
use crate::text::{Place, Problem};

pub struct Playing {
    game: Box<dyn Game>,
    clock: Clock,
    camera: Option<Camera>,
    music: Turntable,
}

impl Playing {
    /// With the error of a bot that fails in mid-game, since what led to it is worth watching.
    pub fn start(
        kind: protocol::Game,
        session: &'static RefCell<Session>,
    ) -> Result<(Self, Option<Runs>), Problem> {
        let mut error = None;
        let game: Box<dyn Game> = match kind {
            protocol::Game::Ocean => {
                let partida = Partida::nueva(Page.new_seed(), Reglas::default());
                Box::new(OceanGame::new(partida, || Page.new_seed()))
            }
            protocol::Game::Stage => {
                session.borrow().check_playable()?;
                Box::new(StageGame::new(session.borrow_mut()))
            }
            protocol::Game::Bot(name) => {
                let arena::Game { partida, problem } = played_by(&name);
                let act = format!("en el acto {}", partida.oceano().acto());
                match problem {
                    Some(problem) if partida.oceano().acto() == 0 => return Err(problem),
                    _ => error = problem.map(|it| browser::styled(&it.note(act).report())),
                }
                Box::new(Replay::new(&partida, None))
            }
        };
        let clock = Clock::starting(0.0);
        Ok((Self { game, clock, camera: None, music: Turntable::default() }, error))
    }

    /// `seconds` counts from the start of the game. `None` means that the player has left.
    pub fn advance(
        &mut self,
        keys: &[Key],
        seconds: f64,
        wants_music: bool,
    ) -> Result<Option<Frame>, Problem> {
        for event in keys.iter().filter_map(|key| key.event(seconds)) {
            if self.game.key(event) == Flow::Quit {
                return Ok(None);
            }
        }
        let mut frame = self.clock.frame(&mut *self.game, seconds)?;
        mark_danger(&mut frame.scene);
        let size = (frame.scene.width as u32, frame.scene.height as u32);
        let camera = Camera::reused(&mut self.camera, size)?;
        let is_another_track = self.music.put(frame.music);
        let length = if wants_music || is_another_track { SAMPLE_RATE as usize / 4 } else { 0 };
        Ok(Some(Frame {
            picture: browser::picture(size, camera.shoot(&frame.scene).data()),
            sounds: frame.sounds.iter().map(|samples| floats(samples.iter().copied())).collect(),
            music: floats(std::iter::from_fn(|| self.music.next_sample()).take(length)),
            is_another_track,
            volume: self.music.volume(),
            help: frame.help,
        }))
    }
}

/// A fish that can eat the player may be only ten pixels longer than one that cannot.
fn mark_danger(scene: &mut Scene) {
    const RED: Color = [255, 70, 60];
    for fish in scene.sprites.iter().filter(|sprite| sprite.role == Role::Predator) {
        let mark = Label::new("!", fish.x, fish.y - fish.height / 2.0 - 14.0);
        scene.labels.push(Label { height: 34.0, color: RED, ..mark });
    }
}

fn floats(samples: impl Iterator<Item = f32>) -> Bytes {
    browser::bytes(&samples.flat_map(f32::to_le_bytes).collect::<Vec<u8>>())
}

/// A bot's whole game, which is then shown as a replay.
fn played_by(name: &str) -> arena::Game {
    let bot = match arena::BUNDLED.iter().find(|(bundled, _)| *bundled == name) {
        Some((_, text)) => Submission::bundled(name, text),
        None => {
            // If it is one of several, the student has just said which.
            let bot = project::work(is_script).bot(&Needs::of_a_bot());
            Submission::new(name, bot.files, bot.scripts.unwrap_or_else(|_| vec![name.into()]))
        }
    };
    let output = Rc::new(host::print);
    let game = arena::play(Rc::new(Page), &bot, Page.new_seed(), &Reglas::default(), Some(output));
    // A wrong answer is found once `decidir` has returned, so its error has no place.
    let placed = |problem: Problem| match (problem.place(), place_of_decidir(name)) {
        (None, Some(place)) => problem.at(place),
        _ => problem,
    };
    arena::Game { problem: game.problem.map(placed), ..game }
}

fn place_of_decidir(script: &str) -> Option<Place> {
    let source = Page.read_source(script.as_ref()).ok()?;
    let program = parse(&source).ok()?;
    let mut names = program.statements.iter().filter_map(|code| code.defined_name());
    Some(source.place(names.find(|name| name.text == "decidir")?.span))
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
