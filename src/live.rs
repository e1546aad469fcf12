//! Games in real time, for any host: keys go in, and scenes and sounds come out.
//!
//! A host passes each key to [`Game::key`], and asks a [`Clock`] for a [`Frame`] about sixty times
//! a second. Every time is in seconds, from any moment that the host likes.

mod clock;
mod ocean;
mod replay;
mod stage;

mod keyboard;
mod steering;

mod game;

pub use clock::{Clock, Frame};
pub use game::{Flow, Game, KeyEvent, Motion};
pub use ocean::OceanGame;
pub use replay::Replay;
pub use stage::StageGame;
