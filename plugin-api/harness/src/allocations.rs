//! Counting allocations, to show that a steady tick makes none.

use std::alloc::{GlobalAlloc, Layout, System};
use std::backtrace::Backtrace;
use std::cell::Cell;

thread_local! {
    static COUNT: Cell<u64> = const { Cell::new(0) };
    /// Whether the next allocation is to leave its backtrace in `TRACE`.
    static TRACING: Cell<bool> = const { Cell::new(false) };
    static TRACE: Cell<Option<Backtrace>> = const { Cell::new(None) };
}

fn count() {
    COUNT.set(COUNT.get() + 1);
    // A panic may be printing a backtrace of its own, and holds the lock that capturing takes.
    if TRACING.replace(false) && !std::thread::panicking() {
        uncounted(|| TRACE.set(Some(Backtrace::force_capture())));
    }
}

/// The system's allocator, counting. Install it in a test build to use [`allocations_during`] or
/// [`Harness::assert_no_allocation`](crate::Harness::assert_no_allocation):
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: jamjack_harness::CountingAllocator = jamjack_harness::CountingAllocator;
/// # fn main() {
/// assert_eq!(jamjack_harness::allocations_during(|| drop(std::hint::black_box(vec![1]))), 1);
/// # }
/// ```
pub struct CountingAllocator;

// SAFETY: every call goes on to `System` unchanged, and `count` does not unwind. It allocates only
// with tracing turned off, so it goes no deeper than once.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count();
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count();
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
    assert!(
        before > unused,
        "CountingAllocator is not the #[global_allocator]"
    );
    run();
    COUNT.get() - before
}

/// Where `run` first allocates on this thread, if it does.
pub(crate) fn first_allocation_during(run: impl FnOnce()) -> Option<Backtrace> {
    uncounted(|| TRACE.set(None));
    TRACING.set(true);
    run();
    TRACING.set(false);
    TRACE.take()
}

pub(crate) fn uncounted(run: impl FnOnce()) {
    let before = COUNT.get();
    let tracing = TRACING.replace(false);
    run();
    COUNT.set(before);
    TRACING.set(tracing);
}
