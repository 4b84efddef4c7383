//! Reads the keyboard's layout from an X server. SDL2 tells nothing of Shift, AltGr or dead keys.

use jamjack_player::input::{Key, Modifiers, Symbol};
use libloading::Library;
use std::ffi::{c_int, c_uint, c_ulong, c_void};
use xkeysym::Keysym;

const CORE_KEYBOARD: c_uint = 0x100;
const GROUP_SHIFT: u32 = 13;
/// An X keycode is the kernel's plus this.
const KEYCODE_OFFSET: u8 = 8;

/// The kernel's codes for the keys that type, in runs, each with the USB usage of its first.
#[rustfmt::skip]
const KERNEL_CODES: &[(u16, &[u8])] = &[
    (4, &[30, 48, 46, 32, 18, 33, 34, 35, 23, 36, 37, 38, 50, 49, 24, 25, 16, 19, 31, 20, 22, 47, 17, 45, 21, 44]),
    (30, &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11]),
    (44, &[57, 12, 13, 26, 27, 43, 43, 39, 40, 41, 51, 52, 53]),
    (84, &[98, 55, 74, 78]),
    (89, &[79, 80, 81, 75, 76, 77, 71, 72, 73, 82, 83, 86]),
    (135, &[89]),
    (137, &[124]),
];

/// Each dead key, with its accent as it combines and as it stands alone.
const DEAD_KEYS: [(Keysym, char, char); 13] = [
    (Keysym::dead_grave, '\u{300}', '`'),
    (Keysym::dead_acute, '\u{301}', '´'),
    (Keysym::dead_circumflex, '\u{302}', '^'),
    (Keysym::dead_tilde, '\u{303}', '~'),
    (Keysym::dead_macron, '\u{304}', '¯'),
    (Keysym::dead_breve, '\u{306}', '˘'),
    (Keysym::dead_abovedot, '\u{307}', '˙'),
    (Keysym::dead_diaeresis, '\u{308}', '¨'),
    (Keysym::dead_abovering, '\u{30a}', '°'),
    (Keysym::dead_doubleacute, '\u{30b}', '˝'),
    (Keysym::dead_caron, '\u{30c}', 'ˇ'),
    (Keysym::dead_cedilla, '\u{327}', '¸'),
    (Keysym::dead_ogonek, '\u{328}', '˛'),
];

/// `XkbStateRec`.
#[repr(C, align(2))]
#[derive(Default)]
struct State {
    /// Which of the player's layouts is in use.
    group: u8,
    _rest: [u8; 17],
}

type GetState = unsafe extern "C" fn(*mut c_void, c_uint, &mut State) -> c_int;
type LookUp = unsafe extern "C" fn(*mut c_void, u8, c_uint, &mut c_uint, &mut c_ulong) -> c_int;

pub struct Xkb {
    display: *mut c_void,
    get_state: GetState,
    look_up: LookUp,
    _xlib: Library,
}

impl Xkb {
    /// # Safety
    /// `display` is Xlib's, and is open whenever this is used.
    pub unsafe fn new(display: *mut c_void) -> Option<Self> {
        // SAFETY: Xlib is loaded already, and these are its functions' types.
        unsafe {
            let xlib = Library::new("libX11.so.6").ok()?;
            Some(Self {
                display,
                get_state: *xlib.get(b"XkbGetState").ok()?,
                look_up: *xlib.get(b"XkbLookupKeySym").ok()?,
                _xlib: xlib,
            })
        }
    }

    /// What a key types in the layout that is in use now.
    pub fn symbol(&self, key: Key, modifiers: Modifiers) -> Option<Symbol> {
        let code = KERNEL_CODES
            .iter()
            .find_map(|(first, codes)| codes.get(usize::from(key.usage().checked_sub(*first)?)))?;
        let mut state = State::default();
        let mut keysym = 0;
        // SAFETY: see `new`.
        unsafe {
            (self.get_state)(self.display, CORE_KEYBOARD, &mut state);
            let mask = mask(modifiers) | c_uint::from(state.group) << GROUP_SHIFT;
            (self.look_up)(
                self.display,
                code + KEYCODE_OFFSET,
                mask,
                &mut 0,
                &mut keysym,
            );
        }
        let keysym = Keysym::new(keysym as u32);
        match DEAD_KEYS.iter().find(|(dead, ..)| *dead == keysym) {
            Some(&(_, combining, alone)) => Some(Symbol::Dead { combining, alone }),
            None => keysym
                .key_char()
                .filter(|character| !character.is_control())
                .map(Symbol::Character),
        }
    }
}

/// Every stock layout has Num Lock on Mod2 and AltGr on Mod5.
fn mask(modifiers: Modifiers) -> c_uint {
    c_uint::from(modifiers.shift)
        | c_uint::from(modifiers.caps_lock) << 1
        | c_uint::from(modifiers.num_lock) << 4
        | c_uint::from(modifiers.alt_gr) << 7
}
