//! Reads the profile's files, and has them written in the background.

use crate::progress::CANNOT_SAVE;
use crate::storage::{Storage, WRITE_POLL, Writer};
use crate::task::{Task, take_finished};
use anyhow::Result;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub struct Files {
    pub storage: Arc<dyn Storage>,
    writer: Rc<dyn Writer>,
    writing: Vec<Task<Result<()>>>,
    warnings: Vec<String>,
}

impl Files {
    pub fn new(storage: Arc<dyn Storage>, writer: Rc<dyn Writer>) -> Self {
        Self {
            storage,
            writer,
            writing: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn write(&mut self, job: impl FnOnce(&dyn Storage) -> Result<()> + Send + 'static) {
        let (task, done, _) = Task::pending();
        self.writer
            .push(Box::new(move |storage| _ = done.send(job(storage))));
        self.writing.push(task);
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        let errors = take_finished(&mut self.writing)
            .into_iter()
            .filter_map(Result::err);
        let failures = errors.map(|error| format!("{CANNOT_SAVE}: {error:#}. Play goes on."));
        self.warnings.drain(..).chain(failures).collect()
    }

    pub fn idle_time(&self) -> Duration {
        if self.writing.is_empty() {
            Duration::MAX
        } else {
            WRITE_POLL
        }
    }

    pub fn flush(&self) {
        self.writer.flush();
    }
}
