//! The thread that writes the player's files, in the order that it was asked to.

use crate::progress::CANNOT_SAVE;
use crate::session::Waker;
use anyhow::Result;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

type Job = Box<dyn FnOnce() -> Result<()> + Send>;

pub struct Scribe {
    working: Option<(Sender<Job>, JoinHandle<()>)>,
    warn: Sender<String>,
    warnings: Receiver<String>,
}

impl Scribe {
    pub fn start(waker: Waker) -> Self {
        let ((jobs, inbox), (warn, warnings)) = (channel::<Job>(), channel());
        let theirs = warn.clone();
        let thread = std::thread::spawn(move || {
            for error in inbox.into_iter().filter_map(|job| job().err()) {
                _ = theirs.send(format!("{CANNOT_SAVE}: {error:#}. Play goes on."));
                waker();
            }
        });
        Self {
            working: Some((jobs, thread)),
            warn,
            warnings,
        }
    }

    pub fn order(&self, job: impl FnOnce() -> Result<()> + Send + 'static) {
        if let Some((jobs, _)) = &self.working {
            _ = jobs.send(Box::new(job));
        }
    }

    pub fn warn(&self, warning: String) {
        _ = self.warn.send(warning);
    }

    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.try_iter().collect()
    }

    /// Waits for every job, and takes no more.
    pub fn finish(&mut self) {
        if let Some((jobs, thread)) = self.working.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        self.finish();
    }
}
