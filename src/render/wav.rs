//! A student's WAV, read within limits and brought to the form of the bundled sounds.

use anyhow::{Result, anyhow, ensure};
use hound::{SampleFormat, WavReader};

use super::sound::{SAMPLE_RATE, Samples};

const MAX_SECONDS: u32 = 60;

/// The error finishes a sentence that starts with the file's name.
pub fn decode(bytes: &[u8]) -> Result<Samples> {
    ensure!(
        bytes.starts_with(b"RIFF"),
        "no es un WAV, aunque se llame así: ábrelo en un editor de audio y guárdalo como WAV"
    );
    let plain = plain_wav(bytes);
    let reader = WavReader::new(&plain[..]).map_err(explained)?;
    let spec = reader.spec();
    ensure!(spec.sample_rate > 0, explained(hound::Error::FormatError("no sample rate")));
    let seconds = reader.duration().div_ceil(spec.sample_rate);
    ensure!(
        seconds <= MAX_SECONDS,
        "es demasiado largo: dura {seconds} segundos, y el máximo es {MAX_SECONDS}"
    );
    let samples: hound::Result<Vec<f32>> = match spec.sample_format {
        SampleFormat::Float => reader.into_samples().collect(),
        SampleFormat::Int => {
            let loudest = 2f32.powi(i32::from(spec.bits_per_sample) - 1);
            reader.into_samples().map(|sample| sample.map(|n: i32| n as f32 / loudest)).collect()
        }
    };
    let samples = samples.map_err(explained)?;
    let mono: Vec<f32> = samples.chunks(spec.channels.into()).map(mixed).collect();
    Ok(resampled(&mono, spec.sample_rate))
}

/// The file with only its format and its samples. The library loses its way after a tag of odd
/// length, and refuses a file that was written as a stream, with no length for its samples.
fn plain_wav(bytes: &[u8]) -> Vec<u8> {
    const UNKNOWN_LENGTH: u32 = 0x7fff_0000;
    let Some((header, mut rest)) = bytes.split_at_checked(12) else { return Vec::new() };
    let mut plain = header.to_vec();
    while let Some((name, after)) = rest.split_first_chunk::<4>()
        && let Some((length, after)) = after.split_first_chunk::<4>()
    {
        let length = u32::from_le_bytes(*length);
        let length = if length >= UNKNOWN_LENGTH { after.len() } else { length as usize };
        if name == b"fmt " || name == b"data" {
            plain.extend(
                [name, &(length as u32).to_le_bytes(), after.get(..length).unwrap_or(after)]
                    .concat(),
            );
        }
        rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
    plain
}

fn explained(error: hound::Error) -> anyhow::Error {
    let reason = if matches!(error, hound::Error::Unsupported) { "comprimido" } else { "dañado" };
    anyhow!("está {reason}: vuelve a guardarlo como WAV (PCM de 16 bits)")
}

fn mixed(channels: &[f32]) -> f32 {
    let mean = channels.iter().sum::<f32>() / channels.len() as f32;
    if mean.is_nan() { 0.0 } else { mean.clamp(-1.0, 1.0) }
}

/// Each new sample lies on the straight line between its two neighbours.
fn resampled(samples: &[f32], rate: u32) -> Samples {
    let step = f64::from(rate) / f64::from(SAMPLE_RATE);
    let old = |index: usize| samples.get(index).copied().unwrap_or(0.0);
    let new = |index: usize| {
        let position = index as f64 * step;
        let (before, share) = (position as usize, position.fract() as f32);
        old(before) * (1.0 - share) + old(before + 1) * share
    };
    (0..(samples.len() as f64 / step).round() as usize).map(new).collect()
}
