//! The keyboard, as the keys that games know.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use crate::domain::tecla::Tecla;
use crate::host::{Host, interrupt};
use crate::live::{KeyEvent, Motion};
use crate::native::system::System;

/// How often the thread checks whether it is still wanted.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
const MAX_POLLS_TO_WAIT: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Key(KeyEvent),
    Quit,
    Interrupt,
    Redraw,
    OtherLook,
}

/// Reads on a thread of its own, because crossterm's `poll` does not return after half an
/// escape sequence, and because Ctrl-C has to reach a game that is stuck in a loop.
pub struct KeyListener {
    inputs: Receiver<io::Result<Input>>,
    /// The thread stops when this is dropped.
    listening: Option<Arc<()>>,
}

impl KeyListener {
    pub fn listen() -> Self {
        let (sender, inputs) = mpsc::channel();
        let listening = Arc::new(());
        let owner = Arc::downgrade(&listening);
        thread::spawn(move || {
            if let Err(error) = forward(&sender, &owner) {
                let _ = sender.send(Err(error));
            }
        });
        Self { inputs, listening: Some(listening) }
    }

    /// The next input, if one has arrived. It never waits.
    pub fn next(&self) -> Result<Option<Input>> {
        let input = self.inputs.try_recv().ok();
        input.transpose().map_err(|_| anyhow!("no se puede leer el teclado"))
    }
}

impl Drop for KeyListener {
    /// Waits for the thread, which would otherwise take a key that is meant for the prompt.
    fn drop(&mut self) {
        self.listening = None;
        // Once the window is closed, crossterm's `poll` never returns.
        if !io::stdin().is_terminal() {
            return;
        }
        while self.inputs.recv_timeout(MAX_POLLS_TO_WAIT * POLL_INTERVAL).is_ok() {}
    }
}

fn forward(sender: &Sender<io::Result<Input>>, owner: &Weak<()>) -> io::Result<()> {
    let mut reader = Reader { reports_releases: cfg!(windows) };
    while owner.strong_count() > 0 {
        if event::poll(POLL_INTERVAL)?
            && let Some(input) = reader.meaning(&event::read()?, System.seconds())
        {
            let _ = sender.send(Ok(input));
            if matches!(input, Input::Quit | Input::Interrupt) {
                interrupt_if_stuck(owner);
            }
        }
    }
    Ok(())
}

/// A game leaves between two acts, unless it is in one that never ends.
fn interrupt_if_stuck(owner: &Weak<()>) {
    for _ in 0..MAX_POLLS_TO_WAIT {
        thread::sleep(POLL_INTERVAL);
        if owner.strong_count() == 0 {
            return;
        }
    }
    interrupt::request();
}

struct Reader {
    /// It turns true when the first release arrives. Asking the terminal instead can hold the game
    /// up for seconds.
    reports_releases: bool,
}

impl Reader {
    fn meaning(&mut self, event: &Event, at: f64) -> Option<Input> {
        let key = match event {
            Event::Key(key) => key,
            Event::Resize(..) => return Some(Input::Redraw),
            _ => return None,
        };
        self.reports_releases |= !key.is_press();
        let motion = match key.kind {
            KeyEventKind::Press if self.reports_releases => Motion::Down,
            KeyEventKind::Press => Motion::Tap,
            KeyEventKind::Repeat => Motion::Repeat,
            KeyEventKind::Release => Motion::Up,
        };
        let control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::Char('c') if control => Some(Input::Interrupt),
            KeyCode::Char('l') if control => Some(Input::Redraw),
            KeyCode::Esc if key.is_press() => Some(Input::Quit),
            KeyCode::Tab if key.is_press() => Some(Input::OtherLook),
            code => Some(Input::Key(KeyEvent { key: game_key(code)?, motion, at })),
        }
    }
}

fn game_key(code: KeyCode) -> Option<Tecla> {
    Some(match code {
        KeyCode::Up => Tecla::Arriba,
        KeyCode::Down => Tecla::Abajo,
        KeyCode::Left => Tecla::Izquierda,
        KeyCode::Right => Tecla::Derecha,
        KeyCode::Enter => Tecla::Enter,
        // The corners of the numeric keypad, without Num Lock.
        KeyCode::Home => Tecla::de('7'),
        KeyCode::PageUp => Tecla::de('9'),
        KeyCode::End => Tecla::de('1'),
        KeyCode::PageDown => Tecla::de('3'),
        code => Tecla::de(code.as_char()?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn presses_are_taps_until_a_release_is_seen_and_caps_lock_changes_nothing() {
        use KeyEventKind::{Press, Release};
        let mut reader = Reader { reports_releases: false };
        let inputs = [Press, Release, Press].map(|kind| {
            let key = event::KeyEvent::new_with_kind(KeyCode::Char('W'), KeyModifiers::NONE, kind);
            reader.meaning(&Event::Key(key), 0.0)
        });
        let input = |motion| Some(Input::Key(KeyEvent { key: Tecla::de('w'), motion, at: 0.0 }));
        assert_eq!(inputs, [Motion::Tap, Motion::Up, Motion::Down].map(input));
    }
}
