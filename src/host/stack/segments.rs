//! On a computer, the stack grows by whole segments.

use std::cell::Cell;

use super::position;

/// More than any code uses between two looks at the stack.
const ROOM: usize = 192 << 10;
const SEGMENT: usize = 4 << 20;
const MAX_SEGMENTS: usize = 32;
const UNKNOWN: usize = usize::MAX;

thread_local! {
    static SEGMENTS: Cell<usize> = const { Cell::new(0) };
    /// Where the room ends, in the segment that is in use.
    static LIMIT: Cell<usize> = const { Cell::new(UNKNOWN) };
}

#[inline(always)]
pub fn has_room() -> bool {
    position() > LIMIT.get()
}

/// `None` if there is no more stack to be had.
#[cold]
#[inline(never)]
pub fn on_more_stack<T>(work: impl FnOnce() -> T) -> Option<T> {
    if LIMIT.get() == UNKNOWN {
        find_the_limit();
    }
    if has_room() {
        return Some(work());
    }
    if SEGMENTS.get() >= MAX_SEGMENTS {
        return None;
    }
    Some(on_a_stack_of(SEGMENT, work))
}

/// Runs some work on a new segment of this many bytes. Only those that it uses take memory.
pub fn on_a_stack_of<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    let _outer = Outer { segments: SEGMENTS.replace(SEGMENTS.get() + 1), limit: LIMIT.get() };
    stacker::grow(bytes, || {
        find_the_limit();
        work()
    })
}

fn find_the_limit() {
    LIMIT.set(
        stacker::remaining_stack().map_or(UNKNOWN, |left| position().saturating_sub(left) + ROOM),
    );
}

/// The segment to go back to, even after a panic.
struct Outer {
    segments: usize,
    limit: usize,
}

impl Drop for Outer {
    fn drop(&mut self) {
        SEGMENTS.set(self.segments);
        LIMIT.set(self.limit);
    }
}
