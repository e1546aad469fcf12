//! Adds up the sounds that are playing at the same time.

use std::vec;

/// More than this is only noise, as in a replay at full speed.
const MOST_VOICES: usize = 4;

#[derive(Default)]
pub struct Mixer {
    voices: Vec<vec::IntoIter<f32>>,
}

impl Mixer {
    pub fn add(&mut self, samples: Vec<f32>) {
        if self.voices.len() == MOST_VOICES {
            self.voices.remove(0);
        }
        self.voices.push(samples.into_iter());
    }

    pub fn fill(&mut self, output: &mut [f32]) {
        for sample in output {
            // Unlike a hard limit, `tanh` keeps a loud sum in range without crackling.
            *sample = self.voices.iter_mut().filter_map(Iterator::next).sum::<f32>().tanh();
        }
        self.voices.retain(|voice| voice.len() > 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next_two(mixer: &mut Mixer) -> [f32; 2] {
        let mut output = [9.0; 2];
        mixer.fill(&mut output);
        output.map(|sample| (sample * 100.0).round() / 100.0)
    }

    #[test]
    fn overlapping_sounds_add_up_and_then_there_is_silence() {
        let mut mixer = Mixer::default();
        mixer.add(vec![0.01; 3]);
        assert_eq!(next_two(&mut mixer), [0.01, 0.01]);
        mixer.add(vec![0.02; 3]);
        assert_eq!(next_two(&mut mixer), [0.03, 0.02]);
        assert_eq!(next_two(&mut mixer), [0.02, 0.0]);
    }

    #[test]
    fn many_sounds_stay_in_range() {
        let mut mixer = Mixer::default();
        (0..50).for_each(|_| mixer.add(vec![0.9, -0.9]));
        assert!(next_two(&mut mixer).iter().all(|sample| sample.abs() <= 1.0));
    }
}
