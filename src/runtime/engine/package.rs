//! The built-in objects' messages as functions of Rhai's, made from their one declaration.

use std::any::TypeId;
use std::rc::Rc;

use foldhash::HashMap;
use rhai::{Dynamic, Engine, FuncRegistration, Module, NativeCallContext, RhaiFunc};

pub use super::crossing::stop_from;
use super::crossing::{
    Line, Object, RhaiResult, adopt, error_from, from_rhai, terminated, to_rhai,
};
use super::standard::bytes_needed;
use crate::diagnostics::messages::Receiver;
use crate::host::limits;
use crate::runtime::heap::{AnyKind, AnyMessage, Call, Language, Value, Values, World};
use crate::runtime::operations::showing::echo;
use crate::text::Problem;

/// To Rhai all our objects are of one type, so one function serves every kind that has a message.
type Forms = Vec<(usize, &'static dyn AnyMessage)>;

pub fn module(kinds: &[&'static dyn AnyKind]) -> Module {
    let mut functions: HashMap<(&str, usize), Forms> = HashMap::default();
    for kind in kinds {
        for message in kind.messages() {
            let (name, arity, _) = message.outline();
            functions.entry((name, arity)).or_default().push((kind.id(), message));
        }
    }
    let mut module = Module::new();
    for ((name, arity), forms) in functions {
        register(&mut module, name, Some(TypeId::of::<Object>()), arity, move |script, all| {
            let [receiver, arguments @ ..] = all else { return Ok(Dynamic::UNIT) };
            let receiver = receiver.read_lock::<Object>();
            let Some(Object { value, world }) = receiver.as_deref() else {
                return Ok(Dynamic::UNIT);
            };
            match forms
                .iter()
                .find(|(kind, _)| matches!(value, Value::Builtin(it) if it.kind.id() == *kind))
            {
                Some((_, message)) => deliver(*message, world, value, arguments, script),
                None => Err(error_from(not_understood(value, name).into(), world)),
            }
        });
    }
    module
}

/// The same, with what only a script in plain Rhai needs: the objects, the functions
/// with no receiver, and how to print and compare. From now on the world answers in Rhai's values.
pub fn for_scripts(world: &Rc<World>) -> Module {
    world.language.set(Language::PlainRhai);
    let mut module = module(world.domain);
    let objects = world
        .objects()
        .into_iter()
        .filter(|(_, it)| matches!(it, Value::Builtin(object) if world.is_in_rhai(object.kind)));
    let objects: HashMap<String, Dynamic> =
        objects.map(|(name, object)| (name, to_rhai(&object, world))).collect();
    module.set_native_fn(OBJECT_NAMED, move |name: &str| {
        Ok(objects.get(name).cloned().unwrap_or_default())
    });
    if let Some(holder @ Value::Builtin(functions)) = world.functions.get() {
        for message in functions.kind.messages() {
            let ((name, arity, _), holder, world) =
                (message.outline(), holder.clone(), world.clone());
            register(&mut module, name, None, arity, move |script, arguments| {
                deliver(message, &world, &holder, arguments, script)
            });
        }
    }
    module.set_custom_type::<Object>("objeto");
    for name in ["print", "debug", "to_string", "to_debug"] {
        module.set_native_fn(name, |it: Object| Ok(echo(&it.value, usize::MAX)));
    }
    module.set_native_fn("==", |a: Object, b: Object| Ok(a.value.is_identical(&b.value)));
    module.set_native_fn("!=", |a: Object, b: Object| Ok(!a.value.is_identical(&b.value)));
    module
}

/// No script can write this name.
const OBJECT_NAMED: &str = "object$named";

/// Lets scripts name the objects. As variables of the module, no closure could.
pub fn name_objects(engine: &mut Engine) {
    #[allow(deprecated, reason = "Rhai marks it so only to say that it may change")]
    engine.on_var(|name, offset, mut script| {
        if offset > 0 || script.scope().contains(name) {
            return Ok(None);
        }
        let object: Dynamic = script.call_native_fn(OBJECT_NAMED, (name.to_owned(),))?;
        Ok((!object.is_unit()).then(|| object.into_read_only()))
    });
}

/// Calls one of Rhai's own functions, unless its result would pass the limit of memory.
pub fn call_within_memory(
    engine: &Engine,
    name: &str,
    arguments: &mut [&mut Dynamic],
) -> RhaiResult {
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

fn register(
    module: &mut Module,
    name: &str,
    receiver: Option<TypeId>,
    arity: usize,
    function: impl Fn(Option<&NativeCallContext>, &mut [&mut Dynamic]) -> RhaiResult + 'static,
) {
    let parameters: Vec<TypeId> =
        receiver.into_iter().chain(vec![TypeId::of::<Dynamic>(); arity]).collect();
    let func = Rc::new(move |script: Option<NativeCallContext>, all: &mut [&mut Dynamic]| {
        function(script.as_ref(), all)
    });
    // To Rhai it is pure, since what changes is behind a reference. So a `const` can receive it.
    let (has_context, is_pure, is_volatile) = (true, true, true);
    let function = match receiver {
        Some(_) => RhaiFunc::Method { func, has_context, is_pure, is_volatile },
        None => RhaiFunc::Pure { func, has_context, is_pure, is_volatile },
    };
    FuncRegistration::new(name).set_into_module_raw(module, parameters, function);
}

#[inline(always)]
fn deliver(
    message: &dyn AnyMessage,
    world: &Rc<World>,
    receiver: &Value,
    arguments: &mut [&mut Dynamic],
    script: Option<&NativeCallContext>,
) -> RhaiResult {
    let run = |arguments: &[Value]| {
        message.deliver(&Call { script, ..Call::new(world, receiver, arguments) })
    };
    let answer = match arguments {
        [] => run(&[]),
        [only] if let Some(it) = only.read_lock::<Object>() => run(std::slice::from_ref(&it.value)),
        [only] => run(&*from_rhai(only, |it| Values::of([it])).0),
        all => run(&all.iter_mut().map(|it| adopt(it.take())).collect::<Vec<_>>()),
    };
    match answer {
        Ok(Value::Missing { .. }) => Ok(Dynamic::UNIT),
        Ok(ref value) => Ok(to_rhai(value, world)),
        Err(stop) => Err(error_from(stop, world)),
    }
}

fn not_understood(receiver: &Value, name: &str) -> Problem {
    let messages = receiver.methods().into_iter().filter(|it| it.name != name).collect();
    Receiver { name: receiver.to_string(), kind: receiver.kind(), messages, family: None }
        .not_understood(name, &[])
}
