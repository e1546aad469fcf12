//! The fish game, played by keyboard: a legend, the game, and the offer of another.

use super::game::{Flow, Game, KeyEvent};
use super::steering::Steering;
use crate::catalog::partida::ocean;
use crate::domain::oceano::Partida;
use crate::domain::tecla::Tecla;
use crate::render::sound::Samples;
use crate::scene::{Drawing, Label, Role, Scene, Sprite};
use crate::text::Problem;

pub struct OceanGame {
    partida: Partida,
    /// Gives the seed of each later game.
    next_seed: Box<dyn FnMut() -> u64>,
    /// If so, the player is warned that only the last game is kept.
    pub is_recorded: bool,
    phase: Phase,
    steering: Steering,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Legend,
    Playing,
    Paused,
}

impl OceanGame {
    pub fn new(partida: Partida, next_seed: impl FnMut() -> u64 + 'static) -> Self {
        let (next_seed, steering) = (Box::new(next_seed), Steering::default());
        Self { partida, next_seed, is_recorded: false, phase: Phase::Legend, steering }
    }

    /// The last game, as far as it was played.
    pub fn partida(&self) -> &Partida {
        &self.partida
    }

    fn is_over(&self) -> bool {
        self.partida.oceano().termino()
    }

    fn start_another(&mut self) {
        let reglas = self.partida.oceano().reglas().clone();
        self.partida = Partida::nueva((self.next_seed)(), reglas);
        (self.phase, self.steering) = (Phase::Playing, Steering::default());
    }
}

impl Game for OceanGame {
    fn key(&mut self, event: KeyEvent) -> Flow {
        self.steering.key(event);
        match (event.key, self.phase) {
            _ if !event.is_press() => {}
            (Tecla::Caracter('q'), _) => return Flow::Quit,
            (Tecla::Enter, _) if self.is_over() => self.start_another(),
            (_, Phase::Legend) | (Tecla::Caracter('p'), Phase::Paused) => {
                self.phase = Phase::Playing
            }
            (Tecla::Caracter('p'), _) => self.phase = Phase::Paused,
            _ => {}
        }
        Flow::Continue
    }

    fn speed(&self) -> f64 {
        if self.phase == Phase::Playing { 1.0 } else { 0.0 }
    }

    fn act(&mut self, _: f64) -> Result<Vec<Samples>, Problem> {
        self.partida.olvidar_sucesos();
        self.partida.avanzar(1, self.steering.direccion());
        Ok(ocean::sounds(self.partida.oceano()))
    }

    fn scene(&mut self) -> Result<Scene, Problem> {
        Ok(if self.phase == Phase::Legend { legend() } else { ocean::scene(self.partida.oceano()) })
    }

    fn help(&self) -> String {
        let keys = match self.phase {
            _ if self.is_over() && self.is_recorded => {
                "Fin · Enter: otra partida (se graba solo la última)"
            }
            _ if self.is_over() => "Fin · Enter: otra partida",
            Phase::Legend => "Aprieta una tecla para empezar",
            Phase::Playing => "flechas: nadar (dos: diagonal) · espacio: frenar · p: pausa",
            Phase::Paused => "EN PAUSA · p: seguir",
        };
        format!("{keys} · q: salir")
    }
}

/// Each shape of the game beside what it means, and the keys.
fn legend() -> Scene {
    let shapes = [
        (Drawing::Payaso, 52.0, Role::Player, "Tu pez: crece al comer"),
        (Drawing::Pez(1), 42.0, Role::Prey, "De tu tamaño o menor: cómelo"),
        (Drawing::Pez(1), 72.0, Role::Predator, "Más grande que tú: ¡huye!"),
        (Drawing::Manzana, 28.0, Role::Food(String::new()), "Comida que deja caer Pepita"),
    ];
    let mut scene = ocean::empty();
    scene
        .labels
        .push(Label { height: 36.0, ..Label::new("El pez grande se come al chico", 400.0, 45.0) });
    for (row, (drawing, width, role, meaning)) in shapes.into_iter().enumerate() {
        let y = 175.0 + 60.0 * row as f32;
        scene.sprites.push(Sprite { role, ..Sprite::new(drawing, 210.0, y).wide(width) });
        scene.labels.push(Label::new(meaning, 470.0, y));
    }
    let keys = "Flechas o WASD: nadar · espacio: frenar · p: pausa";
    scene.labels.push(Label::new(keys, 400.0, 445.0));
    scene.labels.push(Label::new("Aprieta una tecla para empezar", 400.0, 505.0));
    scene
}
