//! Rhai's own library, for whatever we do not declare: most of texts, trigonometry and bits.

use std::collections::HashSet;
use std::rc::Rc;

use rhai::EvalAltResult::{ErrorDotExpr, ErrorFunctionNotFound};
use rhai::packages::{Package, StandardPackage};
use rhai::{Dynamic, Engine, FuncInfo, Module};

use super::crossing::{adopt, simple_to_rhai};
use super::with_line;
use crate::diagnostics::operators::no_result;
use crate::diagnostics::{left_to_rhai, values};
use crate::host::limits;
use crate::number::Number;
use crate::runtime::heap::{Answer, Value, World};
use crate::runtime::operations::text_cost;

thread_local! {
    /// Built on first use, since that takes as long as all the rest of starting up.
    static LIBRARY: Rc<Module> = limits::uncounted(|| StandardPackage::new().as_shared_module());
    static NAMES: HashSet<String> = {
        let mut engine = Engine::new_raw();
        engine.register_global_module(LIBRARY.with(Rc::clone));
        let name_of = |function: FuncInfo| Some(function.metadata.name.to_string());
        HashSet::from_iter(engine.collect_fn_metadata(None, name_of, true))
    };
}

pub struct Called {
    pub answer: Value,
    /// Some of Rhai's functions change their first argument. They get a copy, and this is it.
    pub changed: Value,
}

/// `None` if Rhai has no such function for these values.
pub fn call(world: &World, name: &str, arguments: &[Value]) -> Option<Answer<Called>> {
    if !is_offered(name) {
        return None;
    }
    let cost = 1 + arguments.iter().map(text_cost).sum::<usize>();
    if let Err(problem) =
        limits::spend(cost).and_then(|()| limits::reserve(bytes_needed(name, arguments)))
    {
        return Some(Err(problem.into()));
    }
    // A whole decimal serves as an integer, an integer as a decimal, and a letter as a text.
    let conversions: [fn(&Value) -> Option<Dynamic>; 4] = [
        |_| None,
        |value| value.whole().map(Dynamic::from),
        |value| value.number().map(|number| number.to_f64().into()),
        |value| value.text().map(Dynamic::from),
    ];
    for convert in conversions {
        let converted = arguments.iter().map(|value| convert(value).or_else(|| for_library(value)));
        let mut converted: Vec<Dynamic> = converted.collect::<Option<_>>()?;
        let called = with_line(world, |engine, line| {
            if line.state.lib.is_empty() {
                line.state.lib.push(LIBRARY.with(Rc::clone));
            }
            line.call(engine, name, &mut converted.iter_mut().collect::<Vec<_>>())
        });
        match called {
            Ok(answer) if answer.as_float().is_ok_and(f64::is_nan) => {
                return Some(Err(no_result(name).into()));
            }
            Ok(answer) => {
                let changed = converted.into_iter().next().map(adopt).unwrap_or_default();
                let answer = without_noise(name, arguments, adopt(answer));
                return Some(Ok(Called { answer, changed }));
            }
            Err(error) if matches!(*error, ErrorFunctionNotFound(..) | ErrorDotExpr(..)) => {}
            Err(_) => {
                let text = arguments.first().and_then(Value::text).unwrap_or_default();
                return Some(Err(values::refused_by_rhai(name, &text).into()));
            }
        }
    }
    None
}

pub fn has(name: &str) -> bool {
    is_offered(name) && NAMES.with(|names| names.contains(name))
}

/// The others work on Rhai's own variables, closures and iterators.
fn is_offered(name: &str) -> bool {
    let name = name.trim_start_matches("get$");
    !matches!(name, "take" | "call" | "eval" | "chars" | "range") && left_to_rhai(name).is_none()
}

fn for_library(value: &Value) -> Option<Dynamic> {
    let Value::Range(range) = value else { return simple_to_rhai(value) };
    let (start, end) = (range.start.whole()?, range.end.whole()?);
    let dotted = if range.includes_end { Dynamic::from(start..=end) } else { (start..end).into() };
    range.step.is_none().then_some(dotted)
}

/// No float is exactly a right angle, so its cosine comes out as a speck instead of 0.
fn without_noise(name: &str, arguments: &[Value], answer: Value) -> Value {
    let is_a_speck = |angle: Number, result: Number| {
        matches!(result, Number::Float(it) if it.abs() < 1e-9) && angle + result == angle
    };
    match (name, arguments.first().and_then(Value::number), answer.number()) {
        ("sin" | "cos" | "tan", Some(x), Some(y)) if is_a_speck(x, y) => 0_i64.into(),
        _ => answer,
    }
}

/// What a call is about to allocate, for those that could pass the limit in one step.
pub fn bytes_needed(name: &str, arguments: &[Value]) -> usize {
    /// What an element of a list takes, when it is a short text.
    const ELEMENT: usize = 80;
    let size = |value: &Value| value.text().map_or(0, |text| text.len());
    let count = |value: &Value| {
        value.whole().map_or(0, |count| count.max(0).try_into().unwrap_or(usize::MAX))
    };
    let matches = |text: &Value, part: &Value| {
        text.text().zip(part.text()).map_or(0, |(text, part)| text.matches(part.as_str()).count())
    };
    match (name, arguments) {
        ("blob", [length, ..]) => count(length),
        ("pad", [_, length, _]) => count(length).saturating_mul(4),
        ("replace", [text, old, new]) => {
            matches(text, old).saturating_mul(size(new)).saturating_add(size(text))
        }
        ("split" | "split_rev", [text, separator, ..]) => {
            matches(text, separator).saturating_mul(ELEMENT)
        }
        ("split" | "to_chars" | "parse_json", [whole]) => size(whole).saturating_mul(32),
        _ => arguments.iter().map(size).sum(),
    }
}
