//! SDL's events and names, read without rust-sdl2.
//!
//! It turns numbers into enums and bytes into strings unchecked, and a later SDL has more buttons, axes,
//! keys and kinds of event than it knows. Here they stay numbers, and bad text is repaired.

#![allow(unsafe_code)]

use jamjack_native::os::foreign;
use sdl2::EventPump;
use sdl2::sys::{self, SDL_Event, SDL_EventType as Type};
use std::ffi::CStr;
use std::path::PathBuf;

/// The events that the host has a use for.
#[derive(Debug, PartialEq)]
pub enum RawEvent {
    Key {
        scancode: u32,
        modifiers: u16,
        down: bool,
        repeat: bool,
    },
    Text(String),
    KeymapChanged,
    MouseButton {
        button: u8,
        down: bool,
    },
    MouseMotion([i32; 2]),
    Wheel(i32),
    JoystickAdded {
        device: u32,
    },
    JoystickRemoved {
        instance: u32,
    },
    PadButton {
        instance: u32,
        button: u8,
        down: bool,
    },
    PadAxis {
        instance: u32,
        axis: u8,
        value: i16,
    },
    SpeakerAdded,
    SpeakerRemoved,
    /// An `SDL_WindowEventID`.
    Window(u8),
    Dropped(PathBuf),
    Woken,
    Quit,
    Other,
}

/// The next event, waiting for up to `millis` if there is none. The pump shows that this thread may ask.
pub fn next_event(_: &mut EventPump, millis: i32) -> Option<RawEvent> {
    // SAFETY: SDL fills the event in, and any bytes are a valid union.
    unsafe {
        let mut event: SDL_Event = std::mem::zeroed();
        let found = match millis {
            0 => sys::SDL_PollEvent(&mut event),
            _ => sys::SDL_WaitEventTimeout(&mut event, millis),
        };
        (found != 0).then(|| read(&event))
    }
}

/// # Safety
/// The event is SDL's, and is read once.
unsafe fn read(event: &SDL_Event) -> RawEvent {
    // SAFETY: the type says which member is in use. No field that is an enum is read as one.
    unsafe {
        let is = |kind: Type| event.type_ == kind as u32;
        if is(Type::SDL_KEYDOWN) || is(Type::SDL_KEYUP) {
            RawEvent::Key {
                scancode: (&raw const event.key.keysym.scancode).cast::<u32>().read(),
                modifiers: event.key.keysym.mod_,
                down: is(Type::SDL_KEYDOWN),
                repeat: event.key.repeat != 0,
            }
        } else if is(Type::SDL_TEXTINPUT) {
            let bytes: &[u8] = bytemuck::cast_slice(&event.text.text);
            let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
            RawEvent::Text(text.utf8_chunks().map(|chunk| chunk.valid()).collect())
        } else if is(Type::SDL_KEYMAPCHANGED) {
            RawEvent::KeymapChanged
        } else if is(Type::SDL_MOUSEBUTTONDOWN) || is(Type::SDL_MOUSEBUTTONUP) {
            RawEvent::MouseButton {
                button: event.button.button,
                down: is(Type::SDL_MOUSEBUTTONDOWN),
            }
        } else if is(Type::SDL_MOUSEMOTION) {
            RawEvent::MouseMotion([event.motion.x, event.motion.y])
        } else if is(Type::SDL_MOUSEWHEEL) {
            RawEvent::Wheel(event.wheel.y)
        } else if is(Type::SDL_JOYDEVICEADDED) {
            RawEvent::JoystickAdded {
                device: event.jdevice.which as u32,
            }
        } else if is(Type::SDL_JOYDEVICEREMOVED) {
            RawEvent::JoystickRemoved {
                instance: event.jdevice.which as u32,
            }
        } else if is(Type::SDL_CONTROLLERBUTTONDOWN) || is(Type::SDL_CONTROLLERBUTTONUP) {
            RawEvent::PadButton {
                instance: event.cbutton.which as u32,
                button: event.cbutton.button,
                down: is(Type::SDL_CONTROLLERBUTTONDOWN),
            }
        } else if is(Type::SDL_CONTROLLERAXISMOTION) {
            RawEvent::PadAxis {
                instance: event.caxis.which as u32,
                axis: event.caxis.axis,
                value: event.caxis.value,
            }
        } else if is(Type::SDL_AUDIODEVICEADDED) && event.adevice.iscapture == 0 {
            RawEvent::SpeakerAdded
        } else if is(Type::SDL_AUDIODEVICEREMOVED) && event.adevice.iscapture == 0 {
            RawEvent::SpeakerRemoved
        } else if is(Type::SDL_WINDOWEVENT) {
            RawEvent::Window(event.window.event)
        } else if is(Type::SDL_DROPFILE) && !event.drop.file.is_null() {
            let path = foreign::path(CStr::from_ptr(event.drop.file));
            sys::SDL_free(event.drop.file.cast());
            RawEvent::Dropped(path)
        } else if is(Type::SDL_DROPTEXT) {
            sys::SDL_free(event.drop.file.cast());
            RawEvent::Other
        } else if is(Type::SDL_USEREVENT) {
            RawEvent::Woken
        } else if is(Type::SDL_QUIT) {
            RawEvent::Quit
        } else {
            RawEvent::Other
        }
    }
}

/// What a joystick calls itself, which its maker need not have written in UTF-8.
pub fn joystick_name(device: u32) -> Option<String> {
    // SAFETY: SDL checks the number, and returns a string or null.
    unsafe {
        let name = sys::SDL_JoystickNameForIndex(device as i32);
        (!name.is_null()).then(|| CStr::from_ptr(name).to_string_lossy().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_is_cut_in_the_middle_of_a_letter_keeps_the_rest() {
        // SAFETY: zero is a valid event, and a text event owns nothing.
        let text = unsafe {
            let mut event: SDL_Event = std::mem::zeroed();
            event.type_ = Type::SDL_TEXTINPUT as u32;
            event.text.text[..4].copy_from_slice(bytemuck::cast_slice(b"caf\xc3"));
            read(&event)
        };
        assert_eq!(text, RawEvent::Text("caf".into()));
    }
}
