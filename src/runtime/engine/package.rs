//! The built-in objects' messages as functions of Rhai's, made from their one declaration.

use std::any::TypeId;
use std::rc::Rc;

use foldhash::HashMap;
use rhai::{Dynamic, Engine, FuncRegistration, Module, NativeCallContext, RhaiFunc};

pub use super::crossing::stop_from;
use super::crossing::{Line, Object, RhaiResult, error_from, from_rhai, terminated, to_rhai};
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

/// The same, with what only a script in plain Rhai needs: the objects by their names, the functions
/// with no receiver, and how to print and compare. From now on the world answers in Rhai's values.
pub fn for_scripts(world: &Rc<World>) -> Module {
    world.language.set(Language::PlainRhai);
    let mut module = module(world.domain);
    for (name, object) in world.objects() {
        if matches!(&object, Value::Builtin(it) if world.is_in_rhai(it.kind)) {
            module.set_var(name, to_rhai(&object, world));
        }
    }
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

/// Calls one of Rhai's own functions, unless its result would pass the limit of memory.
pub fn call_within_memory(
    engine: &Engine,
    name: &str,
    arguments: &mut [&mut Dynamic],
) -> RhaiResult {
    let size = |it: &&mut Dynamic| {
        if it.is_array() || it.is_map() { Value::Nothing } else { from_rhai(it.flatten_clone()) }
    };
    let sizes: Vec<Value> = arguments.iter().map(size).collect();
    limits::reserve(bytes_needed(name, &sizes)).map_err(terminated)?;
    Line::new(engine).call(engine, name, arguments)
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
        [only]
            if only.is_variant()
                && let Some(it) = only.read_lock::<Object>() =>
        {
            run(std::slice::from_ref(&it.value))
        }
        [only] => run(&*Values::of([from_rhai(only.take())]).0),
        all => run(&all.iter_mut().map(|it| from_rhai(it.take())).collect::<Vec<_>>()),
    };
    let value = answer.map_err(|stop| error_from(stop, world))?;
    let answer = Ok(to_rhai(&value, world));
    value.discard();
    answer
}

fn not_understood(receiver: &Value, name: &str) -> Problem {
    let messages = receiver.methods().into_iter().filter(|it| it.name != name).collect();
    Receiver { name: receiver.to_string(), kind: receiver.kind(), messages, family: None }
        .not_understood(name, &[])
}
