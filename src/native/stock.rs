//! `pepita --rhai`: Rhai's own parser and evaluator, with the domain's package and our limits.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use rhai::module_resolvers::FileModuleResolver;
use rhai::{
    AST, Dynamic, Engine, EvalAltResult, FuncInfo, Module, ModuleResolver, Position, Scope,
};

use super::package::{for_scripts, name_objects};
use crate::host::{limits, stack};
use crate::runtime::package::{Line, RhaiResult, adopt, bytes_needed, stop_from, terminated};
use crate::runtime::{OtherEngine, Value, World};
use crate::text::{Cause, Problem, Source, Span, Text};

/// For each entry. A loop that never ends gets there in some seconds.
const MAX_OPERATIONS: u64 = 300_000_000;
/// Copying a nested list is one operation to Rhai, however long it takes.
const MAX_TIME: Duration = Duration::from_secs(20);
const MAX_CALLS: usize = 5_000;
const MAX_NESTING: usize = 128;
/// Rhai copies, prints and drops nested lists by recursion, and does not look at the stack.
const STACK: usize = 512 << 20;
/// Each of these can ask for any amount of memory in a single step.
const GREEDY: [&str; 6] = ["pad", "blob", "replace", "split", "split_rev", "to_chars"];

struct Stock {
    engine: Engine,
    started: Rc<Cell<Instant>>,
    /// The variables and the functions that earlier entries left.
    kept: RefCell<(Scope<'static>, AST)>,
}

pub fn engine(world: &Rc<World>) -> Box<dyn OtherEngine> {
    let mut engine = Engine::new();
    engine.register_global_module(for_scripts(world).into());
    name_objects(&mut engine);
    engine.set_module_resolver(Imports::default());
    engine.set_max_call_levels(MAX_CALLS).set_max_expr_depths(MAX_NESTING, MAX_NESTING);
    let started = Rc::new(Cell::new(Instant::now()));
    let since = started.clone();
    engine.on_progress(move |operations| check(operations, since.get()).err().map(Dynamic::from));
    let (whole, decimal) = (started.clone(), started.clone());
    engine.register_fn("sleep", move |seconds: i64| sleep(seconds as f64, whole.get()));
    engine.register_fn("sleep", move |seconds: f64| sleep(seconds, decimal.get()));
    let (printer, debugger) = (world.clone(), world.clone());
    engine.on_print(move |line| printer.print(Text::plain(line)));
    engine.on_debug(move |line, _, _| debugger.print(Text::plain(line)));
    guard_memory(&mut engine);
    // These two belong to our language.
    world.bind("escenario", None);
    world.bind("Error", None);
    Box::new(Stock { engine, started, kept: RefCell::default() })
}

fn check(operations: u64, started: Instant) -> Result<(), Problem> {
    if operations.is_multiple_of(1024) && started.elapsed() > MAX_TIME {
        let problem =
            Problem::new(format!("el programa pasó del límite de {} segundos", MAX_TIME.as_secs()));
        return Err(problem.hint("¿hay un ciclo que nunca termina?").caused_by(Cause::Limit));
    }
    limits::spend(1)
}

/// Rhai's own would hear neither Ctrl-C nor the limit of time.
fn sleep(seconds: f64, started: Instant) -> Result<(), Box<EvalAltResult>> {
    let asleep = Instant::now();
    while asleep.elapsed().as_secs_f64() < seconds {
        check(0, started).map_err(terminated)?;
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(())
}

/// Puts a look at the memory in front of each greedy function. Rhai's own limits on sizes would do,
/// but they measure a whole list again after each `push`.
fn guard_memory(engine: &mut Engine) {
    let unguarded = Rc::new(Engine::new());
    let greedy = |FuncInfo { metadata, .. }: FuncInfo| -> Option<(String, Vec<TypeId>)> {
        GREEDY
            .contains(&&*metadata.name)
            .then(|| (metadata.name.to_string(), metadata.param_types.to_vec()))
    };
    for (name, parameters) in unguarded.collect_fn_metadata(None, greedy, true) {
        let unguarded = unguarded.clone();
        engine.register_raw_fn(name, parameters, move |call, arguments| {
            call_within_memory(&unguarded, call.fn_name(), arguments)
        });
    }
}

/// Calls one of Rhai's own functions, unless its result would pass the limit of memory.
fn call_within_memory(engine: &Engine, name: &str, arguments: &mut [&mut Dynamic]) -> RhaiResult {
    let bytes = match (name, &*arguments) {
        ("pad", [list, length, filler]) if list.is_array() => {
            let (before, _copy) = (limits::memory_in_use(), Box::new(filler.flatten_clone()));
            let each = (limits::memory_in_use() - before).unsigned_abs();
            each.saturating_mul(length.as_int().unwrap_or(0).try_into().unwrap_or(0))
        }
        _ => bytes_needed(name, &arguments.iter().map(|it| plain(it)).collect::<Vec<_>>()),
    };
    limits::reserve(bytes).map_err(terminated)?;
    Line::new(engine).call(engine, name, arguments)
}

fn plain(value: &Dynamic) -> Value {
    if value.is_array() || value.is_map() { Value::Nothing } else { adopt(value.clone()) }
}

/// Finds each file beside the one that imports it, and refuses a circle, which would never end.
#[derive(Default)]
struct Imports {
    files: FileModuleResolver,
    under_way: RefCell<Vec<PathBuf>>,
}

impl ModuleResolver for Imports {
    fn resolve(
        &self,
        engine: &Engine,
        importer: Option<&str>,
        name: &str,
        at: Position,
    ) -> Result<Rc<Module>, Box<EvalAltResult>> {
        let importer = self.under_way.borrow().last().cloned().or(importer.map(PathBuf::from));
        let folder = importer.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let file = folder.join(name).display().to_string();
        let path = dunce::canonicalize(self.files.get_file_path(&file, None)).unwrap_or_default();
        if self.under_way.borrow().contains(&path) {
            return Err(format!("{name} termina importándose a sí mismo").into());
        }
        self.under_way.borrow_mut().push(path);
        let module = self.files.resolve(engine, None, &file, at);
        self.under_way.borrow_mut().pop();
        module
    }
}

impl OtherEngine for Stock {
    fn run(&self, source: &Rc<Source>) -> Result<Option<String>, Problem> {
        self.started.set(Instant::now());
        let run = || limits::within(MAX_OPERATIONS, || self.evaluate(source));
        let earlier_variables = self.kept.borrow().0.len();
        let outcome = stack::on_a_stack_of(STACK, run).map_err(|error| problem(*error, source));
        if outcome.as_ref().is_err_and(|problem| problem.cause() == Cause::Memory) {
            stack::on_a_stack_of(STACK, || {
                self.kept.borrow_mut().0.rewind(earlier_variables);
            });
        }
        outcome
    }
}

impl Stock {
    fn evaluate(&self, source: &Source) -> Result<Option<String>, Box<EvalAltResult>> {
        let (variables, functions) = &mut *self.kept.borrow_mut();
        // Rhai skips a `#!` line only when it reads the file itself.
        let commented = source.text.strip_prefix("#!").map(|rest| format!("//{rest}"));
        let text = commented.as_deref().unwrap_or(&source.text);
        let mut entry = self.engine.compile_with_scope(variables, text)?;
        functions.combine(entry.clone_functions_only());
        entry.combine(functions.clone());
        if let Some(path) = &source.path {
            // Its imports are looked for beside it.
            entry.set_source(path.display().to_string());
        }
        let mut value: Dynamic = self.engine.eval_ast_with_scope(variables, &entry)?;
        if value.is_unit() {
            return Ok(None);
        }
        self.engine.eval_fn_call("to_debug", Some(&mut value), ()).map(Some)
    }
}

fn problem(error: EvalAltResult, source: &Rc<Source>) -> Problem {
    // At the prompt, the function that failed may come from another entry.
    let is_all_here = source.path.is_some() && !matches!(error, EvalAltResult::ErrorInModule(..));
    let position = if is_all_here { error.unwrap_inner().position() } else { error.position() };
    let is_syntax = matches!(error, EvalAltResult::ErrorParsing(..));
    let mut problem = stop_from(error).into_problem();
    if is_syntax {
        problem = problem
            .caused_by(Cause::Syntax)
            .hint("con --rhai, el lenguaje es Rhai: https://rhai.rs/book");
    }
    match span_at(&source.text, position) {
        Some(span) => problem.at(source.place(span)),
        None => problem,
    }
}

/// Rhai counts lines and characters from 1.
fn span_at(text: &str, position: Position) -> Option<Span> {
    let lines_above = text.split_inclusive('\n').take(position.line()? - 1);
    let line: usize = lines_above.map(str::len).sum();
    let (column, letter) = text[line..].char_indices().nth(position.position()? - 1)?;
    Some(Span { start: line + column, end: line + column + letter.len_utf8() })
}
