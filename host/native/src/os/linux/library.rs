//! A private copy of a game's library. Overwriting a library that is loaded would kill its process.

use super::modules::Module;
use super::symbols::Symbols;
use crate::os::types::CUT_SHORT;
use crate::os::{Frame, Handle};
use object::read::elf::{FileHeader, ProgramHeader};
use object::{LittleEndian, ReadCache, elf};
use parking_lot::Mutex;
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create, sendfile};
use rustix::io::DupFlags;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long to wait for a backtrace that is being made, which may be the very thing that crashed.
const TURN_TIMEOUT: Duration = Duration::from_millis(500);

/// A library whose code can no longer change.
///
/// Only what the system loads is copied. The rest, which is most of the file, is symbols and line tables
/// for a crash report or a debugger, and those are read from the original.
pub struct LibraryImage {
    copy: File,
    original: File,
    /// The memory that the copy takes.
    pub bytes: usize,
}

impl LibraryImage {
    /// How much of a library is loaded. The error says what the file is, if not a whole library.
    pub fn check(library: &File) -> Result<usize, &'static str> {
        check_whole(library)?;
        Ok(loaded_length(library).ok_or(DAMAGED)? as usize)
    }

    /// Copies a library that passes [`check`](Self::check).
    pub fn new(_: &Path, original: File) -> Result<Self, String> {
        let bytes = Self::check(&original)?;
        let copy = sealed_copy(&original, bytes)
            .map_err(|error| format!("it could not be copied to memory: {error}"))?;
        Ok(Self {
            copy,
            original,
            bytes,
        })
    }

    /// Feeds its code to `hasher`. It is read, since the host maps nothing of a game.
    pub fn hash_into(&self, hasher: &mut impl std::hash::Hasher) {
        let mut buffer = [0; 1 << 16];
        let mut offset = 0;
        while let Ok(read @ 1..) = self.copy.read_at(&mut buffer, offset) {
            hasher.write(&buffer[..read]);
            offset += read as u64;
        }
    }

    /// What to send to a runner, for a [`ReceivedLibrary`].
    pub fn describe(&self) -> (Vec<BorrowedFd<'_>>, OsString) {
        (
            vec![self.copy.as_fd(), self.original.as_fd()],
            OsString::new(),
        )
    }
}

/// A runner's side of a [`LibraryImage`].
pub struct ReceivedLibrary {
    copy: Handle,
    original: Handle,
}

impl ReceivedLibrary {
    pub fn new(handles: Vec<Handle>, _: OsString) -> Option<Self> {
        let [copy, original] = handles.try_into().ok()?;
        Some(Self { copy, original })
    }

    /// The path to load it by.
    pub fn path(&self) -> PathBuf {
        path_of(&self.copy).into()
    }

    /// Gives the library's functions that are running at an address, innermost first. Call it before the sandbox.
    pub fn locator(&self) -> impl Fn(usize) -> Vec<Frame> + Send + Sync + use<> {
        let path = path_of(&self.copy);
        let file = self.map_original().unwrap_or_default();
        let symbols = Mutex::new(None);
        let locate = move |address| {
            let library =
                Module::loaded_from(&path).filter(|it| it.addresses.contains(&address))?;
            let mut symbols = symbols.try_lock_for(TURN_TIMEOUT)?;
            let symbols = symbols
                .get_or_insert_with(|| Symbols::parse(file))
                .as_ref()?;
            Some(symbols.calls_at((address - library.bias) as u64))
        };
        move |address| locate(address).unwrap_or_default()
    }

    /// The whole of the original, for a crash report. Nothing of it is read until one is made.
    fn map_original(&self) -> io::Result<&'static [u8]> {
        // SAFETY: a file that is written over in place can spoil a crash report, which the host allows for.
        let map = unsafe { memmap2::MmapOptions::new().map_copy_read_only(&self.original)? };
        Ok(Box::leak(Box::new(map)))
    }

    /// Once it is loaded, makes the path that it was loaded by lead a debugger to its symbols.
    pub fn reveal_symbols(&mut self) {
        _ = rustix::io::dup3(&self.original, &mut self.copy, DupFlags::CLOEXEC);
    }
}

/// It holds our pid, not `self`, so that a debugger can open it.
fn path_of(file: &Handle) -> String {
    format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd())
}

const DAMAGED: &str = "it is damaged: its parts do not lie within it";

/// Where the last of a library's segments ends, if that is within the file.
fn loaded_length(library: &File) -> Option<u64> {
    let data = &ReadCache::new(library);
    let segments = elf::FileHeader64::parse(data)
        .ok()?
        .program_headers(LittleEndian, data)
        .ok()?;
    let ranges = segments
        .iter()
        .map(|segment| segment.file_range(LittleEndian));
    let end = ranges
        .map(|(start, length)| start.saturating_add(length))
        .max()?;
    (end <= library.metadata().ok()?.len()).then_some(end)
}

/// The kernel does the copying. Going through a buffer of ours would take twice the time of a reload.
fn sealed_copy(source: &File, bytes: usize) -> io::Result<File> {
    let copy = File::from(memfd_create(
        "jamjack-game",
        MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING,
    )?);
    let mut copied = 0;
    while let left = bytes - copied as usize
        && sendfile(&copy, source, Some(&mut copied), left)? > 0
    {}
    fcntl_add_seals(
        &copy,
        SealFlags::SHRINK | SealFlags::GROW | SealFlags::WRITE | SealFlags::SEAL,
    )?;
    Ok(copy)
}

/// A truncated library may even load, and fail later. Linkers put the table of sections last, so a file
/// whose last entry is there and is not blank has been written to its end.
fn check_whole(library: &File) -> Result<(), &'static str> {
    const ELF_64_LITTLE_ENDIAN: &[u8] = b"\x7fELF\x02\x01";
    const SECTION_BYTES: usize = 64;
    let mut header = [0; 64];
    let read = library.read_at(&mut header, 0).unwrap_or(0);
    if std::iter::zip(&header[..read], ELF_64_LITTLE_ENDIAN).any(|(found, wanted)| found != wanted)
    {
        return Err("it is not a library for 64-bit Linux");
    }
    let last_section = || {
        let table = u64::from_le_bytes(*header[0x28..].first_chunk()?);
        let last = u16::from_le_bytes(*header[0x3c..].first_chunk()?).checked_sub(1)?;
        let mut entry = [0; SECTION_BYTES];
        library
            .read_exact_at(
                &mut entry,
                table.checked_add(u64::from(last) * SECTION_BYTES as u64)?,
            )
            .ok()?;
        Some(entry)
    };
    match last_section() {
        Some(entry) if entry != [0; SECTION_BYTES] => Ok(()),
        _ => Err(CUT_SHORT),
    }
}
