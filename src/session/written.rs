//! An entry's output as a transcript holds it. `:guardar` writes it and `probar` compares it.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Reply, Session};
use crate::syntax::scan;
use crate::text::Problem;
use crate::text::values::is_literal;
use crate::text::{Text, clean, printable, shorten};

const MAX_LINES: usize = 1000;
const MAX_WIDTH: usize = 10_000;

/// Blank lines are left out.
pub struct Written {
    pub printed: Vec<Line>,
    pub answered: Vec<Line>,
    pub problem: Option<Problem>,
    /// What `:cambios` showed, which comes last.
    pub changes: Vec<Line>,
}

pub struct Line {
    pub text: String,
    /// It was printed, but on paper it would pass for a value that was answered.
    pub poses_as_value: bool,
}

impl Session {
    pub fn transcribe(&mut self, entry: &str) -> Written {
        let printed = Rc::new(RefCell::new(Vec::new()));
        let sink = printed.clone();
        self.print_to(Rc::new(move |text| add(&mut sink.borrow_mut(), &text)));
        let outcome = self.enter(entry);
        let (mut printed, mut answered, mut changes) = (printed.take(), Vec::new(), Vec::new());
        if !printed.is_empty() && !calls_print(entry) {
            for Line { text, poses_as_value } in &mut printed {
                let text = text.trim_start();
                *poses_as_value = is_literal(text) || self.world().named(text).is_some();
            }
        }
        if let Ok(Reply::Answer(answer)) = &outcome.reply {
            add(&mut answered, answer);
        }
        add(&mut changes, &Text::plain(outcome.changes.join("\n")));
        Written { printed, answered, problem: outcome.reply.err(), changes }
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
        let before = self.printed.iter().chain(&self.answered).map(Line::on_paper);
        before.chain(error).chain(self.changes.iter().map(Line::on_paper)).collect()
    }
}

impl Line {
    /// A backslash keeps it from being read as anything but output: a prompt, a fence, a heading,
    /// a comment, an error or an answer.
    pub fn on_paper(&self) -> String {
        const MARKS: [&str; 13] = [
            ">", "...", "… ", "```", "~~~", "# ", "##", "wollok:", "wollok>", "✓", "✗", "//",
            "error:",
        ];
        let text = self.text.trim_start();
        let misleads = self.poses_as_value
            || matches!(text, "#" | "…" | "error")
            || text.contains(">>>")
            || MARKS.iter().any(|mark| text.starts_with(mark));
        if misleads { format!("\\{text}") } else { self.text.clone() }
    }
}

fn add(lines: &mut Vec<Line>, text: &Text) {
    if lines.len() > MAX_LINES {
        return;
    }
    let text = clean(&text.to_string());
    let filled = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let line = |text| Line { text: shorten(text, MAX_WIDTH).into_owned(), poses_as_value: false };
    lines.extend(filled.take(MAX_LINES + 1 - lines.len()).map(line));
    if let Some(beyond) = lines.get_mut(MAX_LINES) {
        *beyond = line("(sigue)");
    }
}

fn calls_print(entry: &str) -> bool {
    scan(entry).any(|lexeme| matches!(&entry[lexeme.span.range()], "print" | "debug"))
}
