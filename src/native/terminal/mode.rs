//! Takes over the whole terminal, and gives it back as it was.

use std::io::{self, IsTerminal, stdin, stdout};
use std::panic;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow, ensure};
use crossterm::cursor::{Hide, Show};
use crossterm::event::{
    KeyboardEnhancementFlags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::execute;
use crossterm::style::ResetColor;
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};

use crate::native::console;

/// Global, so that the panic hook can reach it.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Says why, if a game cannot be played here.
pub fn check() -> Result<()> {
    ensure!(
        stdin().is_terminal() && stdout().is_terminal(),
        "el juego necesita una terminal: no funciona con la entrada o la salida redirigidas"
    );
    ensure!(
        !console::is_dumb(),
        "el juego necesita una terminal que pueda mover el cursor, y esta no puede (TERM=dumb)"
    );
    Ok(())
}

/// The terminal belongs to the game until this is dropped.
pub struct GameMode(());

impl GameMode {
    pub fn enter() -> Result<Self> {
        check()?;
        give_back_before_a_panic_is_printed();
        let mode = Self(());
        take().map_err(|_| anyhow!("no se puede preparar la terminal"))?;
        Ok(mode)
    }
}

impl Drop for GameMode {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    TAKEN.store(true, Ordering::Relaxed);
    terminal::enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, DisableLineWrap, Hide)?;
    // This asks for key releases. A terminal that has none ignores it, and Windows needs no asking.
    let _ = execute!(stdout(), PushKeyboardEnhancementFlags(KeyboardEnhancementFlags::all()));
    Ok(())
}

fn give_back() {
    if TAKEN.swap(false, Ordering::Relaxed) {
        // Nothing can be done about a failure here, and each step is worth trying.
        let _ = execute!(stdout(), PopKeyboardEnhancementFlags);
        let _ = execute!(stdout(), ResetColor, Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// Unwinding would be too late: the message is printed first, and would vanish with the screen.
fn give_back_before_a_panic_is_printed() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            give_back();
            print(info);
        }));
    });
}
