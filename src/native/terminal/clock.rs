//! Turns the time that passes into acts.

use std::thread;
use std::time::{Duration, Instant};

use crate::domain::oceano::ACTOS_POR_SEGUNDO;

const ACT: Duration = Duration::from_nanos(1_000_000_000 / ACTOS_POR_SEGUNDO as u64);
/// A longer gap is a stall. Making up for it would move fish that the player could not see.
const LONGEST_FRAME: Duration = Duration::from_millis(70);

pub struct Clock {
    last_frame: Instant,
    unplayed: Duration,
}

impl Clock {
    pub fn starting(now: Instant) -> Self {
        Self { last_frame: now, unplayed: Duration::ZERO }
    }

    /// Starts a frame. A speed of 1 is real time.
    pub fn acts_due(&mut self, now: Instant, speed: f64) -> u32 {
        self.unplayed += (now - self.last_frame).min(LONGEST_FRAME).mul_f64(speed);
        self.last_frame = now;
        let acts = self.unplayed.div_duration_f64(ACT) as u32;
        self.unplayed = self.unplayed.saturating_sub(ACT * acts);
        acts
    }

    pub fn wait_for_next_frame(&self) {
        thread::sleep(ACT.saturating_sub(self.last_frame.elapsed()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn acts_in(frames: u32, milliseconds_each: u64, speed: f64) -> u32 {
        let (start, frame) = (Instant::now(), Duration::from_millis(milliseconds_each));
        let mut clock = Clock::starting(start);
        (1..=frames).map(|count| clock.acts_due(start + frame * count, speed)).sum()
    }

    #[test]
    fn a_second_is_sixty_acts_at_any_frame_rate() {
        assert_eq!([acts_in(100, 10, 1.0), acts_in(20, 50, 1.0)], [60, 60]);
    }

    #[test]
    fn speed_scales_the_acts() {
        assert_eq!([0.0, 0.25, 8.0].map(|speed| acts_in(50, 20, speed)), [0, 15, 480]);
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        assert!(acts_in(1, 60_000, 1.0) < 5);
    }
}
