//! The keys that make an entry of several lines pleasant to type.

use rustyline::history::FileHistory;
use rustyline::{
    Cmd, ConditionalEventHandler, Editor, Event, EventContext, EventHandler, Helper, KeyCode,
    KeyEvent, Modifiers, RepeatCount,
};

use crate::transcript::Entries;

/// As wide as the prompt, so that later lines start under the first.
const MARGIN: usize = 4;
const INDENT: usize = 2;

/// Decides from the text before the cursor and after it. `None` leaves the key its usual meaning.
struct Key(fn(&str, &str) -> Option<Cmd>);

impl ConditionalEventHandler for Key {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        let (before, after) = context.line().split_at(context.pos());
        self.0(before, after)
    }
}

pub fn bind(editor: &mut Editor<impl Helper, FileHistory>) {
    let keys = [
        (KeyEvent(KeyCode::Enter, Modifiers::NONE), Key(enter)),
        (KeyEvent::ctrl('J'), Key(enter)),
        (KeyEvent(KeyCode::Enter, Modifiers::ALT), Key(|before, _| Some(new_line(before)))),
        (KeyEvent::from('}'), Key(closing_brace)),
        (KeyEvent(KeyCode::Tab, Modifiers::NONE), Key(tab)),
    ];
    for (key, handler) in keys {
        editor.bind_sequence(key, EventHandler::Conditional(Box::new(handler)));
    }
}

fn enter(before: &str, after: &str) -> Option<Cmd> {
    (!Entries::is_ready(&format!("{before}{after}"))).then(|| new_line(before))
}

fn new_line(before: &str) -> Cmd {
    let spaces = Entries::indent_after(before).map_or(0, |levels| MARGIN + INDENT * levels);
    Cmd::Insert(1, format!("\n{}", " ".repeat(spaces)))
}

/// Completing is the editor's only command that both deletes and types: see [`outdent`].
fn closing_brace(before: &str, _: &str) -> Option<Cmd> {
    outdent(before).map(|_| Cmd::Complete)
}

/// Where a `}` goes, when it is the first thing on an indented line.
pub fn outdent(before: &str) -> Option<usize> {
    blank_start(before).filter(|&spaces| spaces >= MARGIN + INDENT).map(|_| before.len() - INDENT)
}

/// At the start of a later line there is nothing to complete, and pasted code may be indented so.
fn tab(before: &str, _: &str) -> Option<Cmd> {
    blank_start(before).map(|_| Cmd::Insert(1, " ".repeat(INDENT)))
}

/// The length of the cursor's line, if it is not the first and has only spaces so far.
fn blank_start(before: &str) -> Option<usize> {
    let (_, line) = before.rsplit_once('\n')?;
    line.bytes().all(|byte| byte == b' ').then_some(line.len())
}
