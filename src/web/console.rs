//! The session behind the page's prompt.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::browser::{runs, styled};
use super::diagram::LiveDiagram;
use super::host::{self, Page};
use super::project::{self, Open, Script};
use super::protocol::{self, Drawn, Halt, Runs};
use crate::host::delivery::is_script;
use crate::host::{Files, stack};
use crate::project::Project;
use crate::render::diagram;
use crate::session::{Outcome, Reply, Session, Setup};
use crate::text::{Cause, Problem, Style, Text, listed};

/// What commands say of a terminal, and what holds here.
const REWORDING: [(&str, &str); 3] = [
    ("se ejecutan en la terminal, con pepita probar CARPETA", "se marcan debajo del enunciado"),
    ("Ctrl-R busca en el historial y Ctrl-C", "↑ trae las entradas anteriores y Esc"),
    ("Termina. También Ctrl-D.", "Aquí no hace falta: basta con cerrar la página."),
];

thread_local! {
    /// The console's width, to which a quoted line of code is cut.
    static COLUMNS: Cell<usize> = const { Cell::new(usize::MAX) };
}

pub struct Console {
    /// It lasts as long as the page, so a game can borrow it from one request to the next.
    pub session: &'static RefCell<Session>,
    pub diagram: LiveDiagram,
}

impl Console {
    pub fn new() -> Result<Self, Problem> {
        let session = Session::new(host::setup())?;
        let diagram = LiveDiagram::new(&session);
        Ok(Self { diagram, session: Box::leak(Box::new(session.into())) })
    }

    /// A new world, with the statement's set-up, the program, and then the `Preparación`.
    pub fn start(
        &mut self,
        seed: u32,
        is_for_a_game: bool,
        tells_lines: bool,
        columns: usize,
    ) -> Result<protocol::Outcome, Problem> {
        COLUMNS.set(columns);
        let open = Open::read_anyway();
        let project = Project { assignment: &open.assignment, work: project::work(is_script) };
        let mut program = project.program(&host::setup()).map_err(|doubt| {
            Problem::new(doubt.to_string())
                .hint("deja una sola versión: debajo del enunciado se elige")
        })?;
        let setup = Setup { tells_lines, ..open.setup() };
        let mut session = Session::new(match open.statement() {
            Some(_) if !is_for_a_game => setup,
            _ => Setup { seed: seed.into(), today: None, ..setup },
        })?;
        session.print_to(Rc::new(host::print));
        session.advise(|| COLUMNS.get());
        self.diagram = LiveDiagram::new(&session);
        open.scripts.iter().for_each(|script| self.diagram.note(&script.source.text));

        let mut outcomes = Vec::new();
        for script in &program {
            outcomes.push(load(&mut session, script)?);
        }
        let imports = open.scripts.iter().flat_map(|script| &script.outline.imports);
        let imported: Vec<_> = imports.map(|path| Page.locate(path)).collect();
        let mut left_out = Vec::new();
        for script in open.scripts.iter().filter(|script| script.outline.has_code) {
            let name = &script.source.name;
            if program.contains(name) || imported.contains(&script.source.path) {
                continue;
            }
            // The cases may not need the script that sets the game up.
            let sets_the_stage = script.outline.uses_at_once.contains("escenario");
            if is_for_a_game && sets_the_stage && session.check_playable().is_err() {
                outcomes.push(load(&mut session, name)?);
                program.push(name.clone());
            } else {
                left_out.push(name);
            }
        }
        // A preparation may play the game, which the player has to find unplayed.
        if !is_for_a_game && outcomes.iter().all(|outcome| outcome.reply.is_ok()) {
            outcomes
                .extend(open.statement().map(|it| it.prepare(&mut session)).unwrap_or_default());
        }
        let plays = session.check_playable().is_ok();
        self.session.replace(session);
        outcomes.extend(defined_twice(&open, &program).map(|it| silent(Err(it))));
        let mut outcome = protocol::Outcome { program, plays, ..shown(&outcomes) };
        if let [first, ..] = left_out[..] {
            let note = format!(
                "no se cargó {}, que el enunciado no necesita; para probarlo: :cargar {first}",
                listed(&left_out)
            );
            outcome.shown.push(runs([(Style::Dim, note)]));
        }
        Ok(outcome)
    }

