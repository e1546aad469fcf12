//! What a host asks of any game.

use crate::domain::tecla::Tecla;
use crate::render::music::Music;
use crate::render::sound::Samples;
use crate::scene::Scene;
use crate::text::Problem;

/// The longest that a usual keyboard waits before it repeats a held key.
pub const FIRST_REPEAT: f64 = 0.7;
/// Two keys that come this close were pressed together.
pub const TOGETHER: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyEvent {
    pub key: Tecla,
    pub motion: Motion,
    pub at: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Down,
    /// It is still down.
    Repeat,
    Up,
    /// A press or a repeat, from a terminal that tells neither them apart nor when a key is let go.
    Tap,
}

impl KeyEvent {
    pub fn is_press(self) -> bool {
        matches!(self.motion, Motion::Down | Motion::Tap)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    Continue,
    Quit,
}

pub trait Game {
    /// Esc is the host's own key: it leaves any game.
    fn key(&mut self, event: KeyEvent) -> Flow;

    /// 1 is real time, and 0 holds the game still.
    fn speed(&self) -> f64;

    /// Plays one act, and answers what sounded in it.
    fn act(&mut self, now: f64) -> Result<Vec<Samples>, Problem>;

    fn scene(&mut self) -> Result<Scene, Problem>;

    fn music(&self) -> Option<Music> {
        None
    }

    /// One line that tells the player which keys there are.
    fn help(&self) -> String;
}
