//! Which keys were just pressed and which are held, act by act, for a student's game.
//!
//! Most terminals only send a key again and again while it is down, after a first pause. There a
//! key counts as held until its next repeat is overdue.

use std::collections::VecDeque;

use super::game::{FIRST_REPEAT, KeyEvent, Motion, TOGETHER};
use crate::domain::tecla::{Tecla, Teclas};

/// A key that has just been tapped stays down through the pause that most keyboards make.
const FIRST_HOLD: f64 = 0.52;
/// Repeats come at least this often, and no finger taps so fast.
const REPEAT_GAP: f64 = 0.1;
/// Taps that come closer than this were typed while the terminal was not being read.
const BURST_GAP: f64 = 0.005;

/// The first repeat looks like a second tap, until another follows it within this time.
const TIME_TO_CONFIRM_REPEAT: f64 = 0.06;
/// No keyboard starts repeating sooner.
const SHORTEST_PAUSE: f64 = 0.2;

#[derive(Default)]
pub struct Keyboard {
    /// Each act takes one, so that quick presses keep their order and none is lost.
    presses: VecDeque<Press>,
    down: Vec<Down>,
    last_tap: Option<Tap>,
}

struct Press {
    key: Tecla,
    /// Before this, it may still turn out to be a repeat.
    sure_at: f64,
}

struct Down {
    key: Tecla,
    since: f64,
    until: f64,
}

#[derive(Clone, Copy)]
struct Tap {
    key: Tecla,
    at: f64,
    is_repeat: bool,
}

impl Keyboard {
    pub fn key(&mut self, KeyEvent { key, motion, at }: KeyEvent) {
        match motion {
            Motion::Up => self.down.retain(|down| down.key != key),
            Motion::Tap => self.tap(key, at),
            Motion::Down | Motion::Repeat => {
                // Windows reports each repeat as another press.
                if motion == Motion::Down && self.down.iter().all(|down| down.key != key) {
                    self.presses.push_back(Press { key, sure_at: f64::NEG_INFINITY });
                }
                self.hold(key, at, f64::INFINITY);
            }
        }
    }

    pub fn next_act(&mut self, now: f64) -> Teclas {
        self.down.retain(|down| down.until > now);
        let is_sure = |press: &Press| press.sure_at <= now;
        let waiting =
            |key: &Tecla| self.presses.iter().any(|press| press.key == *key && is_sure(press));
        let sostenidas =
            self.down.iter().map(|down| down.key).filter(|key| !waiting(key)).collect();
        let pressed = self.presses.pop_front_if(|press| is_sure(press));
        Teclas { sostenidas, apretadas: pressed.map(|press| press.key).into_iter().collect() }
    }

    fn tap(&mut self, key: Tecla, at: f64) {
        let again = self.last_tap.filter(|last| last.key == key && at - last.at <= FIRST_REPEAT);
        let is_repeat = again.is_some_and(|last| {
            at - last.at <= REPEAT_GAP && (last.is_repeat || at - last.at > BURST_GAP)
        });
        self.last_tap = Some(Tap { key, at, is_repeat });
        if is_repeat {
            self.presses.pop_back_if(|press| press.sure_at > at);
        } else {
            let is_doubtful = again.is_some_and(|last| at - last.at >= SHORTEST_PAUSE);
            let sure_at = if is_doubtful { at + TIME_TO_CONFIRM_REPEAT } else { f64::NEG_INFINITY };
            self.presses.push_back(Press { key, sure_at });
        }
        if again.is_none() && key.es_flecha() {
            // A new arrow is a turn, unless the two were pressed together.
            self.down.retain(|down| !down.key.es_flecha() || at - down.since <= TOGETHER);
        }
        let until = at + if again.is_some() { REPEAT_GAP } else { FIRST_HOLD };
        let since = self.hold(key, at, until);
        // Of keys that are held together only the last repeats, so its repeats hold them all.
        let together = self.down.iter_mut().filter(|down| (down.since - since).abs() <= TOGETHER);
        together.for_each(|down| down.until = until);
    }

    /// Marks the key as down, and answers when it first went down.
    fn hold(&mut self, key: Tecla, at: f64, until: f64) -> f64 {
        let Some(down) = self.down.iter_mut().find(|down| down.key == key) else {
            self.down.push(Down { key, since: at, until });
            return at;
        };
        down.until = until;
        down.since
    }
}
