//! Memory that two processes both map.

use super::Handle;
use bytemuck::Pod;
use memmap2::MmapRaw;
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, ftruncate, memfd_create};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};

/// Pages are only taken as they are first touched.
pub struct SharedMemory {
    file: Handle,
    map: MmapRaw,
}

impl SharedMemory {
    /// New, zeroed memory. Its size is sealed, so the other side cannot shrink it under our feet.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let file = memfd_create(
            "jamjack-draw",
            MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING,
        )?;
        ftruncate(&file, bytes as u64)?;
        fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL)?;
        Self::open(file)
    }

    /// Maps memory that the other process made.
    pub fn open(file: Handle) -> io::Result<Self> {
        Ok(Self {
            map: MmapRaw::map_raw(&file)?,
            file,
        })
    }

    /// What to send to the other process.
    pub fn handle(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
    }

    /// The address of `count` values, `offset` bytes in.
    pub fn pointer<T: Pod>(&self, offset: usize, count: usize) -> *mut T {
        assert!(
            offset.is_multiple_of(align_of::<T>())
                && offset + count * size_of::<T>() <= self.map.len()
        );
        self.map.as_mut_ptr().wrapping_add(offset).cast()
    }

    /// `count` values, `offset` bytes in. A hostile process can change them at any moment, so copy a
    /// value out before checking it.
    pub fn slice<T: Pod>(&self, offset: usize, count: usize) -> &[T] {
        // SAFETY: `pointer` checks bounds and alignment, and any bytes are a valid `T`.
        unsafe { std::slice::from_raw_parts(self.pointer(offset, count), count) }
    }
}
