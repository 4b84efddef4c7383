//! Pictures on disk.

use anyhow::{Context, Result};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use jamjack_assets::Pixels;
use jamjack_native::files::write_atomically;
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