    pub fn enter(&mut self, entry: &str, columns: usize) -> protocol::Outcome {
        COLUMNS.set(columns);
        self.diagram.note(entry);
        let (session, entry) = (&mut *self.session.borrow_mut(), entry.trim());
        // Here the picture is shown, so it needs no file.
        let mut outcomes = Vec::from_iter((entry != ":diagrama").then(|| session.enter(entry)));
        let went_well = outcomes.iter().all(|it| it.reply.is_ok());
        let command = if went_well { entry.split(' ').next() } else { None };
        if matches!(command, Some(":reiniciar" | ":etapa"))
            && let Some(statement) = Open::read_anyway().statement()
        {
            outcomes.extend(statement.prepare(session));
        }
        let svg = (command == Some(":diagrama")).then(|| diagram::svg(&session.diagram().0));
        protocol::Outcome { svg, ..shown(&outcomes) }
    }

    pub fn diagram(&mut self, width: usize) -> Drawn {
        self.diagram.draw(&self.session.borrow(), width)
    }
}

/// With no cases to choose between two versions both are loaded, and the later hides the earlier.
fn defined_twice(open: &Open, program: &[String]) -> Option<Problem> {
    let mut definers = HashMap::new();
    for Script { source, outline } in &open.scripts {
        let file = &source.name;
        for name in &outline.shared {
            if open.statement().is_none()
                && program.contains(file)
                && let Some(earlier) = definers.insert(name, file)
            {
                let what = format!("{name} se define en {earlier} y otra vez en {file}");
                let hint = "deja una sola versión: borra la otra, o termina su nombre en .md";
                return Some(Problem::new(what).hint(hint));
            }
        }
    }
    None
}

/// It says only what goes wrong: the editor has the file's advice underlined already.
fn load(session: &mut Session, script: &str) -> Result<Outcome, Problem> {
    Ok(silent(session.load(&Page.read_source(script.as_ref())?).reply.map(|_| Reply::Nothing)))
}

fn silent(reply: Result<Reply, Problem>) -> Outcome {
    Outcome { reply, changes: Vec::new(), advice: Vec::new() }
}

fn shown(outcomes: &[Outcome]) -> protocol::Outcome {
    let problems = || outcomes.iter().filter_map(|outcome| outcome.reply.as_ref().err());
    let for_the_page = |text: Text| {
        let reworded = |run: &str| {
            REWORDING.iter().fold(run.to_owned(), |run, (old, new)| run.replace(old, new))
        };
        runs(text.runs().map(|(style, run)| (style, reworded(run))))
    };
    protocol::Outcome {
        shown: outcomes.iter().flat_map(said).map(for_the_page).collect(),
        error: problems().next().map(|problem| styled(&problem.report())),
        exhausted: problems().any(|problem| problem.cause() == Cause::Memory),
        plays: outcomes.iter().any(|outcome| matches!(outcome.reply, Ok(Reply::Play))),
        ..protocol::Outcome::default()
    }
}

fn said(outcome: &Outcome) -> impl Iterator<Item = Text> {
    let reply = match &outcome.reply {
        Ok(Reply::Nothing | Reply::Play) => None,
        Ok(reply @ (Reply::Value(_) | Reply::Answer(_))) => reply.answer(),
        Ok(Reply::Note(note)) => Some(Text::styled(Style::Dim, note)),
        Ok(Reply::Quit) => Some(Text::styled(Style::Dim, "para salir, cierra la página")),
        Err(problem) => Some(problem.report_within(COLUMNS.get())),
    };
    let changes = outcome.changes.iter().map(|change| Text::styled(Style::Dim, change));
    let advice = outcome.advice.iter().map(|advice| advice.report_within(COLUMNS.get()));
    reply.into_iter().chain(changes).chain(advice)
}

pub fn explain(halt: Halt) -> Runs {
    let problem = match halt {
        Halt::Stop => Problem::new("detenido antes de terminar"),
        Halt::Overflow => stack::too_deep(),
        Halt::Panic(detail) => {
            Problem::new("pepita falló por dentro, y no es culpa tuya").hint(detail)
        }
    };
    styled(&problem.report())
}
