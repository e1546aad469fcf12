//! Borrows the whole terminal, draws on it, and gives it back as it was.

use std::io::{self, IsTerminal, Write, stdin, stdout};
use std::panic;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use anyhow::{Result, anyhow, ensure};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use crate::domain::oceano::Oceano;
use crate::native::console;
use crate::native::paint::painted;
use crate::render::frame::frame;
use crate::text::{Text, shorten};

/// For terminals that do not know their size, such as a serial line.
const USUAL_SIZE: (u16, u16) = (80, 24);

pub struct Screen {
    size: (u16, u16),
    shown: Vec<Text>,
}

impl Screen {
    pub fn open() -> Result<Self> {
        ensure!(
            stdin().is_terminal() && stdout().is_terminal(),
            "el juego necesita una terminal: no funciona con la entrada o la salida redirigidas"
        );
        ensure!(
            !console::is_dumb(),
            "el juego necesita una terminal que pueda mover el cursor, y esta no puede (TERM=dumb)"
        );
        give_back_before_a_panic_is_printed();
        let taken = Loan::take().map_err(|_| anyhow!("no se puede preparar la terminal"))?;
        *loan() = Some(taken);
        Ok(Self { size: USUAL_SIZE, shown: Vec::new() })
    }

    /// Makes the next drawing start from a clean screen.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    pub fn draw(&mut self, oceano: &Oceano, help: &str) -> Result<()> {
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let size = size.unwrap_or(USUAL_SIZE);
        if size != self.size {
            self.size = size;
            self.forget();
        }
        let (columns, rows) = (usize::from(size.0), usize::from(size.1));
        let mut lines = frame(oceano, columns, rows - 1);
        // Some terminals scroll when their very last cell is written.
        let room = columns - 1;
        lines.push(Text::plain(format!("{:room$}", shorten(help, room))));
        self.show(lines).map_err(|_| anyhow!("no se puede dibujar en la terminal"))
    }

    /// Only the lines that changed, and all in one write, so that nothing flickers.
    fn show(&mut self, lines: Vec<Text>) -> io::Result<()> {
        let mut bytes = Vec::new();
        if self.shown.is_empty() {
            queue!(bytes, Clear(ClearType::All))?;
        }
        for (row, line) in lines.iter().enumerate() {
            if self.shown.get(row) != Some(line) {
                queue!(bytes, MoveTo(0, row as u16), Print(painted(line)))?;
            }
        }
        self.shown = lines;
        stdout().write_all(&bytes)?;
        stdout().flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

/// The changes made to the terminal. Dropping it undoes them.
struct Loan;

impl Loan {
    fn take() -> io::Result<Self> {
        let loan = Self;
        terminal::enable_raw_mode()?;
        execute!(stdout(), EnterAlternateScreen, DisableLineWrap, Hide)?;
        Ok(loan)
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        // These fail only when there is no terminal left to restore.
        let _ = execute!(stdout(), Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// Global, so that the panic hook can reach it.
fn loan() -> MutexGuard<'static, Option<Loan>> {
    static LOAN: Mutex<Option<Loan>> = Mutex::new(None);
    LOAN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn give_back() {
    *loan() = None;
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
