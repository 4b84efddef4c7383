//! A storage that lasts only as long as it is held.

use anyhow::{Result, ensure};
use jamjack_player::clock;
use jamjack_player::storage::{Entry, Lock, Storage};
use parking_lot::Mutex;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

struct Value {
    bytes: Vec<u8>,
    written: u64,
}

/// Its clones share their values and their locks, as two hosts share a folder.
#[derive(Clone, Default)]
pub struct MemoryStorage {
    values: Arc<Mutex<BTreeMap<String, Value>>>,
    locks: Arc<Mutex<BTreeSet<String>>>,
}

struct Held {
    key: String,
    locks: Arc<Mutex<BTreeSet<String>>>,
}

impl Drop for Held {
    fn drop(&mut self) {
        self.locks.lock().remove(&self.key);
    }
}

impl Storage for MemoryStorage {
    fn read(&self, key: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        let values = self.values.lock();
        let bytes = values.get(key).map(|value| &value.bytes);
        ensure!(
            bytes.is_none_or(|bytes| bytes.len() as u64 <= limit),
            "{key} is over the limit of {} MB",
            limit >> 20
        );
        Ok(bytes.cloned())
    }

    fn contains(&self, key: &str) -> bool {
        self.values.lock().contains_key(key)
    }

    fn write(&self, key: &str, bytes: &[u8]) -> Result<()> {
        self.values.lock().insert(
            key.into(),
            Value {
                bytes: bytes.into(),
                written: clock::now(),
            },
        );
        Ok(())
    }

    fn remove(&self, key: &str) -> Result<()> {
        self.values.lock().remove(key);
        Ok(())
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        let describe = |(key, value): (&String, &Value)| {
            let (_, name) = key
                .rsplit_once('/')
                .filter(|(parent, _)| *parent == folder)?;
            Some(Entry {
                name: name.into(),
                bytes: value.bytes.len() as u64,
                written: value.written,
            })
        };
        self.values.lock().iter().filter_map(describe).collect()
    }

    /// Its jobs run one at a time, so there is nobody to wait for.
    fn lock(&self, _: &str) -> Result<Lock> {
        Ok(Box::new(()))
    }

    fn try_lock(&self, key: &str) -> Result<Option<Lock>> {
        let is_free = self.locks.lock().insert(key.into());
        Ok(is_free.then(|| {
            Box::new(Held {
                key: key.into(),
                locks: self.locks.clone(),
            }) as Lock
        }))
    }

    fn locate(&self, key: &str) -> String {
        key.into()
    }
}
