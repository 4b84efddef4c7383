//! The storage seam, on js/store.js. That holds every value in memory, and writes behind to IndexedDB.

use super::js::shell;
use anyhow::{Result, ensure};
use jamjack_player::storage::{Entry, Job, Lock, Storage, Writer};

pub struct BrowserStorage;

struct WebLock(String);

impl Drop for WebLock {
    fn drop(&mut self) {
        shell().store().unlock(&self.0);
    }
}

impl Storage for BrowserStorage {
    fn read(&self, key: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        let bytes = shell().store().read(key);
        ensure!(
            bytes
                .as_ref()
                .is_none_or(|bytes| bytes.len() as u64 <= limit),
            "{} is too large",
            self.locate(key)
        );
        Ok(bytes)
    }

    fn contains(&self, key: &str) -> bool {
        shell().store().has(key)
    }

    fn write(&self, key: &str, bytes: &[u8]) -> Result<()> {
        shell().store().write(key, Some(bytes));
        Ok(())
    }

    fn remove(&self, key: &str) -> Result<()> {
        shell().store().write(key, None);
        Ok(())
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        let entries: Vec<(String, u64, u64)> =
            serde_json::from_str(&shell().store().list(folder)).unwrap_or_default();
        entries
            .into_iter()
            .map(|(name, bytes, written)| Entry {
                name,
                bytes,
                written,
            })
            .collect()
    }

    /// A job runs without a break, and other tabs' changes arrive only between jobs.
    fn lock(&self, _: &str) -> Result<Lock> {
        Ok(Box::new(()))
    }

    fn try_lock(&self, key: &str) -> Result<Option<Lock>> {
        Ok(shell()
            .store()
            .try_lock(key)
            .then(|| Box::new(WebLock(key.into())) as Lock))
    }

    fn failure(&self) -> Option<String> {
        shell().store().write_failure()
    }

    fn locate(&self, key: &str) -> String {
        format!("{key} in this browser's storage")
    }
}

/// No write waits, so each job runs at once.
impl Writer for BrowserStorage {
    fn push(&self, job: Job) {
        job(self);
    }

    fn flush(&self) {}
}
