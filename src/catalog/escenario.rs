//! `escenario`, the object that students write their games on. `docs/escenario.md` has its rules.

mod messages;

mod acts;
mod drawing;

mod contacts;

mod arguments;
mod state;

mod chart;
mod messenger;

mod actor;
mod timer;

mod inputs;
mod media;
mod questions;
mod roll;

use std::rc::Rc;

use crate::domain::tecla::Teclas;
use crate::render::music::Music;
use crate::render::sound::Samples;
use crate::runtime::{Answer, State, Value, World};
use crate::scene::Scene;
use messages::ESCENARIO;
use state::Stage;
pub use timer::{example_timer, is_timer};

/// One world's stage, for a host to play live. It still works if the program gives the name
/// `escenario` to something else.
pub struct Escenario(State<Stage>);

impl Escenario {
    pub fn add_to(world: &World) -> Self {
        let stage = State::new(&ESCENARIO, ESCENARIO.name, Stage::default());
        world.bind(&ESCENARIO.name.to_string(), Some(stage.object()));
        Self(stage)
    }

    /// Whether this value is a stage that nothing has been done to.
    pub fn is_unused(value: &Value) -> bool {
        value.state::<Stage>().is_some_and(|stage| stage.get().is_unused())
    }

    /// Whether it has no actor, timer or key block.
    pub fn is_empty(&self) -> bool {
        self.0.get().cast.is_empty()
    }

    pub fn is_stopped(&self) -> bool {
        self.0.get().is_stopped
    }

    pub fn act(&self) -> u64 {
        self.0.get().act
    }

    /// One act, as `avanzar` plays it.
    pub fn advance(&self, world: &Rc<World>, keys: &Teclas) -> Answer<()> {
        let messenger = self.0.get().messenger(world);
        acts::advance(&self.0, &messenger, 1, keys)
    }

    pub fn scene(&self, world: &Rc<World>) -> Answer<Scene> {
        let messenger = self.0.get().messenger(world);
        drawing::scene(&self.0, &messenger)
    }

    /// The samples of the sounds that `sonidos()` lists.
    pub fn sounds(&self, world: &World) -> Vec<Samples> {
        let stage = self.0.get();
        stage.sounds.iter().filter_map(|name| stage.caches.media.sound(world, name).ok()).collect()
    }

    pub fn music(&self) -> Option<Music> {
        let audio = &self.0.get().audio;
        let (_, track) = audio.music.clone()?;
        Some(Music { track, volume: audio.volume.to_f64() as f32 })
    }
}

/// An actor may refer to the stage, and then neither would be freed without this.
impl Drop for Escenario {
    fn drop(&mut self) {
        self.0.discard();
    }
}
