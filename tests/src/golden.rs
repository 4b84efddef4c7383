//! Compares a picture with the one that is kept in tests/golden.

use crate::{built, checkout};
use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

/// Drivers round blends differently, so a pixel counts as changed only past this, in any channel.
const ROUNDING: u8 = 10;
/// They also break ties at edges differently, so one pixel in this many may change.
const ONE_IN: usize = 2000;
/// A tint over the whole picture is caught by the average, however slight.
const MEAN: f64 = 1.0;

/// How two pictures differ, if they do by more than two drivers would.
pub fn difference(a: &RgbImage, b: &RgbImage) -> Option<String> {
    if a.dimensions() != b.dimensions() {
        return Some(format!(
            "the sizes are {:?} and {:?}",
            a.dimensions(),
            b.dimensions()
        ));
    }
    let gaps: Vec<u8> = std::iter::zip(a.iter(), b.iter())
        .map(|(a, b)| a.abs_diff(*b))
        .collect();
    let changed = gaps
        .chunks(3)
        .filter(|pixel| pixel.iter().any(|&gap| gap > ROUNDING))
        .count();
    let mean = gaps.iter().map(|&gap| f64::from(gap)).sum::<f64>() / gaps.len() as f64;
    (changed > a.pixels().len() / ONE_IN || mean > MEAN)
        .then(|| format!("{changed} pixels changed, and the mean difference is {mean:.2}"))
}

/// Checks `picture` against tests/golden/`name`.png. With `JAMJACK_UPDATE=1`, replaces that if it differs.
#[track_caller]
pub fn assert_golden(name: &str, picture: &RgbImage) {
    let file = format!("{name}.png");
    let kept = checkout().join("tests/golden").join(&file);
    let golden = image::open(&kept).map_err(|error| Some(error.to_string()));
    let Some(cause) = golden.map_or_else(
        |cause| cause,
        |golden| difference(picture, &golden.into_rgb8()),
    ) else {
        return;
    };
    let update = std::env::var_os("JAMJACK_UPDATE").is_some_and(|value| value == "1");
    let path = if update {
        kept.clone()
    } else {
        built().folder.join(file)
    };
    let output = std::fs::File::create(&path).unwrap();
    let encoder = PngEncoder::new_with_quality(output, CompressionType::Best, FilterType::Adaptive);
    picture.write_with_encoder(encoder).unwrap();
    assert!(
        update,
        "{} differs from {}: {cause}. If it is right, run again with JAMJACK_UPDATE=1",
        path.display(),
        kept.display()
    );
}
