//! Standard output and error: colour only on a terminal, and a quiet end when the pipe closes.

use std::cell::RefCell;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicI32, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

use super::paint::painted;
use super::wrapping::wrapped;
use crate::text::{Problem, Text};

/// For terminals that do not know their size, such as a serial line.
pub const USUAL_SIZE: (usize, usize) = (80, 24);

pub static STDOUT_IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());

static EXIT_CODE: AtomicI32 = AtomicI32::new(0);

thread_local! {
    static OUT: RefCell<BufWriter<Stdout>> = RefCell::new(BufWriter::new(io::stdout()));
}

/// `colored` looks only at standard output, so each stream is judged here instead.
pub fn choose_colors() {
    let no_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    colored::control::set_override(!no_color && obeys_escape_codes());
}

fn obeys_escape_codes() -> bool {
    // Asking also turns them on for the whole console, whichever stream is redirected.
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    !is_dumb()
}

pub fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// The terminal's columns and rows, if it knows them.
pub fn size() -> Option<(usize, usize)> {
    let size = crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    size.map(|(columns, rows)| (columns.into(), rows.into()))
}

/// The width to which errors cut their quoted code. It has no limit outside a terminal.
pub fn columns() -> usize {
    io::stderr().is_terminal().then(size).flatten().map_or(usize::MAX, |(columns, _)| columns)
}

/// If the reader closes the pipe after this, the exit code is 1 and not 0.
pub fn note_failure() {
    EXIT_CODE.store(1, Ordering::Relaxed);
}

/// Exactly as it is: for data, and for what a program prints.
pub fn say(line: &Text) {
    write(shown(line, *STDOUT_IS_TERMINAL, painted).as_bytes());
}

/// For prose, which a terminal gets wrapped between words.
pub fn explain(text: &Text) {
    write(shown(text, *STDOUT_IS_TERMINAL, fitted).as_bytes());
}

/// As [`say`], on standard error.
pub fn say_aside(line: &Text) {
    write_aside(&shown(line, io::stderr().is_terminal(), painted));
}

/// As [`explain`], on standard error.
pub fn complain(text: &Text) {
    write_aside(&shown(text, io::stderr().is_terminal(), fitted));
}

fn shown(text: &Text, on_terminal: bool, for_terminal: fn(&Text) -> String) -> String {
    (if on_terminal { for_terminal(text) } else { text.to_string() }) + "\n"
}

fn fitted(text: &Text) -> String {
    size().map_or_else(|| painted(text), |(columns, _)| wrapped(text, columns))
}

pub fn report(problem: &Problem) {
    complain(&problem.report_within(columns()));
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

/// Standard output is flushed first, so that both streams keep their order under `2>&1`.
fn write_aside(text: &str) {
    flush();
    let _ = io::stderr().write_all(text.as_bytes());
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
