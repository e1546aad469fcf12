//! Comparing and measuring any value.

use std::collections::BTreeMap;

use rhai::{Dynamic, FnPtr, ImmutableString};

use super::{as_number, whole};
use crate::domain::cantidad::sin_ruido;
use crate::language::limits::MAX_LIST_DEPTH;
use crate::language::{Cause, Object, Problem};

/// Equal for equal values, and hashable, which a Rhai value is not.
#[derive(PartialEq, Eq, Hash)]
pub enum Key {
    Integer(i64),
    Decimal(u64),
    Text(ImmutableString),
    Object(usize),
    List(Vec<Key>),
    Map(BTreeMap<String, Key>),
    /// A closure's code, and the variables that it captured.
    Function(String, Vec<Key>),
    Other(String),
}

impl Key {
    pub fn of(value: &Dynamic) -> Self {
        if let Some(integer) = whole(value) {
            Self::Integer(integer)
        } else if let Some(decimal) = as_number(value) {
            Self::Decimal(sin_ruido(decimal).to_bits())
        } else if let Ok(text) = value.as_immutable_string_ref() {
            Self::Text(text.clone())
        } else if let Some(object) = value.read_lock::<Object>() {
            Self::Object(object.identity())
        } else if let Ok(list) = value.as_array_ref() {
            Self::List(list.iter().map(Self::of).collect())
        } else if let Ok(map) = value.as_map_ref() {
            Self::Map(map.iter().map(|(name, value)| (name.to_string(), Self::of(value))).collect())
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            Self::Function(
                function.fn_name().to_owned(),
                function.iter_curry().map(Self::captured).collect(),
            )
        } else {
            Self::Other(format!("{:?}", value.flatten_clone()))
        }
    }

    /// A captured variable may hold the closure itself, so only its address counts.
    fn captured(value: &Dynamic) -> Self {
        match value.read_lock::<Dynamic>() {
            Some(variable) if value.is_shared() => {
                Self::Object(std::ptr::from_ref(&*variable).addr())
            }
            _ => Self::of(value),
        }
    }
}

/// About how many bytes a value takes. It stops counting soon after `enough`.
pub fn size_of(value: &Dynamic, enough: usize) -> usize {
    const VALUE: usize = std::mem::size_of::<Dynamic>();
    let total = |count: usize, items: &mut dyn Iterator<Item = &Dynamic>| {
        let mut total = count * VALUE;
        while total <= enough
            && let Some(item) = items.next()
        {
            total += size_of(item, enough - total);
        }
        total
    };
    if let Ok(list) = value.as_array_ref() {
        total(list.len(), &mut list.iter())
    } else if let Ok(map) = value.as_map_ref() {
        total(4 * map.len(), &mut map.values())
    } else if let Ok(blob) = value.as_blob_ref() {
        blob.len()
    } else {
        value.as_immutable_string_ref().map_or(0, |text| text.len())
    }
}

/// Copying and printing recurse, and a list that wraps itself for ever grows too slowly for the
/// memory limit to stop it.
pub fn check_nesting(value: Dynamic) -> Result<Dynamic, Problem> {
    if is_deeper(&value, MAX_LIST_DEPTH) {
        let message = format!("hay más de {MAX_LIST_DEPTH} listas o mapas, uno dentro de otro");
        return Err(Problem::new(message).caused_by(Cause::Limit));
    }
    Ok(value)
}

fn is_deeper(value: &Dynamic, levels: usize) -> bool {
    if let Ok(list) = value.as_array_ref() {
        levels == 0 || list.iter().any(|item| is_deeper(item, levels - 1))
    } else if let Ok(map) = value.as_map_ref() {
        levels == 0 || map.values().any(|item| is_deeper(item, levels - 1))
    } else {
        false
    }
}
