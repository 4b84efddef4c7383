//! PNG and JPEG.

use super::{CENTER, check_size};
use crate::Pixels;
use image::{DynamicImage, ImageDecoder, ImageReader};
use jamjack_abi::assets::{Frame, Sheet};
use std::fmt::Display;
use std::io::Cursor;

pub(super) fn decode(bytes: &[u8]) -> Result<(Sheet, Pixels), String> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(damaged)?;
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    check_size(decoder.dimensions().into())?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);

    let size = [image.width(), image.height()];
    let frame = Frame { name: String::new(), rect: [0, 0, size[0] as u16, size[1] as u16] };
    let sheet = Sheet { frames: vec![frame], animations: Vec::new(), origin: CENTER };
    Ok((sheet, Pixels { size, rgba: image.into_rgba8().into_raw() }))
}

fn damaged(error: impl Display) -> String {
    format!("this cannot be read as a PNG or a JPEG ({}); export it again", error.to_string().trim_end())
}
