//! Reading the little-endian fields of an Aseprite file.

use flate2::read::ZlibDecoder;
use std::fmt::Display;
use std::io::Read;

/// No stream unpacks to more than this many times its length.
const MAX_DEFLATE_RATIO: usize = 1032;

/// What is left to read.
pub(super) struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        self.0.split_off(..count).ok_or_else(ends_early)
    }

    pub fn array<const COUNT: usize>(&mut self) -> Result<[u8; COUNT], String> {
        self.take(COUNT)?.try_into().map_err(damaged)
    }

    pub fn byte(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16, String> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i16, String> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn longs<const COUNT: usize>(&mut self) -> Result<[i32; COUNT], String> {
        let longs = self.take(4 * COUNT)?.as_chunks().0;
        Ok(std::array::from_fn(|index| {
            i32::from_le_bytes(longs[index])
        }))
    }

    pub fn size(&mut self) -> Result<[u32; 2], String> {
        Ok([self.word()?.into(), self.word()?.into()])
    }

    pub fn string(&mut self) -> Result<String, String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    /// A frame or a chunk, which starts with a length that counts itself.
    pub fn block(&mut self) -> Result<Self, String> {
        let length = self.dword()?.checked_sub(4).ok_or_else(ends_early)?;
        self.take(length as usize).map(Self)
    }
}

/// Unpacks exactly `length` bytes.
pub(super) fn inflate(packed: &[u8], length: usize) -> Result<Vec<u8>, String> {
    if length == 0 {
        return Ok(Vec::new());
    }
    if length / MAX_DEFLATE_RATIO > packed.len() {
        return Err(ends_early());
    }
    let mut bytes = Vec::with_capacity(length + 1);
    ZlibDecoder::new(packed)
        .take(length as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(damaged)?;
    if bytes.len() > length {
        return Err(damaged("a cel holds more pixels than its size allows"));
    }
    if bytes.len() < length {
        return Err(ends_early());
    }
    Ok(bytes)
}

pub(super) fn damaged(cause: impl Display) -> String {
    format!("this cannot be read as an Aseprite file ({cause}); save it again")
}

fn ends_early() -> String {
    damaged("it ends early")
}
