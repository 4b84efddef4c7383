//! A private copy of a game's library. Overwriting a library that is loaded would kill its process.

use super::Handle;
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use std::fs::File;
use std::io::Write;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};

/// A library that can no longer change.
pub struct LibraryImage(File);

impl LibraryImage {
    /// Keeps `bytes`, if they are a whole library. The error says what they are instead.
    pub fn new(bytes: &[u8]) -> Result<Self, String> {
        check_whole(bytes)?;
        let copy = || -> std::io::Result<File> {
            let mut file =
                File::from(memfd_create("jamjack-game", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
            file.write_all(bytes)?;
            fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW | SealFlags::WRITE | SealFlags::SEAL)?;
            Ok(file)
        };
        copy().map(Self).map_err(|error| format!("it could not be copied to memory: {error}"))
    }

    /// What to send to a runner.
    pub fn handle(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// The path to load a received library by. It holds our pid, not `self`, so that a debugger can open it.
pub fn loadable_path(library: &Handle) -> String {
    format!("/proc/{}/fd/{}", std::process::id(), library.as_raw_fd())
}

/// A truncated library may even load, and fail later. Linkers put the table of sections last, so a file
/// whose last entry is there and is not blank has been written to its end.
fn check_whole(bytes: &[u8]) -> Result<(), String> {
    const ELF_64_LITTLE_ENDIAN: &[u8] = b"\x7fELF\x02\x01";
    const CUT_SHORT: &str = "it is cut short; if it was being copied or built, let that finish";
    if !bytes.starts_with(ELF_64_LITTLE_ENDIAN) {
        let begun = ELF_64_LITTLE_ENDIAN.starts_with(bytes);
        return Err(if begun { CUT_SHORT } else { "it is not a library for 64-bit Linux" }.into());
    }
    let last_section = || {
        let short = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
        let table = usize::try_from(u64::from_le_bytes(*bytes.get(0x28..)?.first_chunk()?)).ok()?;
        let (entry_size, entries) = (short(0x3a)?, short(0x3c)?);
        bytes.get(table..)?.get(entry_size * entries.checked_sub(1)?..entry_size * entries)
    };
    match last_section() {
        Some(entry) if entry.iter().any(|&byte| byte != 0) => Ok(()),
        _ => Err(CUT_SHORT.into()),
    }
}
