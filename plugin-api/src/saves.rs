//! Values that outlive a game.

use crate::embed::Link;
use jamjack_abi::command::{self, MAX_NAME, MAX_SAVED_BYTES, MAX_SAVES};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

/// This game's stored values, by name. The host writes them to disk, atomically and in the background.
///
/// ```
/// # use jamjack_api::prelude::*;
/// # fn game_over(tick: &mut Tick, score: u32) {
/// let best: u32 = tick.saves.load("best");
/// tick.saves.store("best", &best.max(score));
/// # }
/// ```
pub struct Saves {
    pub(crate) stored: BTreeMap<String, Vec<u8>>,
    scratch: Vec<u8>,
    link: Link,
}

impl Saves {
    pub(crate) fn new(link: Link, stored: BTreeMap<String, Vec<u8>>) -> Self {
        Self {
            stored,
            scratch: Vec::new(),
            link,
        }
    }

    /// The value stored under `name`, or the default if there is none.
    ///
    /// Fields that the type has gained come from the default. If any stored part no longer fits the
    /// type, or is a field that it has lost, you are told, and the host makes a backup before it stores more.
    pub fn load<T: Default + Serialize + DeserializeOwned>(&self, name: &str) -> T {
        let Some(bytes) = self.stored.get(name) else {
            return T::default();
        };
        let mut default = || {
            let mut bytes = Vec::new();
            jamjack_state::encode(&T::default(), &mut bytes)
                .ok()
                .map(|()| bytes)
        };
        match jamjack_state::decode(bytes, &mut default) {
            Ok(restored) => {
                let reset = restored
                    .reset
                    .iter()
                    .map(|path| format!("{path} no longer fits"));
                let dropped = restored.dropped.iter().map(|path| {
                    format!("{path} is no longer a field (if it was renamed, add #[serde(alias)])")
                });
                let lost: Vec<_> = reset.chain(dropped).collect();
                if !lost.is_empty() {
                    self.keep_aside(name, &lost.join(", "));
                }
                restored.value
            }
            Err(error) => {
                self.keep_aside(name, &error.to_string());
                T::default()
            }
        }
    }

    /// Stores `value` under `name`. Storing what is already there costs no write.
    pub fn store<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) {
        let outcome =
            jamjack_state::encode(value, &mut self.scratch).map_err(|error| error.to_string());
        if let Err(cause) = outcome.and_then(|()| self.store_scratch(name)) {
            self.link.problem("", name, || {
                format!("the save \"{name}\" was not stored: {cause}")
            });
        }
    }

    /// Whether anything is stored under `name`.
    pub fn contains(&self, name: &str) -> bool {
        self.stored.contains_key(name)
    }

    /// Removes what is stored under `name`.
    pub fn delete(&mut self, name: &str) {
        if self.stored.remove(name).is_some() {
            self.link.command(command::SAVE, name, [0.0; 4], &[]);
        }
    }

    fn store_scratch(&mut self, name: &str) -> Result<(), String> {
        if self.stored.get(name) == Some(&self.scratch) {
            return Ok(());
        }
        let others = self.stored.iter().filter(|(other, _)| *other != name);
        let bytes: usize = others
            .clone()
            .map(|(name, bytes)| name.len() + bytes.len())
            .sum();
        if name.len() > MAX_NAME {
            return Err(format!("a name may have at most {MAX_NAME} bytes"));
        }
        if others.count() >= MAX_SAVES || bytes + name.len() + self.scratch.len() > MAX_SAVED_BYTES
        {
            return Err(format!(
                "a game may have {MAX_SAVES} saves, of {} MB together",
                MAX_SAVED_BYTES >> 20
            ));
        }
        self.link
            .command(command::SAVE, name, [0.0; 4], &self.scratch);
        self.stored.insert(name.into(), self.scratch.clone());
        Ok(())
    }

    fn keep_aside(&self, name: &str, cause: &str) {
        self.link
            .command(command::UNREADABLE_SAVE, name, [0.0; 4], &[]);
        self.link.problem("", name, || {
            format!("the save \"{name}\" could not be read whole: {cause}")
        });
    }
}
