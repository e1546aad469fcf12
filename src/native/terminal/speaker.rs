//! Plays sounds on the audio device, or nowhere when there is none.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crate::domain::oceano::Sonido;

/// A stuck audio system must not keep the player from leaving.
const LONGEST_CLOSE: Duration = Duration::from_secs(1);

/// The device has a thread of its own, because opening it can be slow.
pub struct Speaker {
    sounds: Option<Sender<Sonido>>,
    closed: Receiver<()>,
}

impl Speaker {
    pub fn open() -> Self {
        let (sounds, requests) = mpsc::channel();
        let (report_closed, closed) = mpsc::channel();
        thread::spawn(move || {
            // The game is as playable in silence, so a failure is not worth a message.
            let _ = serve(&requests);
            let _ = report_closed.send(());
        });
        Self { sounds: Some(sounds), closed }
    }

    pub fn play(&self, sonido: Sonido) {
        if let Some(sounds) = &self.sounds {
            let _ = sounds.send(sonido);
        }
    }
}

impl Drop for Speaker {
    /// Waits for the device, which might complain after standard error is back.
    fn drop(&mut self) {
        self.sounds = None;
        let _ = self.closed.recv_timeout(LONGEST_CLOSE);
    }
}

#[cfg(feature = "sound")]
fn serve(requests: &Receiver<Sonido>) -> maudio::MaResult<()> {
    use maudio::audio::sample_rate::SampleRate;
    use maudio::device::DeviceOps;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

    use super::mixer::Mixer;
    use crate::render::sound::{SAMPLE_RATE, samples};

    let (to_mixer, new_sounds) = mpsc::channel();
    let mut mixer = Mixer::default();
    let mut device = DeviceBuilder::playback()
        .f32()
        .playback_channels(1)
        .sample_rate(SampleRate::Custom(SAMPLE_RATE))
        .with_callback(move |_, output| {
            new_sounds.try_iter().for_each(|sound| mixer.add(sound));
            mixer.fill(output);
        })?;
    device.device_start()?;
    for sonido in requests {
        // A device that was unplugged would let the sounds pile up.
        if device.is_started() {
            let _ = to_mixer.send(samples(sonido));
        }
    }
    Ok(())
}

#[cfg(not(feature = "sound"))]
fn serve(_: &Receiver<Sonido>) -> Result<(), ()> {
    Ok(())
}
