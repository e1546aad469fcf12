//! A student's PNG and WAV files, as programs really save them and as they get damaged.
#![cfg(test)]

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use pepita::render::{bitmap, wav};
use png::{BitDepth, ColorType};

fn png(width: u32, color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[255; 3][..]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

/// A tenth of a second of one value, at half the loudest.
fn wav(
    channels: u16,
    sample_rate: u32,
    bits_per_sample: u16,
    sample_format: SampleFormat,
) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let spec = WavSpec { channels, sample_rate, bits_per_sample, sample_format };
    let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
    for _ in 0..u32::from(channels) * sample_rate / 10 {
        match sample_format {
            SampleFormat::Float => writer.write_sample(0.5).unwrap(),
            SampleFormat::Int => writer.write_sample(1 << (bits_per_sample - 2)).unwrap(),
        }
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

#[test]
fn every_kind_of_png_gives_the_same_pixel() {
    use {BitDepth::*, ColorType::*};
    for bytes in [
        png(1, Rgba, Eight, &[255; 4]),
        png(1, Rgb, Sixteen, &[255; 6]),
        png(1, Grayscale, One, &[128]),
        png(1, GrayscaleAlpha, Eight, &[255; 2]),
        png(1, Indexed, Four, &[0]),
    ] {
        assert_eq!(bitmap::decode("a.png", &bytes).unwrap().pixels, [[255; 4]]);
    }
}

#[test]
fn a_bad_png_is_refused_with_its_reason() {
    let grey = |width| png(width, ColorType::Grayscale, BitDepth::Eight, &vec![7; width as usize]);
    let reason = |bytes: &[u8]| bitmap::decode("a.png", bytes).unwrap_err().to_string();
    assert_eq!(bitmap::decode("a.png", &grey(2048)).unwrap().width, 2048);
    assert!(reason(&grey(2049)).contains("mide 2049 × 1"));
    assert!(reason(b"\xff\xd8\xff\xe0 JFIF").contains("no es un PNG"));
    assert!(reason(&grey(100)[..45]).contains("dañada"));
}

#[test]
fn every_kind_of_wav_gives_the_same_sound() {
    use SampleFormat::{Float, Int};
    for bytes in [
        wav(1, 8000, 8, Int),
        wav(2, 44_100, 16, Int),
        wav(6, 96_000, 24, Int),
        wav(2, 48_000, 32, Float),
    ] {
        let samples = wav::decode(&bytes).unwrap();
        assert_eq!(samples.len(), 4410);
        assert!(samples[..4400].iter().all(|sample| (sample - 0.5).abs() < 0.001));
    }
}

#[test]
fn tags_and_an_unknown_length_change_nothing() {
    let good = wav(1, 8000, 16, SampleFormat::Int);
    let tagged = [&good[..36], b"LIST\x05\0\0\0INFOx\0", &good[36..], b"id3 \x01\0\0\0a"].concat();
    let streamed = [&good[..40], &[0xff; 4], &good[44..]].concat();
    for bytes in [tagged, streamed] {
        assert_eq!(wav::decode(&bytes).unwrap(), wav::decode(&good).unwrap());
    }
}

#[test]
fn a_bad_wav_is_refused_with_its_reason() {
    let good = wav(1, 8000, 16, SampleFormat::Int);
    let reason = |at: usize, patch: &[u8]| {
        let mut bytes = good.clone();
        bytes[at..at + patch.len()].copy_from_slice(patch);
        wav::decode(&bytes).unwrap_err().to_string()
    };
    assert!(reason(0, b"ID3").contains("no es un WAV"));
    assert!(reason(20, &[2]).contains("comprimido"));
    assert!(reason(40, &[0, 0, 0, 1]).contains("demasiado largo"));
    assert!(reason(40, &[0, 0, 1, 0]).contains("dañado"));
}

#[test]
fn no_changed_byte_of_a_wav_gives_a_sample_out_of_range() {
    for good in [wav(1, 800, 16, SampleFormat::Int), wav(2, 800, 32, SampleFormat::Float)] {
        for (at, value) in (0..80).flat_map(|at| [0, 1, 127, 255].map(|value| (at, value))) {
            let mut bytes = good.clone();
            bytes[at] = value;
            let samples = wav::decode(&bytes).unwrap_or_default();
            assert!(samples.iter().all(|sample| sample.abs() <= 1.0), "{value} at {at}");
        }
    }
}
