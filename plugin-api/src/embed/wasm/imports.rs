//! The host's `"host.1"` table, as a wasm game imports it.

use crate::embed::{Failure, Fetched, Services};
use jamjack_abi::wasm::Asset;
use std::panic::PanicHookInfo;

#[link(wasm_import_module = "host.1")]
unsafe extern "C" {
    fn query(name: *const u8, name_length: usize) -> u32;
    fn asset(kind: u32, name: *const u8, name_length: usize, older: u32, out: *mut Asset) -> u32;
    fn description(out: *mut u8);
    fn upload(
        name: *const u8,
        name_length: usize,
        width: u32,
        height: u32,
        rgba: *const u8,
        rgba_length: usize,
    ) -> u32;
    fn command(
        kind: u32,
        name: *const u8,
        name_length: usize,
        values: &[f32; 4],
        bytes: *const u8,
        bytes_length: usize,
    );
    pub safe fn tick_done();
    fn panicked(
        message: *const u8,
        message_length: usize,
        file: *const u8,
        file_length: usize,
        line: u32,
    );
    fn failed(status: u32, message: *const u8, message_length: usize);
}

pub struct Host;

// SAFETY, for each call in this file: the host reads only the bytes that it is shown, writes only
// to `out`, and keeps no offset.
impl Services for Host {
    fn has(&self, extension: &str) -> bool {
        unsafe { query(extension.as_ptr(), extension.len()) != 0 }
    }

    fn asset(&self, kind: u32, name: &str, older: u32) -> Option<Fetched> {
        let mut found = Asset::default();
        if unsafe { asset(kind, name.as_ptr(), name.len(), older, &mut found) } == 0 {
            return None;
        }
        let mut bytes = vec![0; found.description_length as usize];
        unsafe { description(bytes.as_mut_ptr()) };
        Some(Fetched {
            image: found.image,
            description: bytes,
        })
    }

    fn upload(&self, name: &str, [width, height]: [u32; 2], rgba: &[u8]) -> u32 {
        unsafe {
            upload(
                name.as_ptr(),
                name.len(),
                width,
                height,
                rgba.as_ptr(),
                rgba.len(),
            )
        }
    }

    fn command(&self, kind: u32, name: &str, values: [f32; 4], bytes: &[u8]) {
        unsafe {
            command(
                kind,
                name.as_ptr(),
                name.len(),
                &values,
                bytes.as_ptr(),
                bytes.len(),
            )
        }
    }
}

/// Tells the host why the game cannot go on, and traps.
pub fn fail(Failure { status, message }: &Failure) -> ! {
    unsafe { failed(*status, message.as_ptr(), message.len()) };
    std::arch::wasm32::unreachable()
}

/// The panic hook. Nothing unwinds on this target, so a trap follows.
pub fn report_panic(panic: &PanicHookInfo) {
    if let Some(failure) = panic.payload().downcast_ref() {
        fail(failure);
    }
    let message = panic.payload_as_str().unwrap_or("no message");
    let (file, line) = panic
        .location()
        .map_or(("", 0), |place| (place.file(), place.line()));
    unsafe {
        panicked(
            message.as_ptr(),
            message.len(),
            file.as_ptr(),
            file.len(),
            line,
        )
    }
}
