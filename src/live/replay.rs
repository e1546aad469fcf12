//! A fish game that was played before, by a person or a bot, shown again.

use super::game::{Flow, Game, KeyEvent};
use crate::catalog::partida::ocean;
use crate::domain::oceano::{Partida, Repeticion};
use crate::domain::tecla::Tecla::{self, Caracter};
use crate::render::sound::Samples;
use crate::scene::Scene;
use crate::text::Problem;

const SLOWEST: f64 = 0.25;
const FASTEST: f64 = 32.0;

pub struct Replay {
    repeticion: Repeticion,
    /// A game that was left halfway runs out of acts without ending.
    ran_out: bool,
    /// Why a bot did not get to the end.
    error: Option<String>,
    paused: bool,
    speed: f64,
}

impl Replay {
    pub fn new(partida: &Partida, error: Option<String>) -> Self {
        Self { repeticion: partida.repetir(), ran_out: false, error, paused: false, speed: 1.0 }
    }
}

impl Game for Replay {
    fn key(&mut self, event: KeyEvent) -> Flow {
        match event.key {
            _ if !event.is_press() => {}
            Caracter('q') => return Flow::Quit,
            Tecla::Enter if self.ran_out => return Flow::Quit,
            Caracter('p') | Tecla::Espacio => self.paused = !self.paused,
            Caracter('+') | Tecla::Arriba | Tecla::Derecha => {
                self.speed = (self.speed * 2.0).min(FASTEST);
            }
            Caracter('-') | Tecla::Abajo | Tecla::Izquierda => {
                self.speed = (self.speed / 2.0).max(SLOWEST);
            }
            _ => {}
        }
        Flow::Continue
    }

    fn speed(&self) -> f64 {
        if self.paused { 0.0 } else { self.speed }
    }

    fn act(&mut self, _: f64) -> Result<Vec<Samples>, Problem> {
        self.ran_out = !self.repeticion.actuar();
        Ok(ocean::sounds(self.repeticion.oceano()))
    }

    fn scene(&mut self) -> Result<Scene, Problem> {
        Ok(ocean::scene(self.repeticion.oceano()))
    }

    fn help(&self) -> String {
        if self.ran_out {
            let error = self.error.as_ref().map(|error| format!(" · el bot falló: {error}"));
            format!("Fin · Enter o q: salir{}", error.unwrap_or_default())
        } else if self.paused {
            "EN PAUSA · p: seguir · q: salir".to_owned()
        } else {
            format!(
                "repetición x{} · +: más rápido · -: más lento · p: pausa · q: salir",
                self.speed
            )
        }
    }
}
