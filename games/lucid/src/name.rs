//! The names by which state and data files refer to each other.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

const LONGEST: usize = 31;

/// A short string that is `Copy`, so that spawning a bullet allocates nothing. Unlike an index, it still
/// means the same thing after a data file is edited.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Name {
    bytes: [u8; LONGEST],
    length: u8,
}

/// The contents of a data file, by name.
pub type Catalog<T> = BTreeMap<Name, T>;

impl Name {
    /// For names in code, which are known to fit.
    pub fn new(text: &str) -> Self {
        let mut bytes = [0; LONGEST];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self {
            bytes,
            length: text.len() as u8,
        }
    }

    /// An error unless `catalog`, which comes from `file`, has this name. `user` is what mentions it.
    pub fn require<T>(self, catalog: &Catalog<T>, file: &str, user: &str) -> Result<(), String> {
        if catalog.contains_key(&self) {
            return Ok(());
        }
        let known: Vec<&str> = catalog.keys().map(|name| &**name).collect();
        Err(format!(
            "\"{user}\" names \"{self}\", which is not in {file}; use one of: {}",
            known.join(", ")
        ))
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.len() > LONGEST {
            return Err(format!(
                "the name \"{text}\" is too long; use at most {LONGEST} bytes"
            ));
        }
        Ok(Self::new(&text))
    }
}

impl std::ops::Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        std::str::from_utf8(&self.bytes[..self.length.into()])
            .expect("a name is made from a string")
    }
}

impl Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}
