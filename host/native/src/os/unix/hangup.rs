//! Makes the closing of the host's terminal or session end it as `SIGTERM` does.

/// SDL makes a quit of `SIGTERM` by itself, so `_quit` is not needed. It does nothing under `nohup`, or
/// wherever else the signal is already ignored or handled.
pub fn treat_as_termination(_quit: impl Fn() + Send + Sync + 'static) {
    // SAFETY: zero is a valid `sigaction` to start from, and the handler is safe in a signal.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        if action.sa_sigaction == libc::SIG_DFL {
            action.sa_sigaction = on_hangup as *const () as usize;
            action.sa_flags = libc::SA_RESTART;
            libc::sigaction(libc::SIGHUP, &action, std::ptr::null_mut());
        }
    }
}

extern "C" fn on_hangup(_: i32) {
    // SAFETY: always safe to call.
    unsafe { libc::raise(libc::SIGTERM) };
}
