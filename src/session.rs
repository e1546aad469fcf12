//! The one evaluator: an entry or a `:command` goes in, and an outcome comes out as data.

mod advising;
mod changes;
mod commands;
pub mod completion;
mod help;
pub mod highlight;
mod identities;
mod journal;
mod listing;
mod log;
mod objects;
mod playing;
mod reloading;
mod saving;
pub mod steps;
mod stretch;
mod submission;
mod transcription;
mod vocabulary;

use std::cell::Cell;
use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;

use chrono::NaiveDate;
pub use commands::COMMANDS;
use commands::usable_commands;
pub use identities::{Answered, Identity};
use journal::{Journal, Past};
use log::Logged;
pub use saving::SEAL as SAVED_SESSION;
pub use submission::Submission;
pub use transcription::{Line, Transcription};

use crate::advice::{self, Advice};
use crate::catalog::{self, Escenario};
use crate::domain::pepita::Etapa;
use crate::host::limits::Budget;
use crate::host::saving::Writing;
use crate::host::{Files, Host};
use crate::render::diagram::Diagram;
use crate::runtime::{
    Author, Changes, Interpreter, OtherEngine, Output, Value, World, echo_asking,
};
use crate::syntax::Kind;
use crate::text::{Cause, Problem, Source, Style, Text, listed, shorten, title};

/// What a fresh world is made from.
#[derive(Clone)]
pub struct Setup {
    pub host: Rc<dyn Host>,
    pub etapa: Etapa,
    /// For `azar` and `any_one`.
    pub seed: u64,
    /// For `hoy`. With none, it goes by the calendar.
    pub today: Option<NaiveDate>,
    pub budget: Budget,
    /// What the paths in entries are relative to.
    pub folder: PathBuf,
    pub writing: Writing,
    /// The only built-in characters that it has, if not all.
    pub characters: Option<Vec<String>>,
    /// The student's program, when the entries are a statement's.
    pub submission: Option<Submission>,
    /// For `:pruebas`, when the entries are a statement's.
    pub tests: Option<RunTests>,
    /// The longest answer, in characters. `print` has no such limit.
    pub echo_width: usize,
    /// For going through an entry line by line.
    pub tells_lines: bool,
    /// For `--rhai`.
    pub other_engine: Option<MakeEngine>,
}

/// The name of the student's first test to fail: on the submission, or else on that script.
pub type RunTests = Rc<dyn Fn(&Setup, Option<PathBuf>) -> Result<Option<String>, Problem>>;

type MakeEngine = fn(&Rc<World>) -> Box<dyn OtherEngine>;

impl Setup {
    pub fn new(host: Rc<dyn Host>) -> Self {
        Self {
            host,
            seed: 1,
            today: Some(World::USUAL_DAY),
            etapa: Etapa::default(),
            budget: Budget::OPEN,
            folder: PathBuf::new(),
            writing: Writing::Allowed,
            characters: None,
            submission: None,
            tests: None,
            echo_width: 2000,
            tells_lines: false,
            other_engine: None,
        }
    }
}

/// What an entry that works has to say.
pub enum Reply {
    Nothing,
    /// As the prompt spells it. Its line stays whole, so that it can be copied into code.
    Value(String),
    /// Prose or a table.
    Answer(Text),
    /// For a person at a terminal. It is not part of a transcript.
    Note(String),
    /// The host is to play the stage live, with a `live::StageGame`.
    Play,
    Quit,
}

impl Reply {
    /// What a transcript holds of it.
    pub fn answer(&self) -> Option<Text> {
        match self {
            Self::Value(value) => Some(Text::styled(Style::Good, value)),
            Self::Answer(answer) => Some(answer.clone()),
            _ => None,
        }
    }
}

pub struct Outcome {
    pub reply: Result<Reply, Problem>,
    /// What changed, while `:cambios` is on.
    pub changes: Vec<String>,
    /// On the code that it defined or loaded, in a session that [advises](Session::advise).
    pub advice: Vec<Advice>,
}

pub struct Session {
    setup: Setup,
    escenario: Escenario,
    /// It goes before the interpreter, which then collects what only the journal held.
    journal: Journal,
    interpreter: Interpreter,
    /// The entries that `:guardar` and `:recargar` play again.
    log: Vec<Logged>,
    world_start: Start,
    /// The files that it was opened on. Starting over loads them again.
    opened: Vec<PathBuf>,
    /// The first line of each transcript that it has saved, which has a checksum of the rest.
    saved: HashSet<String>,
    first_etapa: Etapa,
    first_seed: u64,
    /// Whether an earlier world drew anything at random.
    used_chance: bool,
    shows_changes: bool,
    advises: bool,
    /// The width of the screen, to which `:revisar` cuts the lines that it quotes.
    columns: fn() -> usize,
    /// While an entry is transcribed, the place for the objects in its answer.
    answered: Option<Cell<Option<Answered>>>,
}

