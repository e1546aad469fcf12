//! The allocator. It counts what each thread holds, which is how the memory limit is kept, and
//! it reuses small blocks, since programs make and drop small objects all the time.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

use super::limits::count_memory;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

/// Small blocks come in sizes that are multiples of this, and are aligned for any small value.
const STEP: usize = 16;
const ALIGNMENT: usize = align_of::<u64>();
const SIZES: usize = 8;
/// A thread that ends leaves these behind, so there are few.
const MAX_SPARE: usize = 256;

/// The blocks of one size that were freed. Each holds the address of the next.
struct Spare {
    first: Cell<*mut u8>,
    count: Cell<usize>,
}

thread_local! {
    static SPARE: [Spare; SIZES] = const {
        [const { Spare { first: Cell::new(ptr::null_mut()), count: Cell::new(0) } }; SIZES]
    };
}

/// The layout that the system sees, and which of the small sizes it is, if any.
#[inline(always)]
fn widened(layout: Layout) -> (Layout, Option<usize>) {
    let (size, alignment) = (layout.size().next_multiple_of(STEP), layout.align().max(ALIGNMENT));
    let small = (size / STEP - 1 < SIZES && alignment == ALIGNMENT).then_some(size / STEP - 1);
    (Layout::from_size_align(size, alignment).unwrap_or(layout), small)
}

// SAFETY: the system always sees a block with the layout that it gave it. A spare block is at
// least as large and as aligned as an address, and belongs to its list until it is handed out.
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count_memory(layout.size(), 0);
        let (whole, small) = widened(layout);
        let Some(size) = small else { return unsafe { System.alloc(whole) } };
        SPARE.with(|spare| {
            let Spare { first, count } = &spare[size];
            if first.get().is_null() {
                return unsafe { System.alloc(whole) };
            }
            count.set(count.get() - 1);
            first.replace(unsafe { first.get().cast::<*mut u8>().read() })
        })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count_memory(0, layout.size());
        let (whole, small) = widened(layout);
        let Some(size) = small else { return unsafe { System.dealloc(block, whole) } };
        SPARE.with(|spare| {
            let Spare { first, count } = &spare[size];
            if count.get() == MAX_SPARE {
                return unsafe { System.dealloc(block, whole) };
            }
            count.set(count.get() + 1);
            unsafe { block.cast::<*mut u8>().write(first.replace(block)) };
        })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count_memory(size, layout.size());
        let new = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        unsafe { System.realloc(block, widened(layout).0, widened(new).0.size()) }
    }
}
