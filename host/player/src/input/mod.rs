//! From keys, buttons and sticks to the input frames that games see.

mod bindings;
mod controls;
mod event;
mod key;
mod key_names;
mod labels;
mod monkey;
pub mod touch;
mod typing;

pub use bindings::{Bindings, Control, DIRECTIONS, MouseButton, PadAxis, PadButton, featured};
pub use controls::{Controls, is_pushed};
pub use event::InputEvent;
pub use key::Key;
pub use labels::KeyLabels;
pub use monkey::Monkey;
pub use typing::{Composer, Modifiers, Symbol, guess_character};
