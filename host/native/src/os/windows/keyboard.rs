//! Reads the keyboard's layout from Windows. SDL2 tells nothing of Shift, AltGr or dead keys.

use crate::os::keys;
use jamjack_player::input::{Key, Modifiers, Symbol, guess_character};
use std::ffi::c_void;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetKeyboardLayout, MAPVK_VSC_TO_VK, MapVirtualKeyExW, ToUnicodeEx, VK_CAPITAL, VK_CONTROL,
    VK_MENU, VK_SHIFT,
};

const HELD: u8 = 0x80;
const TOGGLED: u8 = 1;
/// Keeps a question from changing the dead key that Windows is holding.
const KEEP_STATE: u32 = 1 << 2;

pub struct Keyboard;

impl Keyboard {
    /// # Safety
    /// Only Linux's asks anything of the caller.
    pub unsafe fn new(_x11_display: Option<*mut c_void>) -> Option<Self> {
        Some(Self)
    }

    /// What a key types in the layout that is in use now.
    pub fn symbol(&self, key: Key, modifiers: Modifiers) -> Option<Symbol> {
        if key.name().starts_with("Keypad ") {
            return guess_character(key, None, modifiers).map(Symbol::Character);
        }
        let scan_code = match keys::code(key)? {
            // The two keys of Japanese and Brazilian keyboards.
            89 => 0x73,
            124 => 0x7d,
            code => code.into(),
        };
        let mut state = [0; 256];
        state[usize::from(VK_SHIFT)] = HELD * u8::from(modifiers.shift);
        state[usize::from(VK_CONTROL)] = HELD * u8::from(modifiers.alt_gr);
        state[usize::from(VK_MENU)] = HELD * u8::from(modifiers.alt_gr);
        state[usize::from(VK_CAPITAL)] = TOGGLED * u8::from(modifiers.caps_lock);
        let mut text = [0; 4];
        // SAFETY: the state has its 256 keys, and the text that much room.
        let count = unsafe {
            let layout = GetKeyboardLayout(0);
            let virtual_key = MapVirtualKeyExW(scan_code, MAPVK_VSC_TO_VK, layout);
            ToUnicodeEx(
                virtual_key,
                scan_code,
                state.as_ptr(),
                text.as_mut_ptr(),
                text.len() as i32,
                KEEP_STATE,
                layout,
            )
        };
        let character = char::from_u32(text[0].into()).filter(|it| !it.is_control())?;
        match count {
            ..0 => keys::dead(character).or(Some(Symbol::Character(character))),
            0 => None,
            _ => Some(Symbol::Character(character)),
        }
    }
}
