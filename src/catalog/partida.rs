//! A game of fish on its way out: as a scene, a picture or a recording.

pub mod export;

pub mod ocean;
pub mod recording;
