//! SDL's events in the host's own terms. A number that the host does not know means nothing.

use super::pads::Pads;
use super::raw::RawEvent;
use jamjack_api::glam::{IVec2, Vec2};
use jamjack_player::input::{Control, InputEvent, Key, MouseButton, PadAxis, PadButton};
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
const WINDOW_EVENTS: [(WindowEvent, InputEvent); 9] = [
    (
        WindowEvent::SDL_WINDOWEVENT_FOCUS_GAINED,
        InputEvent::Focus(true),
    ),
    (
        WindowEvent::SDL_WINDOWEVENT_FOCUS_LOST,
        InputEvent::Focus(false),
    ),
    (WindowEvent::SDL_WINDOWEVENT_EXPOSED, InputEvent::Redraw),
    (
        WindowEvent::SDL_WINDOWEVENT_SIZE_CHANGED,
        InputEvent::Redraw,
    ),
    (
        WindowEvent::SDL_WINDOWEVENT_MINIMIZED,
        InputEvent::Minimised(true),
    ),
    (
        WindowEvent::SDL_WINDOWEVENT_HIDDEN,
        InputEvent::Minimised(true),
    ),
    (
        WindowEvent::SDL_WINDOWEVENT_RESTORED,
        InputEvent::Minimised(false),
    ),
    (
        WindowEvent::SDL_WINDOWEVENT_MAXIMIZED,
        InputEvent::Minimised(false),
    ),
    (
        WindowEvent::SDL_WINDOWEVENT_SHOWN,
        InputEvent::Minimised(false),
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
) -> Option<InputEvent> {
    Some(match event {
        RawEvent::Key {
            scancode,
            repeat: true,
            ..
        } => InputEvent::Repeat(key(scancode)?),
        RawEvent::Key { scancode, down, .. } => InputEvent::Control {
            control: Control::Key(key(scancode)?),
            pad: 0,
            down,
        },
        RawEvent::MouseButton { button, down } => InputEvent::Control {
            control: Control::Mouse(mouse_button(button)?),
            pad: 0,
            down,
        },
        RawEvent::MouseMotion(at) => {
            InputEvent::MouseMoved((IVec2::from(at).as_vec2() + 0.5) * density)
        }
        RawEvent::Wheel(notches) => InputEvent::Wheel(notches),
        RawEvent::Text(text) => InputEvent::Text(text),
        // SDL announces a controller only if it had a mapping at the time, and the player's come later.
        RawEvent::JoystickAdded { device } => match pads.as_ref()?.unknown(device) {
            Some(name) => InputEvent::UnknownPad(name),
            None => InputEvent::Pad {
                pad: pads?.add(device)?,
                connected: true,
            },
        },
        RawEvent::JoystickRemoved { instance } => InputEvent::Pad {
            pad: pads?.remove(instance)?,
            connected: false,
        },
        RawEvent::PadButton {
            instance,
            button,
            down,
        } => InputEvent::Control {
            control: Control::Pad(*PAD_BUTTONS.get(usize::from(button))?),
            pad: pads?.slot(instance)?,
            down,
        },
        RawEvent::PadAxis {
            instance,
            axis,
            value,
        } => InputEvent::Axis {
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
        RawEvent::Woken | RawEvent::KeymapChanged | RawEvent::Dropped(_) => InputEvent::Redraw,

        RawEvent::Quit => InputEvent::Quit,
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
