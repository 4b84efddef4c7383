//! Runs a task on a thread of its own.

use jamjack_player::task::{Cancel, Task};
use std::sync::Arc;

/// Wakes the window from another thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Calls `waker` once the outcome can be taken.
pub fn spawn<T: Send + 'static>(
    waker: &Waker,
    work: impl FnOnce(Cancel) -> T + Send + 'static,
) -> Task<T> {
    let (task, done, cancel) = Task::pending();
    let waker = waker.clone();
    std::thread::spawn(move || {
        if done.send(work(cancel)).is_ok() {
            waker();
        }
    });
    task
}
