//! A sound that plays round and round. A long one stays as its file, and is decoded as it plays.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::audio::{self, Stream};
use super::sound::{SAMPLE_RATE, Samples};

#[derive(Clone)]
pub enum Track {
    Short(Samples),
    File(Arc<[u8]>),
}

impl Track {
    /// The error finishes a sentence that starts with the file's name.
    pub fn open(bytes: &[u8]) -> Result<Self> {
        const SECOND: usize = SAMPLE_RATE as usize;
        let bytes = audio::plain(bytes);
        audio::seconds_in(&bytes)?;
        let start: Samples = Stream::new(&bytes)?.take(SECOND).collect();
        ensure!(!start.is_empty(), "está vacío o dañado");
        Ok(if start.len() < SECOND { Self::Short(start) } else { Self::File(bytes) })
    }

    /// Its samples, starting over each time that they end.
    fn looped(&self) -> Loop {
        match self.clone() {
            Self::Short(samples) => Box::new((0..samples.len()).cycle().map(move |at| samples[at])),
            Self::File(bytes) => {
                Box::new(std::iter::from_fn(move || Stream::new(&bytes).ok()).flatten())
            }
        }
    }
}

/// A track equals only its own clones, so comparing never reads it.
impl PartialEq for Track {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Short(one), Self::Short(other)) => Arc::ptr_eq(one, other),
            (Self::File(one), Self::File(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

type Loop = Box<dyn Iterator<Item = f32> + Send>;

/// What a game wants to be heard now.
#[derive(Clone, PartialEq)]
pub struct Music {
    pub track: Track,
    /// From 0 to 1.
    pub volume: f32,
}

/// Keeps the place in a track from one frame to the next.
#[derive(Default)]
pub struct Turntable(Option<(Music, Loop)>);

impl Turntable {
    /// The same track goes on where it was. Answers whether it is another.
    pub fn put(&mut self, music: Option<Music>) -> bool {
        match (&mut self.0, music) {
            (Some((playing, _)), Some(music)) if playing.track == music.track => {
                playing.volume = music.volume;
                false
            }
            (_, music) => {
                self.0 = music.map(|music| (music.clone(), music.track.looped()));
                true
            }
        }
    }

    /// At full volume. `None` when there is no music.
    pub fn next_sample(&mut self) -> Option<f32> {
        self.0.as_mut()?.1.next()
    }

    pub fn volume(&self) -> f32 {
        self.0.as_ref().map_or(0.0, |(music, _)| music.volume)
    }
}
