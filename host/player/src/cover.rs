//! A game's cover, made ready for the library.

use image::RgbaImage;
use image::imageops::{self, FilterType};
use jamjack_api::Color;
use jamjack_api::glam::{Vec3, vec3};
use jamjack_assets::Pixels;

pub struct Cover {
    pub pixels: Pixels,
    /// Its main colour.
    pub color: Color,
}

/// Crops and scales an image to this size. That takes too long for the frame's path.
pub fn fit(
    Pixels {
        size: [width, height],
        rgba,
    }: Pixels,
    [wide, high]: [u32; 2],
) -> Option<Cover> {
    // The crop comes first, so that a long thin image is never enlarged whole.
    let kept = [
        width.min(height * wide / high).max(1),
        height.min(width * high / wide).max(1),
    ];
    let image = RgbaImage::from_vec(width, height, rgba).filter(|image| !image.is_empty())?;
    let image = imageops::crop_imm(
        &image,
        (width - kept[0]) / 2,
        (height - kept[1]) / 2,
        kept[0],
        kept[1],
    );
    let filter = if kept[0] * 2 <= wide {
        FilterType::Nearest
    } else {
        FilterType::Triangle
    };
    let image = imageops::resize(&image.to_image(), wide, high, filter);
    let color = main_color(&imageops::resize(&image, 32, 18, FilterType::Triangle));
    Some(Cover {
        pixels: Pixels {
            size: [wide, high],
            rgba: image.into_raw(),
        },
        color,
    })
}

/// The commonest hue, with colourful pixels counting most. A mean of them all would be grey.
fn main_color(rgba: &[u8]) -> Color {
    // Each order of the three channels is a sixth of the colour wheel.
    let mut sums = [Vec3::ZERO; 8];
    for &[red, green, blue, _] in rgba.as_chunks().0 {
        let pixel = vec3(red.into(), green.into(), blue.into());
        let sixth = usize::from(red > green) << 2
            | usize::from(green > blue) << 1
            | usize::from(blue > red);
        sums[sixth] += pixel - pixel.min_element();
    }
    let hue = sums
        .into_iter()
        .max_by(|a, b| a.max_element().total_cmp(&b.max_element()))
        .unwrap_or_default();
    let [red, green, blue] = (hue / hue.max_element().max(1.0) * 150.0 + 55.0)
        .to_array()
        .map(|channel| channel as u8);
    Color::rgb(red, green, blue)
}
