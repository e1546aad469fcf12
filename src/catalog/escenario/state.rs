//! All that the stage remembers. Undo keeps a copy of it, which shares the actors and the blocks.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Deref;
use std::rc::Rc;

use hashlink::LinkedHashMap;
use rhai::ImmutableString;

use super::actor::{Actor, Messenger};
use super::media::Media;
use super::questions::Selectors;
use super::timer::Timer;
use crate::domain::tecla::Tecla;
use crate::number::Number;
use crate::render::music::Track;
use crate::runtime::{Block, State, World};
use crate::scene::{ACTS_PER_SECOND, Picture};

/// Of the sounds, and of the things said.
const MAX_REMEMBERED: usize = 10_000;
const ACTS_OF_A_BALLOON: u64 = 2 * ACTS_PER_SECOND as u64;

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
    pub said: VecDeque<ImmutableString>,
    pub audio: Audio,
    pub media: Rc<Media>,
    selectors: Rc<Selectors>,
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

#[derive(Clone, PartialEq)]
pub struct Audio {
    /// With the name that it was asked for by.
    pub music: Option<(ImmutableString, Track)>,
    pub volume: Number,
}

impl Default for Audio {
    fn default() -> Self {
        Self { music: None, volume: 1.into() }
    }
}

/// What an actor is saying. It holds the actor, so that no other object can take its identity.
#[derive(Clone, PartialEq)]
pub struct Speech {
    speaker: Shared<Actor>,
    pub text: ImmutableString,
    ends_in: u64,
}

/// The actors, their speeches, the timers and the key blocks, which is all that `vaciar` removes.
#[derive(Clone, Default, PartialEq)]
pub struct Cast {
    /// By their objects' identity, in the order added.
    pub actors: LinkedHashMap<usize, Shared<Actor>>,
    /// By their speakers' identity, from the oldest.
    pub speeches: LinkedHashMap<usize, Speech>,
    /// By the act in which each is due, and then by its number.
    pub timers: BTreeMap<(u64, u64), Shared<Timer>>,
    /// By their number.
    pub key_blocks: BTreeMap<u64, (Tecla, Shared<Block>)>,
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

    pub fn messenger<'a>(&self, world: &'a Rc<World>) -> Messenger<'a> {
        Messenger { world, media: self.media.clone(), selectors: self.selectors.clone() }
    }

    pub fn clear(&mut self) {
        (self.cast, self.is_stopped) = Default::default();
    }

    pub fn add_timer(&mut self, timer: Timer, wait: u64) {
        self.made += 1;
        self.cast.timers.insert((self.act.saturating_add(wait), self.made), Shared(timer.into()));
    }

    /// Takes out the first timer that is due. One that repeats stays, for its next turn.
    pub fn next_due_block(&mut self) -> Option<Rc<Block>> {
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

    pub fn add_key_block(&mut self, key: Tecla, block: Rc<Block>) {
        self.made += 1;
        self.cast.key_blocks.insert(self.made, (key, Shared(block)));
    }

    pub fn add_sound(&mut self, name: ImmutableString) {
        remember(&mut self.sounds, name);
    }

    pub fn say(&mut self, speaker: Actor, text: ImmutableString) {
        remember(&mut self.said, text.clone());
        let (identity, ends_in) = (speaker.identity, self.act + ACTS_OF_A_BALLOON);
        self.cast
            .speeches
            .insert(identity, Speech { speaker: Shared(speaker.into()), text, ends_in });
    }

    pub fn begin_an_act(&mut self) {
        self.act += 1;
        while self.cast.speeches.front().is_some_and(|(_, oldest)| oldest.ends_in <= self.act) {
            self.cast.speeches.pop_front();
        }
    }
}

fn remember(latest: &mut VecDeque<ImmutableString>, new: ImmutableString) {
    if latest.len() == MAX_REMEMBERED {
        latest.pop_front();
    }
    latest.push_back(new);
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
