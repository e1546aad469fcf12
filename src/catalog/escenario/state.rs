//! All that the stage remembers. Undo keeps a copy of it, which shares all that can be large.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use imbl::OrdMap;
use rhai::ImmutableString;

use super::actor::Actor;
use super::chart::Chart;
use super::media::Media;
use super::messenger::Messenger;
use super::questions::Selectors;
use super::roll::{Roll, Shared};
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
    pub caches: Caches,
    /// How many actors, speeches, timers and key blocks have been made, which gives each its number.
    made: u64,
}

#[derive(Clone, Default)]
pub struct Caches {
    pub media: Rc<Media>,
    selectors: Rc<Selectors>,
    pub searches: Rc<Searches>,
}

/// They are no part of the stage's state, so undo never sees a change here.
impl PartialEq for Caches {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// What `tocando` and `en` keep during an act.
#[derive(Default)]
pub struct Searches {
    /// How many there have been in it. `None` between acts.
    pub count: Cell<Option<usize>>,
    /// With the size that the stage had.
    pub chart: Cell<Option<(Size, Chart)>>,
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
    pub actors: Roll<Shared<Actor>>,
    pub speeches: Roll<Speech>,
    /// By the act in which each is due, and then by its number.
    pub timers: OrdMap<(u64, u64), Shared<Timer>>,
    /// By their number.
    pub key_blocks: OrdMap<u64, (Tecla, Shared<Block>)>,
}

impl Cast {
    pub fn is_empty(&self) -> bool {
        self.actors.count() == 0 && self.timers.is_empty() && self.key_blocks.is_empty()
    }

    /// False also when its object was removed and then added again.
    pub fn has(&self, actor: &Shared<Actor>) -> bool {
        !actor.was_ever_removed.get() || self.actors.get(actor.identity) == Some(actor)
    }

    pub fn all_actors(&self) -> Vec<Shared<Actor>> {
        let mut all = Vec::with_capacity(self.actors.count());
        all.extend(self.actors.iter().cloned());
        all
    }
}

impl Stage {
    pub fn is_unused(&self) -> bool {
        *self == Self::default()
    }

    pub fn messenger<'a>(&self, world: &'a Rc<World>) -> Messenger<'a> {
        let Caches { media, selectors, .. } = &self.caches;
        Messenger { world, media: media.clone(), selectors: selectors.clone() }
    }

    pub fn add(&mut self, mut actor: Actor) {
        self.made += 1;
        (actor.number, actor.added_in) = (self.made, self.act);
        self.cast.actors.push(actor.identity, actor.number, Shared(actor.into()));
    }

    pub fn remove(&mut self, identity: usize) {
        if let Some(actor) = self.cast.actors.remove(identity) {
            actor.was_ever_removed.set(true);
        }
    }

    pub fn clear(&mut self) {
        self.cast.actors.iter().for_each(|actor| actor.was_ever_removed.set(true));
        (self.cast, self.is_stopped) = Default::default();
    }

    pub fn add_timer(&mut self, timer: Timer, wait: u64) {
        self.made += 1;
        self.cast.timers.insert((self.act.saturating_add(wait), self.made), Shared(timer.into()));
    }

    /// Takes out the first timer that is due. One that repeats stays, for its next turn.
    pub fn next_due_block(&mut self) -> Option<Rc<Block>> {
        loop {
            let &((due, number), _) =
                self.cast.timers.get_min().filter(|first| first.0.0 <= self.act)?;
            let timer = self.cast.timers.remove(&(due, number))?;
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
        let speech = Speech { speaker: Shared(speaker.into()), text, ends_in };
        self.made += 1;
        self.cast.speeches.push(identity, self.made, speech);
    }

    pub fn begin_an_act(&mut self) {
        self.act += 1;
        let over = self.cast.speeches.iter().take_while(|speech| speech.ends_in <= self.act);
        for identity in over.map(|speech| speech.speaker.identity).collect::<Vec<_>>() {
            self.cast.speeches.remove(identity);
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
