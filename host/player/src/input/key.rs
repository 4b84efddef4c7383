//! Keys, by physical position.

use super::key_names::{ALIASES, NAMES};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

const EXAMPLES: &str = r#""A", "1", "/", "Space", "Enter", "Up", "Left Shift" and "Keypad 4""#;
const LETTERS: RangeInclusive<u16> = 4..=29;
const ESCAPE: u16 = 41;
const F1_TO_F12: RangeInclusive<u16> = 58..=69;

/// A place on the keyboard, whatever is printed there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Key(u16);

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::named(&name)
            .ok_or_else(|| format!("no key is called {name:?}; keys have names such as {EXAMPLES}"))
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.name().into()
    }
}

fn numbered_names() -> impl Iterator<Item = (u16, &'static str)> {
    NAMES
        .iter()
        .flat_map(|&(first, names)| (first..).zip(names.iter().copied()))
}

impl Key {
    /// The key with this usage on USB HID's keyboard page. Media keys, which are on another, follow 256.
    pub fn from_usage(usage: u16) -> Self {
        Self(usage)
    }

    pub fn usage(self) -> u16 {
        self.0
    }

    /// Every key that has a name.
    pub fn all() -> impl Iterator<Item = Self> {
        numbered_names().map(|(usage, _)| Self(usage))
    }

    /// The key that has this name on a US keyboard, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        numbered_names()
            .chain(ALIASES)
            .find(|(_, known)| known.eq_ignore_ascii_case(name))
            .map(|(usage, _)| Self(usage))
    }

    /// Its name on a US keyboard, which is what files hold. It is empty if it has none.
    pub fn name(self) -> &'static str {
        NAMES
            .iter()
            .find_map(|(first, names)| names.get(usize::from(self.0.checked_sub(*first)?)))
            .unwrap_or(&"")
    }

    /// Whether a file can hold it.
    pub fn has_name(self) -> bool {
        Self::named(self.name()) == Some(self)
    }

    /// Whether it is one of A to Z on a US keyboard.
    pub fn is_letter(self) -> bool {
        LETTERS.contains(&self.0)
    }

    /// Whether the host keeps it for itself: Escape and the function keys.
    pub fn is_reserved(self) -> bool {
        self.0 == ESCAPE || F1_TO_F12.contains(&self.0)
    }
}
