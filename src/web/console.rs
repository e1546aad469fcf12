//! The session behind the page's prompt.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::browser::styled;
use super::host::{self, Page};
use super::statement;
use crate::host::{Files, Host, stack};
use crate::render::diagram::{self, Diagram};
use crate::session::{Outcome, Reply, Session, Setup};
use crate::text::{Cause, Problem, Style, Text};
use crate::transcript::Statement;

thread_local! {
    /// The console's width, to which a quoted line of code is cut.
    static COLUMNS: Cell<usize> = const { Cell::new(usize::MAX) };
}

pub struct Console {
    /// It lasts as long as the page, so a game can borrow it from one request to the next.
    pub session: &'static RefCell<Session>,
    /// The diagram as it is, and as it was before its last change.
    drawn: [Diagram; 2],
}

impl Console {
    pub fn new() -> Result<Self, Problem> {
        let session = open(None)?;
        Ok(Self { drawn: unmarked(&session), session: Box::leak(Box::new(session.into())) })
    }

    pub fn enter(&self, entry: &str, columns: usize) -> Value {
        COLUMNS.set(columns);
        shown(&[self.session.borrow_mut().enter(entry)])
    }

    /// In a fresh world, and followed by the statement's `Preparación`.
    pub fn load(
        &mut self,
        file: &Path,
        statement: &Path,
        columns: usize,
    ) -> Result<Value, Problem> {
        COLUMNS.set(columns);
        let (source, statement) = (Page.read_source(file)?, statement::read(statement).ok());
        let mut session = open(statement.as_ref())?;
        self.drawn = unmarked(&session);
        // The editor has the file's advice underlined already.
        let mut outcomes = vec![Outcome { advice: Vec::new(), ..session.load(&source) }];
        if let Some(statement) = statement.filter(|_| outcomes[0].reply.is_ok()) {
            outcomes.extend(statement.prepare(&mut session));
        }
        self.session.replace(session);
        Ok(shown(&outcomes))
    }

    /// With a mark on what changed last.
    pub fn diagram(&mut self, width: usize) -> Value {
        let (now, note) = self.session.borrow().diagram();
        let [last, earlier] = &mut self.drawn;
        if now != *last {
            *earlier = std::mem::replace(last, now);
        }
        json!({ "svg": diagram::live_svg(last, earlier, width), "note": note })
    }
}

fn unmarked(session: &Session) -> [Diagram; 2] {
    let (diagram, _) = session.diagram();
    [diagram.clone(), diagram]
}

/// The world that the statement's cases start from, before any solution.
pub fn open(statement: Option<&Statement>) -> Result<Session, Problem> {
    let setup = statement.map_or_else(host::setup, |statement| statement.setup(&host::setup()));
    let mut session = Session::new(Setup { seed: Page.new_seed(), today: None, ..setup })?;
    session.print_to(Rc::new(host::print));
    session.advise(|| COLUMNS.get());
    Ok(session)
}

fn shown(outcomes: &[Outcome]) -> Value {
    let replies = || outcomes.iter().map(|outcome| &outcome.reply);
    json!({
        "shown": outcomes.iter().flat_map(said).map(|text| styled(&text)).collect::<Vec<_>>(),
        "failed": replies().any(Result::is_err),
        "exhausted": replies().any(|it| it.as_ref().is_err_and(|it| it.cause() == Cause::Memory)),
        "plays": replies().any(|it| matches!(it, Ok(Reply::Play))),
    })
}

fn said(outcome: &Outcome) -> impl Iterator<Item = Text> {
    let reply = match &outcome.reply {
        Ok(Reply::Nothing | Reply::Play) => None,
        Ok(Reply::Answer(answer)) => Some(answer.clone()),
        Ok(Reply::Note(note)) => Some(Text::styled(Style::Dim, note)),
        Ok(Reply::Quit) => Some(Text::styled(Style::Dim, "para salir, cierra la página")),
        Err(problem) => Some(problem.report_within(COLUMNS.get())),
    };
    let changes = outcome.changes.iter().map(|change| Text::styled(Style::Dim, change));
    let advice = outcome.advice.iter().map(|advice| advice.report_within(COLUMNS.get()));
    reply.into_iter().chain(changes).chain(advice)
}

/// Why a request got no answer.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", tag = "why")]
pub enum Halt {
    Stop,
    Overflow,
    Panic { detail: String },
}

impl Halt {
    pub fn explain(self) -> Text {
        let problem = match self {
            Self::Stop => Problem::new("detenido antes de terminar"),
            Self::Overflow => stack::too_deep(),
            Self::Panic { detail } => {
                Problem::new("pepita falló por dentro, y no es culpa tuya").hint(detail)
            }
        };
        problem.report()
    }
}
