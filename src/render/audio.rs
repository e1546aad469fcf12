//! A student's WAV or MP3, read within limits and brought to the form of the bundled sounds.
//!
//! Each error finishes a sentence that starts with the file's name.

use std::collections::VecDeque;
use std::io::Cursor;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};

use super::sound::{SAMPLE_RATE, Samples};

const MAX_SECONDS: u64 = 60;
const HIGHEST_RATE: u32 = 384_000;
const DAMAGED: &str = "está dañado: vuelve a guardarlo desde un editor de audio";

/// All of a short sound.
pub fn decode(bytes: &[u8]) -> Result<Samples> {
    let bytes = plain(bytes);
    let seconds = seconds_in(&bytes)?;
    ensure!(
        seconds <= MAX_SECONDS,
        "es demasiado largo: dura {seconds} segundos, y el máximo es {MAX_SECONDS}. Para algo más largo está escenario.musica"
    );
    let samples: Samples = Stream::new(&bytes)?.collect();
    ensure!(seconds == 0 || !samples.is_empty(), DAMAGED);
    Ok(samples)
}

/// A WAV with only its format and its samples, and any other file as it is. The library refuses a
/// WAV over a sloppy tag or a wrong total length, which players overlook.
pub(super) fn plain(bytes: &[u8]) -> Arc<[u8]> {
    /// What is written as a stream claims to be this long, or longer.
    const UNKNOWN_LENGTH: u32 = 0x7fff_0000;
    let [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', chunks @ ..] = bytes else {
        return bytes.into();
    };
    let (mut plain, mut rest) = (b"RIFF\xff\xff\xff\xffWAVE".to_vec(), chunks);
    while let Some((name, after)) = rest.split_first_chunk::<4>()
        && let Some((length, after)) = after.split_first_chunk::<4>()
    {
        let length = u32::from_le_bytes(*length);
        let length = if length >= UNKNOWN_LENGTH { after.len() } else { length as usize };
        if name == b"fmt " || name == b"data" {
            plain.extend(name);
            plain.extend((length as u32).to_le_bytes());
            plain.extend(after.get(..length).unwrap_or(after));
        }
        rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
    plain.into()
}

/// Rounded up. It goes through the whole file, which is quick because nothing is decoded.
pub(super) fn seconds_in(bytes: &Arc<[u8]>) -> Result<u64> {
    let Stream { mut reader, rate, claimed_length, .. } = Stream::new(bytes)?;
    let mut length = 0;
    while let Ok(Some(packet)) = reader.next_packet() {
        length += packet.dur.get();
    }
    // An MP3's own count is seldom exact.
    ensure!(length >= claimed_length / 10 * 9, DAMAGED);
    Ok(length.div_ceil(rate.into()))
}

/// A file's samples at [`SAMPLE_RATE`], decoded as they are asked for.
pub(super) struct Stream {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    rate: u32,
    /// In samples, according to its header.
    claimed_length: u64,
    /// At the file's own rate, with its channels mixed into one.
    decoded: VecDeque<f32>,
    /// How far past the first of those the next sample lies, in parts of [`SAMPLE_RATE`].
    position: u32,
}

impl Stream {
    pub(super) fn new(bytes: &Arc<[u8]>) -> Result<Self> {
        // If it could seek, the library would guess an MP3's length, and cut the sound there.
        let source = Box::new(ReadOnlySource::new(Cursor::new(bytes.clone())));
        let source = MediaSourceStream::new(source, Default::default());
        let refusal = |error| explained(&error, bytes);
        let reader = symphonia::default::get_probe()
            .probe(&Default::default(), source, Default::default(), Default::default())
            .map_err(refusal)?;
        let track = reader.default_track(TrackType::Audio).context(DAMAGED)?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).context(DAMAGED)?;
        let rate = codec.sample_rate.unwrap_or(0);
        ensure!((1..=HIGHEST_RATE).contains(&rate), DAMAGED);
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &Default::default())
            .map_err(refusal)?;
        let claimed_length = track.num_frames.unwrap_or(0);
        Ok(Self { reader, decoder, rate, claimed_length, decoded: VecDeque::new(), position: 0 })
    }

    /// Answers false at the end. A bad packet is skipped, as any player does.
    fn decode_a_packet(&mut self) -> bool {
        let Ok(Some(packet)) = self.reader.next_packet() else { return false };
        if let Ok(audio) = self.decoder.decode(&packet) {
            let mut samples = Vec::new();
            audio.copy_to_vec_interleaved(&mut samples);
            self.decoded.extend(samples.chunks(audio.num_planes().max(1)).map(mixed));
        }
        true
    }
}

impl Iterator for Stream {
    type Item = f32;

    /// Each new sample lies on the straight line between its two neighbours.
    fn next(&mut self) -> Option<f32> {
        let passed = (self.position / SAMPLE_RATE) as usize;
        while self.decoded.len() < passed + 2 && self.decode_a_packet() {}
        let before = *self.decoded.get(passed)?;
        let after = self.decoded.get(passed + 1).copied().unwrap_or(0.0);
        let share = (self.position % SAMPLE_RATE) as f32 / SAMPLE_RATE as f32;
        self.decoded.drain(..passed);
        self.position = self.position % SAMPLE_RATE + self.rate;
        Some(before * (1.0 - share) + after * share)
    }
}

fn explained(error: &Error, bytes: &[u8]) -> anyhow::Error {
    let is_wav = bytes.starts_with(b"RIFF");
    match error {
        Error::Unsupported(_) if is_wav && bytes.len() > 44 => {
            anyhow!("está comprimido: vuelve a guardarlo como WAV (PCM de 16 bits) o como MP3")
        }
        Error::DecodeError(reason) if reason.contains("bits per sample") => {
            anyhow!(
                "tiene muestras de un tamaño poco común: vuelve a guardarlo como WAV (PCM de 16 bits)"
            )
        }
        _ if is_wav || bytes.starts_with(b"ID3") => anyhow!(DAMAGED),
        _ => anyhow!(
            "no es un WAV ni un MP3, aunque se llame así: ábrelo en un editor de audio y guárdalo como MP3"
        ),
    }
}

fn mixed(channels: &[f32]) -> f32 {
    let mean = channels.iter().sum::<f32>() / channels.len() as f32;
    if mean.is_nan() { 0.0 } else { mean.clamp(-1.0, 1.0) }
}
