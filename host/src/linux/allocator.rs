//! The C library's allocator.

/// Returns freed memory to the system. glibc would keep it for the thread that it came from, and each game
/// has threads of its own, so an evening's games would all leave their snapshots behind.
pub fn give_back() {
    // SAFETY: it may be called at any time, from any thread.
    unsafe { libc::malloc_trim(0) };
}
