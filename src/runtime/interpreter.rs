//! A Rhai engine wired to a world.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rhai::{Caches, Dynamic, Engine, EvalContext, Scope};

use super::classes::error_class;
use super::failure::{Answer, problem_in};
use super::heap::{Closure, ClosureCode};
use super::inspection::collector::collect_garbage;
pub use super::lowering::Author;
use super::lowering::{self, Unit};
use super::message::Caller;
use super::namespace::choose;
use super::value::Value;
use super::world::World;
use crate::host::limits::{Allowance, Budget};
use crate::host::{Files, Host, stack};
use crate::syntax::{Program, parse};
use crate::text::{Cause, Problem, Source};

pub struct Interpreter {
    engine: Engine,
    pub world: Rc<World>,
    /// The budget covers all that this interpreter runs.
    allowance: Allowance,
}

impl Interpreter {
    pub fn new(host: Rc<dyn Host>, budget: Budget, seed: u64) -> Self {
        let (mut engine, world) = (Engine::new_raw(), Rc::new(World::new(host, seed)));
        lowering::register_nodes(&mut engine, world.clone());
        if let Ok(class) = error_class() {
            world
                .bind("Error", Some(Value::Class(world.error_class.get_or_init(|| class).clone())));
        }
        Self { engine, world, allowance: Allowance::new(budget, collect_garbage) }
    }

    /// Lets each message of this built-in object be called as a function.
    pub fn define_functions(&self, object: Value) {
        self.world.functions.get_or_init(|| object.into());
    }

    /// Within the limits, since a text may be huge.
    pub fn parse(&self, source: &Rc<Source>) -> Result<Rc<Program>, Problem> {
        self.drive(|_| Ok(parse(source)?.into()))
    }

    /// Answers the value of the last statement. `files` is where its imports come from.
    pub fn run(&self, source: &Rc<Source>, files: &Rc<dyn Files>) -> Result<Dynamic, Problem> {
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
    ) -> Result<Dynamic, Problem> {
        let (world, namespace) = (self.world.clone(), self.world.namespace.clone());
        world.note_script(&program.source, files);
        if let Some(path) = &program.source.path {
            world.imported.borrow_mut().insert(path.clone(), namespace.clone());
        }
        self.in_context(|context| {
            lowering::run(context, Unit { world, namespace, program, files: files.clone(), author })
        })
    }

    /// Lets Rust call the program's code.
    pub fn drive<T>(&self, work: impl FnOnce(&mut dyn Caller) -> Answer<T>) -> Result<T, Problem> {
        self.in_context(|context| work(context))
    }

    /// A function that the program defined, as a block.
    pub fn function(&self, name: &str, parameters: usize) -> Option<Dynamic> {
        let code = ClosureCode::Written(choose(
            &*self.world.namespace.functions.find(name)?,
            parameters,
            None,
        )?);
        Some(Value::Block(Closure::new(code, Vec::new(), None)).into())
    }

    fn in_context<T>(
        &self,
        work: impl FnOnce(&mut EvalContext) -> Answer<T>,
    ) -> Result<T, Problem> {
        self.allowance.meter(|| {
            let (mut global, mut caches, mut scope) =
                (self.engine.new_global_runtime_state(), Caches::new(), Scope::new());
            let mut context =
                EvalContext::new(&self.engine, &mut global, &mut caches, &mut scope, None);
            // Not even a fault of ours or of Rhai's ends the session.
            let fault = |_| {
                Err(Problem::new("falla interna de pepita al ejecutar esto")
                    .caused_by(Cause::Limit)
                    .into())
            };
            let outcome =
                catch_unwind(AssertUnwindSafe(|| stack::with_room(|| work(&mut context))))
                    .unwrap_or_else(fault)
                    .map_err(problem_in);
            outcome.map_err(|problem| {
                if problem.cause() == Cause::Memory {
                    self.world.drop_what_ran_away(problem)
                } else {
                    problem
                }
            })
        })
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        self.world.clear();
        collect_garbage();
    }
}
