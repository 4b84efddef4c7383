//! PNG and JPEG.

use super::{CENTER, check_size};
use crate::Pixels;
use image::{DynamicImage, ImageDecoder, ImageReader};
use jamjack_abi::assets::{Frame, Sheet};
use std::fmt::Display;
use std::io::Cursor;

pub(super) fn decode(bytes: &[u8]) -> Result<(Sheet, Pixels), String> {
    let mut decoder = open(bytes)?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);

    let size = [image.width(), image.height()];
    let frame = Frame {
        name: String::new(),
        rect: [0, 0, size[0] as u16, size[1] as u16],
    };
    let sheet = Sheet {
        frames: vec![frame],
        animations: Vec::new(),
        origin: CENTER,
    };
    Ok((
        sheet,
        Pixels {
            size,
            rgba: image.into_rgba8().into_raw(),
        },
    ))
}

pub(super) fn measure(bytes: &[u8]) -> Result<[u16; 2], String> {
    let (width, height) = open(bytes)?.dimensions();
    Ok([width as u16, height as u16])
}

/// Reads only the header.
fn open(bytes: &[u8]) -> Result<impl ImageDecoder, String> {
    let reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(damaged)?;
    let decoder = reader.into_decoder().map_err(damaged)?;
    check_size(decoder.dimensions().into())?;
    Ok(decoder)
}

fn damaged(error: impl Display) -> String {
    format!(
        "this cannot be read as a PNG or a JPEG ({}); export it again",
        error.to_string().trim_end()
    )
}
