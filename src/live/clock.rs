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

#[cfg(test)]
mod tests {
    use super::*;

    fn acts_in(frames: u32, milliseconds_each: u32, speed: f64) -> u32 {
        let mut clock = Clock::starting(0.0);
        let seconds = |frame: u32| f64::from(frame * milliseconds_each) / 1000.0;
        (1..=frames).map(|frame| clock.acts_due(seconds(frame), speed)).sum()
    }

    #[test]
    fn a_second_is_sixty_acts_at_any_frame_rate() {
        assert_eq!([acts_in(100, 10, 1.0), acts_in(20, 50, 1.0)], [60, 60]);
    }

    #[test]
    fn speed_scales_the_acts() {
        assert_eq!([0.0, 0.25, 8.0].map(|speed| acts_in(50, 20, speed)), [0, 15, 480]);
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        assert!(acts_in(1, 60_000, 1.0) < 5);
    }
}
