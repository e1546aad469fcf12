//! The built-in objects' messages as functions of Rhai's, made from their one declaration.

use std::any::TypeId;
use std::rc::Rc;

use foldhash::HashMap;
use rhai::{Dynamic, FuncRegistration, Module, NativeCallContext, RhaiFunc};

pub use super::crossing::{Line, Object, RhaiResult, adopt, stop_from, terminated, to_rhai};
use super::crossing::{error_from, from_rhai};
pub use super::standard::bytes_needed;
use crate::diagnostics::messages::Receiver;
use crate::runtime::heap::{AnyKind, AnyMessage, Call, Value, Values, World};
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
            let kind =
                if let Value::Builtin(object) = value { Some(object.kind.id()) } else { None };
            match forms.iter().find(|(id, _)| Some(*id) == kind) {
                Some((_, message)) => deliver(*message, world, value, arguments, script),
                None => Err(error_from(not_understood(value, name).into(), world)),
            }
        });
    }
    module
}

/// Adds the functions that have no receiver, such as `nuevoOceano`.
pub fn add_functions(module: &mut Module, world: &Rc<World>) {
    let Some(holder @ Value::Builtin(functions)) = world.functions.get() else { return };
    for message in functions.kind.messages() {
        let ((name, arity, _), holder, world) = (message.outline(), holder.clone(), world.clone());
        register(module, name, None, arity, move |script, arguments| {
            deliver(message, &world, &holder, arguments, script)
        });
    }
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
