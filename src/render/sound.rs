//! The bundled sounds, made of notes that glide from one pitch to another.

use std::f32::consts::TAU;
use std::sync::{Arc, OnceLock};

/// One channel at [`SAMPLE_RATE`], between -1 and 1.
pub type Samples = Arc<[f32]>;

pub const SAMPLE_RATE: u32 = 44_100;

/// Low enough for two sounds to play at once.
const VOLUME: f32 = 0.4;
const ATTACK_SECONDS: f32 = 0.005;

// Pitches, in hertz.
const C4: f32 = 261.63;
const E_FLAT4: f32 = 311.13;
const F4: f32 = 349.23;
const G4: f32 = 392.0;
const C5: f32 = 523.25;
const E5: f32 = 659.26;
const G5: f32 = 783.99;
const C6: f32 = 1046.5;

const TUNES: [(&str, &[Note]); 7] = [
    ("mordisco1", &[glide(520.0, 180.0, 0.06), glide(380.0, 140.0, 0.08)]),
    ("mordisco2", &[glide(260.0, 620.0, 0.05), glide(700.0, 220.0, 0.11)]),
    ("crecer", &[note(C5, 0.09), note(E5, 0.09), note(G5, 0.09), note(C6, 0.25)]),
    ("devorado", &[glide(600.0, 200.0, 0.2), glide(300.0, 100.0, 0.35)]),
    ("fin", &[note(G4, 0.3), note(F4, 0.3), note(E_FLAT4, 0.3), note(C4, 0.8)]),
    (
        "victoria",
        &[
            note(G4, 0.14),
            note(C5, 0.14),
            note(E5, 0.14),
            note(G5, 0.3),
            note(E5, 0.14),
            note(G5, 0.14),
            note(C6, 0.9),
        ],
    ),
    ("burbujas", &[bubble(450.0), bubble(700.0), bubble(560.0)]),
];

pub fn names() -> [&'static str; TUNES.len()] {
    TUNES.map(|(name, _)| name)
}

/// Each is worked out once, the first time that it is played.
pub fn bundled(name: &str) -> Option<Samples> {
    static MADE: [OnceLock<Samples>; TUNES.len()] = [const { OnceLock::new() }; TUNES.len()];
    let ((_, notes), made) = TUNES.iter().zip(&MADE).find(|((known, _), _)| *known == name)?;
    Some(made.get_or_init(|| notes.iter().flat_map(|note| note.samples()).collect()).clone())
}

#[derive(Clone, Copy)]
struct Note {
    from_hertz: f32,
    to_hertz: f32,
    seconds: f32,
    volume: f32,
}

const fn note(hertz: f32, seconds: f32) -> Note {
    glide(hertz, hertz, seconds)
}

const fn glide(from_hertz: f32, to_hertz: f32, seconds: f32) -> Note {
    Note { from_hertz, to_hertz, seconds, volume: VOLUME }
}

/// Quiet, because bubbles come every few seconds.
const fn bubble(hertz: f32) -> Note {
    Note { volume: VOLUME / 4.0, ..glide(hertz, 2.0 * hertz, 0.07) }
}

impl Note {
    fn samples(self) -> impl Iterator<Item = f32> {
        let rate = SAMPLE_RATE as f32;
        let mut phase = 0.0;
        (0..(self.seconds * rate) as usize).map(move |index| {
            let time = index as f32 / rate;
            let progress = time / self.seconds;
            let hertz = self.from_hertz + (self.to_hertz - self.from_hertz) * progress;
            phase = (phase + TAU * hertz / rate) % TAU;
            // A note that did not start and end in silence would click.
            let envelope = (time / ATTACK_SECONDS).min(1.0) * (1.0 - progress).powf(1.5);
            // The octave makes low notes audible on a laptop's speakers.
            self.volume * envelope * (0.8 * phase.sin() + 0.2 * (2.0 * phase).sin())
        })
    }
}
