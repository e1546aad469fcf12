//! A stack that grows when it is needed, so that deep recursion is an error and never a crash.

#[cfg_attr(target_family = "wasm", path = "stack/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "stack/segments.rs")]
mod platform;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

pub use platform::*;

use crate::text::{Cause, Problem};

thread_local! {
    /// How many calls to [`free`] are under way, and whether any has left work for later.
    static FREEING: Cell<(u32, bool)> = const { Cell::new((0, false)) };
    /// With no destructor, it is still there while the thread's other variables are dropped.
    static LEFT_TO_FREE: ManuallyDrop<RefCell<Vec<Box<dyn Any>>>> =
        const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// Every recursion whose depth the student decides goes through here.
#[inline]
pub fn with_room<T, E: From<Problem>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    if has_room() {
        work()
    } else {
        platform::on_more_stack(work).unwrap_or_else(|| Err(too_deep().into()))
    }
}

/// Where on the stack the running code is. The stack grows towards lower addresses.
#[inline(always)]
fn position() -> usize {
    let here = 0_u8;
    (&raw const here).addr()
}

/// Drops a value that may be a link of a long chain. Dropping one link drops the next, so past
/// some depth the rest waits until the stack has unwound.
#[inline]
pub fn free(value: impl Any) {
    const MAX_DEPTH: u32 = 32;
    let (depth, has_work) = FREEING.get();
    if depth == MAX_DEPTH {
        FREEING.set((depth, true));
        return LEFT_TO_FREE.with(|left| left.borrow_mut().push(Box::new(value)));
    }
    FREEING.set((depth + 1, has_work));
    drop(value);
    if depth == 0 && FREEING.get().1 {
        free_the_rest();
    }
    FREEING.set((depth, FREEING.get().1));
}

#[cold]
fn free_the_rest() {
    while let Some(next) = LEFT_TO_FREE.with(|left| left.borrow_mut().pop()) {
        drop(next);
    }
    LEFT_TO_FREE.with(|left| left.take());
    FREEING.set((1, false));
}

pub fn too_deep() -> Problem {
    Problem::new("hay demasiados mensajes anidados, uno dentro de otro")
        .hint("¿hay un método o una función que se llama a sí mismo sin un caso que lo detenga?")
        .caused_by(Cause::Limit)
}
