//! Rhai's own library, for whatever we do not declare: most of texts, trigonometry, bits, bytes.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::sync::LazyLock;

use rhai::packages::{Package, StandardPackage};
use rhai::{Array, Dynamic, Engine, EvalAltResult, FuncInfo, Map};

use super::inspection::comparing::{as_text, text_cost};
use super::numbers::{as_number, whole};
use super::value::Value;
use crate::host::limits;
use crate::text::Problem;

thread_local! {
    /// Built on first use, since that takes as long as all the rest of starting up.
    static LIBRARY: OnceCell<Engine> = const { OnceCell::new() };
}

/// `None` if Rhai has no such function for these values. It may change the first of them.
pub fn call(name: &str, arguments: &mut [Dynamic]) -> Option<Result<Dynamic, Problem>> {
    let cost = arguments
        .iter()
        .map(|value| text_cost(value) + value.as_blob_ref().map_or(0, |blob| blob.len() / 256));
    if let Err(problem) = limits::spend(1 + cost.sum::<usize>())
        .and_then(|()| limits::reserve(needed(name, arguments)))
    {
        return Some(Err(problem));
    }
    // A whole decimal serves as an integer, an integer as a decimal, and a letter as a text.
    let conversions: [fn(&Dynamic) -> Option<Dynamic>; 4] = [
        |_| None,
        |value| whole(value).map(Dynamic::from),
        |value| as_number(value).map(Dynamic::from),
        |value| as_text(value).map(Dynamic::from),
    ];
    conversions.into_iter().find_map(|convert| {
        let mut converted: Vec<Dynamic> =
            arguments.iter().map(|value| convert(value).unwrap_or_else(|| value.clone())).collect();
        let answer = call_exactly(name, &mut converted)?;
        if let (Some(original), Some(changed)) = (arguments.first_mut(), converted.first_mut())
            && (as_number(original).is_none()
                || as_number(original) != as_number(changed)
                || original.tag() != changed.tag())
        {
            *original = changed.take();
        }
        Some(answer)
    })
}

fn call_exactly(name: &str, arguments: &mut [Dynamic]) -> Option<Result<Dynamic, Problem>> {
    let rest: Vec<Dynamic> = arguments.iter().skip(1).cloned().collect();
    let answer = LIBRARY.with(|library| {
        library.get_or_init(engine).eval_fn_call::<Dynamic>(name, arguments.first_mut(), rest)
    });
    Some(match answer {
        Ok(value) if value.as_float().is_ok_and(f64::is_nan) => Err(no_result(name)),
        Ok(value) => Ok(adopt(value)),
        Err(error) if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => return None,
        Err(_) => Err(match name {
            "parse_int" if arguments[0].to_string().trim().parse::<f64>().is_ok() => {
                Problem::new("ese texto no es un número")
                    .hint("no es entero: se lee con parse_float()")
            }
            "parse_int" | "parse_float" => {
                let with_point = arguments[0].to_string().trim().replace(',', ".");
                Problem::new("ese texto no es un número").maybe_hint(
                    with_point.parse::<f64>().is_ok().then_some("los decimales llevan punto: 1.5"),
                )
            }
            "parse_json" => Problem::new("ese texto no es un JSON válido"),
            "range" => zero_step(),
            _ => Problem::new("no se puede hacer esa cuenta"),
        }),
    })
}

pub fn has(name: &str) -> bool {
    static NAMES: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let name_of = |function: FuncInfo| Some(function.metadata.name.to_string());
        let names = |library: &Engine| library.collect_fn_metadata(None, name_of, true);
        HashSet::from_iter(LIBRARY.with(|library| names(library.get_or_init(engine))))
    });
    NAMES.contains(name)
}

fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    limits::uncounted(|| {
        engine.register_global_module(StandardPackage::new().as_shared_module());
    });
    engine
}

pub fn no_result(operation: &str) -> Problem {
    Problem::new(format!("{operation} no tiene resultado para ese número"))
        .maybe_hint((operation == "sqrt").then_some("un número negativo no tiene raíz cuadrada"))
}

pub fn zero_step() -> Problem {
    Problem::new("el paso de un rango no puede ser cero")
}

/// Rhai's lists and maps become ours.
fn adopt(value: Dynamic) -> Dynamic {
    if value.is_array() {
        Value::list(value.cast::<Array>().into_iter().map(adopt))
    } else if value.is_map() {
        Value::record(value.cast::<Map>().into_iter().map(|(key, value)| (key, adopt(value))))
    } else {
        value
    }
}

/// The bytes that a call is about to allocate, for those that could pass the limit in one step.
fn needed(name: &str, arguments: &[Dynamic]) -> usize {
    /// What an element of a list takes, when it is a short text.
    const ELEMENT: usize = 80;
    let size = |value: &Dynamic| {
        as_text(value)
            .map_or_else(|| value.as_blob_ref().map_or(0, |blob| blob.len()), |text| text.len())
    };
    let count = |value: &Dynamic| {
        whole(value).map_or(0, |count| count.max(0).try_into().unwrap_or(usize::MAX))
    };
    let matches = |text: &Dynamic, part: &Dynamic| {
        as_text(text)
            .zip(as_text(part))
            .map_or(0, |(text, part)| text.matches(part.as_str()).count())
    };
    match (name, arguments) {
        ("pad", [_, length, _]) | ("blob", [length, ..]) => count(length).saturating_mul(4),
        ("replace", [text, old, new]) => {
            matches(text, old).saturating_mul(size(new)).saturating_add(size(text))
        }
        ("split" | "split_rev", [text, separator, ..]) => {
            matches(text, separator).saturating_mul(ELEMENT)
        }
        ("split" | "to_chars" | "to_array" | "parse_json", [whole]) => {
            size(whole).saturating_mul(32)
        }
        _ => arguments.iter().map(size).sum(),
    }
}
