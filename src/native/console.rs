//! Standard output and error: colour only on a terminal, and a quiet end when the pipe closes.

use std::cell::RefCell;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicI32, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

use super::paint::painted;
use crate::text::Text;

pub static STDOUT_IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());

static EXIT_CODE: AtomicI32 = AtomicI32::new(0);

thread_local! {
    static OUT: RefCell<BufWriter<Stdout>> = RefCell::new(BufWriter::new(io::stdout()));
}

/// `colored` looks only at standard output, so each stream is judged here instead.
pub fn choose_colors() {
    let no_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    colored::control::set_override(!no_color && !is_dumb());
    #[cfg(windows)]
    let _ = colored::control::set_virtual_terminal(true);
}

pub fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// The width that errors have.
pub fn columns() -> usize {
    let size = io::stderr().is_terminal().then(crossterm::terminal::size);
    size.and_then(Result::ok).map_or(usize::MAX, |(columns, _)| columns.into())
}

/// From now on, a closed pipe cannot pass for success.
pub fn note_failure() {
    EXIT_CODE.store(1, Ordering::Relaxed);
}

pub fn say(line: &Text) {
    let line = if *STDOUT_IS_TERMINAL { painted(line) } else { line.to_string() };
    write((line + "\n").as_bytes());
}

pub fn write(bytes: &[u8]) {
    OUT.with_borrow_mut(|out| exit_on_failure(out.write_all(bytes)));
    if *STDOUT_IS_TERMINAL {
        flush();
    }
}

pub fn flush() {
    OUT.with_borrow_mut(|out| exit_on_failure(out.flush()));
}

/// After what was already said, so that both keep their order under `2>&1`.
pub fn complain(text: &Text) {
    flush();
    let text = if io::stderr().is_terminal() { painted(text) } else { text.to_string() };
    let _ = io::stderr().write_all((text + "\n").as_bytes());
}

fn exit_on_failure(outcome: io::Result<()>) {
    match outcome {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            std::process::exit(EXIT_CODE.load(Ordering::Relaxed))
        }
        Err(_) => {
            let _ = io::stderr().write_all(b"error: no se puede escribir la salida\n");
            std::process::exit(1)
        }
    }
}

/// It draws on standard error, and only when that is a terminal.
pub fn progress(total: u64, noun: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {noun}"));
    match style {
        Ok(style) if total > 1 => ProgressBar::new(total).with_style(style),
        _ => ProgressBar::hidden(),
    }
}
