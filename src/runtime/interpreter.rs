//! A world, and the way to run programs in it within their limits.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::rc::Rc;

pub use super::evaluator::Author;
use super::evaluator::{self, Unit};
use super::heap::{Answer, AnyKind, Block, Body, Value, World, choose, collect_garbage};
use crate::host::limits::{Allowance, Budget};
use crate::host::{Files, Host, stack};
use crate::syntax::{ERROR_CLASS, Program, parse};
use crate::text::{Cause, Problem, Source};

thread_local! {
    static ERROR: Option<Rc<Program>> =
        parse(&Source::new("Error", ERROR_CLASS, Path::new(""))).ok().map(Rc::new);
}

/// What runs a session's entries in place of our evaluator.
pub trait OtherEngine {
    /// Answers the last value as it is shown, unless that is `()`.
    fn run(&self, source: &Rc<Source>) -> Result<Option<String>, Problem>;
}

pub struct Interpreter {
    pub world: Rc<World>,
    pub other_engine: Option<Box<dyn OtherEngine>>,
    /// The budget covers all that this interpreter runs.
    pub allowance: Allowance,
}

impl Interpreter {
    /// `domain` are the kinds of object to register in Rhai's engine.
    pub fn new(
        host: Rc<dyn Host>,
        domain: &'static [&'static dyn AnyKind],
        budget: Budget,
        seed: u64,
    ) -> Self {
        let world = World::new(host.clone(), domain, seed);
        if let Some(program) = Self::error_class() {
            let (namespace, author) = (world.namespace.clone(), Author::Teacher);
            let unit = Unit { world: world.clone(), namespace, program, files: host, author };
            let _ = evaluator::run(unit);
            world.error_class.replace(world.classes().pop());
            // It is not one of the student's definitions.
            world.definitions.take();
        }
        Self { world, other_engine: None, allowance: Allowance::new(budget, collect_garbage) }
    }

    /// The program that defines `Error`.
    pub fn error_class() -> Option<Rc<Program>> {
        ERROR.with(Clone::clone)
    }

    /// Within the limits, since a text may be huge.
    pub fn parse(&self, source: &Rc<Source>) -> Result<Rc<Program>, Problem> {
        self.drive(|| Ok(parse(source)?.into()))
    }

    /// Answers the value of the last statement, or the other engine's text for it. `files` is where
    /// its imports come from.
    pub fn run(&self, source: &Rc<Source>, files: &Rc<dyn Files>) -> Result<Value, Problem> {
        if let Some(engine) = &self.other_engine {
            return self.drive(|| Ok(engine.run(source)?.map_or(Value::Nothing, Value::from)));
        }
        if source.path.is_some() {
            // Loading a file again reads its imports again.
            self.world.imported.take();
        }
        self.run_program(self.parse(source)?, files, Author::Student)
    }

    pub fn run_program(
        &self,
        program: Rc<Program>,
        files: &Rc<dyn Files>,
        author: Author,
    ) -> Result<Value, Problem> {
        let (world, namespace) = (self.world.clone(), self.world.namespace.clone());
        world.note_script(&program.source, files);
        if let Some(path) = &program.source.path {
            world.imported.borrow_mut().insert(path.clone(), namespace.clone());
        }
        self.drive(|| {
            evaluator::run(Unit { world, namespace, program, files: files.clone(), author })
        })
    }

    /// A function that the program defined, as a block.
    pub fn function(&self, name: &str, parameters: usize) -> Option<Value> {
        let routine = choose(&*self.world.namespace.function(name)?, parameters)?;
        Some(Value::Block(Block::new(Body::Written(routine), Value::Nothing, [].into())))
    }

    /// Lets Rust run the program's code.
    pub fn drive<T>(&self, work: impl FnOnce() -> Answer<T>) -> Result<T, Problem> {
        // Not even a fault of ours or of Rhai's ends the session.
        let fault =
            || Problem::new("falla interna de pepita al ejecutar esto").caused_by(Cause::Limit);
        self.allowance.meter(|| match catch_unwind(AssertUnwindSafe(|| stack::with_room(work))) {
            Ok(outcome) => outcome.map_err(|stop| stop.into_problem()),
            Err(_) => Err(fault()),
        })
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        self.world.clear();
        collect_garbage();
    }
}
