//! The two things that the loop can show: a game being played, and one played before.

use std::time::Instant;

use super::keys::Key;
use super::steering::Steering;
use crate::domain::oceano::{Oceano, Partida, Repeticion};

pub trait Show {
    /// Its events are those of the last act.
    fn oceano(&self) -> &Oceano;
    fn act(&mut self);
    fn is_over(&self) -> bool;
    fn pauses_with(&self, key: Key) -> bool;
    fn press(&mut self, key: Key, at: Instant);
    /// 1 is real time.
    fn speed(&self) -> f64;
    /// The keys that [`Show::press`] takes, for the player to read.
    fn help(&self) -> String;
}

pub struct Live<'a> {
    partida: &'a mut Partida,
    steering: Steering,
}

impl<'a> Live<'a> {
    pub fn new(partida: &'a mut Partida) -> Self {
        Self { partida, steering: Steering::STILL }
    }
}

impl Show for Live<'_> {
    fn oceano(&self) -> &Oceano {
        self.partida.oceano()
    }

    fn act(&mut self) {
        self.partida.olvidar_sucesos();
        self.partida.avanzar(1, self.steering.direccion());
    }

    fn is_over(&self) -> bool {
        self.oceano().termino()
    }

    fn pauses_with(&self, key: Key) -> bool {
        key == Key::Pause
    }

    fn press(&mut self, key: Key, at: Instant) {
        match key {
            Key::Arrow(arrow) => self.steering.press(arrow, at),
            Key::Space => self.steering = Steering::STILL,
            _ => {}
        }
    }

    fn speed(&self) -> f64 {
        1.0
    }

    fn help(&self) -> String {
        "flechas: nadar (dos a la vez: diagonal) · espacio: frenar".to_owned()
    }
}

pub struct Replay<'a> {
    repeticion: Repeticion<'a>,
    /// A game that was left halfway runs out of acts without ending.
    ran_out: bool,
    speed: f64,
}

impl<'a> Replay<'a> {
    const SLOWEST: f64 = 0.25;
    const FASTEST: f64 = 32.0;

    pub fn new(partida: &'a Partida) -> Self {
        Self { repeticion: partida.repetir(), ran_out: false, speed: 1.0 }
    }
}

impl Show for Replay<'_> {
    fn oceano(&self) -> &Oceano {
        self.repeticion.oceano()
    }

    fn act(&mut self) {
        self.ran_out = !self.repeticion.actuar();
    }

    fn is_over(&self) -> bool {
        self.ran_out
    }

    fn pauses_with(&self, key: Key) -> bool {
        matches!(key, Key::Pause | Key::Space)
    }

    fn press(&mut self, key: Key, _: Instant) {
        let doublings = match key {
            Key::Faster => 1,
            Key::Slower => -1,
            Key::Arrow(arrow) => arrow.x() - arrow.y(),
            _ => 0,
        };
        self.speed = (self.speed * 2f64.powi(doublings)).clamp(Self::SLOWEST, Self::FASTEST);
    }

    fn speed(&self) -> f64 {
        self.speed
    }

    fn help(&self) -> String {
        format!("repetición x{} · +: más rápido · -: más lento", self.speed)
    }
}
