//! Makes Ctrl-C, and the closing of the host's console, end it as closing its window does.

use std::sync::OnceLock;
use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

static QUIT: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// `quit` is called from another thread.
pub fn treat_as_termination(quit: impl Fn() + Send + Sync + 'static) {
    if QUIT.set(Box::new(quit)).is_ok() {
        // SAFETY: the handler lasts as long as the process.
        unsafe { SetConsoleCtrlHandler(Some(on_event), 1) };
    }
}

extern "system" fn on_event(event: u32) -> BOOL {
    QUIT.get().into_iter().for_each(|quit| quit());
    // The process is ended as soon as this returns, or else after five seconds, which is time to save.
    if event == CTRL_CLOSE_EVENT {
        loop {
            std::thread::park();
        }
    }
    1
}
