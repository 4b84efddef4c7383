//! The keyboard's layout. Here SDL's account of it is all that is used.

use jamjack_player::input::{Key, Modifiers, Symbol};
use std::ffi::c_void;

pub enum Keyboard {}

impl Keyboard {
    /// # Safety
    /// Only Linux's asks anything of the caller.
    pub unsafe fn new(_x11_display: Option<*mut c_void>) -> Option<Self> {
        None
    }

    pub fn symbol(&self, _: Key, _: Modifiers) -> Option<Symbol> {
        match *self {}
    }
}
