//! How the stage's messages read their arguments.

use std::rc::Rc;

use super::actor::Actor;
use super::media::unknown_among;
use super::messenger::Messenger;
use super::state::{Size, Stage};
use crate::domain::tecla::Tecla;
use crate::runtime::{Block, Call, State, Value};
use crate::text::Problem;

pub type StageCall<'a> = Call<'a, State<Stage>>;

pub fn messenger<'a>(call: &StageCall<'a>) -> Messenger<'a> {
    call.get().messenger(call.world)
}

pub fn size(call: &StageCall, is_board: bool) -> Result<Size, Problem> {
    let side = |index| call.whole(index, 1..=if is_board { 100 } else { 2048 });
    Ok(Size { width: side(0)? as u32, height: side(1)? as u32, is_board })
}

/// The first argument, which has to be fit to be an actor.
pub fn actor(call: &StageCall) -> Result<Actor, Problem> {
    match &call.arguments[0] {
        object if object.is_object() => Actor::new(object),
        Value::Class(class) => {
            Err(call.wrong(0, "un objeto").hint(format!("para crear uno: nuevo {class}(…)")))
        }
        other => Err(call.wrong(0, "un objeto").maybe_hint(other.is_collection().then(|| {
            format!("van de a uno: lista.for_each(|actor| escenario.{}(actor))", call.name())
        }))),
    }
}

/// The last argument, which has to be a block with no parameters.
pub fn block(call: &StageCall) -> Result<Rc<Block>, Problem> {
    let index = call.arguments.len() - 1;
    let hint = "un bloque sin parámetros empieza con dos barras: || pepita.volar(1)";
    match &call.arguments[index] {
        Value::Block(block) if block.arity == 0 => Ok(block.clone()),
        _ => Err(call.wrong(index, "un bloque sin parámetros").hint(hint)),
    }
}

pub fn key(call: &StageCall, index: usize) -> Result<Tecla, Problem> {
    key_in(call, index, &call.arguments[index])
}

/// One key or a collection of them. It is empty if the message was sent without this argument.
pub fn keys(call: &StageCall, index: usize) -> Result<Vec<Tecla>, Problem> {
    match call.arguments.get(index) {
        None => Ok(Vec::new()),
        Some(keys) if keys.is_collection() => {
            let mut distinct = Vec::new();
            for name in call.elements(index)? {
                let key = key_in(call, index, &name)?;
                if !distinct.contains(&key) {
                    distinct.push(key);
                }
            }
            Ok(distinct)
        }
        Some(_) => Ok(vec![key(call, index)?]),
    }
}

fn key_in(call: &StageCall, index: usize, name: &Value) -> Result<Tecla, Problem> {
    let Some(name) = name.text() else {
        let hint = name.whole().map(|digit| {
            format!("las teclas de los números también van entre comillas: \"{digit}\"")
        });
        return Err(call.wrong(index, "el nombre de una tecla, entre comillas").maybe_hint(hint));
    };
    let named = Tecla::CON_NOMBRE.map(|(name, _)| name);
    Tecla::llamada(&name)
        .ok_or_else(|| unknown_among("la tecla", &name, &named, "una letra, un dígito"))
}
