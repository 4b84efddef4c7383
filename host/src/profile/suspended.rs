//! The moment at which each game was left, as a [`sealed`] snapshot.

use super::scribe::Scribe;
use crate::home::{Home, write_atomically};
use crate::sealed::{self, Broken};
use anyhow::{Context, Result, bail};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;

const MAGIC: &[u8; 8] = b"JAMPAUSE";
const MAX_BYTES: u64 = 512 << 20;

/// What the disk does not hold yet, by game. `None` is a file that is to go.
type Unwritten = HashMap<String, Arc<Option<Vec<u8>>>>;

#[derive(Clone)]
pub struct Suspended {
    home: Home,
    unwritten: Arc<Mutex<Unwritten>>,
}

impl Suspended {
    pub fn new(home: Home) -> Self {
        Self {
            home,
            unwritten: Arc::default(),
        }
    }

    pub fn exists(&self, key: &str) -> bool {
        self.unwritten.lock().get(key).map_or_else(
            || self.home.suspended(key).is_file(),
            |state| state.is_some(),
        )
    }

    pub fn read(&self, key: &str) -> Result<Vec<u8>> {
        if let Some(Some(state)) = self.unwritten.lock().get(key).map(Arc::as_ref) {
            return Ok(state.clone());
        }
        let path = self.home.suspended(key);
        let bytes =
            jamjack_assets::text::read_limited(&path, &path.display().to_string(), MAX_BYTES)?;
        match sealed::open(MAGIC, &bytes) {
            Ok(state) => Ok(state.into()),
            Err(Broken::Newer) => bail!("{} was written by a newer Jamjack", path.display()),
            Err(Broken::Damaged) => bail!("{} is damaged", path.display()),
        }
    }

    pub fn replace(&self, key: &str, state: Option<Vec<u8>>, scribe: &Scribe) {
        let (shared, key, state) = (self.clone(), key.to_owned(), Arc::new(state));
        self.unwritten.lock().insert(key.clone(), state.clone());
        scribe.order(move || {
            let path = shared.home.suspended(&key);
            let written = match &*state {
                Some(state) => write_atomically(&path, &sealed::seal(MAGIC, state)),
                None if path.exists() => std::fs::remove_file(&path),
                None => Ok(()),
            };
            written.with_context(|| path.display().to_string())?;
            shared
                .unwritten
                .lock()
                .retain(|_, waiting| !Arc::ptr_eq(waiting, &state));
            Ok(())
        });
    }
}
