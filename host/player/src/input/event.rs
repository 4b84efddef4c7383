//! What the person and the desktop do, in the host's own terms.

use super::{Control, Key, PadAxis, PadButton};
use jamjack_api::glam::Vec2;

/// Something that the person or the desktop did.
#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    /// `pad` is the slot, for a pad's button.
    Control {
        control: Control,
        pad: usize,
        down: bool,
    },
    /// A key has been held long enough to repeat.
    Repeat(Key),
    /// From -1 to 1; a trigger from 0.
    Axis {
        pad: usize,
        axis: PadAxis,
        tilt: f32,
    },
    /// In the window's pixels.
    MouseMoved(Vec2),
    Wheel(i32),
    /// One of the first player's actions, by its bit, from a button on a touch screen.
    TouchButton {
        action: usize,
        down: bool,
    },
    /// The tilt of the stick on a touch screen, right and down positive.
    TouchStick(Vec2),
    Text(String),
    Pad {
        pad: usize,
        connected: bool,
    },
    /// A device with this name was plugged in, and it is not known which of its buttons is which.
    UnknownPad(String),
    Focus(bool),
    /// Whether the window is out of sight.
    Minimised(bool),

    /// Something new needs drawing: the window was resized or uncovered, or the shell has something new.
    Redraw,
    Quit,
}

impl InputEvent {
    /// The name of the key that went down, if one did.
    pub fn key_down(&self) -> Option<&'static str> {
        match self {
            Self::Control {
                control: Control::Key(key),
                down: true,
                ..
            } => Some(key.name()),
            _ => None,
        }
    }

    /// As [`key_down`](Self::key_down), or of the key that is repeating.
    pub fn key_typed(&self) -> Option<&'static str> {
        if let Self::Repeat(key) = self {
            Some(key.name())
        } else {
            self.key_down()
        }
    }

    /// The pad button that went down, if one did.
    pub fn button_down(&self) -> Option<PadButton> {
        match *self {
            Self::Control {
                control: Control::Pad(button),
                down: true,
                ..
            } => Some(button),
            _ => None,
        }
    }
}
