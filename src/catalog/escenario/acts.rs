//! What happens in an act, and in which order.
//!
//! The student's code may change the stage at any moment, so nothing here keeps it borrowed while
//! that code runs. Each step works on a copy of its list, and skips what has left since.

use super::actor::{Actor, Messenger, own_size};
use super::questions::Ask;
use super::state::{Shared, Stage, busy};
use crate::domain::contactos::{Caja, Contactos, Cuerpo};
use crate::domain::tecla::{Tecla, Teclas};
use crate::host::limits;
use crate::runtime::{Answer, Position, State, Value};
use crate::text::Problem;

/// Trying this many pairs of boxes takes about as long as one operation of a program.
const TRIES_PER_OPERATION: usize = 8;
/// No playable game needs this many. One that runs away does so in every case, so it has to fail soon.
const OPERATIONS_OF_A_GRADED_ACT: u64 = 1_000_000;

pub fn advance(
    stage: &State<Stage>,
    messenger: &Messenger,
    acts: u64,
    keys: &Teclas,
) -> Answer<()> {
    if stage.get().is_busy {
        let problem = Problem::new("avanzar no se puede usar en medio de un acto");
        return Err(problem
            .hint("para hacer algo más tarde se usa escenario.despues(actos, bloque)")
            .into());
    }
    stage.change().sounds.clear();
    stage.change().said.clear();
    let play = |index| {
        if index > 0 {
            return act(stage, messenger, &[]);
        }
        stage.change().keys = keys.todas();
        act(stage, messenger, &keys.apretadas)
    };
    let allowed = if limits::budget().for_marks { OPERATIONS_OF_A_GRADED_ACT } else { u64::MAX };
    let mut remaining = (0..acts).take_while(|_| !stage.get().is_stopped);
    let outcome = busy(stage, || remaining.try_for_each(|at| limits::within(allowed, || play(at))));
    outcome.map_err(|stop| stop.amend(|it| it.note(format!("en el acto {}", stage.get().act))))
}

fn act(stage: &State<Stage>, messenger: &Messenger, pressed: &[Tecla]) -> Answer<()> {
    limits::spend(1 + stage.get().cast.actors.len())?;
    stage.change().begin_an_act();
    if !pressed.is_empty() {
        run_key_blocks(stage, pressed)?;
    }
    while let Some(block) = { stage.change().next_due_block() } {
        block.run(&mut [])?;
    }
    let mut actors = stage.get().cast.all_actors();
    actors.retain(|actor| actor.added_in < stage.get().act);
    for actor in
        actors.iter().filter(|actor| actor.understands(Ask::Actuar) && stage.get().cast.has(actor))
    {
        messenger.tell(actor, Ask::Actuar, &mut [])?;
    }
    tell_contacts(stage, messenger, &actors)
}

fn run_key_blocks(stage: &State<Stage>, pressed: &[Tecla]) -> Answer<()> {
    let mut blocks = stage.get().cast.key_blocks.clone();
    blocks.retain(|_, (key, _)| pressed.contains(key));
    for (number, (_, block)) in blocks {
        if stage.get().cast.key_blocks.contains_key(&number) {
            block.run(&mut [])?;
        }
    }
    Ok(())
}

fn tell_contacts(
    stage: &State<Stage>,
    messenger: &Messenger,
    actors: &[Shared<Actor>],
) -> Answer<()> {
    let (mut solid, mut cuerpos) = (Vec::new(), Vec::new());
    for actor in actors {
        if let Some(caja) = contact_box(stage, messenger, actor)? {
            solid.push(actor);
            cuerpos.push(Cuerpo { caja, escucha: actor.understands(Ask::Chocar) });
        }
    }
    if !cuerpos.iter().any(|cuerpo| cuerpo.escucha) {
        return Ok(());
    }
    let (contactos, mut later) = (Contactos::entre(cuerpos), Vec::new());
    let is_there = |actor: &Shared<Actor>| stage.get().cast.has(actor);
    for (index, &first) in solid.iter().enumerate() {
        limits::spend(contactos.de(index, &mut later) / TRIES_PER_OPERATION)?;
        let seconds = later.iter().map(|&index| solid[index]);
        for second in seconds.filter(|second| is_there(first) && is_there(second)) {
            for (listener, other) in [(first, second), (second, first)] {
                if listener.understands(Ask::Chocar) && is_there(listener) {
                    messenger.tell(listener, Ask::Chocar, &mut [other.object.clone()])?;
                }
            }
        }
    }
    Ok(())
}

/// The objects of the actors that touch this one now.
pub fn touching(
    stage: &State<Stage>,
    messenger: &Messenger,
    actor: &Shared<Actor>,
) -> Answer<Vec<Value>> {
    let Some(caja) = contact_box(stage, messenger, actor)? else { return Ok(Vec::new()) };
    let (others, mut touching) = (stage.get().cast.all_actors(), Vec::new());
    limits::spend(others.len())?;
    for other in others.iter().filter(|&other| other != actor) {
        if contact_box(stage, messenger, other)?.is_some_and(|otra| caja.toca(&otra)) {
            touching.push(other.object.clone());
        }
    }
    Ok(touching)
}

/// `None` for an actor that touches nothing. On a board, the box is its cell.
fn contact_box(
    stage: &State<Stage>,
    messenger: &Messenger,
    actor: &Shared<Actor>,
) -> Answer<Option<Caja>> {
    let is_solid = actor.understands(Ask::Imagen) && stage.get().cast.has(actor);
    if !is_solid || actor.understands(Ask::Tocable) && !messenger.whether(actor, Ask::Tocable)? {
        return Ok(None);
    }
    area(stage, messenger, actor).map(Some)
}

/// What an actor covers. One with no picture covers only its own point, or its cell.
fn area(stage: &State<Stage>, messenger: &Messenger, actor: &Actor) -> Answer<Caja> {
    let ((x, y), mut size) = (messenger.position(actor)?, None);
    if actor.understands(Ask::Imagen) {
        let appearance = messenger.appearance(actor)?;
        size = Some(appearance.size.unwrap_or_else(|| own_size(&appearance.picture)));
    }
    Ok(spot(stage, x, y, size))
}

fn spot(stage: &State<Stage>, x: f64, y: f64, size: Option<(f64, f64)>) -> Caja {
    /// The side of a point, in pixels.
    const DOT: f64 = 1e-6;
    if stage.get().size.is_board {
        return Caja { x: x.round(), y: y.round(), ancho: 1.0, alto: 1.0 };
    }
    let (ancho, alto) = size.unwrap_or((DOT, DOT));
    Caja { x, y, ancho, alto }
}

/// The objects of the actors that are at a position, whether or not they can be touched.
pub fn at(stage: &State<Stage>, messenger: &Messenger, position: Position) -> Answer<Vec<Value>> {
    let wanted = spot(stage, position.x.to_f64(), position.y.to_f64(), None);
    let (actors, mut found) = (stage.get().cast.all_actors(), Vec::new());
    limits::spend(actors.len())?;
    for actor in actors {
        if area(stage, messenger, &actor)?.toca(&wanted) {
            found.push(actor.object.clone());
        }
    }
    Ok(found)
}
