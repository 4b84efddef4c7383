//! What a library, or this host, needs of the system that it runs on.

use object::Endianness;
use object::read::elf::ElfFile64;
use std::ffi::CStr;

/// A version's numbers, which compare as versions do.
pub type Version = Vec<u32>;

/// The version of glibc that this process runs on.
pub fn system_glibc() -> Option<Version> {
    // SAFETY: it returns a static string.
    parse(unsafe { CStr::from_ptr(libc::gnu_get_libc_version()) }.to_str().ok()?)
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
    version.split('.').map(|number| number.parse().ok()).collect()
}

/// A version as people write it.
pub fn dotted(version: &[u32]) -> String {
    version.iter().map(u32::to_string).collect::<Vec<_>>().join(".")
}

#[cfg(test)]
mod tests {
    #[test]
    fn this_program_needs_a_glibc_that_the_system_has() {
        let needed = super::needed_glibc(&std::fs::read("/proc/self/exe").unwrap()).unwrap();
        assert!(needed >= vec![2, 17] && Some(needed) <= super::system_glibc());
    }
}
