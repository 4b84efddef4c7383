//! What the keys mean in the player's layout, from whichever part of the system knows most.

#![allow(unsafe_code)]

use jamjack_native::os::{Keyboard, foreign};
use jamjack_player::input::{Key, KeyLabels, Modifiers, Symbol, guess_character};
use libloading::Library;
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::sys;
use std::ffi::{c_int, c_void};

/// Set in the keycode of a key that types nothing. The rest is a scancode.
const SCANCODE_BIT: u32 = 1 << 30;
const X11_SUBSYSTEM: c_int = 2;

/// `SDL_SysWMinfo`, as it is under X11.
#[repr(C)]
struct WindowInfo {
    version: [u8; 3],
    subsystem: c_int,
    display: *mut c_void,
    _rest: [u64; 7],
}

type KeyFromScancode = unsafe extern "C" fn(c_int, u16, bool) -> u32;

pub enum Keymap {
    /// X11 or Windows.
    System(Keyboard),
    /// Beneath sdl2-compat. It knows each key's levels, and no dead keys.
    Sdl3 {
        key_from_scancode: KeyFromScancode,
        _library: Library,
    },
    /// It knows only what a key types by itself.
    Sdl2,
}

impl Keymap {
    /// Use it only while the window is open.
    pub fn of(window: &sdl2::video::Window) -> Self {
        Self::system(window)
            .or_else(Self::sdl3)
            .unwrap_or(Self::Sdl2)
    }

    fn system(window: &sdl2::video::Window) -> Option<Self> {
        let version = sdl2::version::version();
        let mut info = WindowInfo {
            version: [version.major, version.minor, version.patch],
            subsystem: 0,
            display: std::ptr::null_mut(),
            _rest: [0; 7],
        };
        // SAFETY: the layout is SDL's, and the display lasts as long as the window.
        unsafe {
            sys::SDL_GetWindowWMInfo(window.raw(), (&raw mut info).cast());
            let is_x11 = info.subsystem == X11_SUBSYSTEM && !info.display.is_null();
            Keyboard::new(is_x11.then_some(info.display)).map(Self::System)
        }
    }

    fn sdl3() -> Option<Self> {
        let library = foreign::loaded_library("libSDL3.so.0")?;
        Some(Self::Sdl3 {
            // SAFETY: this is its type in SDL3.
            key_from_scancode: *unsafe { library.get(b"SDL_GetKeyFromScancode") }.ok()?,
            _library: library,
        })
    }

    /// What a key types while SDL's `modifiers` are held.
    pub fn typed(&self, key: Key, modifiers: Mod) -> Option<Symbol> {
        let held = Modifiers {
            shift: modifiers.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD),
            alt_gr: modifiers.intersects(Mod::RALTMOD | Mod::MODEMOD),
            caps_lock: modifiers.contains(Mod::CAPSMOD),
            num_lock: modifiers.contains(Mod::NUMMOD),
        };
        let character = match self {
            _ if modifiers.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD) => None,
            Self::System(keyboard) => return keyboard.symbol(key, held),
            Self::Sdl3 {
                key_from_scancode, ..
            } => {
                let mut levels = modifiers & (Mod::LSHIFTMOD | Mod::RSHIFTMOD | Mod::CAPSMOD);
                levels.set(Mod::MODEMOD, held.alt_gr);
                // SAFETY: SDL checks the scancode.
                let code = unsafe { key_from_scancode(key.usage().into(), levels.bits(), false) };
                character(code).or_else(|| guess_character(key, None, held))
            }
            Self::Sdl2 => guess_character(key, keycode(key).and_then(character), held),
        };
        character.map(Symbol::Character)
    }

    pub fn labels(&self) -> KeyLabels {
        KeyLabels::new(|key| self.plain(key))
    }

    /// SDL's keycodes come first, as they give AZERTY's top row the digits that players know it by.
    fn plain(&self, key: Key) -> Option<Symbol> {
        let code = keycode(key).unwrap_or(SCANCODE_BIT);
        if let Some(character) = character(code) {
            return Some(Symbol::Character(character));
        }
        if let dead @ Some(Symbol::Dead { .. }) = self.typed(key, Mod::NOMOD) {
            return dead;
        }
        let function = match code {
            0x08 => Key::named("Backspace"),
            0x09 => Key::named("Tab"),
            0x0d => Key::named("Return"),
            0x1b => Key::named("Escape"),
            0x7f => Key::named("Delete"),
            _ => u16::try_from(code ^ SCANCODE_BIT).ok().map(Key::from_usage),
        };
        function.map(Symbol::Function)
    }
}

fn keycode(key: Key) -> Option<u32> {
    let scancode = Scancode::from_i32(key.usage().into())?;
    Some(Keycode::from_scancode(scancode)?.into_i32() as u32)
}

fn character(keycode: u32) -> Option<char> {
    char::from_u32(keycode).filter(|character| !character.is_control())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ffi::{CStr, c_char};

    unsafe extern "C" {
        fn SDL_GetScancodeName(scancode: c_int) -> *const c_char;
        fn SDL_GetScancodeFromName(name: *const c_char) -> c_int;
    }

    /// Stored controls hold SDL's names. With a window open on X11, it calls the Application key "Menu".
    #[test]
    fn every_key_that_sdl_names_has_that_name_and_number() {
        let mut named = 0;
        for scancode in 0..512 {
            // SAFETY: SDL checks the scancode, and returns a static string.
            let name = unsafe { CStr::from_ptr(SDL_GetScancodeName(scancode.into())) };
            let key = Key::from_usage(scancode);
            match name.to_str().unwrap() {
                "" => continue,
                "Application" | "Menu" => assert_eq!(key.name(), "Menu"),
                "NonUSBackslash" => assert_eq!(key.name(), "ISO Backslash"),
                text => {
                    assert_eq!(key.name(), text);
                    // SAFETY: it is a string.
                    let first = unsafe { SDL_GetScancodeFromName(name.as_ptr()) };
                    let found = Key::named(&text.to_lowercase()).unwrap();
                    assert_eq!(c_int::from(found.usage()), first, "{text}");
                }
            }
            named += 1;
        }
        assert!(named > 200);
        for (name, usage) in [("Menu", 101), ("Application", 101), ("Enter", 40)] {
            assert_eq!(Key::named(name), Some(Key::from_usage(usage)));
        }
    }
}
