//! A student's pictures and sounds, as programs really save them and as they get damaged.
#![cfg(test)]

use std::cell::Cell;
use std::io::Cursor;
use std::rc::Rc;

use hound::{SampleFormat, WavSpec, WavWriter};
use image::{ImageFormat, Rgb, RgbImage};
use pepita::render::music::{Music, Track, Turntable};
use pepita::render::picture::Camera;
use pepita::render::{audio, picture_file};
use pepita::scene::{Bitmap, Picture, Scene};
use png::{BitDepth, ColorType};

/// A second and a half of 440 Hz, in stereo at 22,050 Hz and with a title.
const TONE: &[u8] = include_bytes!("fixtures/tone.mp3");

fn open(bytes: &[u8]) -> anyhow::Result<Bitmap> {
    let again = bytes.to_vec();
    picture_file::open("a", bytes, move || Ok(again.clone()))
}

/// Red in its top left quarter, and blue in the rest.
fn flag(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let color = |x, y| if x < width / 2 && y < height / 2 { [255, 0, 0] } else { [0, 0, 255] };
    let mut bytes = Cursor::new(Vec::new());
    let picture = RgbImage::from_fn(width, height, |x, y| Rgb(color(x, y)));
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Which corners are red, in reading order.
fn red_corners(bitmap: &Bitmap) -> [bool; 4] {
    let pixels = bitmap.pixels.borrow();
    let (width, count) = (pixels.width() as usize, pixels.as_raw().len() / 4);
    [0, width - 1, count - width, count - 1].map(|pixel| pixels.as_raw()[4 * pixel] > 200)
}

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
        assert_eq!(open(&bytes).unwrap().pixels.borrow().as_raw()[..], [255; 4]);
    }
}

#[test]
fn each_format_gives_the_same_picture_unless_it_is_cut_short() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif] {
        let bytes = flag(300, 200, format);
        let bitmap = open(&bytes).unwrap();
        assert_eq!((bitmap.width, bitmap.height), (300, 200), "{format:?}");
        assert_eq!(red_corners(&bitmap), [true, false, false, false], "{format:?}");
        for length in [20, bytes.len() / 2, bytes.len() * 3 / 4] {
            let reason = open(&bytes[..length]).unwrap_err().to_string();
            assert!(reason.contains("dañada"), "{format:?} cut at {length}: {reason}");
        }
    }
}

#[test]
fn a_photo_is_turned_as_its_exif_says() {
    let stored = flag(600, 100, ImageFormat::Jpeg);
    for (name, orientation, size, corner) in [
        ("upright", 1, (600, 100), 0),
        ("mirrored", 2, (600, 100), 1),
        ("upside down", 3, (600, 100), 3),
        ("a quarter clockwise", 6, (100, 600), 1),
        ("a quarter anticlockwise", 8, (100, 600), 2),
    ] {
        let note = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let bytes = [&stored[..2], note, &[orientation], &[0; 6], &stored[2..]].concat();
        let bitmap = open(&bytes).unwrap();
        assert_eq!((bitmap.width, bitmap.height), size, "{name}");
        assert_eq!(red_corners(&bitmap), [0, 1, 2, 3].map(|at| at == corner), "{name}");
    }
}

#[test]
fn a_huge_picture_or_another_format_is_refused_with_its_reason() {
    let grey = |width| png(width, ColorType::Grayscale, BitDepth::Eight, &vec![7; width as usize]);
    let reason = |bytes: &[u8]| open(bytes).unwrap_err().to_string();
    assert_eq!(open(&grey(6000)).unwrap().width, 6000);
    assert!(reason(&grey(6001)).contains("mide 6001 × 1"));
    assert!(reason(b"RIFF\0\0\0\0WEBPVP8 ").contains("no es un PNG, un JPG ni un GIF"));
}

#[test]
fn a_large_picture_keeps_only_the_pixels_that_it_is_drawn_with() {
    let (bytes, reads) = (flag(1920, 1080, ImageFormat::Png), Rc::new(Cell::new(0)));
    let (again, counter) = (bytes.clone(), reads.clone());
    let read = move || {
        counter.set(counter.get() + 1);
        Ok(again.clone())
    };
    let bitmap = Rc::new(picture_file::open("a", &bytes, read).unwrap());
    let backdrop = Some(Picture::File(bitmap.clone()));
    let scene = Scene { backdrop, ..Scene::empty(800.0, 600.0) };
    let kept_after = |size| {
        Camera::new(size).unwrap().shoot(&scene);
        let pixels = bitmap.pixels.borrow();
        (pixels.width(), pixels.height(), reads.get())
    };
    assert_eq!(kept_after((160, 120)), (256, 256, 0));
    assert_eq!(kept_after((800, 600)), (800, 600, 1));
    assert_eq!(kept_after((400, 300)), (800, 600, 1));
    assert_eq!(kept_after((2048, 2048)), (1920, 1080, 2));
}

