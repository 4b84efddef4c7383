//! From keys, buttons and sticks to the input frames that games see.

mod bindings;
mod controls;
mod monkey;

pub use bindings::{Bindings, Control, MouseButton, PadAxis, PadButton};
pub use controls::{Controls, is_pushed};
pub use monkey::Monkey;
