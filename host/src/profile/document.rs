//! A RON file that people may edit, and that several hosts may change at once.

use super::scribe::Scribe;
use crate::home::{lock_beside, write_atomically};
use anyhow::{Context, Result};
use jamjack_assets::{AssetError, text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 8 << 20;

/// The version of a file's format. Every document has it as its `format` field.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Format(u32);

impl Default for Format {
    fn default() -> Self {
        Self(FORMAT)
    }
}

pub struct Document<T> {
    path: PathBuf,
    value: T,
}

impl<T: Default + Serialize + DeserializeOwned> Document<T> {
    /// A file that cannot be used gives the defaults, and a warning.
    pub fn open(path: PathBuf, scribe: &Scribe) -> Self {
        let value = read(&path).unwrap_or_else(|unusable| {
            scribe.warn(match unusable {
                Unusable::Newer => format!(
                    "{} is from a newer Jamjack, and is left alone.",
                    path.display()
                ),
                Unusable::Damaged(error) => {
                    format!("{error}. The defaults are used until it is mended.")
                }
            });
            T::default()
        });
        Self { path, value }
    }

    pub fn get(&self) -> &T {
        &self.value
    }

    /// Makes `change` here, and again to the file as it is by then, which keeps another host's changes.
    pub fn change(&mut self, scribe: &Scribe, change: impl Fn(&mut T) + Send + 'static) {
        change(&mut self.value);
        let path = self.path.clone();
        scribe.order(move || rewrite(&path, change).with_context(|| path.display().to_string()));
    }
}

enum Unusable {
    Newer,
    Damaged(AssetError),
}

fn read<T: Default + DeserializeOwned>(path: &Path) -> Result<T, Unusable> {
    #[derive(Deserialize)]
    struct Versioned {
        #[serde(default)]
        format: Format,
    }
    if !path.exists() {
        return Ok(T::default());
    }
    let label = path.display().to_string();
    let bytes = text::read_limited(path, &label, MAX_BYTES).map_err(Unusable::Damaged)?;
    // A file may begin with its type's name, as game.ron does, and RON reads any name as a `Value`.
    let fields: ron::Value = text::parse_ron(&label, &bytes).map_err(Unusable::Damaged)?;
    if fields
        .into_rust()
        .is_ok_and(|Versioned { format }| format.0 > FORMAT)
    {
        return Err(Unusable::Newer);
    }
    text::parse_ron(&label, &bytes).map_err(Unusable::Damaged)
}

fn rewrite<T: Default + Serialize + DeserializeOwned>(
    path: &Path,
    change: impl Fn(&mut T),
) -> Result<()> {
    let _lock = lock_beside(path)?;
    let mut value = match read(path) {
        Ok(value) => value,
        Err(Unusable::Newer) => return Ok(()),
        Err(Unusable::Damaged(_)) => {
            std::fs::rename(path, path.with_extension("kept")).map(|()| T::default())?
        }
    };
    change(&mut value);
    let text = ron::ser::to_string_pretty(&value, ron::ser::PrettyConfig::new().depth_limit(2))?;
    Ok(write_atomically(path, (text + "\n").as_bytes())?)
}
