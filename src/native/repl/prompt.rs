//! The loop at a terminal.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rustyline::error::ReadlineError;

use super::editor::{self, Editor};
use super::history::History;
use super::{Status, enter, show};

use crate::host::interrupt;
use crate::native::console;
use crate::session::{Reply, Session};
use crate::text::{Problem, Style, Text, clean, title};
use crate::transcript::Entries;

/// A line that arrives sooner than this was not typed: it is the rest of a paste.
const TOO_FAST_TO_TYPE: Duration = Duration::from_millis(50);

struct Prompt {
    session: Rc<RefCell<Session>>,
    editor: Editor,
    history: History,
    entries: Entries,
    /// The last answer, to recognise it when a slow paste repeats it.
    answer: String,
    blank_lines: usize,
}

pub fn run_interactive(session: Session) -> Result<()> {
    #[cfg(unix)]
    crate::native::signals::restore_terminal_at_the_end();
    let session = Rc::new(RefCell::new(session));
    let mut editor = editor::new(session.clone())?;
    let history = History::open(&mut editor);
    console::explain(&session.borrow().banner());
    let mut prompt = Prompt {
        session,
        editor,
        history,
        entries: Entries::default(),
        answer: String::new(),
        blank_lines: 0,
    };
    while prompt.read()? && prompt.run_entries() {}
    Ok(())
}

impl Prompt {
    /// Answers false at the end of the input.
    fn read(&mut self) -> Result<bool> {
        let prompt = if self.entries.unfinished().is_some() { "... " } else { ">>> " };
        if self.editor_cannot_show_prompt() {
            console::write(prompt.as_bytes());
        }
        console::flush();
        let asked = Instant::now();
        match self.editor.readline(prompt) {
            Ok(text) => self.take(&clean(&text), asked.elapsed() < TOO_FAST_TO_TYPE),
            Err(ReadlineError::Eof) => return Ok(false),
            Err(ReadlineError::Interrupted) => self.entries = Entries::default(),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                console::report(&Problem::new("la terminal envió algo que no es UTF-8"));
            }
            Err(_) => bail!("no se puede leer de la terminal"),
        }
        Ok(true)
    }

    /// Git Bash's window is a terminal but not a Windows console, and the editor shows no prompt.
    fn editor_cannot_show_prompt(&mut self) -> bool {
        *console::STDOUT_IS_TERMINAL && !console::is_dumb() && self.editor.dimensions().is_none()
    }

    fn take(&mut self, text: &str, pasted: bool) {
        let fresh = Entries::of(text);
        let repeats_answer = !text.is_empty() && text.trim() == self.answer;
        let goes_on =
            self.entries.is_transcript() && !fresh.is_transcript() && (pasted || repeats_answer);
        self.blank_lines = if text.trim().is_empty() { self.blank_lines + 1 } else { 0 };
        if goes_on || self.entries.unfinished().is_some() {
            text.split('\n').for_each(|line| self.entries.push_line(line));
            self.entries.pause();
        } else {
            self.entries = fresh;
        }
        // The editor hands over whole entries, but a dumb terminal gives a line at a time.
        if text.contains('\n') || self.blank_lines >= 2 {
            self.entries.finish();
        }
        self.entries.join_definitions();
    }

    /// Answers false when one of them asks to leave.
    fn run_entries(&mut self) -> bool {
        let entries: Vec<String> = self.entries.by_ref().collect();
        interrupt::clear();
        for entry in entries.iter().take_while(|_| !interrupt::requested()) {
            self.history.add(&mut self.editor, entry);
            if entries.len() > 1 {
                console::say(&Text::styled(Style::Dim, format!(">>> {}", title(entry))));
            }
            let outcome = enter(&mut self.session.borrow_mut(), entry);
            let answer = outcome.reply.as_ref().ok().and_then(Reply::answer);
            self.answer = answer.unwrap_or_default().to_string();
            if interrupt::requested() {
                // The terminal has echoed `^C` on this line.
                console::say(&Text::default());
            }
            if show(outcome, true) == Status::Quit {
                return false;
            }
        }
        true
    }
}
