//! What this host needs of the system that it runs on.

use crate::glibc::{self, Version};
use std::collections::BTreeMap;
use std::ffi::CStr;
use std::path::PathBuf;
use std::process::Command;

/// The parts of glibc, which work only with the system's own loader.
const GLIBC: [&str; 8] = [
    "libc",
    "libm",
    "libmvec",
    "libdl",
    "libpthread",
    "librt",
    "libresolv",
    "libutil",
];
/// sdl2-compat, which stands in for SDL2 on some systems, opens this as it starts, and aborts without it.
const SDL3: &str = "libSDL3.so.0";

/// The name and place of each shared library that this host needs to start, less glibc's. Graphics drivers
/// are opened later, so they are not among them.
pub fn host_libraries() -> std::io::Result<BTreeMap<String, PathBuf>> {
    let mut libraries = traced(Command::new("/proc/self/exe").env("LD_TRACE_LOADED_OBJECTS", "1"))?;
    if let Some(sdl3) = opened_sdl3()? {
        for (name, path) in traced(Command::new("ldd").arg(&sdl3))? {
            libraries.entry(name).or_insert(path);
        }
        libraries.insert(SDL3.into(), sdl3);
    }
    Ok(libraries)
}

/// The libraries that a command lists as the loader does, less glibc's.
fn traced(command: &mut Command) -> std::io::Result<BTreeMap<String, PathBuf>> {
    let trace = command.output()?.stdout;
    let library = |line: &str| {
        let (name, rest) = line.trim().split_once(" => ")?;
        let wanted = !name.contains('/') && !GLIBC.contains(&name.split(".so").next()?);
        wanted.then_some((name.into(), rest.rsplit_once(" (")?.0.into()))
    };
    Ok(String::from_utf8_lossy(&trace)
        .lines()
        .filter_map(library)
        .collect())
}

/// Where SDL3 is, if this process has it. The loader lists only what is linked, so this asks the kernel.
fn opened_sdl3() -> std::io::Result<Option<PathBuf>> {
    let maps = std::fs::read("/proc/self/maps")?;
    Ok(String::from_utf8_lossy(&maps)
        .lines()
        .filter_map(|line| Some(PathBuf::from(&line[line.find('/')?..])))
        .find(|file| {
            file.file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with(SDL3))
        }))
}

/// The version of glibc that this process runs on.
pub fn system_glibc() -> Option<Version> {
    // SAFETY: it returns a static string.
    glibc::parse(
        unsafe { CStr::from_ptr(libc::gnu_get_libc_version()) }
            .to_str()
            .ok()?,
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn this_program_needs_a_glibc_that_the_system_has() {
        let needed = crate::glibc::needed(&std::fs::read("/proc/self/exe").unwrap()).unwrap();
        assert!(needed >= vec![2, 17] && Some(needed) <= super::system_glibc());
    }
}
