//! Which version of glibc a program or a library for Linux needs.

use object::Endianness;
use object::read::elf::ElfFile64;

/// A version's numbers, which compare as versions do.
pub type Version = Vec<u32>;

/// The oldest glibc that can load this library or program.
pub fn needed(binary: &[u8]) -> Option<Version> {
    let file = ElfFile64::<Endianness>::parse(binary).ok()?;
    let endian = file.endian();
    let sections = file.elf_section_table();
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

pub fn parse(version: &str) -> Option<Version> {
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