/// Where the present world begins in the log, and the seed and the day that it had then.
#[derive(Clone, Copy)]
struct Start {
    position: usize,
    seed: u64,
    today: Option<NaiveDate>,
}

impl Session {
    /// Fails only when there is a submission and it does not load.
    pub fn new(setup: Setup) -> Result<Self, Problem> {
        let (escenario, interpreter) = setup.fresh_world()?;
        Ok(Self {
            first_etapa: setup.etapa,
            first_seed: setup.seed,
            world_start: Start { position: 0, seed: setup.seed, today: setup.today },
            setup,
            escenario,
            interpreter,
            journal: Journal::default(),
            log: Vec::new(),
            opened: Vec::new(),
            saved: HashSet::new(),
            used_chance: false,
            shows_changes: false,
            advises: false,
            columns: || usize::MAX,
            answered: None,
        })
    }

    pub fn world(&self) -> &World {
        &self.interpreter.world
    }

    /// With a note, if some objects are left out.
    pub fn diagram(&self) -> (Diagram, Option<String>) {
        objects::diagram(self.world())
    }

    /// Where `print` goes. It goes nowhere until this is called.
    pub fn print_to(&self, output: Output) {
        self.world().output.replace(Some(output));
    }

    /// For a person at a screen, who from now on gets advice without asking for it.
    pub fn advise(&mut self, columns: fn() -> usize) {
        (self.advises, self.columns) = (true, columns);
    }

    /// The advice on some files as part of this world, and their syntax errors. Nothing is run.
    pub fn review(&self, sources: &[Rc<Source>], files: &dyn Files) -> (Vec<Advice>, Vec<Problem>) {
        advice::review_files(sources, files, &advising::surroundings(self.world()))
    }

    pub fn enter(&mut self, entry: &str) -> Outcome {
        let entry = entry.trim();
        match commands::parse(entry, self.world()) {
            Some((name, argument)) => {
                self.journaled(entry, |session| commands::run(session, name, argument))
            }
            None => self.journaled(entry, |session| session.evaluate(entry)),
        }
    }

    /// Opens the session on a file that is already read.
    pub fn load(&mut self, source: &Rc<Source>) -> Outcome {
        self.opened.extend(source.path.clone());
        self.journaled(&Logged::Load(source.name.clone().into()).entry(), |session| {
            session.run_file(source)
        })
    }

    fn journaled(
        &mut self,
        entry: &str,
        run: impl FnOnce(&mut Self) -> Result<Reply, Problem>,
    ) -> Outcome {
        const MAX_CHANGES: usize = 20;
        let before = self.advises.then(|| self.world().definitions());
        let (reply, mut recording) = Changes::of(|| run(self));
        let is_interrupted = reply.as_ref().is_err_and(|it| it.cause() == Cause::Interrupted);
        let reply = reply.map_err(|problem| match problem.cause() {
            Cause::Limit | Cause::Memory => {
                journal::take_back(self.world(), &mut recording, problem)
            }
            _ => problem,
        });
        recording.settle();
        let mut changes = match (self.shows_changes, recording.is_whole()) {
            (false, _) => Vec::new(),
            (true, true) => changes::describe(self.world(), &mut recording.all, MAX_CHANGES + 1),
            (true, false) => vec!["cambió más de lo que se puede deshacer".to_owned()],
        };
        self.journal.keep(Past {
            title: title(entry).to_string(),
            changes: recording,
            is_interrupted,
        });
        if let Some(beyond) = changes.get_mut(MAX_CHANGES) {
            *beyond = "… y más cambios".to_owned();
        }
        // A command may play typed entries again, and those have had their advice.
        let only_files = entry.starts_with(':');
        let advice = match before {
            Some(before) if reply.is_ok() => {
                advising::on_new_code(self.world(), &before, only_files)
            }
            _ => Vec::new(),
        };
        Outcome { reply, changes, advice }
    }

    fn files(&self) -> Rc<dyn Files> {
        self.setup.host.clone()
    }

    fn evaluate(&mut self, code: &str) -> Result<Reply, Problem> {
        let reply = self.answer(&Source::new("entrada", code, &self.setup.folder));
        if !code.is_empty() {
            self.remember(Logged::Entry(code.to_owned()), &reply);
        }
        reply
    }

