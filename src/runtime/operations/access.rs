//! `lista[0]` and `mapa["clave"]`, to read and to assign.

use std::rc::Rc;

use rhai::Dynamic;

use crate::host::limits;
use crate::runtime::errors::{not_whole, out_of_bounds};
use crate::runtime::heap::{List, ListEdit, Store, Table, TableEdit};
use crate::runtime::inspection::comparing::{as_text, key_of, required_key, text_cost};
use crate::runtime::inspection::showing::echo;
use crate::runtime::items::Items;
use crate::runtime::numbers::{position_in, whole};
use crate::runtime::standard;
use crate::runtime::value::{Value, noun_of, nouns};
use crate::text::{Problem, did_you_mean, listed, nearest};

/// With `may_be_missing`, a key that is not there gives `()`.
#[inline]
pub fn get(receiver: &Value, index: &Dynamic, may_be_missing: bool) -> Result<Dynamic, Problem> {
    match receiver {
        Value::List(list) => {
            position(list, index).map(|position| list.contents()[position].clone())
        }
        Value::Map(map) => match key_of(index)?.and_then(|key| map.contents().get(&key).cloned()) {
            Some(value) => Ok(value),
            None if may_be_missing => Ok(Dynamic::UNIT),
            None => Err(missing_key(map, index)),
        },
        Value::Plain(plain) => get_plain(plain, index),
        _ => Err(no_brackets(receiver)),
    }
}

fn get_plain(receiver: &Dynamic, index: &Dynamic) -> Result<Dynamic, Problem> {
    let nth = |length: usize, whole_name: &str, part: &str| {
        let index = whole(index).ok_or_else(|| not_whole(index))?;
        position_in(length, index).ok_or_else(|| out_of_bounds(index, whole_name, length, part))
    };
    if let Some(text) = as_text(receiver) {
        limits::spend(text_cost(receiver))?;
        if noun_of(index) == nouns::RANGE
            && let Some(part) =
                standard::call("sub_string", &mut [text.clone().into(), index.clone()])
        {
            return part;
        }
        let letter = whole(index).and_then(|index| text.chars().nth(index.try_into().ok()?));
        let from_the_end = || {
            nth(text.chars().count(), "el texto", "letra")
                .map(|position| text.chars().nth(position).unwrap_or_default())
        };
        letter.map_or_else(from_the_end, Ok).map(Dynamic::from_char)
    } else if let Ok(bytes) = receiver.as_blob_ref() {
        Ok(i64::from(bytes[nth(bytes.len(), "el bloque", "byte")?]).into())
    } else if let Some(numbers) = Items::of(&Value::of(receiver)) {
        let position = nth(numbers.positions()?, "el rango", "número")?;
        Ok(numbers.after(position).next().unwrap_or_default())
    } else {
        Err(no_brackets(&Value::of(receiver)))
    }
}

/// Bytes are a value and not a reference, so whoever holds them has to keep `receiver` afterwards.
#[inline]
pub fn set(receiver: &mut Value, index: &Dynamic, value: Dynamic) -> Result<(), Problem> {
    match receiver {
        Value::List(list) => list.edit(ListEdit::Set(position(list, index)?, value)),
        Value::Map(map) => {
            map.edit(TableEdit::Put(required_key(index, "la clave de un mapa")?, value))
        }
        Value::Plain(bytes) if bytes.is_blob() => {
            get_plain(bytes, index).map(drop)?;
            let mut arguments = [bytes.take(), index.clone(), value];
            standard::call("set", &mut arguments)
                .ok_or_else(|| not_whole(&arguments[2]))?
                .map(drop)?;
            *bytes = arguments[0].take();
            Ok(())
        }
        Value::Plain(text) if as_text(text).is_some() => Err(Problem::new(
            "un texto no cambia: no se le puede asignar una letra",
        )
        .hint(
            "se arma otro, por ejemplo con texto = texto.set(0, 'a') o con replace(viejo, nuevo)",
        )),
        Value::Plain(range) if noun_of(range) == nouns::RANGE => {
            Err(Problem::new("un rango no cambia")
                .hint("to_list() responde una lista con sus números"))
        }
        _ => Err(no_brackets(receiver)),
    }
}

/// Where an element is. A negative index counts from the end.
#[inline]
pub fn position(list: &Rc<Store<List>>, index: &Dynamic) -> Result<usize, Problem> {
    let not_a_position = || {
        not_whole(index).maybe_hint(
            (noun_of(index) == nouns::RANGE).then_some("para tomar una parte: lista.extract(0..2)"),
        )
    };
    let index = whole(index).ok_or_else(not_a_position)?;
    position_in(list.count(), index)
        .ok_or_else(|| out_of_bounds(index, "la lista", list.count(), "elemento"))
}

fn no_brackets(receiver: &Value) -> Problem {
    let hint = match receiver.noun() {
        nouns::SET => {
            Some("un conjunto no tiene posiciones; to_list() responde una lista con lo mismo")
        }
        nouns::NUMBER => Some("para ver sus cifras: numero.to_string()[0]"),
        _ => None,
    };
    Problem::new(format!("no se pueden usar corchetes sobre {}", receiver.noun())).maybe_hint(hint)
}

fn missing_key(map: &Store<Table>, wanted: &Dynamic) -> Problem {
    const SHOWN: usize = 12;
    let mut keys: Vec<String> =
        map.contents().keys().take(200).map(|key| echo(&key.value, 40)).collect();
    let wanted = echo(wanted, 40);
    let near = nearest(wanted.trim_matches('"'), &keys, |key| key.trim_matches('"'))
        .filter(|_| wanted.len() > 4);
    let near = near.map(|key| did_you_mean(key) + " ").unwrap_or_default();
    if keys.len() > SHOWN {
        keys.splice(SHOWN.., [format!("{} más", map.count() - SHOWN)]);
    }
    let has = if keys.is_empty() {
        "Está vacío".to_owned()
    } else {
        format!("Sus claves son {}", listed(&keys))
    };
    Problem::new(format!("el mapa no tiene la clave {wanted}"))
        .hint(format!("{near}{has}. Para una que puede faltar: mapa[clave] ?? 0"))
}
