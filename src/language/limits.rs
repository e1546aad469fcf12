//! The limits that turn a runaway program into a short error.

use std::cell::Cell;

use super::errors::{Cause, Problem};
use crate::host::interrupt;

const MIB: usize = 1 << 20;
pub const MAX_CALLS: usize = 10_000;
pub const MAX_BRACKETS: usize = 500;
/// Rhai counts about three levels for a bracket and one for each term of a sum.
pub const MAX_EXPRESSION_DEPTH: usize = 5_000;
pub const MAX_LIST_DEPTH: usize = 2_000;
/// Allocating this much counts as one operation, so copying big lists cannot dodge a budget.
const BYTES_PER_OPERATION: usize = 256;

/// What a program may use. None of it depends on the machine's speed.
#[derive(Clone, Copy)]
pub struct Budget {
    pub operations: u64,
    pub memory: usize,
    /// The result is graded or ranked.
    pub for_marks: bool,
}

impl Budget {
    /// For someone at the keyboard, who has Ctrl-C.
    pub const OPEN: Self = Self { operations: u64::MAX, memory: 256 * MIB, for_marks: false };
    /// For each case of a transcript.
    pub const TRANSCRIPT: Self = Self { operations: 1_000_000_000, ..Self::OPEN };
    /// For each case of a student's submission.
    pub const SUBMISSION: Self = Self { operations: 20_000_000, for_marks: true, ..Self::OPEN };
    /// For each decision of a bot.
    pub const BOT: Self = Self { operations: 100_000, memory: 16 * MIB, for_marks: true };

    /// The stack that a thread needs. Dropping a chain of objects that fills the memory recurses
    /// once for each link. It is address space only, until it is used.
    pub const fn stack(self) -> usize {
        3 * self.memory
    }

    pub fn is_open(self) -> bool {
        self.operations == u64::MAX
    }
}

pub struct Meter {
    /// The most that `live` may reach.
    ceiling: Cell<isize>,
    /// Bytes allocated and not yet freed.
    live: Cell<isize>,
    operations_left: Cell<i64>,
    /// The budget of operations in force, to name it when it runs out.
    cap: Cell<u64>,
    /// The lowest address that calls may take the stack to.
    stack_floor: Cell<usize>,
    budget: Cell<Budget>,
}

thread_local! {
    pub static METER: Meter = const {
        Meter {
            ceiling: Cell::new(0),
            live: Cell::new(0),
            operations_left: Cell::new(0),
cap: Cell::new(0),
            stack_floor: Cell::new(0),
            budget: Cell::new(Budget::OPEN),
        }
    };
}

impl Meter {
    pub fn count(&self, allocated: usize, freed: usize) {
        self.live
            .set(self.live.get().wrapping_add_unsigned(allocated).wrapping_sub_unsigned(freed));
        self.operations_left
            .set(self.operations_left.get().wrapping_sub((allocated / BYTES_PER_OPERATION) as i64));
    }
}

/// The bytes that this thread holds.
pub fn memory_in_use() -> isize {
    METER.with(|meter| meter.live.get())
}

/// Starts metering a run. `baseline` is the memory that was in use before its world existed.
pub(super) fn begin(budget: Budget, baseline: isize) {
    let (limit, used) = (budget.memory as isize, memory_in_use() - baseline);
    // A world that is already full still needs room to answer, and to let something go.
    // It gets less each time around, so that repeating a runaway cannot exhaust the machine.
    let headroom = if used < 2 * limit { limit / 16 } else { limit / 256 };
    METER.with(|meter| {
        meter.ceiling.set(baseline + limit.max(used + headroom));
        meter.stack_floor.set(stack_position().saturating_sub(budget.stack() / 2));
        meter.budget.set(budget);
        meter.cap.set(budget.operations);
    });
}

/// For memory that is ours and not the program's.
pub fn uncounted(run: impl FnOnce()) {
    let before = memory_in_use();
    run();
    METER.with(|meter| meter.ceiling.set(meter.ceiling.get() + meter.live.get() - before));
}

pub(super) fn operations_left() -> u64 {
    METER.with(|meter| meter.operations_left.get().try_into().unwrap_or(0))
}

pub fn allow_operations(operations: u64) {
    METER.with(|meter| meter.operations_left.set(operations.try_into().unwrap_or(i64::MAX)));
}

/// Gives some code a smaller budget of its own, and charges what it used.
pub fn within<T>(operations: u64, run: impl FnOnce() -> T) -> T {
    let outer = operations_left();
    let allowed = outer.min(operations);
    let cap = METER
        .with(|meter| meter.cap.replace(if allowed < outer { allowed } else { meter.cap.get() }));
    allow_operations(allowed);
    let outcome = run();
    allow_operations(outer - allowed + operations_left());
    METER.with(|meter| meter.cap.set(cap));
    outcome
}

pub(super) fn budget() -> Budget {
    METER.with(|meter| meter.budget.get())
}

/// Charges some work, and fails on Ctrl-C or past any limit. Rhai calls it for every operation.
#[inline]
pub fn spend(operations: u32) -> Result<(), Problem> {
    let within = METER.with(|meter| {
        let left = meter.operations_left.get() - i64::from(operations);
        meter.operations_left.set(left);
        left >= 0 && meter.live.get() <= meter.ceiling.get()
    });
    if within && !interrupt::requested() { Ok(()) } else { Err(why_stopped()) }
}

#[cold]
fn why_stopped() -> Problem {
    if interrupt::requested() {
        return Problem::new("interrumpido con Ctrl-C").caused_by(Cause::Interrupted);
    }
    reserve(0).err().unwrap_or_else(|| {
        Problem::new(format!(
            "el programa pasó del límite de {} operaciones",
            METER.with(|meter| meter.cap.get())
        ))
        .hint("¿hay un ciclo que nunca termina?")
        .caused_by(Cause::Limit)
    })
}

/// For a single call that is about to allocate a lot.
pub(super) fn reserve(bytes: usize) -> Result<(), Problem> {
    if METER.with(|meter| meter.live.get().saturating_add_unsigned(bytes) <= meter.ceiling.get()) {
        return Ok(());
    }
    Err(Problem::new(format!(
        "el programa pasó del límite de {} MiB de memoria",
        budget().memory / MIB
    ))
    .hint("¿hay una lista o un texto que crece sin parar?")
    .caused_by(Cause::Memory))
}

pub(super) fn check_depth(calls: usize) -> Result<(), Problem> {
    let deep = calls > MAX_CALLS || stack_position() < METER.with(|meter| meter.stack_floor.get());
    if deep { Err(too_deep()) } else { Ok(()) }
}

pub(super) fn too_deep() -> Problem {
    Problem::new("hay demasiados mensajes anidados, uno dentro de otro")
        .hint("¿hay un método o una función que se llama a sí mismo sin un caso que lo detenga?")
        .caused_by(Cause::Limit)
}

fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}
