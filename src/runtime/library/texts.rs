//! What a text understands. Rhai does most of the work, but here a text never changes.

use rhai::{Dynamic, ImmutableString};

use super::queries::count;
use super::sorting::order_of;
use crate::host::limits;
use crate::runtime::errors::wrong_kinds;
use crate::runtime::failure::Answer;
use crate::runtime::inspection::comparing::{BYTES_PER_OPERATION, as_text};
use crate::runtime::message::{Call, Message};
use crate::runtime::operations::access;
use crate::runtime::standard;
use crate::runtime::value::Value;
use crate::text::Problem;

pub static OWN: &[Message<Value>] = &[
    Message::query("len()", "Cuántas letras tiene.", |call| {
        Ok(count(this(call)?.chars().count()))
    }),
    Message::query("is_empty()", "Si no tiene ninguna.", |call| Ok(this(call)?.is_empty().into())),
    Message::query("contains(texto)", "Si lo tiene adentro.", |call| {
        Ok(this(call)?.contains(call.text(0)?.as_str()).into())
    }),
    Message::query("starts_with(texto)", "Si empieza así.", ask_rhai),
    Message::query("ends_with(texto)", "Si termina así.", ask_rhai),
    Message::query("index_of(texto)", "En qué posición empieza, o -1.", ask_rhai),
    Message::query("to_upper()", "Otro texto, en mayúsculas.", ask_rhai),
    Message::query("to_lower()", "Otro texto, en minúsculas.", ask_rhai),
    Message::query("sub_string(desde, largo)", "Otro texto, con una parte.", ask_rhai),
    Message::query(
        "split(separador)",
        "La lista de sus partes. Con \"\", la de sus letras.",
        |call| {
            if !call.text(0).is_ok_and(|separator| separator.is_empty()) {
                return ask_rhai(call);
            }
            let text = this(call)?;
            limits::reserve(text.len().saturating_mul(80))?;
            Ok(Value::list(text.chars().map(|letter| letter.to_string().into())))
        },
    ),
    Message::query(
        "replace(viejo, nuevo)",
        "Otro texto, con nuevo en lugar de cada viejo.",
        changed_copy,
    ),
    Message::query("trim()", "Otro texto, sin los espacios de los bordes.", changed_copy),
    Message::query("pad(largo, relleno)", "Otro texto, rellenado hasta ese largo.", changed_copy),
    Message::query("parse_int()", "El número entero que está escrito.", ask_rhai),
    Message::query("parse_float()", "El número que está escrito.", ask_rhai),
    Message::query("max(otro)", "", |call| extreme(call, std::cmp::Ordering::Less)),
    Message::query("min(otro)", "", |call| extreme(call, std::cmp::Ordering::Greater)),
    Message::query("append(x)", "", changed_copy),
    Message::query("clear()", "", changed_copy),
    Message::query("crop(desde)", "", changed_copy),
    Message::query("crop(desde, largo)", "", changed_copy),
    Message::query("make_lower()", "", changed_copy),
    Message::query("make_upper()", "", changed_copy),
    Message::query("remove(texto)", "", changed_copy),
    Message::query("set(posicion, letra)", "", |call| {
        // Rhai's ignores a position that does not exist.
        access::get(call.receiver, &call.arguments[0], false).map(drop)?;
        changed_copy(call)
    }),
    Message::query("truncate(largo)", "", changed_copy),
    Message::query("pop()", "", no_pop),
    Message::query("pop(largo)", "", no_pop),
];

fn this(call: &Call<Value>) -> Result<ImmutableString, Problem> {
    let text = if let Value::Plain(text) = call.receiver {
        as_text(text).unwrap_or_default()
    } else {
        ImmutableString::new()
    };
    limits::spend(text.len() / BYTES_PER_OPERATION).map(|()| text)
}

/// Answers what Rhai's function of the same name does, and the text as it left it.
fn through_rhai(call: &Call<Value>) -> Result<(Dynamic, Dynamic), Problem> {
    let mut all: Vec<Dynamic> =
        [this(call)?.into()].into_iter().chain(call.arguments.iter().cloned()).collect();
    let answer = standard::call(call.name(), &mut all)
        .ok_or_else(|| wrong_kinds(call.written, call.arguments))??;
    Ok((answer, all[0].take()))
}

fn ask_rhai(call: &mut Call<Value>) -> Answer {
    Ok(through_rhai(call)?.0)
}

fn changed_copy(call: &mut Call<Value>) -> Answer {
    Ok(through_rhai(call)?.1)
}

/// The other text, if this one compares so with it.
fn extreme(call: &Call<Value>, loses: std::cmp::Ordering) -> Answer {
    let (this, other) = (Dynamic::from(this(call)?), &call.arguments[0]);
    Ok(if order_of(&this, other)? == loses { other.clone() } else { this })
}

fn no_pop(_: &mut Call<Value>) -> Answer {
    let problem = Problem::new("un texto no cambia: no se le puede sacar la última letra");
    Err(problem
        .hint("la última es texto[-1], y las demás, texto.sub_string(0, texto.len() - 1)")
        .into())
}
