//! The keyboard, as the few keys that the game knows.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use crate::domain::oceano::Direccion;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Arrow(Direccion),
    Space,
    Pause,
    Faster,
    Slower,
    Quit,
    Interrupt,
    Redraw,
    Other,
}

type Press = (Key, Instant);

/// Reads on a thread of its own, because crossterm's `poll` does not return after half an
/// escape sequence, or once the terminal has hung up.
pub struct Keyboard {
    presses: Receiver<io::Result<Press>>,
    /// The thread stops when this is dropped.
    _listening: Arc<()>,
}

impl Keyboard {
    pub fn listen() -> Self {
        let (sender, presses) = mpsc::channel();
        let listening = Arc::new(());
        let owner = Arc::downgrade(&listening);
        thread::spawn(move || {
            if let Err(error) = forward(&sender, &owner) {
                let _ = sender.send(Err(error));
            }
        });
        Self { presses, _listening: listening }
    }

    /// The next key and when it came. It never waits.
    pub fn pressed(&self) -> Result<Option<Press>> {
        let press = self.presses.try_recv().ok();
        press.transpose().map_err(|_| anyhow!("no se puede leer el teclado"))
    }
}

fn forward(sender: &Sender<io::Result<Press>>, owner: &Weak<()>) -> io::Result<()> {
    while owner.strong_count() > 0 {
        if event::poll(Duration::from_millis(20))?
            && let Some(key) = meaning(&event::read()?)
        {
            let _ = sender.send(Ok((key, Instant::now())));
        }
    }
    Ok(())
}

fn meaning(event: &Event) -> Option<Key> {
    match event {
        // Windows reports releases too.
        Event::Key(key) if !key.is_release() => Some(key_meaning(key)),
        Event::Resize(..) => Some(Key::Redraw),
        _ => None,
    }
}

fn key_meaning(key: &KeyEvent) -> Key {
    use KeyCode::{Char, Down, End, Esc, Home, Left, PageDown, PageUp, Right, Up};
    let code = key.code.as_char().map_or(key.code, |c| Char(c.to_ascii_lowercase()));
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    let arrow = |x, y| Key::Arrow(Direccion::hacia(x, y));
    match code {
        Char('c') if control => Key::Interrupt,
        Char('l') if control => Key::Redraw,
        Char('q') | Esc => Key::Quit,
        Char('p') => Key::Pause,
        Char('+') => Key::Faster,
        Char('-') => Key::Slower,
        Char(' ' | '5') => Key::Space,
        Up | Char('w' | '8') => arrow(0, -1),
        Left | Char('a' | '4') => arrow(-1, 0),
        Down | Char('s' | '2') => arrow(0, 1),
        Right | Char('d' | '6') => arrow(1, 0),
        // The corners of the numeric keypad, without and with Num Lock.
        Home | Char('7') => arrow(-1, -1),
        PageUp | Char('9') => arrow(1, -1),
        End | Char('1') => arrow(-1, 1),
        PageDown | Char('3') => arrow(1, 1),
        _ => Key::Other,
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEventKind;

    use super::*;

    fn letter(letter: char, kind: KeyEventKind) -> Option<Key> {
        let key = KeyEvent::new_with_kind(KeyCode::Char(letter), KeyModifiers::NONE, kind);
        meaning(&Event::Key(key))
    }

    #[test]
    fn caps_lock_changes_nothing() {
        assert_eq!(letter('W', KeyEventKind::Press), Some(Key::Arrow(Direccion::hacia(0, -1))));
    }

    #[test]
    fn a_release_is_not_a_second_press() {
        assert_eq!(letter('p', KeyEventKind::Release), None);
    }
}
