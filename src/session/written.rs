//! An entry's output as a transcript holds it. `:guardar` writes it and `probar` compares it.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Reply, Session};
use crate::language::Problem;
use crate::text::clean;
use crate::text::{Text, printable, shorten};

const MAX_LINES: usize = 1000;
const MAX_WIDTH: usize = 10_000;

pub struct Written {
    /// What it printed and answered, without blank lines.
    pub lines: Vec<String>,
    pub problem: Option<Problem>,
    /// What `:cambios` showed, which follows an error too.
    changes: Vec<String>,
}

impl Session {
    pub fn transcribe(&mut self, entry: &str) -> Written {
        let printed = Rc::new(RefCell::new(Vec::new()));
        let sink = printed.clone();
        self.print_to(Rc::new(move |text| add(&mut sink.borrow_mut(), &text)));
        let outcome = self.enter(entry);
        let mut lines = printed.take();
        if let Ok(Reply::Answer(answer)) = &outcome.reply {
            add(&mut lines, answer);
        }
        let (problem, mut changes) = (outcome.reply.err(), outcome.changes);
        if problem.is_none() {
            changes.drain(..).for_each(|change| add(&mut lines, &Text::plain(change)));
        }
        Written { lines, problem, changes }
    }
}

impl Written {
    /// The first line of the error's message.
    pub fn error(&self) -> Option<String> {
        let message = self.problem.as_ref()?.message().lines().next().unwrap_or_default();
        Some(clean(&printable(&shorten(message.trim(), MAX_WIDTH))))
    }

    pub fn all_lines(&self) -> Vec<String> {
        let error = self.error().map(|message| format!("error: {message}").trim_end().to_owned());
        self.lines.iter().cloned().chain(error).chain(self.changes.iter().cloned()).collect()
    }
}

fn add(lines: &mut Vec<String>, text: &Text) {
    if lines.len() > MAX_LINES {
        return;
    }
    let text = clean(&text.to_string());
    let filled = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    lines.extend(
        filled.take(MAX_LINES + 1 - lines.len()).map(|line| escaped(&shorten(line, MAX_WIDTH))),
    );
    if let Some(beyond) = lines.get_mut(MAX_LINES) {
        *beyond = "(sigue)".to_owned();
    }
}

/// A backslash keeps a line of output from being read as a prompt, a fence, a heading or a mark.
fn escaped(line: &str) -> String {
    let marks = [">", "...", "… ", "```", "~~~", "# ", "##", "wollok:", "wollok>", "✓", "✗"];
    let is_markup = matches!(line.trim(), "#" | "…")
        || line.contains(">>>")
        || marks.iter().any(|mark| line.trim_start().starts_with(mark));
    if is_markup { format!("\\{}", line.trim_start()) } else { line.to_owned() }
}
