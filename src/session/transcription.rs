//! An entry's output as a transcript holds it. `:guardar` writes it and `probar` compares it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Answered, Reply, Session};
use crate::syntax::{Expr, Kind, parse, scan};
use crate::text::values::is_literal;
use crate::text::{Problem, Source, Text, clean, printable, shorten};

const MAX_LINES: usize = 1000;
const MAX_WIDTH: usize = 10_000;

/// Blank lines are left out.
pub struct Transcription {
    pub printed: Vec<Line>,
    /// Its value, or else what it shows with a final `print` of its own.
    pub answered: Vec<Line>,
    pub has_value: bool,
    /// Its value again, if that has objects in it.
    pub objects: Option<Answered>,
    pub problem: Option<Problem>,
    /// What `:cambios` showed, which comes last.
    pub changes: Vec<Line>,
}

#[derive(Default)]
pub struct Line {
    pub text: String,
    /// It was printed, but on paper it would pass for a value that was answered.
    pub poses_as_value: bool,
    /// A number that the lines from one `print` in the student's code share.
    pub printer: Option<usize>,
}

impl Session {
    pub fn transcribe(&mut self, entry: &str) -> Transcription {
        // The earlier lines, and those of the latest `print`.
        let output = Rc::new(RefCell::new([Vec::new(), Vec::new()]));
        let (sink, world) = (output.clone(), Rc::downgrade(&self.interpreter.world));
        self.print_to(Rc::new(move |text| {
            let [earlier, latest] = &mut *sink.borrow_mut();
            add(earlier, std::mem::replace(latest, lines_of(&text)));
            let printer = world.upgrade().and_then(|world| world.printer.take());
            latest.iter_mut().for_each(|line| line.printer = printer);
        }));
        self.answered = Some(Cell::default());
        let outcome = self.enter(entry);
        // A command such as `:recargar` runs entries whose answers are not its own.
        let objects = self.answered.take().and_then(Cell::into_inner);
        let objects = if entry.trim_start().starts_with(':') { None } else { objects };
        let [mut printed, latest] = output.take();
        let answer = outcome.reply.as_ref().ok().and_then(Reply::answer);
        let answered = match &outcome.reply {
            Ok(Reply::Nothing) if !latest.is_empty() && answers_by_printing(entry) => latest,
            _ => {
                add(&mut printed, latest);
                answer.as_ref().map(lines_of).unwrap_or_default()
            }
        };
        if !printed.is_empty() && prints_in(entry) == 0 {
            for Line { text, poses_as_value, .. } in &mut printed {
                let text = text.trim_start();
                *poses_as_value = is_literal(text) || self.world().named(text).is_some();
            }
        }
        let changes = lines_of(&Text::plain(outcome.changes.join("\n")));

        let problem = match outcome.reply {
            Ok(Reply::Play) => {
                Some(Problem::new("aquí no hay teclado: en vez de :jugar se usa escenario.avanzar"))
            }
            reply => reply.err(),
        };
        Transcription { printed, answered, has_value: answer.is_some(), objects, problem, changes }
    }
}

impl Transcription {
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
    fn on_paper(&self) -> String {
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

fn lines_of(text: &Text) -> Vec<Line> {
    let text = clean(&text.to_string());
    let filled = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let line = |text| Line { text: shorten(text, MAX_WIDTH).into_owned(), ..Line::default() };
    let mut lines = Vec::new();
    add(&mut lines, filled.map(line));
    lines
}

fn add(lines: &mut Vec<Line>, more: impl IntoIterator<Item = Line>) {
    lines.extend(more.into_iter().take(MAX_LINES + 1 - lines.len()));
    if let Some(beyond) = lines.get_mut(MAX_LINES) {
        "(sigue)".clone_into(&mut beyond.text);
    }
}

fn prints_in(entry: &str) -> usize {
    scan(entry).filter(|lexeme| matches!(&entry[lexeme.span.range()], "print" | "debug")).count()
}

/// As `print(pepita.energia())` does.
fn answers_by_printing(entry: &str) -> bool {
    let is_print =
        |last: &Expr| matches!(&last.kind, Kind::Call(call) if call.name.text == "print");
    prints_in(entry) == 1
        && parse(&Source::new("", entry, "".as_ref()))
            .is_ok_and(|program| program.statements.last().is_some_and(is_print))
}
