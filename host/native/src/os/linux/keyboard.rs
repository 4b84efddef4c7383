//! Reads the keyboard's layout from an X server. SDL2 tells nothing of Shift, AltGr or dead keys.

use crate::os::keys;
use jamjack_player::input::{Key, Modifiers, Symbol};
use libloading::Library;
use std::ffi::{c_int, c_uint, c_ulong, c_void};
use xkeysym::Keysym;

const CORE_KEYBOARD: c_uint = 0x100;
const GROUP_SHIFT: u32 = 13;
/// An X keycode is the kernel's plus this.
const KEYCODE_OFFSET: u8 = 8;

/// Each dead key, with its accent.
const DEAD_KEYS: [(Keysym, char); 13] = [
    (Keysym::dead_grave, '`'),
    (Keysym::dead_acute, '´'),
    (Keysym::dead_circumflex, '^'),
    (Keysym::dead_tilde, '~'),
    (Keysym::dead_macron, '¯'),
    (Keysym::dead_breve, '˘'),
    (Keysym::dead_abovedot, '˙'),
    (Keysym::dead_diaeresis, '¨'),
    (Keysym::dead_abovering, '°'),
    (Keysym::dead_doubleacute, '˝'),
    (Keysym::dead_caron, 'ˇ'),
    (Keysym::dead_cedilla, '¸'),
    (Keysym::dead_ogonek, '˛'),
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

pub struct Keyboard {
    display: *mut c_void,
    get_state: GetState,
    look_up: LookUp,
    _xlib: Library,
}

impl Keyboard {
    /// # Safety
    /// `x11_display` is Xlib's, and is open whenever this is used.
    pub unsafe fn new(x11_display: Option<*mut c_void>) -> Option<Self> {
        let display = x11_display?;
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
        let code = keys::code(key)?;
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
            Some(&(_, accent)) => keys::dead(accent),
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
