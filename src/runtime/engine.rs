//! Rhai's engine. The domain's objects are registered in it, and it supplies most of the functions
//! on texts and numbers.

pub mod package;
pub mod standard;

mod guest;

mod crossing;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

pub use crossing::{from_rhai, to_rhai};
pub use guest::Guest;
use rhai::{Dynamic, Engine};

use super::heap::{Answer, Value, World};
use crate::host::limits;
use crossing::{Line, stop_from};

thread_local! {
    /// A thread's worlds share it, since filling it takes longer than a small program does.
    static ENGINE: OnceCell<Engine> = const { OnceCell::new() };
    /// A message may send another before it ends, so each takes a line of its own.
    #[allow(clippy::vec_box, reason = "a line is large, and is moved in and out for each message")]
    static FREE_LINES: RefCell<Vec<Box<Line>>> = const { RefCell::new(Vec::new()) };
}

/// Has the engine look up one of the domain's messages, and call it.
#[inline]
pub fn send(world: &Rc<World>, receiver: &Value, name: &str, arguments: &[Value]) -> Answer {
    let receiver = &mut to_rhai(receiver, world);
    let answer = with_line(world, |engine, line| match arguments {
        [] => line.call(engine, name, &mut [receiver]),
        [only] => line.call(engine, name, &mut [receiver, &mut to_rhai(only, world)]),
        _ => {
            let mut arguments: Vec<Dynamic> =
                arguments.iter().map(|it| to_rhai(it, world)).collect();
            line.call(
                engine,
                name,
                &mut [receiver].into_iter().chain(&mut arguments).collect::<Vec<_>>(),
            )
        }
    });
    Ok(from_rhai(answer.map_err(|error| stop_from(*error))?))
}

/// Calls one of Rhai's own functions: see [`standard::call`].
pub fn call_standard(
    world: &World,
    name: &str,
    arguments: &[Value],
) -> Option<Answer<standard::Called>> {
    with_line(world, |engine, line| standard::call(engine, line, name, arguments))
}

#[inline(always)]
fn with_line<T>(world: &World, work: impl FnOnce(&Engine, &mut Line) -> T) -> T {
    ENGINE.with(|engine| {
        let engine = engine.get_or_init(|| {
            let mut engine = Engine::new_raw();
            limits::uncounted(|| {
                engine.register_global_module(package::module(world.domain).into())
            });
            engine
        });
        let mut line =
            FREE_LINES.with_borrow_mut(Vec::pop).unwrap_or_else(|| Line::new(engine).into());
        let outcome = work(engine, &mut line);
        FREE_LINES.with_borrow_mut(|lines| lines.push(line));
        outcome
    })
}
