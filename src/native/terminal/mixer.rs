//! Adds up the sounds that are playing at the same time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::render::music::Turntable;

/// More than this is only noise, as in a replay at full speed.
const MAX_VOICES: usize = 4;

/// The game adds sounds from its thread, and the audio device takes samples from another.
#[derive(Clone, Default)]
pub struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    pub fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    pub music: Turntable,
}

struct Voice {
    samples: Arc<[f32]>,
    played: usize,
}

impl Voice {
    fn remaining(&self) -> &[f32] {
        &self.samples[self.played..]
    }
}

impl Mixer {
    /// The sound nearest to its end makes room, so that a tune outlasts the noises over it.
    pub fn add(&mut self, samples: Arc<[f32]>) {
        self.voices.sort_by_key(|voice| std::cmp::Reverse(voice.remaining().len()));
        self.voices.truncate(MAX_VOICES - 1);
        self.voices.push(Voice { samples, played: 0 });
    }

    pub fn next_sample(&mut self) -> f32 {
        self.voices.retain(|voice| !voice.remaining().is_empty());
        let mut sum = self.music.next_sample().unwrap_or(0.0) * self.music.volume();
        for voice in &mut self.voices {
            sum += voice.remaining()[0];
            voice.played += 1;
        }
        // Unlike a hard limit, `tanh` keeps a loud sum in range without crackling.
        f32::tanh(sum)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next_two(mixer: &mut Mixer) -> [f32; 2] {
        [(); 2].map(|()| (mixer.next_sample() * 100.0).round() / 100.0)
    }

    #[test]
    fn overlapping_sounds_add_up_and_then_there_is_silence() {
        let mut mixer = Mixer::default();
        mixer.add([0.01; 3].into());
        assert_eq!(next_two(&mut mixer), [0.01, 0.01]);
        mixer.add([0.02; 3].into());
        assert_eq!(next_two(&mut mixer), [0.03, 0.02]);
        assert_eq!(next_two(&mut mixer), [0.02, 0.0]);
    }

    #[test]
    fn many_sounds_stay_in_range_and_spare_the_longest() {
        let mut mixer = Mixer::default();
        mixer.add([0.05; 9].into());
        (0..50).for_each(|_| mixer.add([0.9, -0.9].into()));
        assert!(next_two(&mut mixer).iter().all(|sample| sample.abs() <= 1.0));
        assert_eq!(next_two(&mut mixer), [0.05, 0.05]);
    }
}
