//! A RON map that keeps its order and refuses a repeated name.

use crate::spelling::same_name;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use std::collections::BTreeSet;
use std::fmt;

/// A map's entries, in the order of the file.
pub struct Named<T>(pub Vec<(String, T)>);

impl<T> Named<T> {
    /// The index of the entry of this name, however its accents are spelled.
    pub fn position(&self, name: &str) -> Option<usize> {
        let names = || self.0.iter().map(|(known, _)| known);
        names()
            .position(|known| known == name)
            .or_else(|| names().position(|known| same_name(known, name)))
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Named<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map, such as { \"name\": ... }")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut seen = BTreeSet::new();
        while let Some(name) = map.next_key::<String>()? {
            if !seen.insert(name.clone()) {
                return Err(A::Error::custom(format!(
                    "\"{name}\" is here twice; rename or remove one"
                )));
            }
            self.0.push((name, map.next_value()?));
        }
        Ok(self)
    }
}
