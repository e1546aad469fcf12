//! Rhai's functions that could escape the limits within one call: each is checked first.

use std::any::TypeId;
use std::time::Duration;

use rhai::{Array, Blob, Dynamic, EvalAltResult, ImmutableString, Instant, Module, Position};

use super::{as_number, define, define_raw, size_of, standard_engine};
use crate::language::{Answer, Cause, Problem, limits};

/// What an element of a list takes, when it is a short text.
const ELEMENT: usize = 64;
/// What a second of `sleep` costs under a budget, where it does not really wait.
const OPERATIONS_A_SECOND: f64 = 1e7;

/// The bytes that a call with these arguments is about to allocate.
type Estimate = fn(&[&mut Dynamic]) -> usize;

pub fn register(module: &mut Module) {
    let (text, letter, integer) =
        (TypeId::of::<ImmutableString>(), TypeId::of::<char>(), TypeId::of::<i64>());
    let (list, blob, any) = (TypeId::of::<Array>(), TypeId::of::<Blob>(), TypeId::of::<Dynamic>());
    let padding: Estimate =
        |arguments| count(arguments[1]).saturating_mul(16 + bytes(arguments[2]));
    let letters: Estimate = |arguments| count(arguments[1]).saturating_mul(2);
    let replacing: Estimate = |arguments| {
        let (Ok(text), old) = (arguments[0].as_immutable_string_ref(), arguments[1].to_string())
        else {
            return 0;
        };
        text.matches(&old).count().saturating_mul(bytes(arguments[2]))
    };
    let splitting: Estimate = |arguments| {
        let separator = arguments.get(1).map_or(" ".to_owned(), ToString::to_string);
        arguments[0]
            .as_immutable_string_ref()
            .map_or(0, |text| text.matches(&separator).count() * ELEMENT)
    };
    let exploding: Estimate = |arguments| bytes(arguments[0]) * 16;
    guard(module, "pad", &[list, integer, any], padding);
    guard(module, "pad", &[blob, integer, integer], letters);
    guard(module, "blob", &[integer], |arguments| count(arguments[0]));
    guard(module, "blob", &[integer, integer], |arguments| count(arguments[0]));
    guard(module, "split", &[text], splitting);
    guard(module, "to_chars", &[text], exploding);
    guard(module, "to_array", &[blob], exploding);
    for piece in [text, letter] {
        guard(module, "pad", &[text, integer, piece], letters);
        guard(module, "replace", &[text, piece, text], replacing);
        for name in ["split", "split_rev"] {
            guard(module, name, &[text, piece], splitting);
            guard(module, name, &[text, piece, integer], splitting);
        }
    }
    define(module, "sleep", |seconds: i64| sleep(seconds.into()));
    define(module, "sleep", |seconds: f64| sleep(seconds.into()));
    define(module, "timestamp", || not_for_marks("mirar el reloj").map(|()| Instant::now()));
    define(module, "exit", || exit(Dynamic::UNIT));
    define(module, "exit", exit);
}

fn count(value: &Dynamic) -> usize {
    value.as_int().map_or(0, |count| count.try_into().unwrap_or(0))
}

fn bytes(value: &Dynamic) -> usize {
    size_of(value, usize::MAX)
}

/// Puts a check in front of Rhai's own function.
fn guard(module: &mut Module, name: &'static str, types: &[TypeId], estimate: Estimate) {
    define_raw(module, name, types, move |_, arguments| {
        limits::reserve(estimate(arguments))?;
        let Some((first, rest)) = arguments.split_first_mut() else { return Ok(Dynamic::UNIT) };
        let rest: Vec<Dynamic> = rest.iter().map(|argument| argument.flatten_clone()).collect();
        standard_engine().eval_fn_call(name, Some(first), rest)
    });
}

fn sleep(seconds: Dynamic) -> Answer<()> {
    let seconds = as_number(&seconds).unwrap_or(0.0).max(0.0);
    if !limits::budget().is_open() {
        return Ok(limits::spend((seconds * OPERATIONS_A_SECOND) as u32)?);
    }
    let start = Instant::now();
    while start.elapsed().as_secs_f64() < seconds {
        limits::spend(1)?;
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(())
}

fn exit(value: Dynamic) -> Answer {
    not_for_marks("usar exit")?;
    Err(EvalAltResult::Exit(value, Position::NONE).into())
}

/// The clock would make marks differ between machines, and `exit` would skip the teacher's check.
fn not_for_marks(action: &str) -> Answer<()> {
    if limits::budget().for_marks {
        return Err(Problem::new(format!("una entrega o un bot no puede {action}"))
            .caused_by(Cause::Limit)
            .into());
    }
    Ok(())
}
