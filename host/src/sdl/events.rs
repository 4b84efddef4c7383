//! SDL's events in the host's own terms.

use super::Key;
use super::pads::Pads;
use crate::input::{Control, MouseButton, PadAxis, PadButton};
use jamjack_api::glam::{Vec2, vec2};
use sdl2::controller::{Axis, Button};
use sdl2::event::{Event, WindowEvent};
use sdl2::mouse;
use std::path::PathBuf;

/// Something that the person or the desktop did.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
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
    Text(String),
    Pad {
        pad: usize,
        connected: bool,
    },
    /// A device with this name was plugged in, and SDL does not know which of its buttons is which.
    UnknownPad(String),
    Focus(bool),
    /// Whether the window is out of sight.
    Minimised(bool),
    /// A file or folder was dropped on the window.
    Dropped(PathBuf),
    /// Something new needs drawing: the window was resized or uncovered, or another thread has news.
    Redraw,
    Quit,
}

impl Happening {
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

/// `density` is the window's pixels to one unit of its mouse coordinates.
pub(super) fn translate(event: Event, pads: Option<&mut Pads>, density: Vec2) -> Option<Happening> {
    let key = |code, down| Happening::Control {
        control: Control::Key(Key(code)),
        pad: 0,
        down,
    };
    Some(match event {
        Event::KeyDown {
            scancode,
            repeat: true,
            ..
        } => Happening::Repeat(Key(scancode?)),
        Event::KeyDown { scancode, .. } => key(scancode?, true),
        Event::KeyUp { scancode, .. } => key(scancode?, false),
        Event::MouseButtonDown { mouse_btn, .. } => mouse_button(mouse_btn, true)?,
        Event::MouseButtonUp { mouse_btn, .. } => mouse_button(mouse_btn, false)?,
        Event::MouseMotion { x, y, .. } => {
            Happening::MouseMoved((vec2(x as f32, y as f32) + 0.5) * density)
        }
        Event::MouseWheel { y, .. } => Happening::Wheel(y),
        Event::TextInput { text, .. } => Happening::Text(text),
        // SDL announces a controller only if it had a mapping at the time, and the player's come later.
        Event::JoyDeviceAdded { which, .. } => match pads.as_ref()?.unknown(which) {
            Some(name) => Happening::UnknownPad(name),
            None => Happening::Pad {
                pad: pads?.add(which)?,
                connected: true,
            },
        },
        Event::JoyDeviceRemoved { which, .. } => Happening::Pad {
            pad: pads?.remove(which)?,
            connected: false,
        },
        Event::ControllerButtonDown { which, button, .. } => {
            pad_button(pads?.slot(which)?, button, true)?
        }
        Event::ControllerButtonUp { which, button, .. } => {
            pad_button(pads?.slot(which)?, button, false)?
        }
        Event::ControllerAxisMotion {
            which, axis, value, ..
        } => Happening::Axis {
            pad: pads?.slot(which)?,
            axis: pad_axis(axis),
            tilt: f32::from(value) / f32::from(i16::MAX),
        },
        Event::Window {
            win_event: WindowEvent::FocusGained,
            ..
        } => Happening::Focus(true),
        Event::Window {
            win_event: WindowEvent::FocusLost,
            ..
        } => Happening::Focus(false),
        Event::Window {
            win_event: WindowEvent::Exposed | WindowEvent::SizeChanged(..),
            ..
        }
        | Event::User { .. } => Happening::Redraw,
        Event::Window {
            win_event: WindowEvent::Minimized | WindowEvent::Hidden,
            ..
        } => Happening::Minimised(true),
        Event::Window {
            win_event: WindowEvent::Restored | WindowEvent::Maximized | WindowEvent::Shown,
            ..
        } => Happening::Minimised(false),
        Event::DropFile { filename, .. } => Happening::Dropped(filename.into()),
        Event::Quit { .. } => Happening::Quit,
        _ => return None,
    })
}

fn mouse_button(button: mouse::MouseButton, down: bool) -> Option<Happening> {
    let button = match button {
        mouse::MouseButton::Left => MouseButton::Left,
        mouse::MouseButton::Right => MouseButton::Right,
        mouse::MouseButton::Middle => MouseButton::Middle,
        _ => return None,
    };
    Some(Happening::Control {
        control: Control::Mouse(button),
        pad: 0,
        down,
    })
}

fn pad_button(pad: usize, button: Button, down: bool) -> Option<Happening> {
    let button = match button {
        Button::A => PadButton::A,
        Button::B => PadButton::B,
        Button::X => PadButton::X,
        Button::Y => PadButton::Y,
        Button::Back => PadButton::Back,
        Button::Start | Button::Guide => PadButton::Start,
        Button::LeftStick => PadButton::LS,
        Button::RightStick => PadButton::RS,
        Button::LeftShoulder => PadButton::LB,
        Button::RightShoulder => PadButton::RB,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    };
    Some(Happening::Control {
        control: Control::Pad(button),
        pad,
        down,
    })
}

fn pad_axis(axis: Axis) -> PadAxis {
    match axis {
        Axis::LeftX => PadAxis::MoveX,
        Axis::LeftY => PadAxis::MoveY,
        Axis::RightX => PadAxis::AimX,
        Axis::RightY => PadAxis::AimY,
        Axis::TriggerLeft => PadAxis::LeftTrigger,
        Axis::TriggerRight => PadAxis::RightTrigger,
    }
}
