//! The player's storage as files in the home folder, and the thread that writes them.

use crate::Home;
use crate::files::{lock_beside, with_retries, write_atomically};
use anyhow::{Context, Result};
use jamjack_player::storage::{Entry, Job, Lock, Storage, Writer};
use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::sync::mpsc::{Sender, channel};
use std::time::SystemTime;

/// A process that is being started holds a copy of every descriptor for a moment, so closing the file
/// might not unlock it at once.
struct FileLock(File);

impl Drop for FileLock {
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

impl Storage for Home {
    fn read(&self, key: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        let path = self.path(key);
        match path.metadata() {
            Err(error) if is_absent(&error) => Ok(None),
            _ => Ok(Some(jamjack_assets::text::read_limited(
                &path,
                &self.locate(key),
                limit,
            )?)),
        }
    }

    fn contains(&self, key: &str) -> bool {
        self.path(key).is_file()
    }

    fn write(&self, key: &str, bytes: &[u8]) -> Result<()> {
        write_atomically(&self.path(key), bytes).with_context(|| self.locate(key))
    }

    fn remove(&self, key: &str) -> Result<()> {
        match with_retries(|| std::fs::remove_file(self.path(key))) {
            Err(error) if is_absent(&error) => Ok(()),
            removed => removed.with_context(|| self.locate(key)),
        }
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        let describe = |entry: std::fs::DirEntry| {
            let file = entry
                .path()
                .metadata()
                .ok()
                .filter(|found| found.is_file())?;
            let written = file.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH);
            Some(Entry {
                name: entry.file_name().into_string().ok()?,
                bytes: file.len(),
                written: written.map_or(0, |since| since.as_millis() as u64),
            })
        };
        let entries = self.path(folder).read_dir().into_iter().flatten().flatten();
        entries.filter_map(describe).collect()
    }

    fn lock(&self, key: &str) -> Result<Lock> {
        let file = lock_beside(&self.path(key)).with_context(|| self.locate(key))?;
        Ok(Box::new(FileLock(file)))
    }

    fn try_lock(&self, key: &str) -> Result<Option<Lock>> {
        let path = self.path(key);
        let context = || self.locate(key);
        path.parent()
            .map(std::fs::create_dir_all)
            .transpose()
            .with_context(context)?;
        let file = File::create(&path).with_context(context)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Box::new(FileLock(file)))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error).with_context(context),
        }
    }

    fn locate(&self, key: &str) -> String {
        self.path(key).display().to_string()
    }
}

fn is_absent(error: &std::io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// The one thread that writes the player's files. Dropping it waits for the last job.
pub struct WriterThread(Sender<Job>);

impl WriterThread {
    pub fn start(home: Home) -> Self {
        let (jobs, inbox) = channel::<Job>();
        std::thread::spawn(move || {
            for job in inbox {
                job(&home);
            }
        });
        Self(jobs)
    }
}

impl Writer for WriterThread {
    fn push(&self, job: Job) {
        _ = self.0.send(job);
    }

    fn flush(&self) {
        let (done, wait) = channel();
        self.push(Box::new(move |_| _ = done.send(())));
        _ = wait.recv();
    }
}

impl Drop for WriterThread {
    fn drop(&mut self) {
        self.flush();
    }
}
