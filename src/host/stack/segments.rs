//! On a computer, the stack grows by whole segments.

use std::cell::Cell;

/// More than any code uses between two looks at the stack.
const ROOM: usize = 192 << 10;
const SEGMENT: usize = 4 << 20;
const MAX_SEGMENTS: usize = 32;

thread_local! {
    static SEGMENTS: Cell<usize> = const { Cell::new(0) };
}

#[inline]
pub fn has_room() -> bool {
    stacker::remaining_stack().is_some_and(|left| left > ROOM)
}

/// `None` if there is no more stack to be had.
#[cold]
pub fn on_more_stack<T>(work: impl FnOnce() -> T) -> Option<T> {
    let segments = SEGMENTS.get();
    if segments >= MAX_SEGMENTS {
        return None;
    }
    SEGMENTS.set(segments + 1);
    let outcome = stacker::grow(SEGMENT, work);
    SEGMENTS.set(segments);
    Some(outcome)
}
