//! Work that the shell does aside, so that the window never waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

/// Tells work elsewhere that it is no longer wanted.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// An outcome that is yet to come. Dropping it cancels the work, without waiting.
pub struct Task<T> {
    outcome: Receiver<T>,
    cancel: Cancel,
}

impl<T> Task<T> {
    /// A task, where to send its outcome, and whether that is still wanted.
    pub fn pending() -> (Self, Sender<T>, Cancel) {
        let (done, outcome) = channel();
        let cancel = Cancel::default();
        (
            Self {
                outcome,
                cancel: cancel.clone(),
            },
            done,
            cancel,
        )
    }

    pub fn ready(outcome: T) -> Self {
        let (task, done, _) = Self::pending();
        _ = done.send(outcome);
        task
    }

    /// The outcome, once.
    pub fn take(&self) -> Option<T> {
        self.outcome.try_recv().ok()
    }

    pub fn wait(self) -> Option<T> {
        self.outcome.recv().ok()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.set();
    }
}

/// Removes the tasks that are done, and returns their outcomes.
pub fn take_finished<T>(tasks: &mut Vec<Task<T>>) -> Vec<T> {
    let mut outcomes = Vec::new();
    tasks.retain(|task| task.take().map(|outcome| outcomes.push(outcome)).is_none());
    outcomes
}
