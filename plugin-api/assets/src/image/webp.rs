//! WebP, still or animated.

use super::draft::Draft;
use super::flipbook::Flipbook;
use super::raster::{self, SizeCheck};
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, ImageDecoder, ImageFormat};
use std::fmt::Display;
use std::io::Cursor;

const FRAME_HEADER_BYTES: usize = 16;

pub(super) fn decode(bytes: &[u8], check: SizeCheck) -> Result<Draft, String> {
    let decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let size = decoder.dimensions().into();
    check(size)?;
    check_chunks(bytes, size).ok_or_else(|| damaged("it ends early, or its sizes disagree"))?;
    if !decoder.has_animation() {
        return raster::still(ImageFormat::WebP, decoder);
    }
    let repeat = match decoder.loop_count() {
        LoopCount::Infinite => 0,
        LoopCount::Finite(count) => count.get(),
    };
    let mut flipbook = Flipbook::new(size);
    for frame in decoder.into_frames() {
        let frame = frame.map_err(damaged)?;
        let (milliseconds, divisor) = frame.delay().numer_denom_ms();
        flipbook.push(frame.into_buffer().into_raw(), milliseconds / divisor)?;
    }
    flipbook.finish(repeat)
}

/// The decoder drops the last frames of a file that is cut short, and believes the size that a lossy
/// picture gives for itself.
fn check_chunks(mut file: &[u8], size: [u32; 2]) -> Option<()> {
    let (_, riff) = take_chunk(&mut file)?;
    let mut chunks = riff.get(b"WEBP".len()..)?;
    while !chunks.is_empty() {
        match take_chunk(&mut chunks)? {
            (b"ANMF", frame) => check_frame(frame)?,
            (b"VP8 ", picture) => check_lossy(picture, size)?,
            _ => {}
        }
    }
    Some(())
}

fn check_frame(frame: &[u8]) -> Option<()> {
    let (header, mut chunks) = frame.split_first_chunk::<FRAME_HEADER_BYTES>()?;
    let size =
        [6, 9].map(|at| u32::from_le_bytes([header[at], header[at + 1], header[at + 2], 0]) + 1);
    match take_chunk(&mut chunks)? {
        (b"ALPH", _) => check_lossy(take_chunk(&mut chunks)?.1, size),
        (b"VP8 ", picture) => check_lossy(picture, size),
        _ => Some(()),
    }
}

fn check_lossy(picture: &[u8], size: [u32; 2]) -> Option<()> {
    let header = picture.first_chunk::<10>()?;
    let own = [6, 8].map(|at| u16::from_le_bytes([header[at], header[at + 1]]) & 0x3fff);
    (own.map(u32::from) == size).then_some(())
}

/// A chunk's tag and contents.
fn take_chunk<'a>(bytes: &mut &'a [u8]) -> Option<(&'a [u8; 4], &'a [u8])> {
    let (tag, rest) = bytes.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    let (contents, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *bytes = rest.get(contents.len() % 2..).unwrap_or_default();
    Some((tag, contents))
}

fn damaged(cause: impl Display) -> String {
    raster::damaged(ImageFormat::WebP, cause)
}
