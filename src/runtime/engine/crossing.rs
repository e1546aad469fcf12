//! Values and errors on their way into Rhai, and on their way back.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::EvalAltResult::{ErrorRuntime, ErrorStackOverflow, ErrorTerminated};
use rhai::{
    Caches, Dynamic, Engine, EvalAltResult, EvalContext, GlobalRuntimeState, Position, Scope,
};

use crate::host::stack;
use crate::number::Number;
use crate::runtime::heap::{Answer, Entry, Kind, Language, Stop, Value, World};
use crate::text::{Noun, Problem};

pub type RhaiResult = Result<Dynamic, Box<EvalAltResult>>;

/// What the engine needs in order to call a function. It remembers the ones that it has found.
pub struct Line {
    pub state: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

impl Line {
    pub fn new(engine: &Engine) -> Self {
        let state = engine.new_global_runtime_state();
        Self { state, caches: Caches::new(), scope: Scope::new() }
    }

    /// The first argument is the receiver.
    #[inline(always)]
    pub fn call(&mut self, engine: &Engine, name: &str, all: &mut [&mut Dynamic]) -> RhaiResult {
        let Self { state, caches, scope } = self;
        let has_receiver = !all.is_empty();
        let mut context = EvalContext::new(engine, state, caches, scope, None);
        context.call_native_fn_raw(name, has_receiver, all)
    }
}

/// A value of ours, as Rhai holds it. It brings along the world that its messages run in.
#[derive(Clone)]
pub struct Object {
    pub value: Value,
    pub world: Rc<World>,
}

/// A value of Rhai's that we only hold, such as one of a script's closures.
#[derive(Clone)]
pub struct Foreign(pub Dynamic);

impl PartialEq for Foreign {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

const NAME: Noun = Noun::Common("un valor de Rhai");
static FOREIGN: Kind<Foreign> =
    Kind { name: NAME, help: "", attributes: |_| vec![], messages: &[] };

/// The values that Rhai has too. A fraction becomes a float.
#[inline(always)]
pub fn simple_to_rhai(value: &Value) -> Option<Dynamic> {
    Some(match value {
        Value::Int(integer) => (*integer).into(),
        _ if let Some(decimal) = value.number() => decimal.to_f64().into(),
        _ if let Some(boolean) = value.boolean() => boolean.into(),
        Value::Char(letter) => (*letter).into(),
        Value::Text(text) => text.clone().into(),
        _ if value.is_nothing() => Dynamic::UNIT,
        _ => return None,
    })
}

/// For our language, whatever Rhai would alter travels wrapped. Plain Rhai gets its own kinds.
/// Either way, a whole number is an integer.
#[inline(always)]
pub fn to_rhai(value: &Value, world: &Rc<World>) -> Dynamic {
    let converted = match (value, world.language.get()) {
        _ if let Some(whole) = value.whole() => return whole.into(),
        (Value::Builtin(_), _) | (Value::Fraction(..) | Value::Float(_), Language::Ours) => None,
        (_, Language::Ours) => simple_to_rhai(value),
        (_, Language::PlainRhai) => to_plain_rhai(value, world),
    };
    converted.unwrap_or_else(|| Dynamic::from(Object { value: value.copy(), world: world.clone() }))
}

/// Wrapping takes two allocations, so a send keeps the last named object that it wrapped.
#[derive(Default)]
pub struct Wrapper(RefCell<Option<(Option<usize>, Dynamic)>>);

impl Wrapper {
    #[inline(always)]
    pub fn lend(
        &self,
        value: &Value,
        world: &Rc<World>,
        run: impl FnOnce(&mut Dynamic) -> Answer,
    ) -> Answer {
        let (mut own, mut last, identity) = (None, self.0.try_borrow_mut(), value.identity());
        run(match (value, last.as_deref_mut()) {
            (Value::Builtin(_), Ok(Some((kept, wrapped)))) if *kept == identity => wrapped,
            (Value::Builtin(object), Ok(last)) if object.name().is_some() => {
                &mut last.insert((identity, to_rhai(value, world))).1
            }
            _ => own.insert(to_rhai(value, world)),
        })
    }
}

fn to_plain_rhai(value: &Value, world: &Rc<World>) -> Option<Dynamic> {
    match value {
        Value::List(list) => Some(list.contents().iter().map(|it| to_rhai(it, world)).collect()),
        Value::Map(map) => {
            let entry = |it: &Entry| Some((it.key.text()?.into(), to_rhai(&it.value, world)));
            Some(Dynamic::from_map(map.contents().iter().filter_map(entry).collect()))
        }
        _ => simple_to_rhai(value),
    }
}

/// Hands it to `take` as a value of ours.
#[inline(always)]
pub fn from_rhai<T>(value: &Dynamic, take: impl FnOnce(Value) -> T) -> T {
    if value.is_int() {
        take(value.as_int().unwrap_or_default().into())
    } else if value.is_unit() {
        take(Value::Nothing)
    } else if let Some(object) = value.read_lock::<Object>() {
        take(object.value.copy())
    } else {
        take(adopt(value.flatten_clone()))
    }
}

/// The same, for a value that is no longer needed.
pub fn adopt(value: Dynamic) -> Value {
    let inner = |it: Dynamic| stack::with_room(|| Ok::<_, Problem>(adopt(it))).unwrap_or_default();
    match value.flatten() {
        it if it.is_string() => it.into_immutable_string().unwrap_or_default().into(),
        it if it.is_int() || it.is_unit() || it.is::<Object>() => from_rhai(&it, |value| value),
        it if let Ok(boolean) = it.as_bool() => boolean.into(),
        it if let Ok(float) = it.as_float() => Number::from(float).into(),
        it if let Ok(letter) = it.as_char() => Value::Char(letter),
        it if it.is_array() => {
            Value::list(it.into_array().unwrap_or_default().into_iter().map(inner))
        }
        // A map that holds a closure is how Rhai writes an object.
        it if it.as_map_ref().is_ok_and(|map| !map.values().any(Dynamic::is_fnptr)) => {
            let map: rhai::Map = it.try_cast().unwrap_or_default();
            Value::record(map.into_iter().map(|(key, value)| (key, inner(value))))
        }
        other => FOREIGN.make(Foreign(other)),
    }
}

/// One of our stops, inside one of Rhai's errors.
#[derive(Clone)]
struct Carried(Rc<Cell<Option<Stop>>>);

impl Carried {
    fn inside(value: &Dynamic) -> Option<Stop> {
        value.read_lock::<Self>()?.0.take()
    }
}

/// Plain Rhai gets a text, which its `catch` can read: the message, and the hint on a second line.
pub fn error_from(stop: Stop, world: &World) -> Box<EvalAltResult> {
    let carried = match (world.language.get(), stop.problem()) {
        (Language::PlainRhai, Some(problem)) if problem.is_fatal() => {
            return terminated(problem.clone());
        }
        (Language::PlainRhai, Some(problem)) => match problem.likely_fix() {
            Some(hint) => format!("{}\n{hint}", problem.message()).into(),
            None => problem.message().into(),
        },
        _ => Dynamic::from(Carried(Rc::new(Some(stop).into()))),
    };
    ErrorRuntime(carried, Position::NONE).into()
}

/// No `catch` of Rhai's takes it.
pub fn terminated(limit: Problem) -> Box<EvalAltResult> {
    ErrorTerminated(Dynamic::from(limit), Position::NONE).into()
}

pub fn stop_from(error: EvalAltResult) -> Stop {
    match error.unwrap_inner() {
        ErrorRuntime(value, _) if let Some(stop) = Carried::inside(value) => stop,
        ErrorTerminated(value, _) if let Some(limit) = value.read_lock::<Problem>() => {
            limit.clone().into()
        }
        ErrorRuntime(value, _) => {
            let text = value.to_string().replace(std::any::type_name::<Object>(), "un objeto");
            let (message, hint) = text.split_once('\n').unzip();
            Problem::new(message.unwrap_or(&text)).maybe_hint(hint).into()
        }
        ErrorStackOverflow(_) => stack::too_deep().into(),
        other => {
            // Rhai ends its message with the position, which our report shows in its own way.
            let (text, position) = (other.to_string(), format!(" ({})", other.position()));
            Problem::new(text.strip_suffix(&position).unwrap_or(&text)).into()
        }
    }
}
