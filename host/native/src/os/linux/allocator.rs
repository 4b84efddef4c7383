//! The C library's allocator.

/// Keeps about this much freed memory for its next use, and returns larger blocks to the system at once.
/// Left alone, glibc raises both limits for good whenever it frees a large block.
pub fn keep(bytes: i32) {
    // SAFETY: these only set numbers.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, bytes);
        libc::mallopt(libc::M_TRIM_THRESHOLD, bytes);
    }
}

/// Returns freed memory to the system. glibc would keep it for the thread that it came from, and each game
/// has threads of its own, so an evening's games would all leave their snapshots behind.
pub fn give_back() {
    // SAFETY: it may be called at any time, from any thread.
    unsafe { libc::malloc_trim(0) };
}
