//! Bots, and the games that they play.

mod ranking;
mod row;

use std::path::PathBuf;

use anyhow::{Result, bail};
pub use ranking::Ranking;
use rhai::Dynamic;
pub use row::Row;

use crate::catalog::{self, OCEANO};
use crate::domain::oceano::{Partida, Reglas};
use crate::domain::pepita::Etapa;
use crate::language::{Budget, Callable, Interpreter, Object, Problem, limits};
use crate::session::Submission;
use crate::text::listed;

const BUNDLED: [(&str, &str); 4] = [
    ("quieto", include_str!("../scripts/quieto.rhai")),
    ("azar", include_str!("../scripts/azar.rhai")),
    ("gloton", include_str!("../scripts/gloton.rhai")),
    ("prudente", include_str!("../scripts/prudente.rhai")),
];

/// Each is a bundled bot's name, a file, or a folder with a class's bots.
pub fn find_bots(wanted: &[PathBuf]) -> Result<Vec<Submission>> {
    let bundled = |path: &PathBuf| {
        BUNDLED.iter().find(|(name, _)| crate::language::fold(&path.to_string_lossy()) == *name)
    };
    let paths: Vec<PathBuf> =
        wanted.iter().filter(|path| bundled(path).is_none()).cloned().collect();
    if let Some(unknown) = paths.iter().find(|path| !path.exists() && path.extension().is_none()) {
        bail!(
            "no existe el bot {}; los incluidos son {}",
            unknown.display(),
            listed(&BUNDLED.map(|(name, _)| name))
        );
    }
    let mut bots = Submission::find(&paths)?;
    for (position, (name, text)) in
        wanted.iter().enumerate().filter_map(|(position, path)| Some((position, bundled(path)?)))
    {
        bots.insert(position.min(bots.len()), Submission::bundled(name, text));
    }
    Submission::tell_apart(&mut bots);
    Ok(bots)
}

pub struct Game {
    pub partida: Partida,
    /// Why the bot did not get to the end.
    pub problem: Option<Problem>,
}

/// Plays one game in a fresh world, so the bot keeps nothing from the last one.
pub fn play(
    bot: &Submission,
    semilla: u64,
    reglas: &Reglas,
    output: Option<crate::language::Output>,
) -> Game {
    let interpreter = Interpreter::new(Budget::BOT, bot.imports());
    let world = &interpreter.world;
    world.output.replace(output);
    for object in catalog::characters(world, Etapa::default()) {
        world.bind(&object.to_string(), Some(object));
    }
    let fresh = Partida::nueva(semilla, reglas.clone());
    let oceano = OCEANO.make(world, fresh.clone());
    let problem = play_to_the_end(&interpreter, bot, &oceano).err();
    Game { partida: oceano.state::<Partida>().map_or(fresh, |partida| partida.clone()), problem }
}

fn play_to_the_end(
    interpreter: &Interpreter,
    bot: &Submission,
    oceano: &Object,
) -> Result<Dynamic, Problem> {
    bot.load_into(interpreter)?;
    let missing = || {
        Problem::new(format!("{} no define fn decidir(mar)", bot.name))
            .hint("por ejemplo: fn decidir(mar) { \"derecha\" }")
    };
    let decidir = interpreter.function("decidir", 1).ok_or_else(missing)?;
    interpreter.drive(|sender| {
        // `jugar` gives each decision its own budget, and the game has none.
        limits::allow_operations(u64::MAX);
        sender.invoke(
            &interpreter.world,
            &Callable::Message(oceano.clone(), "jugar"),
            &mut [Dynamic::from(decidir)],
        )
    })
}
