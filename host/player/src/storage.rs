//! The seam through which everything of the player's is read and stored.

use anyhow::Result;
use std::time::Duration;

/// How often the player looks whether a job is done, while it would otherwise rest.
pub(crate) const WRITE_POLL: Duration = Duration::from_millis(50);

/// Work that reads and writes the storage.
pub type Job = Box<dyn FnOnce(&dyn Storage) + Send>;
/// Holds a lock until it is dropped, or until the host ends in any way.
pub type Lock = Box<dyn Send>;

/// One of the values in a folder.
pub struct Entry {
    pub name: String,
    pub bytes: u64,
    /// When it was written, in milliseconds since 1970.
    pub written: u64,
}

/// Values by key, which several hosts may share. A key is a relative path with `/` between its parts.
/// An error names the place that it is about.
pub trait Storage: Send + Sync {
    /// The value, if there is one. One of more than `limit` bytes is an error.
    fn read(&self, key: &str, limit: u64) -> Result<Option<Vec<u8>>>;
    fn contains(&self, key: &str) -> bool;
    /// Whatever ends the host, the value is either all old or all new, and earlier writes are done.
    fn write(&self, key: &str, bytes: &[u8]) -> Result<()>;
    /// Removing what is not there succeeds.
    fn remove(&self, key: &str) -> Result<()>;
    /// The values directly in a folder, in any order.
    fn list(&self, folder: &str) -> Vec<Entry>;
    /// Waits until no other host is changing the value, and keeps the others from doing so.
    fn lock(&self, key: &str) -> Result<Lock>;
    /// Takes the lock called `key`, unless another host has it.
    fn try_lock(&self, key: &str) -> Result<Option<Lock>>;
    /// Why writes that have returned are not lasting, in a storage that writes behind.
    fn failure(&self) -> Option<String> {
        None
    }
    /// Where a value is, as the player would look for it.
    fn locate(&self, key: &str) -> String;
}

/// Runs jobs off the frame's path, one at a time and in order.
pub trait Writer {
    fn push(&self, job: Job);
    /// Waits for every job that has been pushed.
    fn flush(&self);
}
