//! A fish game, turned into a scene, a picture or a recording.

pub mod export;

pub mod ocean;
pub mod recording;
