//! The domain as messages. Each is declared once, and dispatch, completion, help and
//! suggestions all read that declaration.

mod comidas;
mod escenario;
mod mar;
mod nuevo_oceano;
mod oceano;
pub mod partida;
mod peces;
mod pepita;
mod tom_y_jerry;

mod writing;

pub use escenario::{Escenario, is_timer};
pub use oceano::OCEANO;

use crate::domain::oceano::{Partida, Reglas};
use crate::domain::pepita::Etapa;
use crate::runtime::{Interpreter, Value};

/// The objects of Pepita and of Tom y Jerry.
pub fn characters(etapa: Etapa) -> Vec<Value> {
    [vec![pepita::pepita(etapa)], comidas::all(), tom_y_jerry::all()].concat()
}

/// Adds `oceano` and `nuevoOceano`.
pub fn add_ocean(interpreter: &Interpreter) {
    interpreter
        .world
        .bind("oceano", Some(OCEANO.make_named("oceano", Partida::nueva(1, Reglas::default()))));
    interpreter.define_functions(nuevo_oceano::FUNCTIONS.make(()));
}

/// The kinds of object that have no name.
pub const KINDS: [&str; 5] = ["mar", "pez", "burbuja", "bocado", "temporizador"];

/// A stand-in for a kind of object that has no name, to look up its messages. `word` is what the
/// kind is called, or a message that answers one.
pub fn example(word: &str) -> Option<Value> {
    let partida = || Partida::nueva(1, Reglas::default());
    match word {
        "pez" | "jugador" | "presaMasCercana" | "amenazaMasCercana" => {
            Some(peces::PEZ.make(partida().oceano().jugador()))
        }
        "mar" => Some(mar::MAR.make(partida())),
        "nuevoOceano" | "copia" => Some(OCEANO.make(partida())),
        "burbuja" => Some(peces::BURBUJA.make(Default::default())),
        "bocado" => Some(peces::BOCADO.make(Default::default())),
        "temporizador" | "cada" | "despues" => Some(escenario::example_timer()),
        _ => None,
    }
}
