//! Sound on Windows and macOS, whose audio libraries come with the system.

use std::sync::mpsc::Receiver;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, StreamConfig};

use crate::native::terminal::mixer::SharedMixer;
use crate::render::sound::SAMPLE_RATE;

const STEREO: StreamConfig =
    StreamConfig { channels: 2, sample_rate: SAMPLE_RATE, buffer_size: BufferSize::Default };

/// Plays until the other end of `closed` is dropped.
pub fn play(mixer: SharedMixer, closed: &Receiver<()>) {
    let Some(device) = cpal::default_host().default_output_device() else { return };
    let fill = move |output: &mut [f32], _: &_| {
        let mut mixer = mixer.lock();
        output.chunks_mut(2).for_each(|both_ears| both_ears.fill(mixer.next_sample()));
    };
    if let Ok(stream) = device.build_output_stream(STEREO, fill, drop, None)
        && stream.play().is_ok()
    {
        let _ = closed.recv();
    }
}
