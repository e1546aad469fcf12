//! Where the actors are, kept through an act so that `tocando` and `en` need not ask them all.
//!
//! An actor is charted only if its code shows that its place comes from its own attributes. Those
//! are then tracked, and it is charted again when one is assigned. Any other actor may have moved
//! at any moment, so it always counts as near.

use foldhash::HashMap;

use super::actor::Actor;
use super::inputs::slots_behind;
use super::questions::Ask;
use super::roll::Shared;
use crate::domain::contactos::{Caja, Contactos, Cuerpo};
use crate::runtime::{Value, assigned_since_tracked};

const ABOUT_ITS_PLACE: [Ask; 6] =
    [Ask::X, Ask::Y, Ask::Posicion, Ask::Imagen, Ask::Ancho, Ask::Alto];

/// What an actor covers, unless it fails to say.
pub type Locate<'a> = &'a dyn Fn(&Actor) -> Option<Caja>;

#[derive(Default)]
pub struct Chart {
    /// The number of the last actor that it knows of.
    pub newest: u64,
    /// The box that an actor has left stays too, since it only makes that actor count as near.
    boxes: Contactos,
    /// The actor of each box.
    charted: Vec<Shared<Actor>>,
    uncharted: Vec<Shared<Actor>>,
    /// By the token of each attribute.
    tracked: HashMap<usize, Shared<Actor>>,
    /// By the id of a class, the attributes that its objects' places come from.
    slots: HashMap<u32, Option<Vec<usize>>>,
    at_first: usize,
}

impl Chart {
    pub fn of(actors: Vec<Shared<Actor>>, locate: Locate) -> Self {
        assigned_since_tracked();
        let mut chart = Self { at_first: actors.len(), ..Self::default() };
        let bodies = actors.into_iter().filter_map(|actor| chart.note(actor, locate)).collect();
        Self { boxes: Contactos::entre(bodies), ..chart }
    }

    /// Once it has doubled, a new one is worth what it costs.
    pub fn is_worn(&self) -> bool {
        self.charted.len() + self.uncharted.len() > 2 * self.at_first
    }

    /// Takes in these new actors, and those that may have moved.
    pub fn update(&mut self, mut actors: Vec<Shared<Actor>>, locate: Locate) {
        let tokens = assigned_since_tracked();
        actors.extend(tokens.iter().filter_map(|token| self.tracked.remove(token)));
        for actor in in_order(actors) {
            if let Some(body) = self.note(actor, locate) {
                self.boxes.agregar(body);
            }
        }
    }

    /// Every actor that touches the box, and maybe others, in the order added. Also how many boxes
    /// it tried.
    pub fn near(&self, caja: Caja) -> (Vec<Shared<Actor>>, usize) {
        let mut found = Vec::new();
        let tried = self.boxes.con(Cuerpo { caja, escucha: true }, 0, &mut found);
        let near = found.iter().map(|&index| &self.charted[index]).chain(&self.uncharted);
        (in_order(near.cloned().collect()), tried)
    }

    fn note(&mut self, actor: Shared<Actor>, locate: Locate) -> Option<Cuerpo> {
        self.newest = self.newest.max(actor.number);
        let caja = self.track(&actor).and_then(|()| locate(&actor));
        let list = if caja.is_some() { &mut self.charted } else { &mut self.uncharted };
        list.push(actor);
        Some(Cuerpo { caja: caja?, escucha: true })
    }

    /// `None` if it can move while its attributes stay the same.
    fn track(&mut self, actor: &Shared<Actor>) -> Option<()> {
        let Value::Object(object) = &actor.object else { return None };
        let find = || slots_behind(&object.class, &ABOUT_ITS_PLACE.map(Ask::name));
        for &slot in self.slots.entry(object.class.id).or_insert_with(find).as_deref()? {
            self.tracked.insert(object.track(slot)?, actor.clone());
        }
        Some(())
    }
}

fn in_order(mut actors: Vec<Shared<Actor>>) -> Vec<Shared<Actor>> {
    actors.sort_by_key(|actor| actor.number);
    actors.dedup();
    actors
}
