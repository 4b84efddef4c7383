//! A private copy of a game's library. Overwriting a library that is loaded would kill its process.

use super::Handle;
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create, sendfile};
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::fs::FileExt;

/// A library that can no longer change.
pub struct LibraryImage(File);

impl LibraryImage {
    /// Copies up to `bytes` of a file, if they are a whole library. The error says what they are instead.
    pub fn new(source: &File, bytes: usize) -> Result<Self, String> {
        let copy = sealed_copy(source, bytes)
            .map_err(|error| format!("it could not be copied to memory: {error}"))?;
        check_whole(&copy).map(|()| Self(copy)).map_err(String::from)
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

/// The kernel does the copying. Going through a buffer of ours would take twice the time of a reload.
fn sealed_copy(source: &File, mut bytes: usize) -> io::Result<File> {
    let copy = File::from(memfd_create("jamjack-game", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    while let copied @ 1.. = sendfile(&copy, source, None, bytes)? {
        bytes -= copied;
    }
    fcntl_add_seals(&copy, SealFlags::SHRINK | SealFlags::GROW | SealFlags::WRITE | SealFlags::SEAL)?;
    Ok(copy)
}

/// A truncated library may even load, and fail later. Linkers put the table of sections last, so a file
/// whose last entry is there and is not blank has been written to its end.
fn check_whole(library: &File) -> Result<(), &'static str> {
    const ELF_64_LITTLE_ENDIAN: &[u8] = b"\x7fELF\x02\x01";
    const SECTION_BYTES: usize = 64;
    let mut header = [0; 64];
    let read = library.read_at(&mut header, 0).unwrap_or(0);
    if std::iter::zip(&header[..read], ELF_64_LITTLE_ENDIAN).any(|(found, wanted)| found != wanted) {
        return Err("it is not a library for 64-bit Linux");
    }
    let last_section = || {
        let table = u64::from_le_bytes(*header[0x28..].first_chunk()?);
        let last = u16::from_le_bytes(*header[0x3c..].first_chunk()?).checked_sub(1)?;
        let mut entry = [0; SECTION_BYTES];
        library.read_exact_at(&mut entry, table.checked_add(u64::from(last) * SECTION_BYTES as u64)?).ok()?;
        Some(entry)
    };
    match last_section() {
        Some(entry) if entry != [0; SECTION_BYTES] => Ok(()),
        _ => Err("it is cut short; if it was being copied or built, let that finish"),
    }
}
