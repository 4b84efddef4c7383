//! Pictures on disk.

use crate::home::write_atomically;
use anyhow::{Context, Result};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use jamjack_assets::Pixels;
use std::path::Path;

pub fn write_png(
    path: &Path,
    Pixels {
        size: [width, height],
        rgba,
    }: &Pixels,
) -> Result<()> {
    let mut png = Vec::new();
    PngEncoder::new(&mut png).write_image(rgba, *width, *height, ExtendedColorType::Rgba8)?;
    write_atomically(path, &png).with_context(|| format!("{} could not be written", path.display()))
}
