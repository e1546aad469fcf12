//! A stack that grows when it is needed, so that deep recursion is an error and never a crash.

use std::cell::Cell;

use crate::text::{Cause, Problem};

/// More than any code uses between two calls to [`with_room`].
const ROOM: usize = 192 << 10;
const SEGMENT: usize = 4 << 20;
const MAX_SEGMENTS: usize = 32;

thread_local! {
    static SEGMENTS: Cell<usize> = const { Cell::new(0) };
}

/// Every recursion whose depth the student decides goes through here.
#[inline]
pub fn with_room<T, E: From<Problem>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let has_room = stacker::remaining_stack().is_some_and(|left| left > ROOM);
    if has_room { work() } else { on_new_segment(work) }
}

#[cold]
fn on_new_segment<T, E: From<Problem>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let segments = SEGMENTS.get();
    if segments >= MAX_SEGMENTS {
        return Err(too_deep().into());
    }
    SEGMENTS.set(segments + 1);
    let outcome = stacker::grow(SEGMENT, work);
    SEGMENTS.set(segments);
    outcome
}

pub fn too_deep() -> Problem {
    Problem::new("hay demasiados mensajes anidados, uno dentro de otro")
        .hint("¿hay un método o una función que se llama a sí mismo sin un caso que lo detenga?")
        .caused_by(Cause::Limit)
}
