//! What a [copied library](crate::os::LibraryImage) takes on macOS.

use crate::os::foreign;
use object::macho::LC_CODE_SIGNATURE;
use object::read::macho::MachOFile64;
use object::{BinaryFormat, Endianness, ReadCache};
use std::ffi::CStr;
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::Command;

pub const FORMAT: BinaryFormat = BinaryFormat::MachO;
pub const UNREADABLE: &str = "it is not a library for macOS, or it is cut short";

/// Apple silicon loads only signed code. The linker's own signature holds for a copy, so most need no other.
pub fn finish_copy(_original: &Path, copy: &Path) -> io::Result<()> {
    if !cfg!(target_arch = "aarch64") || is_signed(File::open(copy)?) == Some(true) {
        return Ok(());
    }
    let signed = Command::new("/usr/bin/codesign")
        .args(["--force", "--sign", "-"])
        .arg(copy)
        .output()?;
    if signed.status.success() {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&signed.stderr);
    Err(io::Error::other(format!(
        "codesign failed: {}",
        said.trim_end()
    )))
}

fn is_signed(library: File) -> Option<bool> {
    let data = &ReadCache::new(library);
    let file = MachOFile64::<Endianness, _>::parse(data).ok()?;
    let mut commands = file.macho_load_commands().ok()?;
    while let Some(command) = commands.next().ok()? {
        if command.cmd() == LC_CODE_SIGNATURE {
            return Some(true);
        }
    }
    Some(false)
}

/// Whether an address lies in the library that was loaded from `library`.
pub fn holds(library: &Path, address: usize) -> bool {
    // SAFETY: zero is a valid `Dl_info`, and on success its name is a string that lives as long as the library.
    unsafe {
        let mut found: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(std::ptr::without_provenance(address), &mut found) != 0
            && foreign::path(CStr::from_ptr(found.dli_fname)) == library
    }
}
