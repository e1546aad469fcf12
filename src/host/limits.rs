//! The limits that turn a runaway program into a short error.
//!
//! Each thread has a meter. The allocator tells it about memory, running code tells it about
//! work, and [`spend`] is where a program finds out that it has to stop.

use std::cell::Cell;

use super::{interrupt, stack};
use crate::text::{Cause, Problem};

const MIB: usize = 1 << 20;
/// A browser never takes memory back, and may be on a phone.
const MEMORY: usize = if cfg!(target_family = "wasm") { 64 * MIB } else { 256 * MIB };
/// Allocating this much counts as one operation, so copying big lists cannot dodge a budget.
const BYTES_PER_OPERATION: usize = 256;
/// So does looking through this much of a text.
pub const BYTES_PER_LOOK: usize = 64;
/// How many messages may be under way, one inside another.
const MAX_DEPTH: u32 = 10_000;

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
    pub const OPEN: Self = Self { operations: u64::MAX, memory: MEMORY, for_marks: false };
    /// For each case of a transcript.
    pub const TRANSCRIPT: Self = Self { operations: 1_000_000_000, ..Self::OPEN };
    /// For each case of a student's submission.
    pub const SUBMISSION: Self = Self { operations: 20_000_000, for_marks: true, ..Self::OPEN };
    /// For each decision of a bot.
    pub const BOT: Self = Self { operations: 100_000, memory: 16 * MIB, for_marks: true };

    pub fn is_open(self) -> bool {
        self.operations == u64::MAX
    }
}

/// What is left of a budget. It lasts from one run to the next.
pub struct Allowance {
    budget: Budget,
    operations: Cell<u64>,
    /// The memory that was in use before the program's world existed.
    baseline: Cell<isize>,
    /// The memory that was in use after garbage was last collected.
    survived: Cell<isize>,
    collect_garbage: fn(),
}

/// The run in progress.
#[derive(Clone, Copy)]
struct Run {
    budget: Budget,
    /// The most memory that may be in use.
    ceiling: isize,
    survived: isize,
    collect_garbage: fn(),
}

struct Meter {
    /// Bytes allocated and not yet freed.
    in_use: Cell<isize>,
    /// Past this much memory, it is time to collect garbage or to stop.
    alarm: Cell<isize>,
    operations: Cell<i64>,
    depth: Cell<u32>,
    /// By all the runs that have ended.
    spent: Cell<u64>,
    run: Cell<Option<Run>>,
}

thread_local! {
    static METER: Meter = const {
        Meter {
            in_use: Cell::new(0),
            alarm: Cell::new(isize::MAX),
            operations: Cell::new(i64::MAX),
            depth: Cell::new(0),
            spent: Cell::new(0),
            run: Cell::new(None),
        }
    };
}

impl Allowance {
    pub fn new(budget: Budget, collect_garbage: fn()) -> Self {
        let (operations, now) = (budget.operations.into(), memory_in_use());
        Self { budget, operations, baseline: now.into(), survived: now.into(), collect_garbage }
    }

    /// From now on, for one that had no limit on its work.
    pub fn limit_if_open(&mut self, operations: u64) {
        if self.budget.is_open() {
            (self.budget.operations, self.operations) = (operations, operations.into());
        }
    }

    /// Runs some code under the limits.
    pub fn meter<T>(&self, work: impl FnOnce() -> T) -> T {
        let Self { budget, collect_garbage, .. } = *self;
        // The world that this one replaced may have been freed since.
        let baseline = self.baseline.get().min(memory_in_use());
        let limit = budget.memory as isize;
        if memory_in_use() - baseline > limit {
            uncharged(collect_garbage);
        }
        // A world that is already full still needs room to answer, and to let something go.
        // It gets less each time around, so that repeating a runaway cannot exhaust the machine.
        let used = memory_in_use() - baseline;
        let headroom = if used < 2 * limit { limit / 16 } else { limit / 256 };
        let ceiling = baseline + limit.max(used + headroom);
        let survived = self.survived.get().min(memory_in_use());
        let outer = (current(), operations_left());
        install(Some(Run { budget, ceiling, survived, collect_garbage }));
        allow_operations(self.operations.get());
        let outcome = work();
        let left = operations_left();
        let spent = self.operations.replace(left).min(i64::MAX as u64).saturating_sub(left);
        METER.with(|meter| meter.spent.set(meter.spent.get().saturating_add(spent)));
        self.baseline.set(baseline);
        self.survived.set(current().map_or(survived, |run| run.survived));
        install(outer.0);
        allow_operations(outer.1);
        outcome
    }
}

fn current() -> Option<Run> {
    METER.with(|meter| meter.run.get())
}

fn install(run: Option<Run>) {
    // Collecting only once the memory has doubled keeps its cost in proportion to the work.
    let alarm = |run: Run| {
        let used = run.survived - (run.ceiling - run.budget.memory as isize);
        run.ceiling.min(run.survived + used.max(MIB as isize))
    };
    METER.with(|meter| {
        meter.run.set(run);
        meter.alarm.set(run.map_or(isize::MAX, alarm));
    });
}

/// The allocator calls this, so it must not allocate.
#[inline]
pub fn count_memory(allocated: usize, freed: usize) {
    METER.with(|Meter { in_use, operations, .. }| {
        in_use.set(in_use.get().wrapping_add_unsigned(allocated).wrapping_sub_unsigned(freed));
        if allocated >= BYTES_PER_OPERATION {
            operations.set(operations.get() - (allocated / BYTES_PER_OPERATION) as i64);
        }
    });
}

