//! All that the stage remembers. Undo keeps a copy of it, which shares the actors and the blocks.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Deref;
use std::rc::Rc;

use hashlink::LinkedHashMap;
use rhai::ImmutableString;

use super::actor::Actor;
use super::media::Media;
use super::timer::Timer;
use crate::domain::tecla::Tecla;
use crate::runtime::{Closure, State};
use crate::scene::Picture;

const MAX_SOUNDS: usize = 10_000;

#[derive(Clone, Default, PartialEq)]
pub struct Stage {
    pub size: Size,
    pub backdrop: Option<Picture>,
    pub cast: Cast,
    pub act: u64,
    pub is_stopped: bool,
    /// It is playing an act or being drawn. At any other time no key is down.
    pub is_busy: bool,
    /// The keys that were down in the last act.
    pub keys: Vec<Tecla>,
    pub sounds: VecDeque<ImmutableString>,
    pub media: Rc<Media>,
    /// How many timers and key blocks have been made, which gives each its number.
    made: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
    /// The width and the height count cells, and not pixels.
    pub is_board: bool,
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 800, height: 600, is_board: false }
    }
}

/// The actors, the timers and the key blocks, which is all that `vaciar` removes.
#[derive(Clone, Default, PartialEq)]
pub struct Cast {
    /// By their objects' identity, in the order added.
    pub actors: LinkedHashMap<usize, Shared<Actor>>,
    /// By the act in which each is due, and then by its number.
    pub timers: BTreeMap<(u64, u64), Shared<Timer>>,
    /// By their number.
    pub key_blocks: BTreeMap<u64, (Tecla, Shared<Closure>)>,
}

impl Cast {
    pub fn is_empty(&self) -> bool {
        self.actors.is_empty() && self.timers.is_empty() && self.key_blocks.is_empty()
    }

    /// False also when its object was removed and then added again.
    pub fn has(&self, actor: &Shared<Actor>) -> bool {
        self.actors.get(&actor.identity) == Some(actor)
    }

    pub fn all_actors(&self) -> Vec<Shared<Actor>> {
        self.actors.values().cloned().collect()
    }
}

impl Stage {
    pub fn is_unused(&self) -> bool {
        *self == Self::default()
    }

    pub fn clear(&mut self) {
        (self.cast, self.is_stopped) = Default::default();
    }

    pub fn add_timer(&mut self, timer: Timer, wait: u64) {
        self.made += 1;
        self.cast.timers.insert((self.act.saturating_add(wait), self.made), Shared(timer.into()));
    }

    /// Takes out the first timer that is due. One that repeats stays, for its next turn.
    pub fn next_due_block(&mut self) -> Option<Rc<Closure>> {
        loop {
            let first = self.cast.timers.first_entry().filter(|first| first.key().0 <= self.act)?;
            let ((due, number), timer) = first.remove_entry();
            if timer.ring() {
                if let Some(period) = timer.period {
                    self.cast.timers.insert((due.saturating_add(period), number), timer.clone());
                }
                return Some(timer.block.clone());
            }
        }
    }

    pub fn add_key_block(&mut self, key: Tecla, block: Rc<Closure>) {
        self.made += 1;
        self.cast.key_blocks.insert(self.made, (key, Shared(block)));
    }

    pub fn add_sound(&mut self, name: ImmutableString) {
        if self.sounds.len() == MAX_SOUNDS {
            self.sounds.pop_front();
        }
        self.sounds.push_back(name);
    }
}

/// Does some work with the stage marked as busy.
pub fn busy<T>(stage: &State<Stage>, work: impl FnOnce() -> T) -> T {
    let was_busy = std::mem::replace(&mut stage.change().is_busy, true);
    let outcome = work();
    stage.change().is_busy = was_busy;
    outcome
}

/// A reference that equals only references to the very same thing.
pub struct Shared<T>(pub Rc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
