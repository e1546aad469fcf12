//! Which actors touch, and which are at a position.

use super::actor::Actor;
use super::chart::Chart;
use super::messenger::{Messenger, own_size};
use super::questions::Ask;
use super::roll::Shared;
use super::state::Stage;
use crate::domain::contactos::{Caja, Contactos, Cuerpo};
use crate::host::limits;
use crate::runtime::{Answer, Position, State, Value};

/// Trying this many pairs of boxes takes about as long as one operation of a program.
const TRIES_PER_OPERATION: usize = 8;
/// Making a chart takes about as long as asking every actor this many times.
const SEARCHES_WITH_NO_CHART: usize = 3;

pub fn tell_contacts(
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
    let (others, mut touching) = (near(stage, messenger, caja)?, Vec::new());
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
    let mut found = Vec::new();
    for actor in near(stage, messenger, wanted)? {
        if area(stage, messenger, &actor)?.toca(&wanted) {
            found.push(actor.object.clone());
        }
    }
    Ok(found)
}

/// A chart lasts only for an act, in which nothing is undone and no constant is declared.
pub fn during_an_act<T>(stage: &State<Stage>, play: impl FnOnce() -> T) -> T {
    let searches = stage.get().caches.searches.clone();
    searches.count.set(Some(0));
    let outcome = play();
    searches.count.set(None);
    searches.chart.set(None);
    outcome
}

/// The actors that may touch a box, in the order added.
fn near(stage: &State<Stage>, messenger: &Messenger, caja: Caja) -> Answer<Vec<Shared<Actor>>> {
    let (searches, size) = (stage.get().caches.searches.clone(), stage.get().size);
    searches.count.update(|count| count.map(|count| count + 1));
    if searches.count.get().is_none_or(|count| count <= SEARCHES_WITH_NO_CHART) {
        limits::spend(stage.get().cast.actors.count())?;
        return Ok(stage.get().cast.all_actors());
    }
    // One that fails here is asked again, if its answer is needed.
    let locate = &|actor: &Actor| area(stage, messenger, actor).ok();
    let actors = stage.get().cast.actors.clone();
    let chart = match searches.chart.take() {
        Some((charted_size, mut chart)) if charted_size == size && !chart.is_worn() => {
            chart.update(actors.after(chart.newest).cloned().collect(), locate);
            chart
        }
        _ => Chart::of(actors.iter().cloned().collect(), locate),
    };
    let (mut near, tried) = chart.near(caja);
    searches.chart.set(Some((size, chart)));
    limits::spend(near.len() + tried / TRIES_PER_OPERATION)?;
    near.retain(|actor| stage.get().cast.has(actor));
    Ok(near)
}
