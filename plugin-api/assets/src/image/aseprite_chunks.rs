//! A pass over an Aseprite file's chunks, which makes it safe to hand to `asefile`.
//!
//! `asefile` allocates whatever a size field asks for, and refuses a whole file over a part that a game
//! does not need, such as an ICC profile, or over a tag that plays in reverse ping-pong.

use super::check_size;
use flate2::read::ZlibDecoder;
use std::fmt::Display;
use std::io::{self, Read};

const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;
const MAGIC: u32 = 0xa5e0;

const OLD_PALETTE: u32 = 0x0004;
const OLDER_PALETTE: u32 = 0x0011;
const LAYER: u32 = 0x2004;
const CEL: u32 = 0x2005;
const TAGS: u32 = 0x2018;
const PALETTE: u32 = 0x2019;
const TILESET: u32 = 0x2023;

const RAW_CEL: u32 = 0;
const PACKED_CEL: u32 = 2;
const TILEMAP_CEL: u32 = 3;

/// The most pixels in all of a file's cels and tiles.
const MAX_PIXELS: u64 = 64 << 20;
/// The most pixels drawn in flattening it, since a linked cel or a tile is stored once and drawn often.
const MAX_DRAWN_PIXELS: u64 = 4 * MAX_PIXELS;
const MAX_LAYERS: usize = 1024;
/// The most layers times frames.
const MAX_CELS: usize = 1 << 20;

pub(super) struct Tag {
    pub name: String,
    pub from: u32,
    pub to: u32,
    pub reverse: bool,
    pub ping_pong: bool,
    /// 0 for ever.
    pub repeat: u32,
}

#[derive(Default)]
pub(super) struct Vetted {
    /// The file with only the chunks that make its pixels.
    pub bytes: Vec<u8>,
    pub size: [u32; 2],
    pub frames: usize,
    pub tags: Vec<Tag>,
    /// For each layer, the pixels in its largest cel.
    layers: Vec<u64>,
    largest_tile: u64,
    pixels: u64,
    drawn_pixels: u64,
}

impl Vetted {
    pub fn new(file: &[u8]) -> Result<Self, String> {
        let (header, mut rest) = split(file, HEADER_BYTES)?;
        let frames = word(header, 6)? as usize;
        if word(header, 4)? != MAGIC || frames == 0 {
            return Err(damaged("its header is wrong"));
        }
        let size = [word(header, 8)?, word(header, 10)?];
        check_size(size)?;
        let mut vetted = Self {
            bytes: header.to_vec(),
            size,
            frames,
            ..Self::default()
        };
        for _ in 0..frames {
            let frame;
            (frame, rest) = split(rest, dword(rest, 0)? as usize)?;
            vetted.add_frame(frame)?;
        }
        Ok(vetted)
    }

