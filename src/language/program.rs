//! A source, compiled and run in the namespace of its file.

mod compiler;
mod home;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use compiler::compile;
pub use home::Home;
use rhai::{
    Caches, Dynamic, Engine, EvalAltResult, EvalContext, Expr, Expression, FnAccess,
    ImmutableString, Module, Scope, ScriptFuncDef,
};

use super::errors::{self, Cause, Problem, Surroundings};
use super::library::size_of;
use super::limits;
use super::objects::{Class, Object};
use super::syntax::SourceMap;
use super::tree::Routine;
use super::world::{Variables, World};

pub struct Program {
    functions: Vec<(Rc<Routine>, ScriptFuncDef)>,
    statements: Vec<Statement>,
}

struct Statement {
    code: Expr,
    map: Rc<SourceMap>,
    /// The variables that it needs in its scope. `None` is all of them.
    free_names: Option<BTreeSet<ImmutableString>>,
    exports: Vec<(ImmutableString, ImmutableString)>,
    defines: Option<Rc<Class>>,
}

impl Program {
    pub fn is_empty(&self) -> bool {
        self.functions.is_empty() && self.statements.is_empty()
    }

    /// Answers the value of the last statement.
    pub fn run(
        &self,
        engine: &Engine,
        world: &World,
        home: &Home,
        variables: &Variables,
    ) -> Result<Dynamic, Problem> {
        self.functions.iter().for_each(|(routine, function)| home.define(routine, function));
        let mut to_keep = self.declare_objects(world);
        let (mut global, mut caches) = (home.state(engine), Caches::new());
        let mut outcome = Ok(Dynamic::UNIT);
        for statement in &self.statements {
            let mut scope = statement.borrow_variables(variables);
            let mut context = EvalContext::new(engine, &mut global, &mut caches, &mut scope, None);
            let answer = errors::contain(|| {
                context.eval_expression_tree_raw(&Expression::from(&statement.code), false)
            });
            home.keep_imports(&global);
            variables.borrow_mut().extend(scope.into_iter().map(|(name, value, _)| (name, value)));
            match answer {
                Ok(value) => outcome = Ok(value.flatten()),
                Err(error) => {
                    outcome = statement.stopped_by(*error, world, variables);
                    break;
                }
            }
            if let Some(name) = statement.defines.as_ref().and_then(|class| class.name.as_deref()) {
                variables.borrow_mut().remove(name);
                to_keep.insert(name, world.object_named(name));
            }
        }
        // A definition that did not get to its end must not take the place of one that works.
        to_keep.into_iter().for_each(|(name, object)| world.bind(name, object));
        self.named_objects().for_each(|(_, class)| drop(class.waiting.take()));
        outcome
    }

    /// Makes the named objects ahead, so that they can refer to each other in any order.
    /// Answers what each name meant before.
    fn declare_objects(&self, world: &World) -> BTreeMap<&str, Option<Object>> {
        let before =
            self.named_objects().map(|(name, _)| (name, world.object_named(name))).collect();
        // Backwards, so that a name defined twice starts out as its first definition.
        for (name, class) in self.named_objects().rev() {
            let object = class.instantiate(world);
            class.waiting.replace(Some(object.clone()));
            world.bind(name, Some(object));
        }
        before
    }

    fn named_objects(&self) -> impl DoubleEndedIterator<Item = (&str, &Rc<Class>)> {
        let classes = self.statements.iter().filter_map(|statement| statement.defines.as_ref());
        classes.filter_map(|class| Some((class.name.as_deref()?, class)))
    }

    /// What an `import` sees of it, after it has run.
    pub fn module(&self, home: &Home, variables: &Variables) -> Module {
        let mut module = Module::new();
        for (_, function) in
            self.functions.iter().filter(|(_, function)| function.access == FnAccess::Public)
        {
            module.set_script_fn(function.clone());
        }
        for (name, alias) in self.statements.iter().flat_map(|statement| &statement.exports) {
            if let Some(value) = variables.borrow().get(name.as_str()) {
                module.set_var(alias.as_str(), value.flatten_clone());
            }
        }
        home.export_imports(&mut module);
        module.build_index();
        module
    }
}

impl Statement {
    /// Rhai searches a scope from end to end, so it holds only what this statement names.
    fn borrow_variables(&self, variables: &Variables) -> Scope<'static> {
        let mut variables = variables.borrow_mut();
        let borrowed: Vec<(String, Dynamic)> = match &self.free_names {
            Some(names) => {
                names.iter().filter_map(|name| variables.remove_entry(name.as_str())).collect()
            }
            None => std::mem::take(&mut *variables).into_iter().collect(),
        };
        let mut scope = Scope::new();
        for (name, value) in borrowed {
            // Pushing the value itself would visit every element of a list.
            if let Some(slot) = scope.push(name.as_str(), ()).get_mut(&name) {
                *slot = value;
            }
        }
        scope
    }

    fn stopped_by(
        &self,
        error: EvalAltResult,
        world: &World,
        variables: &Variables,
    ) -> Result<Dynamic, Problem> {
        if let EvalAltResult::Return(value, _) | EvalAltResult::Exit(value, _) =
            error.unwrap_inner()
        {
            return Ok(value.clone());
        }
        let problem = errors::locate(
            error,
            &Surroundings { world, map: &self.map, attributes: &[], in_routine: false },
        );
        if problem.cause() != Cause::Memory {
            return Err(problem);
        }
        // Left in place, the value that ran away would double again with each new attempt.
        let huge = limits::budget().memory / 2;
        world.journal.undo_larger_than(huge);
        let mut variables = variables.borrow_mut();
        let dropped: Vec<String> = variables
            .extract_if(.., |_, value| size_of(value, huge) > huge)
            .map(|(name, _)| name)
            .collect();
        Err(match dropped.first() {
            Some(name) => {
                problem.hint(format!("la variable {name} creció demasiado y se descartó"))
            }
            None => problem,
        })
    }
}
