//! The prompt: at a terminal with a line editor, or fed from a pipe.

mod editor;
mod history;
mod keys;
mod pipe;
mod prompt;

pub use pipe::run_piped;
pub use prompt::run_interactive;

use crate::native::console;
use crate::session::{Outcome, Reply};
use crate::text::{Style, Text};

#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    Fine,
    Failed,
    Quit,
}

/// `notes` are the remarks that only a person at the prompt gets.
pub fn show(outcome: Outcome, notes: bool) -> Shown {
    let mut shown = Shown::Fine;
    match outcome.reply {
        Ok(Reply::Answer(answer)) if is_a_value(&answer) => console::say(&answer),
        Ok(Reply::Answer(answer)) => console::explain(&answer),
        Ok(Reply::Note(note)) if notes => console::explain(&Text::styled(Style::Dim, note)),
        Ok(Reply::Note(_) | Reply::Nothing) => {}
        Ok(Reply::Quit) => shown = Shown::Quit,
        Err(problem) => {
            console::report(&problem);
            shown = Shown::Failed;
        }
    }
    outcome.changes.iter().for_each(|change| console::say(&Text::styled(Style::Dim, change)));
    console::flush();
    shown
}

/// A value keeps its line whole, so that it can be copied into code or a transcript.
fn is_a_value(answer: &Text) -> bool {
    answer.runs().all(|(style, _)| style == Style::Good)
}
