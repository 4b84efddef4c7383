//! Memory that two processes both map.

use super::system::{BorrowedHandle, Handle, Mapping};
use bytemuck::Pod;
use std::io;

/// Pages are only taken as they are first touched.
pub struct SharedMemory {
    mapping: Mapping,
    bytes: usize,
}

impl SharedMemory {
    /// New, zeroed memory, which the other side cannot shrink under our feet.
    pub fn new(bytes: usize) -> io::Result<Self> {
        Self::open(Mapping::allocate(bytes)?, bytes)
    }

    /// Maps memory that the other process made.
    pub fn open(handle: Handle, bytes: usize) -> io::Result<Self> {
        let mapping = Mapping::new(handle, bytes)?;
        Ok(Self { mapping, bytes })
    }

    /// What to send to the other process.
    pub fn handle(&self) -> BorrowedHandle<'_> {
        self.mapping.handle()
    }

    /// The address of `count` values, `offset` bytes in.
    pub fn pointer<T: Pod>(&self, offset: usize, count: usize) -> *mut T {
        assert!(
            offset.is_multiple_of(align_of::<T>()) && offset + count * size_of::<T>() <= self.bytes
        );
        self.mapping.start().wrapping_add(offset).cast()
    }

    /// `count` values, `offset` bytes in. A hostile process can change them at any moment, so copy a
    /// value out before checking it.
    pub fn slice<T: Pod>(&self, offset: usize, count: usize) -> &[T] {
        // SAFETY: `pointer` checks bounds and alignment, and any bytes are a valid `T`.
        unsafe { std::slice::from_raw_parts(self.pointer(offset, count), count) }
    }

    pub fn write(&mut self, offset: usize, bytes: &[u8]) {
        let place = self.pointer::<u8>(offset, bytes.len());
        // SAFETY: `pointer` checks bounds, and no slice of this memory is borrowed.
        unsafe { place.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    }
}
