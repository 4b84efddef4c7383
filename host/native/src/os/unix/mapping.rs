//! Maps the memory that two processes share.

use super::{BorrowedHandle, Handle};
use crate::os::system::process;
use memmap2::{MmapOptions, MmapRaw};
use std::io;
use std::os::fd::AsFd;

pub struct Mapping {
    file: Handle,
    map: MmapRaw,
}

impl Mapping {
    pub fn allocate(bytes: usize) -> io::Result<Handle> {
        process::shared_memory(bytes)
    }

    pub fn new(file: Handle, bytes: usize) -> io::Result<Self> {
        let map = MmapOptions::new().len(bytes).map_raw(&file)?;
        Ok(Self { file, map })
    }

    pub fn handle(&self) -> BorrowedHandle<'_> {
        self.file.as_fd()
    }

    pub fn start(&self) -> *mut u8 {
        self.map.as_mut_ptr()
    }
}
