//! Where the program and its libraries lie in this process's memory.

use std::ffi::{CStr, c_int, c_void};
use std::ops::RangeInclusive;

/// A program or a library that is loaded.
pub struct Module {
    /// What it was loaded by. The program's is empty.
    pub path: String,
    /// What was added to the addresses in its file.
    pub bias: usize,
    pub addresses: RangeInclusive<usize>,
}

impl Module {
    pub fn loaded_from(path: &str) -> Option<Self> {
        loaded().into_iter().find(|module| module.path == path)
    }

    /// `ld.so`, whose code opens and maps the libraries.
    pub fn dynamic_linker() -> Option<Self> {
        // SAFETY: always safe to call.
        let bias = unsafe { libc::getauxval(libc::AT_BASE) } as usize;
        loaded().into_iter().find(|module| module.bias == bias)
    }
}

fn loaded() -> Vec<Module> {
    let mut modules = Vec::new();
    // SAFETY: `collect` takes the pointer for what it is, and only during this call.
    unsafe { libc::dl_iterate_phdr(Some(collect), (&raw mut modules).cast()) };
    modules
}

unsafe extern "C" fn collect(info: *mut libc::dl_phdr_info, _: usize, into: *mut c_void) -> c_int {
    // SAFETY: glibc passes a valid description, which always has a name and headers.
    unsafe {
        let info = &*info;
        let bias = info.dlpi_addr as usize;
        let length = std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into())
            .iter()
            .filter(|header| header.p_type == libc::PT_LOAD)
            .map(|header| (header.p_vaddr + header.p_memsz) as usize)
            .max();
        (*into.cast::<Vec<Module>>()).push(Module {
            path: CStr::from_ptr(info.dlpi_name).to_string_lossy().into(),
            bias,
            addresses: bias..=bias + length.unwrap_or_default(),
        });
    }
    0
}
