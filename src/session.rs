//! The one evaluator: an entry or a `:command` goes in, and an outcome comes out as data.

mod commands;
mod help;
mod objects;
mod replay;
mod submission;
mod written;

use std::path::PathBuf;
use std::rc::Rc;

pub use commands::COMMANDS;
use replay::Logged;
pub use submission::Submission;
pub use written::Written;

use crate::catalog;
use crate::domain::pepita::Etapa;
use crate::language::{
    Budget, Cause, Imports, Interpreter, Output, Problem, Source, World, Writing, echo,
};
use crate::text::{Style, Text, title};

/// What a fresh world is made from.
#[derive(Clone)]
pub struct Setup {
    pub etapa: Etapa,
    pub budget: Budget,
    /// What the paths in entries are relative to.
    pub folder: PathBuf,
    pub writing: Writing,
    /// The student's file, and the only characters that are left beside it.
    pub submission: Option<(Submission, Vec<String>)>,
    /// The longest answer, in characters. `print` has no such limit.
    pub echo_width: usize,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            etapa: Etapa::default(),
            budget: Budget::OPEN,
            folder: PathBuf::new(),
            writing: Writing::Allowed,
            submission: None,
            echo_width: 2000,
        }
    }
}

/// What an entry that works has to say.
pub enum Reply {
    Nothing,
    Answer(Text),
    /// For a person at a terminal. It is not part of a transcript.
    Note(String),
    Quit,
}

pub struct Outcome {
    pub reply: Result<Reply, Problem>,
    /// What changed, while `:cambios` is on.
    pub changes: Vec<String>,
}

pub struct Session {
    setup: Setup,
    interpreter: Interpreter,
    /// The entries that `:guardar` and `:recargar` play again.
    log: Vec<Logged>,
    /// Where the present world begins in the log, and the stage that the first one had.
    world_start: usize,
    first_etapa: Etapa,
    shows_changes: bool,
}

impl Session {
    /// Fails only when there is a submission and it does not load.
    pub fn new(setup: Setup) -> Result<Self, Problem> {
        let interpreter = setup.fresh_world()?;
        Ok(Self {
            first_etapa: setup.etapa,
            setup,
            interpreter,
            log: Vec::new(),
            world_start: 0,
            shows_changes: false,
        })
    }

    pub fn world(&self) -> &World {
        &self.interpreter.world
    }

    /// Where `print` goes. It goes nowhere until this is called.
    pub fn print_to(&self, output: Output) {
        self.world().output.replace(Some(output));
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

    /// As `:cargar` does, for a file that is already read.
    pub fn load(&mut self, source: &Rc<Source>) -> Outcome {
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
        self.world().journal.begin();
        let reply = run(self);

        let mut changes = self
            .world()
            .journal
            .finish(&title(entry), if self.shows_changes { MAX_CHANGES + 1 } else { 0 });
        if let Some(beyond) = changes.get_mut(MAX_CHANGES) {
            *beyond = "… y más cambios".to_owned();
        }
        Outcome { reply, changes }
    }

    fn evaluate(&mut self, code: &str) -> Result<Reply, Problem> {
        let value = self.interpreter.run(&Source::new("entrada", code, &self.setup.folder));
        if !code.is_empty() {
            self.remember(Logged::Entry(code.to_owned()), &value);
        }
        let value = value?.filter(|value| !value.is_unit());
        Ok(value.map_or(Reply::Nothing, |value| {
            Reply::Answer(Text::styled(Style::Good, echo(&value, self.setup.echo_width)))
        }))
    }

    fn run_file(&mut self, source: &Rc<Source>) -> Result<Reply, Problem> {
        let outcome = self.interpreter.run(source);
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

    fn adopt(&mut self, interpreter: Interpreter) {
        interpreter.world.output.replace(self.world().output.take());
        interpreter.world.writing.set(self.setup.writing);
        self.interpreter = interpreter;
    }
}

impl Setup {
    fn fresh_world(&self) -> Result<Interpreter, Problem> {
        let imports =
            self.submission.as_ref().map_or(Imports::Any, |(submission, _)| submission.imports());
        let mut interpreter = Interpreter::new(self.budget, imports);
        let world = interpreter.world.clone();
        world.writing.set(self.writing);
        for object in catalog::characters(&world, self.etapa) {
            let name = object.to_string();
            if self.submission.as_ref().is_none_or(|(_, kept)| kept.contains(&name)) {
                world.bind(&name, Some(object));
            }
        }
        catalog::add_ocean(&mut interpreter);
        if let Some((submission, _)) = &self.submission {
            submission.load_into(&interpreter)?;
        }
        Ok(interpreter)
    }
}