    fn answer(&self, source: &Rc<Source>) -> Result<Reply, Problem> {
        let width = self.setup.echo_width;
        if self.interpreter.other_engine.is_some() {
            let shown = self.interpreter.run(source, &self.files())?.text();
            return Ok(shown.map_or(Reply::Nothing, |it| Reply::Value(shorten(&it, width).into())));
        }
        let program = self
            .interpreter
            .parse(source)
            .map_err(|problem| commands::for_the_shell(&source.text).unwrap_or(problem))?;
        let author =
            if self.setup.submission.is_some() { Author::Teacher } else { Author::Student };
        let defines_a_class =
            program.statements.iter().any(|statement| matches!(statement.kind, Kind::Class(_)));
        let value = self.interpreter.run_program(program, &self.files(), author)?;
        if value.is_nothing() || catalog::is_timer(&value) {
            let note = if defines_a_class { self.left_behind() } else { None };
            return Ok(note.map_or(Reply::Nothing, Reply::Note));
        }
        let echoed = self.interpreter.drive(|| echo_asking(&value, width))?;
        if let Some(answered) = &self.answered {
            answered.set(self.identify(&value));
        }
        Ok(Reply::Value(echoed))
    }

    /// Redefining a class does not change those that already inherit from it.
    fn left_behind(&self) -> Option<String> {
        let is_stale = |(_, named): &(String, Value)| {
            named
                .class()
                .and_then(|class| class.parent.clone())
                .is_some_and(|parent| parent.is_replaced())
        };
        let names: Vec<String> =
            self.world().all_named().into_iter().filter(is_stale).map(|(name, _)| name).collect();
        (!names.is_empty()).then(|| {
            format!(
                "todavía hereda de la clase anterior, hasta que se defina de nuevo: {}",
                listed(&names)
            )
        })
    }

    /// `command` is what goes in the log.
    fn restart(&mut self, command: &str) -> Result<Reply, Problem> {
        self.adopt(self.setup.fresh_world()?);
        self.log.push(Logged::Entry(command.to_owned()));
        self.world_start =
            Start { position: self.log.len(), seed: self.setup.seed, today: self.setup.today };
        let energy = self.setup.etapa.energia_inicial();
        let mut note = format!("todo empieza de nuevo, y pepita tiene {energy} de energía");
        for path in self.opened.clone() {
            self.run_file(&self.setup.host.read_source(&path)?)?;
            note = format!(
                "todo empieza de nuevo, con {}",
                path.file_name().unwrap_or_default().display()
            );
        }
        Ok(Reply::Note(note))
    }

    fn run_file(&mut self, source: &Rc<Source>) -> Result<Reply, Problem> {
        let outcome = self.interpreter.run(source, &self.files());
        let path = source.path.clone().unwrap_or_else(|| source.name.clone().into());
        // Even when it fails: the next step is to fix the file and `:recargar`.
        self.remember(Logged::Load(path), &outcome);
        outcome.map(|_| Reply::Note(format!("se cargó {}", source.name)))
    }

    /// An entry that had to be interrupted would never end if it were played again.
    fn remember<T>(&mut self, entry: Logged, outcome: &Result<T, Problem>) {
        if !outcome.as_ref().is_err_and(|problem| problem.cause() == Cause::Interrupted) {
            self.log.push(entry);
        }
    }

    fn adopt(&mut self, (escenario, interpreter): (Escenario, Interpreter)) {
        self.used_chance |= self.world().has_drawn.get();
        interpreter.world.output.replace(self.world().output.take());
        interpreter.world.writing.set(self.setup.writing);
        interpreter.world.calendar.update(|day| self.world().calendar.get().or(day));
        self.journal = Journal::default();
        (self.escenario, self.interpreter) = (escenario, interpreter);
    }
}

impl Setup {
    fn fresh_world(&self) -> Result<(Escenario, Interpreter), Problem> {
        let mut interpreter =
            Interpreter::new(self.host.clone(), catalog::DOMAIN, self.budget, self.seed);
        let world = interpreter.world.clone();
        world.writing.set(self.writing);
        world.today.set(self.today);
        world.tells_lines.set(self.tells_lines);
        catalog::add_characters(&world, self.etapa, self.characters.as_deref());
        catalog::add_ocean(&world);
        let escenario = Escenario::add_to(&world);
        interpreter.other_engine = self.other_engine.map(|make| make(&world));
        if let Some(submission) = &self.submission {
            submission.load_into(&interpreter)?;
        }
        Ok((escenario, interpreter))
    }
}
