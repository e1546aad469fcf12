//! In a browser there are two stacks. Ours lies at the start of memory and grows down. The
//! browser's is small and cannot be seen from here, so after each stride along ours, the page is
//! asked to find room on it. `web/page/engine/stack.ts` is the other side.

#![allow(unsafe_code, reason = "the work crosses the page as an address")]

use std::cell::Cell;

use super::position;

/// Our own stack keeps this much for the last stride.
const FLOOR: usize = 1 << 20;
const FIRST_STRIDE: usize = 8 << 10;

type Job<'a> = &'a mut dyn FnMut();

#[link(wasm_import_module = "browser")]
unsafe extern "C" {
    /// Calls [`resume`] with this job before it returns, unless there is no room.
    fn deeper(job: *mut ());
}

thread_local! {
    /// Where the present stride ends.
    static LIMIT: Cell<usize> = Cell::new(position() - FIRST_STRIDE);
}

#[inline]
pub fn has_room() -> bool {
    position() > LIMIT.get()
}

/// `None` if there is no more stack to be had.
#[cold]
pub fn on_more_stack<T>(work: impl FnOnce() -> T) -> Option<T> {
    if position() < FLOOR {
        return None;
    }
    let (limit, mut work, mut outcome) = (LIMIT.get(), Some(work), None);
    let mut job: Job = &mut || outcome = work.take().map(|work| work());
    // SAFETY: the job outlives the call.
    unsafe { deeper((&raw mut job).cast()) };
    LIMIT.set(limit);
    if work.is_none() && outcome.is_none() {
        // A trap ended the job halfway, and has to go on up.
        core::arch::wasm32::unreachable();
    }
    outcome
}

/// # Safety
///
/// `job` is what [`deeper`] was given, and that call is still under way.
#[unsafe(no_mangle)]
unsafe extern "C" fn resume(job: *mut (), stride: usize) {
    LIMIT.set(position() - stride);
    unsafe { (*job.cast::<Job>())() }
}
