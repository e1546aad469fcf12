//! Turns the time that passes into acts.

use super::game::Game;
use crate::render::music::Music;
use crate::render::sound::Samples;
use crate::scene::{ACTS_PER_SECOND, Scene};
use crate::text::Problem;

/// In seconds. After a longer pause the game does not catch up, since the player would not see what
/// happened meanwhile.
const LONGEST_FRAME: f64 = 0.07;

/// What to show now, and what to start playing.
pub struct Frame {
    pub scene: Scene,
    pub sounds: Vec<Samples>,
    pub music: Option<Music>,
    pub help: String,
}

pub struct Clock {
    last_frame: f64,
    /// The part of an act that has passed since the last whole one.
    unplayed: f64,
}

impl Clock {
    pub fn starting(now: f64) -> Self {
        // Starting halfway keeps frames that come once an act from sometimes getting none or two.
        Self { last_frame: now, unplayed: 0.5 }
    }

    /// Plays the acts that are due since the last frame.
    pub fn frame(&mut self, game: &mut dyn Game, now: f64) -> Result<Frame, Problem> {
        let mut sounds = Vec::new();
        for _ in 0..self.acts_due(now, game.speed()) {
            sounds.extend(game.act(now)?);
        }
        Ok(Frame { scene: game.scene()?, sounds, music: game.music(), help: game.help() })
    }

    fn acts_due(&mut self, now: f64, speed: f64) -> u32 {
        let seconds = (now - self.last_frame).clamp(0.0, LONGEST_FRAME);
        let acts = self.unplayed + seconds * speed * f64::from(ACTS_PER_SECOND);
        (self.last_frame, self.unplayed) = (now, acts.fract());
        acts as u32
    }
}
