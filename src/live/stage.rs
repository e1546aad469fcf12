//! A student's game on the stage, played by keyboard.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::DerefMut;
use std::rc::Rc;

use super::game::{Flow, Game, KeyEvent};
use super::keyboard::Keyboard;
use crate::render::music::Music;
use crate::render::sound::Samples;
use crate::runtime::Output;
use crate::scene::Scene;
use crate::session::Session;
use crate::text::{Problem, Style, Text, shorten};

/// A game may print in every act, so only its last lines are kept.
const MAX_LINES: usize = 200;
const LONGEST_LINE: usize = 2000;

/// `S` is any way of holding a session: a reference, a box or a borrow.
pub struct StageGame<S: DerefMut<Target = Session>> {
    session: S,
    keyboard: Keyboard,
    /// What the script sounded while it was setting the game up.
    opening_sounds: Vec<Samples>,
    printed: Rc<RefCell<Printed>>,
    /// Where printing went before, and goes again afterwards.
    output: Option<Output>,
}

#[derive(Default)]
struct Printed {
    lines: VecDeque<String>,
    dropped: u64,
}

impl<S: DerefMut<Target = Session>> StageGame<S> {
    /// What the game prints would spoil the picture, so it waits until this is dropped.
    pub fn new(session: S) -> Self {
        let (printed, output) = (Rc::<RefCell<Printed>>::default(), session.world().output.take());
        let sink = printed.clone();
        session.print_to(Rc::new(move |line| sink.borrow_mut().add(&line)));
        let mut opening_sounds = session.escenario().sounds(session.world());
        if session.escenario().act() > 0 {
            opening_sounds.clear();
        }
        Self { session, keyboard: Keyboard::default(), opening_sounds, printed, output }
    }
}

impl Printed {
    fn add(&mut self, line: &Text) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
            self.dropped += 1;
        }
        self.lines.push_back(shorten(&line.to_string(), LONGEST_LINE).into_owned());
    }
}

impl<S: DerefMut<Target = Session>> Game for StageGame<S> {
    fn key(&mut self, event: KeyEvent) -> Flow {
        if event.key.tiene_nombre() {
            self.keyboard.key(event);
        }
        Flow::Continue
    }

    fn speed(&self) -> f64 {
        if self.session.escenario().is_stopped() { 0.0 } else { 1.0 }
    }

    fn act(&mut self, now: f64) -> Result<Vec<Samples>, Problem> {
        let mut sounds = std::mem::take(&mut self.opening_sounds);
        if !self.session.escenario().is_stopped() {
            sounds.extend(self.session.play_act(self.keyboard.next_act(now))?);
        }
        Ok(sounds)
    }

    fn scene(&mut self) -> Result<Scene, Problem> {
        self.session.stage_scene()
    }

    fn music(&self) -> Option<Music> {
        let escenario = self.session.escenario();
        if escenario.is_stopped() { None } else { escenario.music() }
    }

    fn help(&self) -> String {
        let over = if self.session.escenario().is_stopped() { "Fin · " } else { "" };
        let last_line = self.printed.borrow().lines.back().map(|line| format!(" · {line}"));
        format!("{over}Esc: salir{}", last_line.unwrap_or_default())
    }
}

impl<S: DerefMut<Target = Session>> Drop for StageGame<S> {
    fn drop(&mut self) {
        let (world, Printed { lines, dropped }) = (self.session.world(), self.printed.take());
        world.output.replace(self.output.take());
        if dropped > 0 {
            world.print(Text::styled(Style::Dim, format!("… {dropped} líneas antes de estas")));
        }
        lines.into_iter().for_each(|line| world.print(Text::plain(line)));
    }
}
