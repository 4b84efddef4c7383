//! One piece of work on a thread of its own, so that the window never waits for it.

use crate::session::Waker;
use crate::supervisor::Cancel;
use std::sync::mpsc::{Receiver, channel};

/// Dropping it cancels the work, without waiting.
pub struct Errand<T> {
    outcome: Receiver<T>,
    cancel: Cancel,
}

impl<T: Send + 'static> Errand<T> {
    /// Calls `waker` once the outcome can be taken.
    pub fn start(waker: Waker, work: impl FnOnce(Cancel) -> T + Send + 'static) -> Self {
        let ((done, outcome), cancel) = (channel(), Cancel::default());
        let theirs = cancel.clone();
        std::thread::spawn(move || {
            if done.send(work(theirs)).is_ok() {
                waker();
            }
        });
        Self { outcome, cancel }
    }

    /// The outcome, once.
    pub fn take(&self) -> Option<T> {
        self.outcome.try_recv().ok()
    }

    pub fn wait(self) -> Option<T> {
        self.outcome.recv().ok()
    }
}

impl<T> Drop for Errand<T> {
    fn drop(&mut self) {
        self.cancel.set();
    }
}

/// Removes the errands that are done, and returns their outcomes.
pub fn take_finished<T: Send + 'static>(errands: &mut Vec<Errand<T>>) -> Vec<T> {
    let mut outcomes = Vec::new();
    errands.retain(|errand| {
        errand
            .take()
            .map(|outcome| outcomes.push(outcome))
            .is_none()
    });
    outcomes
}