/// The bytes that this thread holds.
pub fn memory_in_use() -> isize {
    METER.with(|meter| meter.in_use.get())
}

/// How many operations this thread's programs have used so far.
pub fn operations_spent() -> u64 {
    METER.with(|meter| meter.spent.get())
}

pub fn budget() -> Budget {
    current().map_or(Budget::OPEN, |run| run.budget)
}

fn operations_left() -> u64 {
    METER.with(|meter| meter.operations.get().try_into().unwrap_or(0))
}

pub fn allow_operations(operations: u64) {
    METER.with(|meter| meter.operations.set(operations.try_into().unwrap_or(i64::MAX)));
}

/// Runs work of our own, whose operations are not charged to the program.
pub fn uncharged<T>(work: impl FnOnce() -> T) -> T {
    let before = METER.with(|meter| meter.operations.get());
    let outcome = work();
    METER.with(|meter| meter.operations.set(before));
    outcome
}

/// Runs work of our own, whose operations and memory are not charged to the program.
pub fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    let before = memory_in_use();
    let outcome = uncharged(work);
    let grown = memory_in_use() - before;
    if grown != 0 {
        install(current().map(|run| Run { ceiling: run.ceiling + grown, ..run }));
    }
    outcome
}

/// Gives some code a smaller budget of its own, and charges what it used.
pub fn within<T>(operations: u64, work: impl FnOnce() -> T) -> T {
    let outer = operations_left();
    if outer <= operations {
        return work();
    }
    // The error names the budget that ran out.
    let rename = |operations: u64| {
        let renamed = |run: Run| Run { budget: Budget { operations, ..run.budget }, ..run };
        METER.with(|meter| meter.run.set(meter.run.get().map(renamed)));
    };
    let whole_budget = budget().operations;
    rename(operations);
    allow_operations(operations);
    let outcome = work();
    allow_operations(outer - operations + operations_left());
    rename(whole_budget);
    outcome
}

/// Charges some work, and fails on Ctrl-C or past any limit.
#[inline(always)]
pub fn spend(operations: usize) -> Result<(), Problem> {
    if charge(operations) { Ok(()) } else { collect_or_stop(0) }
}

/// False if some limit needs a closer look.
#[inline(always)]
fn charge(operations: usize) -> bool {
    let is_fine = METER.with(|meter| {
        let left = meter.operations.get() - operations.min(u32::MAX as usize) as i64;
        meter.operations.set(left);
        left >= 0 && meter.in_use.get() <= meter.alarm.get()
    });
    is_fine && !interrupt::requested()
}

/// Runs one of the student's functions, methods or blocks, one level further down.
#[inline(always)]
pub fn deeper<T, E: From<Problem>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let level = Level(METER.with(|meter| meter.depth.replace(meter.depth.get() + 1)));
    let is_fine = charge(1) && level.0 < MAX_DEPTH && stack::has_room();
    if is_fine { work() } else { carefully(level.0, work) }
}

/// The depth to go back to, however the call ends.
struct Level(u32);

impl Drop for Level {
    #[inline(always)]
    fn drop(&mut self) {
        METER.with(|meter| meter.depth.set(self.0));
    }
}

#[cold]
#[inline(never)]
fn carefully<T, E: From<Problem>>(depth: u32, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    collect_or_stop(0)?;
    if depth >= MAX_DEPTH { Err(stack::too_deep().into()) } else { stack::with_room(work) }
}

/// For a single step that is about to allocate this many bytes.
#[inline]
pub fn reserve(bytes: usize) -> Result<(), Problem> {
    let alarm = METER.with(|meter| meter.alarm.get());
    if memory_in_use().saturating_add_unsigned(bytes) <= alarm {
        Ok(())
    } else {
        collect_or_stop(bytes)
    }
}

/// The slow path of [`spend`] and [`reserve`]: collects garbage, and then checks every limit.
#[cold]
fn collect_or_stop(wanted: usize) -> Result<(), Problem> {
    let Some(run) = current() else { return Ok(()) };
    let needed = || memory_in_use().saturating_add_unsigned(wanted);
    // At the ceiling, a collection has to free a fair share, or the next would come at once.
    let margin = if needed() > run.ceiling { run.budget.memory as isize / 64 } else { 0 };
    if needed() > METER.with(|meter| meter.alarm.get()) && wanted <= run.budget.memory {
        uncharged(run.collect_garbage);
        install(Some(Run { survived: needed().min(run.ceiling), ..run }));
    }
    if interrupt::requested() {
        Err(Problem::new("interrumpido con Ctrl-C").caused_by(Cause::Interrupted))
    } else if needed() > run.ceiling - margin {
        let limit = run.budget.memory / MIB;
        Err(Problem::new(format!("el programa pasó del límite de {limit} MiB de memoria"))
            .hint("¿hay una lista o un texto que crece sin parar?")
            .caused_by(Cause::Memory))
    } else if METER.with(|meter| meter.operations.get() < 0) {
        let limit = run.budget.operations;
        Err(Problem::new(format!("el programa pasó del límite de {limit} operaciones"))
            .hint("¿hay un ciclo que nunca termina?")
            .caused_by(Cause::Limit))
    } else {
        Ok(())
    }
}
