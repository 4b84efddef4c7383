//! A RON file that people may edit, and that several hosts may change at once.

use super::files::Files;
use crate::storage::Storage;
use anyhow::Result;
use jamjack_assets::{AssetError, text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 8 << 20;
/// Starts a line that a rewritten file has at its top, and that ends with the name of a copy.
const KEPT_NOTE: &str = "// Text that could not be carried over into this file is kept in ";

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
    key: String,
    value: T,
}

impl<T: Default + Serialize + DeserializeOwned> Document<T> {
    /// A file that cannot be used gives the defaults, and a warning. So does each field that is unknown.
    pub fn open(key: String, files: &mut Files) -> Self {
        let value = match load(&*files.storage, &key).1 {
            Ok(Parsed {
                value,
                unknown_fields,
            }) => {
                for field in unknown_fields {
                    files.warn(field.to_string());
                }
                value
            }
            Err(Unusable::Newer) => {
                let path = files.storage.locate(&key);
                files.warn(format!(
                    "{path} is from a newer Jamjack, and is left alone."
                ));
                T::default()
            }
            Err(Unusable::Unreadable(error)) => {
                files.warn(format!("{error:#}. The defaults are used."));
                T::default()
            }
            Err(Unusable::Damaged(error)) => {
                files.warn(format!(
                    "{error}. The defaults are used until it is mended."
                ));
                T::default()
            }
        };
        Self { key, value }
    }

    pub fn get(&self) -> &T {
        &self.value
    }

    /// Makes `change` here, and again to the file as it is by then, which keeps another host's changes.
    pub fn change(&mut self, files: &mut Files, change: impl Fn(&mut T) + Send + 'static) {
        change(&mut self.value);
        let key = self.key.clone();
        files.write(move |storage| rewrite(storage, &key, change));
    }
}

enum Unusable {
    Newer,
    Damaged(AssetError),
    Unreadable(anyhow::Error),
}

#[derive(Default)]
struct Parsed<T> {
    value: T,
    unknown_fields: Vec<AssetError>,
}

/// The bytes of a file, and what they say.
fn load<T: Default + DeserializeOwned>(
    storage: &dyn Storage,
    key: &str,
) -> (Vec<u8>, Result<Parsed<T>, Unusable>) {
    match storage.read(key, MAX_BYTES) {
        Ok(Some(bytes)) => {
            let parsed = parse(&storage.locate(key), &bytes);
            (bytes, parsed)
        }
        Ok(None) => (Vec::new(), Ok(Parsed::default())),
        Err(error) => (Vec::new(), Err(Unusable::Unreadable(error))),
    }
}

fn parse<T: DeserializeOwned>(label: &str, bytes: &[u8]) -> Result<Parsed<T>, Unusable> {
    #[derive(Deserialize)]
    struct Versioned {
        #[serde(default)]
        format: Format,
    }
    // A file may begin with its type's name, as game.ron does, and RON reads any name as a `Value`.
    let fields: ron::Value = text::parse_ron(label, bytes).map_err(Unusable::Damaged)?;
    if fields
        .into_rust()
        .is_ok_and(|Versioned { format }| format.0 > FORMAT)
    {
        return Err(Unusable::Newer);
    }
    let (value, unknown_fields) =
        text::parse_ron_with_warnings(label, bytes).map_err(Unusable::Damaged)?;
    Ok(Parsed {
        value,
        unknown_fields,
    })
}

fn rewrite<T: Default + Serialize + DeserializeOwned>(
    storage: &dyn Storage,
    key: &str,
    change: impl Fn(&mut T),
) -> Result<()> {
    let _lock = storage.lock(key)?;
    let (old_bytes, parsed) = load::<T>(storage, key);
    let (mut value, understood) = match parsed {
        Ok(parsed) => (parsed.value, parsed.unknown_fields.is_empty()),
        Err(Unusable::Newer) => return Ok(()),
        Err(Unusable::Unreadable(error)) => return Err(error),
        Err(Unusable::Damaged(_)) => (T::default(), false),
    };

    let old = String::from_utf8_lossy(&old_bytes);
    let notes = old.lines().filter(|line| line.starts_with(KEPT_NOTE));
    let mut notes: String = notes.flat_map(|line| [line, "\n"]).collect();
    let has_comments =
        comment_marks(&old) > comment_marks(&notes) + comment_marks(&to_ron(&value)?);
    if has_comments || (!understood && !old.trim().is_empty()) {
        let name = keep(storage, key, &old_bytes)?;
        notes += &format!("{KEPT_NOTE}{name}\n");
    }
    change(&mut value);
    let text = format!("{notes}{}\n", to_ron(&value)?);
    storage.write(key, text.as_bytes())
}

fn to_ron(value: &impl Serialize) -> ron::Result<String> {
    ron::ser::to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(2))
}

/// Counts those in strings too, which a value still has when it is written again.
fn comment_marks(text: &str) -> usize {
    text.matches("//").count() + text.matches("/*").count()
}

/// Writes `bytes` beside `key` under a name that no earlier copy has, and returns that name.
fn keep(storage: &dyn Storage, key: &str, bytes: &[u8]) -> Result<String> {
    let first = format!("{}.kept", key.trim_end_matches(".ron"));
    let mut copy = first.clone();
    for number in 2.. {
        if !storage.contains(&copy) {
            break;
        }
        copy = format!("{first}-{number}");
    }
    storage.write(&copy, bytes)?;
    Ok(copy.rsplit('/').next().unwrap_or_default().into())
}
