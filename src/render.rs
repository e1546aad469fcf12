//! A game as text, picture, sound and recording, and objects as a diagram.

pub mod animation;
pub mod diagram;
pub mod export;
pub mod frame;
pub mod picture;
pub mod recording;
pub mod sound;
