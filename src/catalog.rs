//! The domain as messages. Each is declared once, and dispatch, completion, help and
//! suggestions all read that declaration.

mod comidas;
mod mar;
mod nuevo_oceano;
mod oceano;
mod peces;
mod pepita;
mod tom_y_jerry;

pub use oceano::{OCEANO, export};

use crate::domain::oceano::{Partida, Reglas};
use crate::domain::pepita::Etapa;
use crate::language::{Interpreter, Object, World};

/// The objects of Pepita and of Tom y Jerry.
pub fn characters(world: &World, etapa: Etapa) -> Vec<Object> {
    [vec![pepita::pepita(world, etapa)], comidas::all(world), tom_y_jerry::all(world)].concat()
}

/// Adds `oceano` and `nuevoOceano`.
pub fn add_ocean(interpreter: &mut Interpreter) {
    let world = interpreter.world.clone();
    world.bind(
        "oceano",
        Some(OCEANO.make_named("oceano", &world, Partida::nueva(1, Reglas::default()))),
    );
    interpreter.define_functions(nuevo_oceano::FUNCTIONS.make(&world, ()));
}

/// The kinds of object that have no name.
pub const KINDS: [&str; 4] = ["mar", "pez", "burbuja", "bocado"];

/// A stand-in for a kind of object that has no name, to look up its messages. `word` is what the
/// kind is called, or a message that answers one.
pub fn example(world: &World, word: &str) -> Option<Object> {
    let partida = || Partida::nueva(1, Reglas::default());
    match word {
        "pez" | "jugador" | "presaMasCercana" | "amenazaMasCercana" => {
            Some(peces::PEZ.make(world, partida().oceano().jugador()))
        }
        "mar" => Some(mar::MAR.make(world, partida())),
        "nuevoOceano" | "copia" => Some(OCEANO.make(world, partida())),
        "burbuja" => Some(peces::BURBUJA.make(world, Default::default())),
        "bocado" => Some(peces::BOCADO.make(world, Default::default())),
        _ => None,
    }
}
