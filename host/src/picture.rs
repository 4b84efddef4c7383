//! Pictures on disk.

use anyhow::{Context, Result};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use jamjack_assets::Pixels;
use jamjack_native::files::write_atomically;
use std::path::Path;

/// Jamjack's own.
pub const ICON: &[u8] = include_bytes!("../../assets/host/icon.png");

pub fn write_png(path: &Path, pixels: &Pixels) -> Result<()> {
    write_atomically(path, &encode_png(pixels)?)
        .with_context(|| format!("{} could not be written", path.display()))
}

pub fn encode_png(
    Pixels {
        size: [width, height],
        rgba,
    }: &Pixels,
) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    PngEncoder::new(&mut png).write_image(rgba, *width, *height, ExtendedColorType::Rgba8)?;
    Ok(png)
}
