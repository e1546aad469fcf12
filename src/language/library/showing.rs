//! Values as text.

use std::fmt::Write;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FnPtr, Map, Module};

use super::{define, noun_of, number, size_of};
use crate::language::{Answer, Object, Problem, limits};
use crate::text::shorten;

/// As the prompt answers it, cut to about `width` characters.
pub fn echo(value: &Dynamic, width: usize) -> String {
    let mut shown = Shown { text: String::new(), enough: width.saturating_mul(4) };
    shown.value(value);
    let short = shorten(&shown.text, width);
    match value.as_array_ref() {
        Ok(list) if short != shown.text => format!("{short}] ({} elementos)", list.len()),
        _ => short.into_owned(),
    }
}

/// What an error says when a script gives it this value.
pub fn as_message(value: &Dynamic) -> String {
    value.as_immutable_string_ref().map_or_else(|_| echo(value, 200), |text| text.to_string())
}

struct Shown {
    text: String,
    /// In bytes.
    enough: usize,
}

impl Shown {
    fn value(&mut self, value: &Dynamic) {
        if let Ok(list) = value.as_array_ref() {
            self.items("[", list.iter().map(|item| (None, item)), "]");
        } else if let Ok(map) = value.as_map_ref() {
            self.items("#{", map.iter().map(|(name, item)| (Some(name.as_str()), item)), "}");
        } else if let Ok(text) = value.as_immutable_string_ref() {
            self.add(format_args!("{:?}", shorten(&text, self.enough)));
        } else if let Ok(decimal) = value.as_float() {
            self.add(decimal_text(decimal));
        } else if let Some(object) = value.read_lock::<Object>() {
            self.add(&*object);
        } else if let Some(problem) = value.read_lock::<Problem>() {
            self.add(problem.message());
        } else if value.is_int() || value.is_bool() || value.is_unit() || value.is_char() {
            self.add(format_args!("{:?}", value.flatten_clone()));
        } else if value.is::<Range<i64>>() || value.is::<RangeInclusive<i64>>() || value.is_blob() {
            self.add(value.flatten_clone());
        } else {
            self.add(noun_of(value));
        }
    }

    fn items<'a>(
        &mut self,
        open: &str,
        items: impl Iterator<Item = (Option<&'a str>, &'a Dynamic)>,
        close: &str,
    ) {
        self.add(open);
        for (index, (name, item)) in items.enumerate() {
            if self.text.len() > self.enough {
                break;
            }
            self.add(if index == 0 { "" } else { ", " });
            name.inspect(|name| self.add(format_args!("{name:?}: ")));
            self.value(item);
        }
        self.add(close);
    }

    fn add(&mut self, text: impl std::fmt::Display) {
        let _ = write!(self.text, "{text}");
    }
}

/// Up to 12 significant digits, and no `.0`.
fn decimal_text(decimal: f64) -> String {
    let clean = number(decimal);
    let Ok(clean) = clean.as_float() else { return clean.to_string() };
    match rounded(clean) {
        f64::INFINITY => "infinito".to_owned(),
        f64::NEG_INFINITY => "-infinito".to_owned(),
        short if short.is_nan() => "indefinido".to_owned(),
        short if (1e-7..1e16).contains(&short.abs()) => short.to_string(),
        short => format!("{short:e}"),
    }
}

fn rounded(decimal: f64) -> f64 {
    format!("{decimal:.11e}").parse().unwrap_or(decimal)
}

/// A list of many references to one text is small in memory and huge on paper.
fn in_full(value: Dynamic) -> Answer<String> {
    let mut shown = Shown { text: String::new(), enough: limits::budget().memory };
    shown.value(&value);
    limits::reserve(0)?;
    Ok(shown.text)
}

fn for_json(value: &mut Dynamic) {
    if let Ok(decimal) = value.as_float() {
        *value = number(rounded(decimal));
    } else if let Some(object) = Object::of(value) {
        *value = object.to_string().into();
    }
}

pub fn register(module: &mut Module) {
    for name in ["print", "debug", "to_string", "to_debug"] {
        define(module, name, decimal_text);
        define(module, name, |list: Array| in_full(list.into()));
        define(module, name, |map: Map| in_full(map.into()));
        define(module, name, |function: FnPtr| in_full(function.into()));
        define(module, name, |object: &mut Object| object.to_string());
        define(module, name, |problem: &mut Problem| problem.message().to_owned());
    }
    define(module, "to_json", |mut map: Map| -> Answer<String> {
        limits::reserve(map.values().map(|value| size_of(value, limits::budget().memory)).sum())?;
        map.values_mut().for_each(|value| value.deep_scan(for_json));
        Ok(rhai::format_map_as_json(&map))
    });
}
