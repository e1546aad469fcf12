//! The stage played live, an act at a time. The log gets the same acts as `avanzar` entries.

use std::path::Path;

use super::stretch::Stretch;
use super::{Logged, Reply, Session};
use crate::catalog::Escenario;
use crate::domain::tecla::Teclas;
use crate::host::limits;
use crate::render::sound::Samples;
use crate::runtime::Changes;
use crate::scene::Scene;
use crate::text::{Cause, Problem, Style, Text};

/// In a browser nothing can interrupt an act to say where it was, so an endless one has to fail.
const OPERATIONS_OF_AN_ACT: u64 = if cfg!(target_family = "wasm") { 20_000_000 } else { u64::MAX };

impl Session {
    /// Says why, if there is no game to play.
    pub fn check_playable(&self) -> Result<(), Problem> {
        if self.escenario.is_stopped() {
            let hint = match self.was_played() {
                true => "para empezar otra partida: :jugar de nuevo",
                false => "terminó antes de jugarlo; si fue por una entrada, sirve :deshacer",
            };
            return Err(Problem::new("el escenario está detenido: el juego ya terminó").hint(hint));
        }
        if self.escenario.is_empty() {
            let hint = "primero hay que ponerle actores: escenario.agregar(actor)";
            return Err(Problem::new("el escenario está vacío: no hay nada que jugar").hint(hint));
        }
        Ok(())
    }

    fn was_played(&self) -> bool {
        self.log[self.world_start.position..].iter().any(Logged::is_live)
    }

    /// `:jugar`. To start again, all is done once more but for the live acts.
    pub(super) fn play(&mut self, how: &str) -> Result<Reply, Problem> {
        if !how.is_empty() && how.split_whitespace().ne(["de", "nuevo"]) {
            return Err(Problem::new("se escribe :jugar, o :jugar de nuevo"));
        }
        if !how.is_empty() && self.was_played() {
            let log = self.log[self.world_start.position..].iter();
            let has_later_entries = log.skip_while(|it| !it.is_live()).any(|it| !it.is_live());
            if let Some(news) = self.replay(false)?.answer() {
                self.world().print(news);
            }
            if has_later_entries {
                let warning = "lo que escribiste después de jugar se volvió a ejecutar, sin esa \
                               partida: sus valores pueden haber cambiado";
                self.world().print(Text::styled(Style::Dim, warning));
            }
        }
        self.check_playable().map(|()| Reply::Play)
    }

    pub fn escenario(&self) -> &Escenario {
        &self.escenario
    }

    /// Answers what sounded in the act.
    pub fn play_act(&mut self, keys: Teclas) -> Result<Vec<Samples>, Problem> {
        let world = &self.interpreter.world;
        // A live game is not kept for undo, so undoing an older entry would mix two moments.
        self.journal.clear();
        let act = || self.escenario.advance(world, &keys);
        let outcome = self.interpreter.drive(|| limits::within(OPERATIONS_OF_AN_ACT, act));
        match &outcome {
            Ok(()) => self.log_act(keys),
            // It would never end if it were played again.
            Err(problem) if problem.cause() == Cause::Interrupted => {}
            Err(_) => self.log.push(Logged::Closed(Stretch { acts: 1, keys }.to_string())),
        }
        outcome.map(|()| self.escenario.sounds(self.world()))
    }

    fn log_act(&mut self, keys: Teclas) {
        match self.log.last_mut() {
            Some(Logged::Played(stretch)) if stretch.goes_on_with(&keys) => stretch.acts += 1,
            _ => self.log.push(Logged::Played(Stretch { acts: 1, keys })),
        }
    }

    /// Whatever the actors change while they answer is taken back. Otherwise a game would depend
    /// on how often it is drawn, and would not play the same with no screen.
    pub fn stage_scene(&self) -> Result<Scene, Problem> {
        let scene = || self.escenario.scene(&self.interpreter.world);
        let draw = || self.interpreter.drive(|| limits::within(OPERATIONS_OF_AN_ACT, scene));
        let (scene, mut changes) = Changes::of(draw);
        if changes.is_whole() {
            changes.undo();
        }
        scene
            .map_err(|problem| problem.note(format!("al dibujar el acto {}", self.escenario.act())))
    }

    /// As `:guardar`, and ending in a drawing of the stage for the transcript to check.
    pub fn save_game(&mut self, path: &Path) -> Result<(), Problem> {
        // The file names the seed even if nothing has drawn on it yet.
        self.used_chance = true;
        self.log.push(Logged::Entry("escenario.mostrar()".to_owned()));
        self.save(path).map(drop)
    }
}
