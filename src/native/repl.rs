//! The prompt: at a terminal with a line editor, or fed from a pipe.

mod editor;
mod history;
mod keys;
mod pipe;
mod prompt;

pub use pipe::run_piped;
pub use prompt::run_interactive;

use crate::advice::Advice;
use crate::native::{console, terminal};
use crate::session::{Outcome, Reply, Session};
use crate::text::{Style, Text, counted};

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Fine,
    Failed,
    Quit,
}

/// Runs an entry, and plays the stage if it asks for that.
pub fn enter(session: &mut Session, entry: &str) -> Outcome {
    let mut outcome = session.enter(entry);
    if let Ok(Reply::Play) = outcome.reply {
        outcome.reply = terminal::play_stage(session, true).map(|()| {
            Reply::Note(format!("el juego quedó en el acto {}", session.escenario().act()))
        });
    }
    outcome
}

/// `notes` are the remarks that only a person at the prompt gets.
pub fn show(outcome: Outcome, notes: bool) -> Status {
    let mut status = Status::Fine;
    match outcome.reply {
        Ok(Reply::Value(value)) => console::say(&Text::styled(Style::Good, value)),
        Ok(Reply::Answer(answer)) => console::explain(&answer),
        Ok(Reply::Note(note)) if notes => console::explain(&Text::styled(Style::Dim, note)),
        Ok(Reply::Note(_) | Reply::Nothing | Reply::Play) => {}
        Ok(Reply::Quit) => status = Status::Quit,
        Err(problem) => {
            console::report(&problem);
            status = Status::Failed;
        }
    }
    outcome.changes.iter().for_each(|change| console::say(&Text::styled(Style::Dim, change)));
    show_advice(outcome.advice);
    console::flush();
    status
}

/// Shows only a few pieces, so that they do not push the entry off the screen.
fn show_advice(mut all: Vec<Advice>) {
    const SHOWN: usize = 3;
    all.sort_by_key(|advice| !advice.is_urgent());
    all.iter().take(SHOWN).for_each(|it| console::explain(&it.report_within(console::columns())));
    if all.len() > SHOWN {
        let more = counted(all.len() - SHOWN, "consejo");
        let note = format!("… y {more} más; para verlos todos, :revisar o pepita revisar ARCHIVO");
        console::explain(&Text::styled(Style::Dim, note));
    }
}