#[test]
fn no_changed_byte_of_a_picture_panics() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif] {
        let good = flag(16, 16, format);
        for (at, value) in (0..good.len()).flat_map(|at| [(at, 0), (at, 255)]) {
            let mut bytes = good.clone();
            bytes[at] = value;
            if let Ok(bitmap) = open(&bytes) {
                let pixels = bitmap.pixels.borrow();
                assert_eq!(pixels.as_raw().len() as u32, 4 * pixels.width() * pixels.height());
            }
        }
    }
}

/// As [`wav`], in 64-bit floats, which the library that writes the others lacks.
fn wav_of_doubles() -> Vec<u8> {
    let mut bytes = wav(1, 8000, 16, SampleFormat::Int)[..40].to_vec();
    bytes[4..8].copy_from_slice(&(36 + 6400_u32).to_le_bytes());
    (bytes[20], bytes[32], bytes[34]) = (3, 8, 64);
    bytes[28..32].copy_from_slice(&64_000_u32.to_le_bytes());
    [&bytes[..], &6400_u32.to_le_bytes(), &0.5_f64.to_le_bytes().repeat(800)].concat()
}

fn wav_of_24_bits_in_32() -> Vec<u8> {
    const VALID_BITS: usize = 38;
    let mut bytes = wav(1, 8000, 32, SampleFormat::Int);
    assert_eq!(std::mem::replace(&mut bytes[VALID_BITS], 24), 32);
    bytes
}

#[test]
fn every_kind_of_wav_gives_the_same_sound() {
    use SampleFormat::{Float, Int};
    for bytes in [
        wav(1, 8000, 8, Int),
        wav(2, 44_100, 16, Int),
        wav(6, 96_000, 24, Int),
        wav(2, 48_000, 32, Int),
        wav(2, 48_000, 32, Float),
        wav_of_doubles(),
        wav_of_24_bits_in_32(),
    ] {
        let samples = audio::decode(&bytes).unwrap();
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
        assert_eq!(audio::decode(&bytes).unwrap(), audio::decode(&good).unwrap());
    }
}

#[test]
fn a_bad_wav_is_refused_with_its_reason() {
    let good = wav(1, 8000, 16, SampleFormat::Int);
    let reason = |at: usize, patch: &[u8]| {
        let mut bytes = good.clone();
        bytes[at..at + patch.len()].copy_from_slice(patch);
        audio::decode(&bytes).unwrap_err().to_string()
    };
    assert!(reason(0, b"OggS").contains("no es un WAV ni un MP3"));
    assert!(reason(20, &[0x31]).contains("comprimido"));
    assert!(reason(34, &[64]).contains("tamaño poco común"));
    assert!(reason(24, &[10, 0]).contains("demasiado largo: dura 80 segundos"));
    assert!(reason(40, &[0, 0, 1, 0]).contains("dañado"));
}

#[test]
fn no_changed_byte_of_a_wav_gives_a_sample_out_of_range() {
    for good in [wav(1, 800, 16, SampleFormat::Int), wav(2, 800, 32, SampleFormat::Float)] {
        for (at, value) in (0..80).flat_map(|at| [0, 1, 127, 255].map(|value| (at, value))) {
            let mut bytes = good.clone();
            bytes[at] = value;
            let samples = audio::decode(&bytes).unwrap_or_default();
            assert!(samples.iter().all(|sample| sample.abs() <= 1.0), "{value} at {at}");
        }
    }
}

#[test]
fn an_mp3_keeps_its_length_and_its_pitch_unless_it_is_cut_short() {
    let samples = audio::decode(TONE).unwrap();
    let cycles = samples[4400..48_500].windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0);
    assert_eq!((samples.len(), cycles.count()), (66_150, 440));
    let half = &TONE[..TONE.len() / 2];
    for reason in [audio::decode(half).err(), Track::open(half).err()] {
        assert!(reason.unwrap().to_string().contains("dañado"));
    }
}

#[test]
fn no_changed_byte_of_an_mp3_gives_a_sample_out_of_range() {
    for (at, value) in (0..600).flat_map(|at| [(at, 0), (at, 255)]) {
        let mut bytes = TONE.to_vec();
        bytes[at] = value;
        let samples = audio::decode(&bytes).unwrap_or_default();
        assert!(samples.iter().all(|sample| sample.abs() <= 1.0), "{value} at {at}");
    }
}

#[test]
fn music_loops_with_no_gap_and_keeps_its_place_when_the_volume_changes() {
    for (name, bytes) in [("long", TONE), ("short", &wav(1, 8000, 16, SampleFormat::Int))] {
        let (once, track) = (audio::decode(bytes).unwrap(), Track::open(bytes).unwrap());
        let (mut turntable, mut heard) = (Turntable::default(), Vec::new());
        for (volume, is_another, length) in [(1.0, true, 100), (0.5, false, 3 * once.len() - 100)] {
            assert_eq!(turntable.put(Some(Music { track: track.clone(), volume })), is_another);
            heard.extend((0..length).map(|_| turntable.next_sample().unwrap()));
            assert_eq!(turntable.volume(), volume);
        }
        assert!(heard == once.repeat(3), "{name}");
        turntable.put(None);
        assert_eq!(turntable.next_sample(), None);
    }
}
