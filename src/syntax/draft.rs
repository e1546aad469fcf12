//! An entry while it is being typed: is it complete, or does another line follow?

use std::path::Path;

use rhai::Token;

use super::parser::wants_more;
use super::scanner::{Lexeme, scan};
use crate::text::Source;

/// What follows `:pasos`, the one command that takes code.
pub fn code_to_watch(entry: &str) -> Option<&str> {
    entry.trim_start().strip_prefix(":pasos").filter(|code| code.starts_with([' ', '\n']))
}

/// It counts brackets as lines come and asks the parser only when none is open, so a long entry
/// costs no more than its length.
#[derive(Default)]
pub struct Draft {
    text: String,
    /// How much of the text `depth` accounts for. It stops before an unfinished text or comment.
    scanned: usize,
    depth: isize,
    /// How many of those brackets are braces.
    braces: isize,
    lines: usize,
    ends_with_value: bool,
    /// No further line could make it right, so the error should be shown now.
    broken: bool,
    /// A `///` comment belongs to the definition under it.
    ends_with_help: bool,
}

impl Draft {
    pub fn push_line(&mut self, line: &str) {
        let was_cut_short = self.scanned < self.text.len();
        self.text.extend([line, "\n"]);
        self.lines += 1;
        if was_cut_short && !["`", "*/", "\"#"].iter().any(|closer| line.contains(closer)) {
            return;
        }
        let mut scanner = scan(&self.text[self.scanned..]);
        let lexemes: Vec<Lexeme> = scanner.by_ref().collect();
        if scanner.is_cut_short() {
            return;
        }
        self.scanned = self.text.len();
        self.ends_with_help |= line.trim_start().starts_with("///");
        for lexeme in lexemes.iter().filter(|lexeme| !lexeme.is_comment()) {
            use Token::*;
            self.depth += isize::from(lexeme.opens()) - isize::from(lexeme.closes());
            self.braces += isize::from(matches!(lexeme.token, LeftBrace | MapStart))
                - isize::from(lexeme.token == RightBrace);
            self.ends_with_value = lexeme.ends_a_value();
            self.broken |= self.depth < 0 || matches!(lexeme.token, LexError(_));
            self.ends_with_help = false;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// How many brackets are open.
    pub fn depth(&self) -> usize {
        self.depth.try_into().unwrap_or(0)
    }

    pub fn inside_text(&self) -> bool {
        self.scanned < self.text.len()
    }

    pub fn is_complete(&self) -> bool {
        let code = code_to_watch(&self.text).unwrap_or(&self.text);
        let is_command = code.trim_start().starts_with(':');
        if is_command || self.inside_text() {
            return is_command;
        }
        if self.depth > 0 {
            // A mistake inside a block waits for the block's end, or the rest would run on its own.
            return self.broken && self.lines == 1 && !self.text.trim_end().ends_with('{');
        }
        self.broken || !self.ends_with_help && !wants_more(&Source::new("", code, Path::new("")))
    }

    /// Whether this line must be a new entry, so that one forgotten `)` does not swallow the rest.
    pub fn cannot_go_on_with(&self, line: &str) -> bool {
        let starts_entry = line.starts_with(|c: char| c.is_alphanumeric() || c == '"')
            && !matches!(line.split(' ').next(), Some("else" | "in"));
        !self.inside_text()
            && self.depth > 0
            && (line.starts_with(':') || self.braces == 0 && self.ends_with_value && starts_entry)
    }

    pub fn take(&mut self) -> String {
        std::mem::take(self).text.trim_end().to_owned()
    }
}
