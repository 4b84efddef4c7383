//! Gives a dying runner one last word, while the stack that killed it still stands.

use super::limits::limit;
use crate::os::{Trap, current_stack};
use std::sync::OnceLock;

/// The size of the main thread's stack in a worker.
const STACK_BYTES: usize = 8 << 20;
/// Reading debug information for a backtrace takes a deep stack.
const HANDLER_STACK_BYTES: usize = 1 << 20;
const SIGNALS: [i32; 7] = [
    libc::SIGSEGV,
    libc::SIGBUS,
    libc::SIGILL,
    libc::SIGFPE,
    libc::SIGABRT,
    libc::SIGTRAP,
    libc::SIGQUIT,
];

type Reporter = fn(Trap, &[usize]);

/// The function to call, and an address near the top of the main thread's stack.
static HANDLER: OnceLock<(Reporter, usize)> = OnceLock::new();

/// Calls `report` with the stack before the process dies. It is not safe in the way that signal handlers
/// should be, so it may crash or hang in turn, and the host allows for that.
pub fn install(report: Reporter) {
    _ = limit(rustix::process::Resource::Stack, STACK_BYTES as u64);
    let marker = 0u8;
    HANDLER.get_or_init(|| (report, std::ptr::from_ref(&marker).addr()));
    let stack = vec![0u8; HANDLER_STACK_BYTES].leak();
    // SAFETY: the stack is never freed, and zero is a valid `sigaction` to start from.
    unsafe {
        let stack = libc::stack_t {
            ss_sp: stack.as_mut_ptr().cast(),
            ss_flags: 0,
            ss_size: stack.len(),
        };
        libc::sigaltstack(&stack, std::ptr::null_mut());
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = on_signal as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESETHAND;
        for signal in SIGNALS {
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
        libc::atexit(on_exit);
    }
}

/// Ends the process without running the game's destructors or the handlers above.
pub fn leave() -> ! {
    // SAFETY: always safe to call.
    unsafe { libc::_exit(0) }
}

extern "C" fn on_exit() {
    if let Some((report, _)) = HANDLER.get() {
        report(Trap::Other, &current_stack());
    }
}

extern "C" fn on_signal(signal: i32, info: *mut libc::siginfo_t, _: *mut libc::c_void) {
    if let Some((report, stack_top)) = HANDLER.get() {
        // SAFETY: with SA_SIGINFO the kernel passes a valid `siginfo_t`.
        let depth = stack_top.wrapping_sub(unsafe { (*info).si_addr() }.addr());
        let is_bad_access = matches!(signal, libc::SIGSEGV | libc::SIGBUS);
        let overflowed = is_bad_access && depth.abs_diff(STACK_BYTES) < STACK_BYTES / 8;
        let trap = if overflowed {
            Trap::StackOverflow
        } else {
            Trap::Other
        };
        report(trap, &current_stack());
    }
    // SAFETY: the default action is back in place, and is taken once this handler returns.
    unsafe { libc::raise(signal) };
}
