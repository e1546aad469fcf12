//! What a text understands. Rhai does most of the work, but here a text never changes.

use std::cmp::Ordering;

use rhai::ImmutableString;

use super::sorting::order_of;
use crate::diagnostics::values;
use crate::host::limits;
use crate::number::Number;
use crate::runtime::engine::call_standard;
use crate::runtime::engine::standard::Called;
use crate::runtime::heap::{Answer, Call, List, Message, Messages, Value};
use crate::runtime::operations::{access, append, contains, text_cost};
use crate::text::Problem;

/// A character understands them too.
pub static TEXT: Messages<Value> = &[&[
    Message::query("len()", "Cuántas letras tiene.", |call| {
        Ok(this(call)?.chars().count().into())
    }),
    Message::query("is_empty()", "Si no tiene ninguna.", |call| Ok(this(call)?.is_empty().into())),
    Message::query("contains(texto)", "Si lo tiene adentro.", |call| {
        Ok(contains(call.receiver, &call.arguments[0])?.ok_or_else(|| call.not_a_text(0))?.into())
    }),
    Message::query("starts_with(texto)", "Si empieza así.", |call| {
        Ok(this(call)?.starts_with(&*call.text(0)?).into())
    }),
    Message::query("ends_with(texto)", "Si termina así.", |call| {
        Ok(this(call)?.ends_with(&*call.text(0)?).into())
    }),
    Message::query("index_of(texto)", "En qué posición empieza, o -1.", ask_rhai),
    Message::query("is_upper()", "Si tiene letras, y todas son mayúsculas.", |call| {
        has_only(call, char::is_uppercase, char::is_lowercase)
    }),
    Message::query("is_lower()", "Si tiene letras, y todas son minúsculas.", |call| {
        has_only(call, char::is_lowercase, char::is_uppercase)
    }),
    Message::query("to_upper()", "Otro texto, en mayúsculas.", |call| {
        recased(call, str::to_uppercase)
    }),
    Message::query("to_lower()", "Otro texto, en minúsculas.", |call| {
        recased(call, str::to_lowercase)
    }),
    Message::query("sub_string(desde, largo)", "Otro texto, con una parte.", ask_rhai),
    Message::query(
        "split(separador)",
        "La lista de sus partes. Con \"\", la de sus letras.",
        split,
    ),
    Message::query(
        "replace(viejo, nuevo)",
        "Otro texto, con nuevo en lugar de cada viejo.",
        changed_copy,
    ),
    Message::query("trim()", "Otro texto, sin los espacios de los bordes.", changed_copy),
    Message::query("pad(largo, relleno)", "Otro texto, rellenado hasta ese largo.", changed_copy),
    Message::query("parse_int()", "El número entero que está escrito.", |call| {
        this(call)?.parse::<i64>().map_or_else(|_| ask_rhai(call), |whole| Ok(whole.into()))
    }),
    Message::query("parse_float()", "El número que está escrito.", |call| {
        let text = this(call)?;
        Ok(Number::parse(text.trim()).ok_or_else(|| values::not_a_number(&text))?.into())
    }),
    Message::query("chars()", "", |call| {
        let text = this(call)?;
        limits::reserve(text.len().saturating_mul(size_of::<Value>()))?;
        Ok(Value::list(text.chars().map(Value::Char)))
    }),
    Message::query("max(otro)", "", |call| extreme(call, Ordering::Less)),
    Message::query("min(otro)", "", |call| extreme(call, Ordering::Greater)),
    Message::query("append(x)", "", |call| {
        let mut text = this(call)?;
        append(&mut text, &call.arguments[0])?;
        Ok(text.into())
    }),
    Message::query("clear()", "", changed_copy),
    Message::query("crop(desde)", "", changed_copy),
    Message::query("crop(desde, largo)", "", changed_copy),
    Message::query("make_lower()", "", changed_copy),
    Message::query("make_upper()", "", changed_copy),
    Message::query("remove(texto)", "", changed_copy),
    Message::query("set(posicion, letra)", "", |call| {
        // Rhai's ignores a position that does not exist.
        access::get(call.receiver, &call.arguments[0], false)?;
        changed_copy(call)
    }),
    Message::query("truncate(largo)", "", changed_copy),
    Message::query("pop()", "", |_| Err(values::letter_popped().into())),
    Message::query("pop(largo)", "", |_| Err(values::letter_popped().into())),
]];

fn this(call: &Call<Value>) -> Result<ImmutableString, Problem> {
    limits::spend(text_cost(call.receiver))?;
    Ok(call.receiver.text().unwrap_or_default())
}

fn split(call: &Call<Value>) -> Answer {
    let Some(separator) = call.arguments[0].text() else { return ask_rhai(call) };
    let (text, mut parts) = (this(call)?, Vec::with_capacity(8));
    let keep = |part: &str| limits::spend(1).map(|()| Value::from(part).push_onto(&mut parts));
    match separator.parse::<char>() {
        Ok(letter) => text.split([letter]).try_for_each(keep),
        Err(_) if separator.is_empty() => text.split_inclusive(|_| true).try_for_each(keep),
        Err(_) => text.split(&*separator).try_for_each(keep),
    }?;
    Ok(List::from(parts).into())
}

fn has_only(call: &Call<Value>, wanted: fn(char) -> bool, unwanted: fn(char) -> bool) -> Answer {
    let text = this(call)?;
    Ok((text.contains(wanted) && !text.contains(unwanted)).into())
}

/// A character stays one, which is Rhai's to do.
fn recased(call: &Call<Value>, recase: fn(&str) -> String) -> Answer {
    let Value::Text(text) = call.receiver else { return ask_rhai(call) };
    limits::reserve(text.len())?;
    Ok(recase(&this(call)?).as_str().into())
}

/// Rhai's function of the same name. A character that has none is tried as a text.
fn through_rhai(call: &Call<Value>) -> Answer<Called> {
    let try_on = |receiver: Value| {
        let all = [std::slice::from_ref(&receiver), call.arguments].concat();
        call_standard(call.world, call.name(), &all)
    };
    let as_text = || try_on(call.receiver.text()?.into());
    try_on(call.receiver.clone()).or_else(as_text).ok_or_else(|| call.wrong_types())?
}

fn ask_rhai(call: &Call<Value>) -> Answer {
    Ok(through_rhai(call)?.answer)
}

fn changed_copy(call: &Call<Value>) -> Answer {
    Ok(through_rhai(call)?.changed)
}

/// The other text, if this one compares so with it.
fn extreme(call: &Call<Value>, loses: Ordering) -> Answer {
    let (this, other) = (call.receiver, &call.arguments[0]);
    Ok(if order_of(this, other)? == loses { other } else { this }.clone())
}
