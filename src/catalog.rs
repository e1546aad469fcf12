//! The domain as messages. Each is declared once, and Rhai's engine, completion, help and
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

mod asking;
mod writing;

pub use escenario::{Escenario, is_timer};
pub use oceano::OCEANO;

use crate::domain::oceano::{Partida, Reglas};
use crate::domain::pepita::Etapa;
use crate::runtime::{AnyKind, State, Value, World};
use crate::text::Noun;

/// The three statements' objects. Their messages are registered in Rhai's engine, which looks them
/// up and calls them.
pub static DOMAIN: &[&dyn AnyKind] = &[
    &pepita::PEPITA,
    &comidas::ALPISTE,
    &comidas::MANZANA,
    &comidas::MIJO,
    &comidas::CANELONES,
    &tom_y_jerry::TOM,
    &tom_y_jerry::JERRY,
    &tom_y_jerry::NIBBLES,
    &OCEANO,
    &mar::MAR,
    &peces::PEZ,
    &peces::BURBUJA,
    &peces::BOCADO,
];

/// The objects of Pepita and of Tom y Jerry.
pub fn characters(etapa: Etapa) -> Vec<Value> {
    [vec![pepita::pepita(etapa)], comidas::all(), tom_y_jerry::all()].concat()
}

/// Gives the characters their names: all of them, or `only` these.
pub fn add_characters(world: &World, etapa: Etapa, only: Option<&[String]>) {
    for object in characters(etapa) {
        let name = object.to_string();
        if only.is_none_or(|kept| kept.contains(&name)) {
            world.bind(&name, Some(object));
        }
    }
}

/// Adds `oceano` and `nuevoOceano`.
pub fn add_ocean(world: &World) {
    let partida = Partida::nueva(1, Reglas::default());
    world.bind("oceano", Some(State::new(&OCEANO, Noun::Proper("oceano"), partida).object()));
    world.functions.get_or_init(|| nuevo_oceano::FUNCTIONS.make(()));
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
