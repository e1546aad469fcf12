//! A message that its receiver does not declare. It may be in Rhai's library, or in one of Rhai's
//! ways to give methods to a value that is not an object. Otherwise it is an error.

use rhai::{Dynamic, EvalContext, ImmutableString};

use super::calls::ask_rhai;
use super::site::Site;
use crate::runtime::dispatch::{self, call_block};
use crate::runtime::errors::{not_understood, property};
use crate::runtime::failure::{Answer, NoAnswer};
use crate::runtime::heap::{Class, Frame, Variable};
use crate::runtime::inspection::comparing::{as_text, identical};
use crate::runtime::inspection::showing::error_message;
use crate::runtime::message::{Caller, Request, Role};
use crate::runtime::namespace::choose;
use crate::runtime::operations::access;
use crate::runtime::value::Value;
use crate::text::{Cause, Problem};

/// The messages that Rhai lets one send with no parentheses, as in `lista.len`.
const GETTERS: &str = "len is_empty bytes chars bits tag floor ceiling round int fraction is_nan \
    is_finite is_infinite is_zero is_odd is_even start end is_inclusive is_exclusive name \
    is_anonymous elapsed";

pub struct Fallback<'a> {
    pub site: &'a Site,
    pub name: &'a str,
    /// The message that answered the receiver. Empty if none did.
    pub previous: &'a str,
    pub is_to_this: bool,
}

impl Fallback<'_> {
    /// `receptor.nombre`, with no parentheses.
    pub fn getter(&self, context: &mut EvalContext, receiver: &Value) -> Answer {
        let name = self.name;
        let wrong = || property(receiver, &receiver.messages(), name).into();
        match receiver {
            Value::Own(error) if name == "message" && error_message(error).is_some() => {
                Ok(error.look(Class::MESSAGE_SLOT, Dynamic::clone).unwrap_or_default())
            }
            Value::Plain(plain) if plain.is_unit() => Err(self.sent_to_nothing(plain).into()),
            _ if receiver.is_object() || !GETTERS.split(' ').any(|it| it == name) => Err(wrong()),
            _ => {
                let mut value = [receiver.clone().into()];
                let ours = context.send(self.site.world(), &value[0], name, &[]);
                ours.or_else(|_| {
                    Ok(ask_rhai(&format!("get${name}"), &mut value).ok_or_else(wrong)??.0)
                })
            }
        }
    }

    /// One of Rhai's methods may replace its receiver, as `this = 5` does. That goes in `changed`.
    #[inline(never)]
    pub fn method(
        &self,
        context: &mut EvalContext,
        request: &mut Request,
        receiver: &Value,
        arguments: &[Dynamic],
        changed: &mut Option<Dynamic>,
    ) -> Answer {
        let (name, original): (&str, Dynamic) = (self.name, receiver.clone().into());
        let unknown = || not_understood(receiver, &receiver.messages(), name, arguments);
        let overloads = self.site.namespace().functions.find(name).unwrap_or_default();
        let type_name = match receiver.type_name() {
            "i64" => "int",
            "f64" => "float",
            other => other,
        };
        let function = choose(&overloads, arguments.len(), Some(type_name));
        if receiver.is_object() || matches!(receiver, Value::Class(_)) {
            let outside = function.map(|function| {
                format!(
                    "fn {} está escrita afuera del objeto: para ser un método va antes de la \
                     llave que lo cierra",
                    function.signature
                )
            });
            let attribute = receiver.attributes().into_iter().find(|(it, _)| it == name);
            let attribute =
                attribute.filter(|_| self.is_to_this).map(|(_, value)| match Value::of(&value) {
                    Value::Block(_) => {
                        format!("{name} guarda un bloque, que se ejecuta con this.{name}.call(…)")
                    }
                    _ => format!("{name} es un atributo, y se lee sin paréntesis: this.{name}"),
                });
            return Err(unknown().maybe_hint(outside).maybe_hint(attribute).into());
        }
        let mut all = [std::slice::from_ref(&original), arguments].concat();
        if matches!(receiver, Value::Plain(_))
            && name != "take"
            && let Some(answered) = ask_rhai(name, &mut all)
        {
            let (answer, role) = answered?;
            (request.role, *changed) = (role, Some(all[0].take()).filter(|_| role != Role::Query));
            return Ok(answer);
        }
        if let Some(text) = as_text(&original).filter(|_| original.is_char())
            && let Some(answer) =
                dispatch::send(context, request, &Value::Plain(text.into()), arguments)
        {
            return answer;
        }
        let this = Variable::new(original.clone());
        let held = block_in(receiver, &name.into());
        let answer = match (held, arguments.first().map(Value::of), function) {
            (Some(Value::Block(block)), ..) => call_block(context, &block, Some(&this), arguments),
            (_, Some(Value::Block(block)), _) if name == "call" => {
                call_block(context, &block, Some(&this), &arguments[1..])
            }
            (.., Some(function)) => function
                .call(context, &Frame { rhai_this: Some(&this), arguments, ..Frame::default() }),
            _ if original.is_unit() => Err(self.sent_to_nothing(&original).into()),
            _ => {
                let as_function = choose(&overloads, arguments.len() + 1, None).map(|it| {
                    format!("{} es una función: el valor va entre sus paréntesis", it.signature)
                });
                Err(unknown().maybe_hint(as_function).into())
            }
        };
        *changed = Some(this.get()).filter(|now| !identical(now, &original));
        answer
    }

    pub fn sent_to_nothing(&self, nothing: &Dynamic) -> Problem {
        let hint = match NoAnswer::of(nothing) {
            Some(reason) if !self.previous.is_empty() => reason.explanation(self.previous),
            _ => "vale (): ¿es un find que no encontró nada, o un atributo que todavía no tiene \
                  valor?"
                .to_owned(),
        };
        let name = self.name;
        Problem::new(format!(
            "no hay a quién enviarle {name}: lo que está antes del punto no responde nada"
        ))
        .hint(hint)
        .caused_by(Cause::Missing)
    }
}

/// In Rhai, a map's key that holds a block is one of its methods.
#[inline(always)]
pub fn block_in(receiver: &Value, name: &ImmutableString) -> Option<Value> {
    let Value::Map(_) = receiver else { return None };
    let held = access::get(receiver, &name.clone().into(), true).ok()?;
    Some(Value::of(&held)).filter(|held| matches!(held, Value::Block(_)))
}
