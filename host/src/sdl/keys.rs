//! Keys, by physical position.

use sdl2::keyboard::{Keycode, Scancode};

/// A place on the keyboard, whatever is printed there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub(super) Scancode);

impl Key {
    /// The key that has this name on a US keyboard, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Scancode::from_name(if name.eq_ignore_ascii_case("enter") { "Return" } else { name }).map(Self)
    }

    /// Its name on a US keyboard, which is what files hold.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// What is printed on it, in the layout in use.
    pub fn printed(self) -> String {
        let printed = Keycode::from_scancode(self.0).map(Keycode::name).filter(|name| !name.is_empty());
        match printed.as_deref().unwrap_or(self.name()) {
            "Return" => "Enter".into(),
            letter if letter.chars().count() == 1 => letter.to_uppercase(),
            name => name.into(),
        }
    }

    /// Whether the host keeps it for itself: Escape and the function keys.
    pub fn is_reserved(self) -> bool {
        self.0 == Scancode::Escape || (Scancode::F1 as i32..=Scancode::F12 as i32).contains(&(self.0 as i32))
    }
}
