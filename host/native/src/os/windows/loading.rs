//! What a [copied library](crate::os::LibraryImage) takes on Windows.

use super::win32::wide;
use object::BinaryFormat;
use std::fs::File;
use std::io;
use std::path::Path;
use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
    GetModuleHandleExW, GetModuleHandleW,
};

pub const FORMAT: BinaryFormat = BinaryFormat::Pe;
pub const UNREADABLE: &str = "it is not a library for Windows, or it is cut short";

/// Copies the PDB too. rustc has a DLL name its PDB without a folder, so a debugger opens, and locks, the
/// one beside the copy.
pub fn finish_copy(original: &Path, copy: &Path) -> io::Result<()> {
    // Unlike `fs::copy`, this lets the next build write or replace the file meanwhile.
    if let Ok(mut symbols) = File::open(original.with_extension("pdb")) {
        io::copy(
            &mut symbols,
            &mut File::create_new(copy.with_extension("pdb"))?,
        )?;
    }
    Ok(())
}

/// Whether an address lies in the library that was loaded from `library`.
pub fn holds(library: &Path, address: usize) -> bool {
    let flags =
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    let mut module = std::ptr::null_mut();
    // SAFETY: with that flag the address is only looked up, and the path has its terminator.
    unsafe {
        GetModuleHandleExW(flags, std::ptr::without_provenance(address), &mut module) != 0
            && module == GetModuleHandleW(wide(library).as_ptr())
    }
}
