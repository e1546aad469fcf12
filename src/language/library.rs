//! The functions that are added to Rhai's, or that replace some of them.

mod guards;
mod help;
mod lists;
pub mod nouns;
mod numbers;
mod showing;
mod values;

use std::any::TypeId;
use std::rc::Rc;

pub use help::{functions, messages_of};
pub use nouns::{noun, noun_of};
pub use numbers::{Division, Divisor, as_number, divide, number, position_in, remainder, whole};
use rhai::packages::{Package, StandardPackage};
use rhai::{
    Dynamic, Engine, FuncRegistration, ImmutableString, Module, NativeCallContext, RhaiFunc,
    RhaiNativeFunc, Variant,
};
pub use showing::{as_message, echo};
pub use values::{Key, check_nesting, size_of};

use super::errors::{Answer, Problem, messages};
use super::objects::Object;

thread_local! {
    /// Built once, so that a fresh world costs microseconds.
    static STANDARD: Rc<Module> = StandardPackage::new().as_shared_module();
    static OURS: Rc<Module> = Rc::new(ours());
}

pub fn engine() -> Engine {
    let mut engine = standard_engine();
    engine.register_global_module(OURS.with(Rc::clone));
    #[allow(deprecated, reason = "Rhai marks its volatile API this way")]
    engine.on_missing_function(numbers::retry_with_other_numbers);
    engine
}

fn standard_engine() -> Engine {
    let mut engine = Engine::new_raw();
    engine.register_global_module(STANDARD.with(Rc::clone));
    engine
}

fn ours() -> Module {
    let mut module = Module::new();
    module.set_custom_type::<Object>("objeto").set_custom_type::<Problem>("error");
    objects(&mut module);
    numbers::register(&mut module);
    lists::register(&mut module);
    showing::register(&mut module);
    guards::register(&mut module);
    define(&mut module, "afirmar", |condition: bool| {
        assert(condition, || "la afirmación no se cumple".to_owned())
    });
    define(&mut module, "afirmar", |condition: bool, text: Dynamic| {
        assert(condition, || as_message(&text))
    });
    define(&mut module, "get$message", |problem: &mut Problem| problem.message().to_owned());
    module
}

fn assert(condition: bool, text: impl FnOnce() -> String) -> Answer<()> {
    if condition { Ok(()) } else { Err(Problem::new(text()).into()) }
}

fn objects(module: &mut Module) {
    define(module, "==", |a: &mut Object, b: Object| *a == b);
    define(module, "!=", |a: &mut Object, b: Object| *a != b);
    for operator in ["<", "<=", ">", ">="] {
        let refuse = |object: Object, other: Dynamic| {
            Answer::<()>::Err(messages::not_comparable(&object, &other).into())
        };
        define(module, operator, refuse);
        define(module, operator, move |other: Dynamic, object: Object| refuse(object, other));
    }
    // Rhai falls back to the indexer for `objeto.nombre`.
    let read = |object: &mut Object, name: ImmutableString| {
        Answer::<()>::Err(messages::property(object, &name).into())
    };
    FuncRegistration::new_index_getter().set_into_module(module, read);
}

/// A function that leaves its first argument alone, so it also works on a constant.
fn define<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
    module: &mut Module,
    name: &str,
    function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
) {
    FuncRegistration::new(name).set_into_module(module, function);
}

/// A function that changes its first argument.
fn define_order<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
    module: &mut Module,
    name: &str,
    function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
) {
    FuncRegistration::new(name).with_purity(false).set_into_module(module, function);
}

/// A function that gets its arguments as they are, shared or not.
fn define_raw(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    function: impl Fn(Option<NativeCallContext>, &mut [&mut Dynamic]) -> Answer + 'static,
) {
    let function = RhaiFunc::Method {
        func: Rc::new(function),
        has_context: true,
        is_pure: true,
        is_volatile: true,
    };
    FuncRegistration::new(name).set_into_module_raw(module, types, function);
}
