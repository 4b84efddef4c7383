//! Waits until a frame that was swapped has reached the screen, where the driver can tell.
//!
//! Mesa returns from a swap at once while it has a spare buffer, so frames can queue up behind one another.

#![allow(unsafe_code)]

use jamjack_native::os::foreign;
use sdl2::VideoSubsystem;
use std::ffi::{CStr, c_char, c_int, c_ulong, c_void};
use std::mem::transmute;

const EXTENSION: &str = "GLX_OML_sync_control";
const FIRST_SCREEN: c_int = 0;

type Display = *mut c_void;
type GetDisplay = unsafe extern "C" fn() -> Display;
type GetDrawable = unsafe extern "C" fn() -> c_ulong;
type ListExtensions = unsafe extern "C" fn(Display, c_int) -> *const c_char;
type WaitForSwaps =
    unsafe extern "C" fn(Display, c_ulong, i64, &mut i64, &mut i64, &mut i64) -> c_int;

/// It is used only while the window's context is current.
pub struct SwapWaiter {
    display: Display,
    drawable: c_ulong,
    wait: WaitForSwaps,
}

impl SwapWaiter {
    /// For the context that is current.
    pub fn new(video: &VideoSubsystem) -> Option<Self> {
        // SDL's look-up may go through EGL, which gives a stub for any name that starts with "gl".
        let glx = foreign::loaded_library("libGL.so.1")?;
        // SAFETY: these are the functions' types. Without a GLX context there is no current display.
        unsafe {
            let display = glx.get::<GetDisplay>(b"glXGetCurrentDisplay").ok()?();
            if display.is_null() {
                return None;
            }
            let address = |name| Some(video.gl_get_proc_address(name)).filter(|it| !it.is_null());
            let list = transmute::<*const (), ListExtensions>(address("glXQueryExtensionsString")?);
            let extensions = Some(list(display, FIRST_SCREEN)).filter(|it| !it.is_null())?;
            let extensions = CStr::from_ptr(extensions).to_string_lossy();
            extensions.split(' ').find(|&name| name == EXTENSION)?;
            Some(Self {
                display,
                drawable: glx.get::<GetDrawable>(b"glXGetCurrentDrawable").ok()?(),
                wait: transmute::<*const (), WaitForSwaps>(address("glXWaitForSbcOML")?),
            })
        }
    }

    pub fn wait(&self) {
        let all_so_far = 0;
        // SAFETY: the context is current, and has the extension.
        unsafe {
            (self.wait)(
                self.display,
                self.drawable,
                all_so_far,
                &mut 0,
                &mut 0,
                &mut 0,
            )
        };
    }
}