    fn add_frame(&mut self, frame: &[u8]) -> Result<(), String> {
        let (header, mut rest) = split(frame, FRAME_HEADER_BYTES)?;
        let start = self.bytes.len();
        let mut kept = 0_u32;
        self.bytes.extend(header);
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = split(rest, dword(rest, 0)? as usize)?;
            if self.wants(word(chunk, 4)?, split(chunk, CHUNK_HEADER_BYTES)?.1)? {
                self.bytes.extend(chunk);
                kept += 1;
            }
        }
        let frame = &mut self.bytes[start..];
        let length = frame.len() as u32;
        frame[..4].copy_from_slice(&length.to_le_bytes());
        // The old count of chunks, which is read when the new one is 0.
        frame[6..8].fill(0);
        frame[12..16].copy_from_slice(&kept.to_le_bytes());
        Ok(())
    }

    fn wants(&mut self, kind: u32, data: &[u8]) -> Result<bool, String> {
        match kind {
            LAYER => {
                self.layers.push(0);
                if self.layers.len() > MAX_LAYERS.min(MAX_CELS / self.frames) {
                    return Err(format!(
                        "the limit is {MAX_LAYERS} layers and {MAX_CELS} cels; flatten it"
                    ));
                }
            }
            CEL => self.check_cel(data)?,
            TILESET => {
                let tile = u64::from(word(data, 12)? * word(data, 14)?);
                self.largest_tile = self.largest_tile.max(tile);
                let embedded = dword(data, 4)? & 2 != 0;
                let link_bytes = if dword(data, 4)? & 1 != 0 { 8 } else { 0 };
                if embedded {
                    let (_, packed) = split(data, 38 + word(data, 32)? as usize + link_bytes)?;
                    self.count_pixels(tile * u64::from(dword(data, 8)?), Some(packed))?;
                }
            }
            TAGS => self.read_tags(data)?,
            _ => {}
        }
        Ok(matches!(
            kind,
            LAYER | CEL | TILESET | PALETTE | OLD_PALETTE | OLDER_PALETTE
        ))
    }

    fn check_cel(&mut self, data: &[u8]) -> Result<(), String> {
        let (packed, pixels_each) = match word(data, 7)? {
            RAW_CEL => (None, 1),
            PACKED_CEL => (Some(split(data, 20)?.1), 1),
            TILEMAP_CEL => (Some(split(data, 48)?.1), self.largest_tile.max(1)),
            _ => (None, 0),
        };
        let area = if pixels_each == 0 {
            0
        } else {
            u64::from(word(data, 16)? * word(data, 18)?)
        };
        self.count_pixels(area, packed)?;

        let largest = self.layers.get_mut(word(data, 0)? as usize);
        let largest = largest.ok_or_else(|| damaged("a cel is on a layer that does not exist"))?;
        *largest = (area * pixels_each).max(*largest);
        self.drawn_pixels += if pixels_each == 0 {
            *largest
        } else {
            area * pixels_each
        };
        if self.drawn_pixels > MAX_DRAWN_PIXELS {
            return Err(format!(
                "its layers draw more than {MAX_DRAWN_PIXELS} pixels; flatten or split it"
            ));
        }
        Ok(())
    }

    fn count_pixels(&mut self, pixels: u64, packed: Option<&[u8]>) -> Result<(), String> {
        self.pixels = self.pixels.saturating_add(pixels);
        if self.pixels > MAX_PIXELS {
            return Err(format!(
                "its layers hold more than {MAX_PIXELS} pixels; flatten or split it"
            ));
        }
        let Some(packed) = packed else { return Ok(()) };
        let unpacked = io::copy(
            &mut ZlibDecoder::new(packed).take(pixels * 4 + 1),
            &mut io::sink(),
        );
        if unpacked.map_err(damaged)? > pixels * 4 {
            return Err(damaged("a cel holds more pixels than its size allows"));
        }
        Ok(())
    }

    fn read_tags(&mut self, data: &[u8]) -> Result<(), String> {
        let (_, mut rest) = split(data, 10)?;
        for _ in 0..word(data, 0)? {
            let tag;
            (tag, rest) = split(rest, 19 + word(rest, 17)? as usize)?;
            self.tags.push(Tag {
                name: String::from_utf8_lossy(&tag[19..]).into_owned(),
                from: word(tag, 0)?,
                to: word(tag, 2)?,
                reverse: tag[4] & 1 != 0,
                ping_pong: tag[4] & 2 != 0,
                repeat: word(tag, 5)?,
            });
        }
        Ok(())
    }
}

pub(super) fn damaged(cause: impl Display) -> String {
    format!("this cannot be read as an Aseprite file ({cause}); save it again")
}

fn split(bytes: &[u8], at: usize) -> Result<(&[u8], &[u8]), String> {
    bytes
        .split_at_checked(at)
        .ok_or_else(|| damaged("it ends early"))
}

fn word(bytes: &[u8], at: usize) -> Result<u32, String> {
    let (bytes, _) = split(bytes, at + 2)?;
    Ok(u16::from_le_bytes([bytes[at], bytes[at + 1]]).into())
}

fn dword(bytes: &[u8], at: usize) -> Result<u32, String> {
    Ok(word(bytes, at)? | word(bytes, at + 2)? << 16)
}
