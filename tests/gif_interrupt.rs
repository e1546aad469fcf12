//! On its own, because the Ctrl-C flag belongs to the whole process.

use pepita::domain::oceano::{Direccion, Partida, Reglas};
use pepita::host::interrupt;
use pepita::render::animation;

#[test]
fn ctrl_c_stops_a_gif() {
    let mut partida = Partida::nueva(1, Reglas::default());
    partida.avanzar(60, Direccion::QUIETO);
    interrupt::request();
    assert_eq!(animation::gif(&partida).unwrap_err().to_string(), "interrumpido");
}
