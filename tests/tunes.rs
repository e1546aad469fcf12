//! The bundled sounds, measured from their samples.
#![cfg(test)]

use pepita::render::sound::{SAMPLE_RATE, Samples, bundled, names};

fn samples(name: &str) -> Samples {
    bundled(name).unwrap()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// The pitch of each fifth of a sound, from how often it crosses zero.
fn pitches(name: &str) -> Vec<f32> {
    let samples = samples(name);
    let hertz = |part: &[f32]| {
        let cycles = part.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        cycles as f32 * SAMPLE_RATE as f32 / part.len() as f32
    };
    samples.chunks_exact(samples.len() / 5).map(hertz).collect()
}

#[test]
fn each_is_short_audible_and_unclipped() {
    for name in names() {
        let samples = samples(name);
        let seconds = samples.len() as f32 / SAMPLE_RATE as f32;
        assert!((0.1..2.0).contains(&seconds), "{name:?} lasts {seconds}");
        assert!((0.05..0.5).contains(&peak(&samples)), "{name:?}");
    }
}

#[test]
fn none_clicks() {
    for name in names() {
        let samples = samples(name);
        assert!(peak(&[samples[0], samples[samples.len() - 1]]) < 0.001, "{name:?}");
        let steps: Vec<f32> = samples.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert!(peak(&steps) < 0.08, "{name:?}");
    }
}

#[test]
fn good_news_rises_and_bad_news_falls() {
    for (name, rises) in [("crecer", true), ("victoria", true), ("devorado", false), ("fin", false)]
    {
        let pitches = pitches(name);
        let (first, last) = (pitches[0], pitches[4]);
        assert!(if rises { last > 1.3 * first } else { first > 1.3 * last }, "{pitches:?}");
    }
}

#[test]
fn no_two_have_the_same_tune() {
    for (index, &one) in names().iter().enumerate() {
        for &other in &names()[..index] {
            let mut pairs = pitches(one).into_iter().zip(pitches(other));
            assert!(pairs.any(|(a, b)| (a - b).abs() > 50.0), "{one:?} and {other:?}");
        }
    }
}
