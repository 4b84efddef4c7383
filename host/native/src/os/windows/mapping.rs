//! Maps the memory that two processes share.

use super::win32::own;
use super::{BorrowedHandle, Handle};
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::ptr::null;
use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::System::Memory::{
    CreateFileMappingW, FILE_MAP_WRITE, MEMORY_MAPPED_VIEW_ADDRESS, MapViewOfFile, PAGE_READWRITE,
    UnmapViewOfFile,
};

pub struct Mapping {
    section: Handle,
    view: MEMORY_MAPPED_VIEW_ADDRESS,
}

// SAFETY: the view belongs to the process, and is only ever handed out as a raw pointer.
unsafe impl Send for Mapping {}
unsafe impl Sync for Mapping {}

impl Mapping {
    pub fn allocate(bytes: usize) -> io::Result<Handle> {
        let bytes = u32::try_from(bytes).map_err(io::Error::other)?;
        // SAFETY: it is given no pointer. With no file, the memory is the system's.
        unsafe {
            own(CreateFileMappingW(
                INVALID_HANDLE_VALUE,
                null(),
                PAGE_READWRITE,
                0,
                bytes,
                null(),
            ))
        }
    }

    pub fn new(section: Handle, bytes: usize) -> io::Result<Self> {
        // SAFETY: the handle is open, and the system chooses the address.
        let view = unsafe { MapViewOfFile(section.as_raw_handle(), FILE_MAP_WRITE, 0, 0, bytes) };
        if view.Value.is_null() {
            return Err(io::Error::last_os_error());
        }
        Ok(Self { section, view })
    }

    pub fn handle(&self) -> BorrowedHandle<'_> {
        self.section.as_handle()
    }

    pub fn start(&self) -> *mut u8 {
        self.view.Value.cast()
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: nothing borrows the view any longer.
        unsafe { UnmapViewOfFile(self.view) };
    }
}
