//! Sound on Linux and the like, piped to the player that comes with the desktop.
//!
//! Linking to an audio library instead would need its headers to build and its files to start.

use std::io::{self, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::native::terminal::mixer::SharedMixer;
use crate::render::sound::SAMPLE_RATE;

/// The first talks to PulseAudio or PipeWire, and the second to ALSA.
const PLAYERS: [(&str, [&str; 3]); 2] = [
    ("pacat", ["--raw", "--format=s16le", "--latency-msec=40"]),
    ("aplay", ["--file-type=raw", "--format=S16_LE", "--buffer-time=60000"]),
];

/// About 6 ms of sound.
const SAMPLES_AT_A_TIME: usize = 256;

/// Plays until the other end of `closed` is dropped. If a player fails, the next takes over.
pub fn play(mixer: SharedMixer, closed: &Receiver<()>) {
    let _ = PLAYERS.iter().any(|(name, options)| play_with(name, options, &mixer, closed).is_ok());
}

fn play_with(
    name: &str,
    options: &[&str],
    mixer: &SharedMixer,
    closed: &Receiver<()>,
) -> io::Result<()> {
    let mut player = Command::new(name)
        .args(options)
        .args(["--channels=1", &format!("--rate={SAMPLE_RATE}")])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let fed = player.stdin.take().map_or(Ok(()), |pipe| feed(pipe, mixer, closed));
    player.wait()?;
    fed
}

/// A write waits while the pipe is full, so it is the player that sets the pace.
fn feed(mut pipe: ChildStdin, mixer: &SharedMixer, closed: &Receiver<()>) -> io::Result<()> {
    // A new sound waits behind whatever is in the pipe, which usually holds most of a second.
    #[cfg(target_os = "linux")]
    rustix::pipe::fcntl_setpipe_size(&pipe, 4096)?;
    while closed.recv_timeout(Duration::from_millis(1)) == Err(RecvTimeoutError::Timeout) {
        pipe.write_all(&next_bytes(mixer))?;
    }
    Ok(())
}

fn next_bytes(mixer: &SharedMixer) -> Vec<u8> {
    let mut mixer = mixer.lock();
    let samples = (0..SAMPLES_AT_A_TIME).map(|_| mixer.next_sample() * f32::from(i16::MAX));
    samples.flat_map(|sample| (sample as i16).to_le_bytes()).collect()
}
