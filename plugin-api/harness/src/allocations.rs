//! Counting allocations, to show that a steady tick makes none.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static COUNT: Cell<u64> = const { Cell::new(0) };
}

/// The system's allocator, counting. Install it in a test build to use [`allocations_during`]:
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: jamjack_harness::CountingAllocator = jamjack_harness::CountingAllocator;
/// # fn main() {
/// assert_eq!(jamjack_harness::allocations_during(|| drop(std::hint::black_box(vec![1]))), 1);
/// # }
/// ```
pub struct CountingAllocator;

// SAFETY: every call goes on to `System` unchanged, and the counter never allocates.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNT.set(COUNT.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        COUNT.set(COUNT.get() + 1);
        unsafe { System.realloc(old, layout, size) }
    }

    unsafe fn dealloc(&self, old: *mut u8, layout: Layout) {
        unsafe { System.dealloc(old, layout) }
    }
}

/// How many times `run` allocates on this thread. The harness's own bookkeeping is left out.
///
/// # Panics
/// If [`CountingAllocator`] is not the global allocator.
pub fn allocations_during(run: impl FnOnce()) -> u64 {
    let unused = COUNT.get();
    drop(std::hint::black_box(Box::new(0u8)));
    let before = COUNT.get();
    assert!(before > unused, "CountingAllocator is not the #[global_allocator]");
    run();
    COUNT.get() - before
}

pub(crate) fn uncounted(run: impl FnOnce()) {
    let before = COUNT.get();
    run();
    COUNT.set(before);
}
