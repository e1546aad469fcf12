//! The one path by which a message reaches its receiver, and a block gets run.

use std::rc::Rc;

use rhai::{Dynamic, EvalContext};

use super::errors::not_understood;
use super::failure::Answer;
use super::heap::{Closure, ClosureCode, Frame, Header, Instance, Variable, deeper};
use super::library::{EVERY_VALUE, messages_for};
use super::message::{Cache, Caller, Request, Role};
use super::value::Value;
use super::world::World;
use crate::text::{Problem, counted, fold};

/// `None` if the receiver does not understand it.
#[inline(always)]
pub fn send(
    context: &mut EvalContext,
    request: &mut Request,
    receiver: &Value,
    arguments: &[Dynamic],
) -> Option<Answer> {
    if let Value::Own(object) = receiver {
        let class = &object.class;
        if let Some(method) =
            request.cache.get(class.id, || class.find_method(request.name, arguments.len()))
        {
            return Some(run_method(context, object, method, arguments));
        }
    }
    send_to_ours(context, request, receiver, arguments)
}

/// `method` is a position in the object's class.
#[inline(always)]
pub fn run_method(
    context: &mut EvalContext,
    object: &Rc<Instance>,
    method: usize,
    arguments: &[Dynamic],
) -> Answer {
    object.class.methods[method]
        .call(context, &Frame { object: Some(object), closure: None, rhai_this: None, arguments })
}

/// The messages that are written in Rust.
#[inline]
fn send_to_ours(
    context: &mut EvalContext,
    request: &mut Request,
    receiver: &Value,
    arguments: &[Dynamic],
) -> Option<Answer> {
    let answer = match receiver {
        Value::Own(_) => None,
        Value::Builtin(object) => object.receive(request, context, arguments),
        Value::Block(block) if request.name == "call" => {
            Some(call_block(context, block, None, arguments))
        }
        Value::Block(block) if request.name == "curry" => Some(Ok(curry(block, arguments))),
        _ => request.deliver(messages_for(receiver), receiver, context, arguments),
    };
    answer.or_else(|| request.deliver(EVERY_VALUE, receiver, context, arguments))
}

#[inline]
pub fn call_block(
    context: &mut EvalContext,
    block: &Rc<Closure>,
    rhai_this: Option<&Rc<Variable>>,
    arguments: &[Dynamic],
) -> Answer {
    let with_curried;
    let arguments = if block.curried.is_empty() {
        arguments
    } else {
        with_curried = [&block.curried[..], arguments].concat();
        &with_curried[..]
    };
    let frame = Frame { object: block.object.as_ref(), closure: Some(block), rhai_this, arguments };
    match &block.code {
        ClosureCode::Written(routine) if routine.arity() == arguments.len() => {
            routine.call(context, &frame)
        }
        ClosureCode::Written(routine) => Err(Problem::new(
            "el bloque no recibe la cantidad de argumentos que tiene entre sus barras",
        )
        .hint(format!(
            "tiene {}, y se le pasa {}",
            counted(routine.arity(), "parámetro"),
            arguments.len()
        ))
        .into()),
        ClosureCode::Named { call, .. } => deeper(context, |context| call(context, &frame)),
    }
}

fn curry(block: &Closure, arguments: &[Dynamic]) -> Dynamic {
    let (code, captured, object) =
        (block.code.clone(), block.captured.clone(), block.object.clone());
    let curried = [&block.curried[..], arguments].concat();
    Value::Block(Rc::new(Closure { header: Header::default(), code, captured, curried, object }))
        .into()
}

impl Caller for EvalContext<'_, '_, '_, '_, '_, '_> {
    fn send(
        &mut self,
        world: &World,
        receiver: &Dynamic,
        name: &str,
        arguments: &[Dynamic],
    ) -> Answer {
        let (receiver, cache, folded) = (Value::of(receiver), Cache::default(), fold(name));
        let mut request = Request { world, name: &folded, cache: &cache, role: Role::Run };
        send(self, &mut request, &receiver, arguments).unwrap_or_else(|| {
            Err(not_understood(&receiver, &receiver.messages(), name, arguments).into())
        })
    }

    fn call(
        &mut self,
        block: &Rc<Closure>,
        rhai_this: Option<&Rc<Variable>>,
        arguments: &[Dynamic],
    ) -> Answer {
        call_block(self, block, rhai_this, arguments)
    }
}
