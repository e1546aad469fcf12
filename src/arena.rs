//! Bots, and the games that they play.

mod ranking;
mod row;

use std::rc::Rc;

pub use ranking::Ranking;
pub use row::Row;

use crate::catalog::{self, OCEANO};
use crate::domain::oceano::{Partida, Reglas};
use crate::domain::pepita::Etapa;
use crate::host::Host;
use crate::host::limits::{self, Budget};
use crate::runtime::{Interpreter, Output, Selector, State, Value};
use crate::session::Submission;
use crate::text::Problem;

/// Each one's name and code.
pub const BUNDLED: [(&str, &str); 4] = [
    ("quieto", include_str!("../scripts/quieto.rhai")),
    ("azar", include_str!("../scripts/azar.rhai")),
    ("gloton", include_str!("../scripts/gloton.rhai")),
    ("prudente", include_str!("../scripts/prudente.rhai")),
];

pub struct Game {
    pub partida: Partida,
    /// Why the bot did not get to the end.
    pub problem: Option<Problem>,
}

/// Plays one game in a fresh world, so the bot keeps nothing from the last one.
pub fn play(
    host: Rc<dyn Host>,
    bot: &Submission,
    semilla: u64,
    reglas: &Reglas,
    output: Option<Output>,
) -> Game {
    let interpreter = Interpreter::new(host, catalog::DOMAIN, Budget::BOT, semilla);
    let world = &interpreter.world;
    world.output.replace(output);
    world.is_tournament.set(true);
    catalog::add_characters(world, Etapa::default(), None);
    let oceano = State::new(&OCEANO, OCEANO.name, Partida::nueva(semilla, reglas.clone()));
    let problem = play_to_the_end(&interpreter, bot, &oceano.object()).err();
    Game { partida: oceano.get().clone(), problem }
}

fn play_to_the_end(
    interpreter: &Interpreter,
    bot: &Submission,
    oceano: &Value,
) -> Result<Value, Problem> {
    bot.load_into(interpreter)?;
    let missing = || {
        Problem::new(format!("{} no define fn decidir(mar)", bot.name))
            .hint("por ejemplo: fn decidir(mar) { \"derecha\" }")
    };
    let decidir = interpreter.function("decidir", 1).ok_or_else(missing)?;
    interpreter.drive(|| {
        // `jugar` gives each decision its own budget, and the game has none.
        limits::allow_operations(u64::MAX);
        Selector::in_rust(&interpreter.world, "jugar").send(oceano, &mut [decidir])
    })
}
