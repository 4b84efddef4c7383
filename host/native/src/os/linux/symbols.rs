//! Finds the function, file and line of an address in a game's library.
//!
//! The `backtrace` crate would open the library by its path, which the sandbox lets nobody do.

use crate::os::Frame;
use addr2line::gimli::{self, EndianSlice, LittleEndian};
use object::read::elf::ElfFile64;
use object::{CompressionFormat, Object, ObjectSection, ObjectSymbol};

type Elf<'a> = ElfFile64<'a, object::LittleEndian>;

pub struct Symbols<'a> {
    elf: Elf<'a>,
    lines: Option<addr2line::Context<EndianSlice<'a, LittleEndian>>>,
}

impl<'a> Symbols<'a> {
    pub fn parse(library: &'a [u8]) -> Option<Self> {
        let elf = Elf::parse(library).ok()?;
        let dwarf = gimli::Dwarf::load(|id| {
            let bytes = section(&elf, id.name()).unwrap_or_default();
            Ok::<_, gimli::Error>(EndianSlice::new(bytes, LittleEndian))
        });
        let lines = dwarf.and_then(addr2line::Context::from_dwarf).ok();
        Some(Self { elf, lines })
    }

    /// The calls at an address of the file, innermost first. There are several where one was inlined.
    pub fn calls_at(&self, address: u64) -> Vec<Frame> {
        let mut calls = Vec::new();
        if let Some(lines) = &self.lines
            && let Ok(mut frames) = lines.find_frames(address).skip_all_loads()
        {
            while let Ok(Some(frame)) = frames.next() {
                let name = frame.function.map(|function| function.name.slice());
                let place = frame.location.as_ref();
                calls.extend(name.or_else(|| self.name_at(address)).map(|name| Frame {
                    file: place.and_then(|place| place.file).map(String::from),
                    line: place.and_then(|place| place.line),
                    ..Frame::named(name)
                }));
            }
        }
        if calls.is_empty() {
            calls.extend(self.name_at(address).map(Frame::named));
        }
        calls
    }

    fn name_at(&self, address: u64) -> Option<&'a [u8]> {
        let mut symbols = self.elf.symbols().chain(self.elf.dynamic_symbols());
        symbols
            .find(|symbol| address.wrapping_sub(symbol.address()) < symbol.size())?
            .name_bytes()
            .ok()
    }
}

/// What has to be unpacked is leaked, so parse a library once.
fn section<'a>(elf: &Elf<'a>, name: &str) -> Option<&'a [u8]> {
    let stored = elf.section_by_name(name)?.compressed_data().ok()?;
    match stored.format {
        CompressionFormat::None => Some(stored.data),
        CompressionFormat::Zlib => {
            let bytes = miniz_oxide::inflate::decompress_to_vec_zlib(stored.data).ok()?;
            Some(bytes.leak())
        }
        _ => None,
    }
}
