//! A Rhai engine wired to a world.

use std::any::TypeId;
use std::cell::Cell;
use std::rc::Rc;

use rhai::{Caches, Dynamic, Engine, EvalContext, GlobalRuntimeState, Scope};

use super::errors::{self, Answer, Problem};
use super::imports::{Imports, Resolver};
use super::library;
use super::limits::{self, Budget};
use super::objects::{Callable, Object, Sender};
use super::program::compile;
use super::syntax::Source;
use super::tree::{register_nodes, resolve_variable};
use super::world::World;
use crate::text::Text;

pub struct Interpreter {
    engine: Engine,
    pub world: Rc<World>,
    budget: Budget,
    /// The budget covers all that this interpreter runs.
    operations_left: Cell<u64>,
    /// The memory that was in use before this world.
    baseline: Cell<isize>,
}

impl Interpreter {
    pub fn new(budget: Budget, imports: Imports) -> Self {
        let mut engine = library::engine();
        let baseline = Cell::new(limits::memory_in_use());
        let world = Rc::<World>::default();
        world.modules.allowed.replace(imports);
        register_nodes(&mut engine, world.clone());
        engine.set_module_resolver(Resolver(world.clone()));
        engine.set_max_call_levels(limits::MAX_CALLS);
        engine.set_max_expr_depths(limits::MAX_EXPRESSION_DEPTH, limits::MAX_EXPRESSION_DEPTH);
        // Its code would skip the rewriting.
        engine.disable_symbol("eval");
        engine.on_progress(|_| limits::spend(1).err().map(Dynamic::from));
        let (for_names, for_print, for_debug) = (world.clone(), world.clone(), world.clone());
        #[allow(deprecated, reason = "Rhai marks its volatile API this way")]
        engine.on_var(move |name, index, context| match index {
            0 => resolve_variable(&context, &for_names, name),
            _ => Ok(None),
        });
        engine.on_print(move |line| for_print.print(Text::plain(line)));
        engine.on_debug(move |line, _, _| for_debug.print(Text::plain(line)));
        Self { engine, world, budget, operations_left: Cell::new(budget.operations), baseline }
    }

    /// Lets each message of this object be called as a function.
    pub fn define_functions(&mut self, object: Object) {
        for signature in object.messages() {
            let (world, object, name) =
                (self.world.clone(), object.clone(), signature.name.clone());
            let types = vec![TypeId::of::<Dynamic>(); signature.parameters.len()];
            self.engine.register_raw_fn(signature.name, types, move |native, arguments| {
                let mut arguments: Vec<Dynamic> =
                    arguments.iter().map(|argument| argument.flatten_clone()).collect();
                in_context(native.engine(), native.global_runtime_state().clone(), |context| {
                    object.send(context, &world, &name, &mut arguments)
                })
            });
        }
        self.world.functions.replace(Some(object));
    }

    /// Answers the value of the last statement, or `None` if there is no code at all.
    pub fn run(&self, source: &Rc<Source>) -> Result<Option<Dynamic>, Problem> {
        let world = &self.world;
        if source.path.is_some() {
            // Loading a file again should read its imports again.
            world.modules.forget();
            world.modules.start(source);
        }
        self.metered(|| {
            let program = errors::contain(|| compile(&self.engine, &world.home, source))?;
            let value = program.run(&self.engine, world, &world.home, &world.variables)?;
            Ok((!program.is_empty()).then_some(value))
        })
    }

    /// Lets Rust call the program's code.
    pub fn drive(&self, run: impl FnOnce(&mut dyn Sender) -> Answer) -> Result<Dynamic, Problem> {
        let global = self.world.home.state(&self.engine);
        let answer = self.metered(|| {
            in_context(&self.engine, global, |context| errors::contain(|| run(context)))
        });
        answer.map_err(|error| errors::unlocated(*error))
    }

    /// A function that the program defined.
    pub fn function(&self, name: &str, parameters: usize) -> Option<Callable> {
        self.world.home.routine(name, parameters).map(Callable::Function)
    }

    fn metered<T>(&self, run: impl FnOnce() -> T) -> T {
        // The world that this one replaced may have been freed since.
        self.baseline.set(self.baseline.get().min(limits::memory_in_use()));
        limits::begin(self.budget, self.baseline.get());
        limits::allow_operations(self.operations_left.get());
        let outcome = run();
        self.operations_left.set(limits::operations_left());
        outcome
    }
}

fn in_context(
    engine: &Engine,
    mut global: GlobalRuntimeState,
    run: impl FnOnce(&mut EvalContext) -> Answer,
) -> Answer {
    run(&mut EvalContext::new(engine, &mut global, &mut Caches::new(), &mut Scope::new(), None))
}
