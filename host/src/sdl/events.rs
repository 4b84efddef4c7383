//! SDL's events in the host's own terms. A number that the host does not know means nothing.

use super::pads::Pads;
use super::raw::RawEvent;
use crate::input::{Control, Happening, Key, MouseButton, PadAxis, PadButton};
use jamjack_api::glam::{IVec2, Vec2};
use sdl2::sys::SDL_WindowEventID as WindowEvent;

/// In SDL's order. The Guide button is a second Start, and the extra buttons that follow are not used.
const PAD_BUTTONS: [PadButton; 15] = {
    use PadButton::*;
    [
        A, B, X, Y, Back, Start, Start, LS, RS, LB, RB, Up, Down, Left, Right,
    ]
};
const PAD_AXES: [PadAxis; 6] = {
    use PadAxis::*;
    [MoveX, MoveY, AimX, AimY, LeftTrigger, RightTrigger]
};
const WINDOW_EVENTS: [(WindowEvent, Happening); 9] = [
    (
        WindowEvent::SDL_WINDOWEVENT_FOCUS_GAINED,
        Happening::Focus(true),
    ),
    (
        WindowEvent::SDL_WINDOWEVENT_FOCUS_LOST,
        Happening::Focus(false),
    ),
    (WindowEvent::SDL_WINDOWEVENT_EXPOSED, Happening::Redraw),
    (WindowEvent::SDL_WINDOWEVENT_SIZE_CHANGED, Happening::Redraw),
    (
        WindowEvent::SDL_WINDOWEVENT_MINIMIZED,
        Happening::Minimised(true),
    ),
    (
        WindowEvent::SDL_WINDOWEVENT_HIDDEN,
        Happening::Minimised(true),
    ),
    (
        WindowEvent::SDL_WINDOWEVENT_RESTORED,
        Happening::Minimised(false),
    ),
    (
        WindowEvent::SDL_WINDOWEVENT_MAXIMIZED,
        Happening::Minimised(false),
    ),
    (
        WindowEvent::SDL_WINDOWEVENT_SHOWN,
        Happening::Minimised(false),
    ),
];

pub(super) fn key(scancode: u32) -> Option<Key> {
    let usage = u16::try_from(scancode).ok().filter(|&usage| usage != 0);
    usage.map(Key::from_usage)
}

/// `density` is the window's pixels to one unit of its mouse coordinates.
pub(super) fn translate(
    event: RawEvent,
    pads: Option<&mut Pads>,
    density: Vec2,
) -> Option<Happening> {
    Some(match event {
        RawEvent::Key {
            scancode,
            repeat: true,
            ..
        } => Happening::Repeat(key(scancode)?),
        RawEvent::Key { scancode, down, .. } => Happening::Control {
            control: Control::Key(key(scancode)?),
            pad: 0,
            down,
        },
        RawEvent::MouseButton { button, down } => Happening::Control {
            control: Control::Mouse(mouse_button(button)?),
            pad: 0,
            down,
        },
        RawEvent::MouseMotion(at) => {
            Happening::MouseMoved((IVec2::from(at).as_vec2() + 0.5) * density)
        }
        RawEvent::Wheel(notches) => Happening::Wheel(notches),
        RawEvent::Text(text) => Happening::Text(text),
        // SDL announces a controller only if it had a mapping at the time, and the player's come later.
        RawEvent::JoystickAdded { device } => match pads.as_ref()?.unknown(device) {
            Some(name) => Happening::UnknownPad(name),
            None => Happening::Pad {
                pad: pads?.add(device)?,
                connected: true,
            },
        },
        RawEvent::JoystickRemoved { instance } => Happening::Pad {
            pad: pads?.remove(instance)?,
            connected: false,
        },
        RawEvent::PadButton {
            instance,
            button,
            down,
        } => Happening::Control {
            control: Control::Pad(*PAD_BUTTONS.get(usize::from(button))?),
            pad: pads?.slot(instance)?,
            down,
        },
        RawEvent::PadAxis {
            instance,
            axis,
            value,
        } => Happening::Axis {
            pad: pads?.slot(instance)?,
            axis: *PAD_AXES.get(usize::from(axis))?,
            tilt: f32::from(value) / f32::from(i16::MAX),
        },
        RawEvent::Window(id) => {
            WINDOW_EVENTS
                .into_iter()
                .find(|&(known, _)| known as u8 == id)?
                .1
        }
        RawEvent::Woken | RawEvent::KeymapChanged => Happening::Redraw,
        RawEvent::Dropped(path) => Happening::Dropped(path),
        RawEvent::Quit => Happening::Quit,
        RawEvent::SpeakerAdded | RawEvent::SpeakerRemoved | RawEvent::Other => return None,
    })
}

fn mouse_button(number: u8) -> Option<MouseButton> {
    match number {
        1 => Some(MouseButton::Left),
        2 => Some(MouseButton::Middle),
        3 => Some(MouseButton::Right),
        _ => None,
    }
}
