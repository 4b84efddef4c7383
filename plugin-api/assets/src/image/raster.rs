//! Files of pixels, told apart by what they hold and not by their names.

use super::draft::Draft;
use super::{check_size, gif, webp};
use crate::Pixels;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use jamjack_abi::assets::MAX_IMAGE_SIDE;
use std::fmt::Display;
use std::io::Cursor;

/// The formats that hold one picture.
const PLAIN: [ImageFormat; 4] = [
    ImageFormat::Png,
    ImageFormat::Jpeg,
    ImageFormat::Bmp,
    ImageFormat::Qoi,
];
/// The most pixels in a strip, which has room for gaps between frames that fill an image.
const MAX_STRIP_PIXELS: u64 = 2 * (MAX_IMAGE_SIDE as u64).pow(2);

/// If a sheet `will_cut` it into frames, it may be longer than an image.
pub(super) fn decode(bytes: &[u8], will_cut: bool) -> Result<Draft, String> {
    let check = if will_cut { check_strip } else { check_whole };
    match image::guess_format(bytes) {
        Ok(ImageFormat::Gif) => gif::decode(bytes, check),
        Ok(ImageFormat::WebP) => webp::decode(bytes, check),
        _ => {
            let (format, decoder) = open(bytes)?;
            check(decoder.dimensions().into())?;
            still(format, decoder)
        }
    }
}

/// Refuses a width and height that are too large.
pub(super) type SizeCheck = fn([u32; 2]) -> Result<(), String>;

fn check_whole(size: [u32; 2]) -> Result<(), String> {
    check_size(size).map_err(|cause| match check_strip(size) {
        Ok(()) => format!("{cause}, unless a .sheet.ron cuts it into frames"),
        Err(_) => cause,
    })
}

fn check_strip([width, height]: [u32; 2]) -> Result<(), String> {
    let area = u64::from(width) * u64::from(height);
    if width.max(height) <= u16::MAX.into() && (1..=MAX_STRIP_PIXELS).contains(&area) {
        return Ok(());
    }
    Err(format!(
        "the image is {width}x{height}; a sheet may have {} pixels a side and {MAX_STRIP_PIXELS} in all",
        u16::MAX
    ))
}

pub(super) fn still(format: ImageFormat, mut decoder: impl ImageDecoder) -> Result<Draft, String> {
    let failed = |error| damaged(format, error);
    let orientation = decoder.orientation().map_err(failed)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    image.apply_orientation(orientation);
    Ok(Draft::still(Pixels {
        size: [image.width(), image.height()],
        rgba: image.into_rgba8().into_raw(),
    }))
}

/// Whether [`measure`] takes it.
pub(super) fn is_plain(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok_and(|format| PLAIN.contains(&format))
}

pub(super) fn measure(bytes: &[u8]) -> Result<[u16; 2], String> {
    let size = open(bytes)?.1.dimensions().into();
    check_size(size)?;
    Ok(size.map(|side| side as u16))
}

/// Reads only the header.
fn open(bytes: &[u8]) -> Result<(ImageFormat, impl ImageDecoder), String> {
    let format = image::guess_format(bytes)
        .map_err(|_| "this is not a PNG, JPEG, GIF, WebP, BMP or QOI picture; export it again")?;
    if !PLAIN.contains(&format) {
        let format = name(format);
        return Err(format!(
            "its format is {format}, which is not read; export it as a PNG"
        ));
    }
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    Ok((format, decoder.map_err(|error| damaged(format, error))?))
}

fn name(format: ImageFormat) -> String {
    match format {
        ImageFormat::WebP => "WebP".into(),
        _ => format!("{format:?}").to_uppercase(),
    }
}

pub(super) fn damaged(format: ImageFormat, cause: impl Display) -> String {
    format!(
        "this cannot be read as a {} ({}); export it again",
        name(format),
        cause.to_string().trim_end()
    )
}
