//! Plays sounds on the audio device, or nowhere when there is none.

#[cfg_attr(any(windows, target_os = "macos"), path = "speaker/device.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "speaker/player.rs")]
mod output;

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::mixer::SharedMixer;
use crate::render::music::Music;

/// The device has a thread of its own, because opening it can be slow or get stuck.
pub struct Speaker {
    mixer: SharedMixer,
    /// Dropping this tells the thread to let go of the device.
    _open: Sender<()>,
}

impl Speaker {
    pub fn open() -> Self {
        let mixer = SharedMixer::default();
        let (open, closed) = mpsc::channel();
        let source = mixer.clone();
        // The game is as playable in silence, so a failure is not worth a message.
        let _ = thread::Builder::new().spawn(move || output::play(source, &closed));
        Self { mixer, _open: open }
    }

    /// One channel at [`crate::render::sound::SAMPLE_RATE`], between -1 and 1.
    pub fn play(&self, samples: impl Into<Arc<[f32]>>) {
        self.mixer.lock().add(samples.into());
    }

    pub fn keep_playing(&self, music: Option<Music>) {
        self.mixer.lock().music.put(music);
    }
}
