//! Typed, pasted or piped lines, gathered into entries. Prompts and answers are left out.

use std::collections::VecDeque;

use super::reader::{Line, Reader, prompt};
use crate::syntax::Draft;
use crate::text::clean;

#[derive(Default)]
pub struct Entries {
    reader: Reader,
    draft: Draft,
    /// The draft came after a `>>>`, so only `...` continues it.
    prompted: bool,
    /// Lines outside a session are prose to skip, not code.
    skips_prose: bool,
    ready: VecDeque<String>,
}

impl Entries {
    /// For text that came all at once. If it has prompts, only what follows them is code.
    pub fn of(text: &str) -> Self {
        let mut entries = Self {
            skips_prose: text.lines().any(|line| prompt(line).is_some()),
            ..Self::default()
        };
        text.split('\n').for_each(|line| entries.push_line(line));
        entries.pause();
        entries
    }

    /// Whether Enter runs what has been typed, and does not add a line to it.
    pub fn is_ready(typed: &str) -> bool {
        Self::of(&clean(typed)).unfinished().is_none() || Self::way_out(typed).is_some()
    }

    /// What to tell someone who has left a line blank in the middle of an entry.
    pub fn way_out(typed: &str) -> Option<&'static str> {
        let trailing_lines = typed[typed.trim_end().len()..].matches('\n').count();
        (trailing_lines >= 2).then_some("(otro Enter la termina)")
    }

    /// How many levels deep the next line starts. Inside a text it has no margin at all.
    pub fn indent_after(typed: &str) -> Option<usize> {
        match Self::of(&clean(typed)).unfinished() {
            Some(draft) if draft.inside_text() => None,
            draft => Some(draft.map_or(0, |draft| draft.depth().min(12))),
        }
    }

    pub fn push_line(&mut self, line: &str) {
        if !self.prompted && self.draft.cannot_go_on_with(line) {
            self.finish();
        }
        let continues_code = !self.draft.is_empty()
            && !self.prompted
            && (self.draft.inside_text() || prompt(line).is_none());
        match if continues_code { Line::Prose } else { self.reader.read(line) } {
            Line::Entry(code) => {
                self.finish();
                self.prompted = true;
                self.draft.push_line(code);
            }
            Line::Continuation(code) => self.draft.push_line(code),
            Line::Prose if continues_code || !self.skips_prose && !line.trim().is_empty() => {
                if self.prompted {
                    self.finish();
                }
                self.draft.push_line(line);
                self.pause();
            }
            _ => self.finish(),
        }
    }

    /// No further line is at hand, so an entry that is complete need not wait for a `...`.
    pub fn pause(&mut self) {
        if self.draft.is_complete() {
            self.finish();
        }
    }

    /// Ends the entry as it is, complete or not.
    pub fn finish(&mut self) {
        self.prompted = false;
        let entry = self.draft.take();
        if !entry.is_empty() {
            self.ready.push_back(entry);
        }
    }

    pub fn unfinished(&self) -> Option<&Draft> {
        if self.draft.is_empty() { None } else { Some(&self.draft) }
    }

    /// Whether the last text was a transcript, which the next lines may go on with.
    pub fn is_transcript(&self) -> bool {
        self.skips_prose
    }

    /// Runs of definitions become one entry, so that each can refer to those further down.
    pub fn join_definitions(&mut self) {
        let defines = |entry: &str| {
            ["objeto ", "clase ", "fn ", "//"]
                .iter()
                .any(|start| entry.trim_start().starts_with(start))
        };
        for entry in std::mem::take(&mut self.ready) {
            match self.ready.back_mut() {
                Some(last) if !self.skips_prose && defines(last) && defines(&entry) => {
                    last.extend(["\n", &entry])
                }
                _ => self.ready.push_back(entry),
            }
        }
    }
}

impl Iterator for Entries {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.ready.pop_front()
    }
}
