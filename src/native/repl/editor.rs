//! The line editor, wired to the session.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context as _, Result};
use rustyline::completion::{Completer, Pair, longest_common_prefix};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Helper};
use unicode_width::UnicodeWidthStr;

use super::{history, keys};
use crate::native::console;
use crate::native::paint::paint;
use crate::session::{Session, completion, highlight};
use crate::text::Style;
use crate::transcript::Entries;

pub type Editor = rustyline::Editor<Assistant, FileHistory>;

/// A key that comes later than this after Esc is a key of its own, and not Alt with that key.
const ESCAPE_MILLISECONDS: u16 = 100;

/// A paste longer than this gets no colours or hints: each key would go through it all again.
const MAX_LIVE_BYTES: usize = 16 << 10;

pub fn new(session: Rc<RefCell<Session>>) -> Result<Editor> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .keyseq_timeout(Some(ESCAPE_MILLISECONDS));
    // Past this limit the editor would ask a question in English.
    let config =
        config.completion_prompt_limit(usize::MAX).max_history_size(history::MAX_ENTRIES)?.build();
    let mut editor = Editor::with_config(config).ok().context("no se puede usar esta terminal")?;
    editor.set_helper(Some(Assistant(session)));
    keys::bind(&mut editor);
    Ok(editor)
}

pub struct Assistant(Rc<RefCell<Session>>);

impl Helper for Assistant {}

impl Validator for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let brace =
            |start| (start, vec![Pair { display: String::new(), replacement: "}".to_owned() }]);
        let before = &line[..cursor];
        let choices = || {
            let (start, choices) = completion::complete(self.0.borrow().world(), before);
            let pair = |completion::Choice { display, replacement }| Pair { display, replacement };
            (start, choices.into_iter().map(pair).collect())
        };
        let (start, candidates) = keys::outdent(before).map_or_else(choices, brace);
        Ok((start, on_one_screen(candidates)))
    }
}

/// The editor would pause a longer list with a question in English, so the last place counts the
/// candidates that do not fit.
fn on_one_screen(mut candidates: Vec<Pair>) -> Vec<Pair> {
    const GAP: usize = 2;
    let (columns, rows) = console::size().unwrap_or(console::USUAL_SIZE);
    let more = |count: usize| format!("… y {count} más");
    let widths = candidates.iter().map(|candidate| candidate.display.width());
    let widest = widths.fold(more(candidates.len()).width(), usize::max);
    let room = ((columns / (widest + GAP)).max(1) * (rows - 1)).max(2);
    if candidates.len() > room {
        // The editor types what all the candidates start with, so this keeps that the same.
        let replacement = longest_common_prefix(&candidates).unwrap_or_default().to_owned();
        let left_out = candidates.drain(room - 1..).count();
        candidates.push(Pair { display: more(left_out), replacement });
    }
    candidates
}

/// A hint that is only to be read: the right arrow does not type it.
pub struct Reminder(String);

impl Hint for Reminder {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = Reminder;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Reminder> {
        if cursor < line.len() || line.len() > MAX_LIVE_BYTES {
            return None;
        }
        Entries::way_out(line)
            .map(str::to_owned)
            .or_else(|| completion::parameters(self.0.borrow().world(), line))
            .map(Reminder)
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if line.len() > MAX_LIVE_BYTES {
            return line.into();
        }
        let runs = highlight::highlight(self.0.borrow().world(), line);
        runs.into_iter().map(|(style, run)| paint(style, run)).collect::<String>().into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(
        &'s self,
        prompt: &'p str,
        is_ours: bool,
    ) -> Cow<'b, str> {
        // The search prompt is the editor's. Its translation must be exactly as wide.
        let prompt = if is_ours {
            prompt.to_owned()
        } else {
            prompt
                .replacen("reverse-i-search", "buscar historial", 1)
                .replacen("(failed ", "(no hay ", 1)
        };
        paint(Style::Bold, &prompt).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        paint(Style::Dim, hint).into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor && line.len() <= MAX_LIVE_BYTES
    }
}
