//! Keys, by physical position.

use sdl2::keyboard::{Keycode, Scancode};
use serde::{Deserialize, Serialize};

/// The extra key beside the left Shift on most European keyboards, for which SDL has no name.
const ISO_KEY: &str = "ISO Backslash";
const EXAMPLES: &str = r#""A", "1", "/", "Space", "Enter", "Up", "Left Shift" and "Keypad 4""#;

/// A place on the keyboard, whatever is printed there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Key(pub(super) Scancode);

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

impl Key {
    /// The key that has this name on a US keyboard, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case(ISO_KEY) {
            return Some(Self(Scancode::NonUsBackslash));
        }
        Scancode::from_name(if name.eq_ignore_ascii_case("enter") {
            "Return"
        } else {
            name
        })
        .map(Self)
    }

    /// Its name on a US keyboard, which is what files hold.
    pub fn name(self) -> &'static str {
        if self.0 == Scancode::NonUsBackslash {
            ISO_KEY
        } else {
            self.0.name()
        }
    }

    /// What is printed on it, in the layout in use.
    pub fn printed(self) -> String {
        let printed = Keycode::from_scancode(self.0)
            .map(Keycode::name)
            .filter(|name| !name.is_empty());
        match printed.as_deref().unwrap_or(self.name()) {
            "Return" => "Enter".into(),
            // The capital of ß is two letters, and of µ a Greek one.
            letter if letter.chars().count() == 1 && !matches!(letter, "ß" | "µ") => {
                letter.to_uppercase()
            }
            name => name.into(),
        }
    }

    /// Whether a file can hold it.
    pub fn has_name(self) -> bool {
        Self::named(self.name()) == Some(self)
    }

    /// Whether the host keeps it for itself: Escape and the function keys.
    pub fn is_reserved(self) -> bool {
        self.0 == Scancode::Escape
            || (Scancode::F1 as i32..=Scancode::F12 as i32).contains(&(self.0 as i32))
    }
}
