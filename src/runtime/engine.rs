//! Rhai's engine. The domain's objects are registered in it, and it supplies most of the functions
//! on texts and numbers.

pub mod package;
pub mod standard;

mod guest;

mod crossing;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

pub use crossing::Wrapper;
pub use guest::Guest;
use rhai::{Dynamic, Engine};
pub use standard::call as call_standard;

use super::heap::{Answer, Value, World};
use crate::host::limits;
use crossing::{Line, from_rhai, stop_from, to_rhai};

thread_local! {
    /// A thread's worlds share it, since filling it takes longer than a small program does.
    static ENGINE: OnceCell<(Engine, [RefCell<Line>; 2])> = const { OnceCell::new() };
}

/// Has the engine look up one of the domain's messages, and call it.
#[inline(never)]
pub fn send(
    world: &Rc<World>,
    receiver: &Value,
    name: &str,
    arguments: &[Value],
    [first, second]: &[Wrapper; 2],
) -> Answer {
    let call = |all: &mut [&mut Dynamic]| {
        with_line(world, |engine, line| match line.call(engine, name, all) {
            Ok(ref answer) => from_rhai(answer, Ok),
            Err(error) => Err(stop_from(*error)),
        })
    };
    first.lend(receiver, world, |receiver| match arguments {
        [] => call(&mut [receiver]),
        [only] => second.lend(only, world, |only| call(&mut [receiver, only])),
        _ => {
            let mut others: Vec<Dynamic> = arguments.iter().map(|it| to_rhai(it, world)).collect();
            call(&mut Vec::from_iter([receiver].into_iter().chain(&mut others)))
        }
    })
}

#[inline(always)]
fn with_line<T>(world: &World, work: impl FnOnce(&Engine, &mut Line) -> T) -> T {
    ENGINE.with(|engine| {
        let (engine, lines) = engine.get_or_init(|| start(world));
        // A message may send another before it ends, and each needs a line of its own.
        let (mut free, mut extra) = (lines.iter().find_map(|it| it.try_borrow_mut().ok()), None);
        let line = match &mut free {
            Some(line) => &mut **line,
            None => &mut **extra.insert(Box::new(Line::new(engine))),
        };
        work(engine, line)
    })
}

#[cold]
fn start(world: &World) -> (Engine, [RefCell<Line>; 2]) {
    limits::uncounted(|| {
        let mut engine = Engine::new_raw();
        engine.register_global_module(package::module(world.domain).into());
        let lines = std::array::from_fn(|_| Line::new(&engine).into());
        (engine, lines)
    })
}
