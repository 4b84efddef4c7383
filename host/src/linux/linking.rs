//! What a library, or this host, needs of the system that it runs on.

use object::Endianness;
use object::read::elf::ElfFile64;
use std::ffi::CStr;
use std::path::PathBuf;
use std::process::Command;

/// A version's numbers, which compare as versions do.
pub type Version = Vec<u32>;

/// A script that starts a standalone host, and finds it the libraries that it needs.
pub const LAUNCHER: &str = include_str!("launcher.sh");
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

/// The name and place of each shared library that this host is linked to, less glibc's. Graphics drivers
/// are opened later, so they are not among them.
pub fn host_libraries() -> std::io::Result<Vec<(String, PathBuf)>> {
    let trace = Command::new("/proc/self/exe")
        .env("LD_TRACE_LOADED_OBJECTS", "1")
        .output()?
        .stdout;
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

/// The version of glibc that this process runs on.
pub fn system_glibc() -> Option<Version> {
    // SAFETY: it returns a static string.
    parse(
        unsafe { CStr::from_ptr(libc::gnu_get_libc_version()) }
            .to_str()
            .ok()?,
    )
}

/// The oldest glibc that can load this library or program.
pub fn needed_glibc(binary: &[u8]) -> Option<Version> {
    let file = ElfFile64::<Endianness>::parse(binary).ok()?;
    let (endian, sections) = (file.endian(), file.elf_section_table());
    let (mut libraries, names) = sections.gnu_verneed(endian, binary).ok()??;
    let names = sections.strings(endian, binary, names).ok()?;
    let mut newest = None;
    while let Some((_, mut versions)) = libraries.next().ok()? {
        while let Some(version) = versions.next().ok()? {
            let name = str::from_utf8(version.name(endian, names).ok()?).ok()?;
            newest = newest.max(name.strip_prefix("GLIBC_").and_then(parse));
        }
    }
    newest
}

fn parse(version: &str) -> Option<Version> {
    version
        .split('.')
        .map(|number| number.parse().ok())
        .collect()
}

/// A version as people write it.
pub fn dotted(version: &[u32]) -> String {
    version
        .iter()
        .map(u32::to_string)
        .collect::<Vec<_>>()
        .join(".")
}

#[cfg(test)]
mod tests {
    #[test]
    fn this_program_needs_a_glibc_that_the_system_has() {
        let needed = super::needed_glibc(&std::fs::read("/proc/self/exe").unwrap()).unwrap();
        assert!(needed >= vec![2, 17] && Some(needed) <= super::system_glibc());
    }
}
