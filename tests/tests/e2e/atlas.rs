//! Games with more images than fit at once, and sprites that are drawn small.

use crate::renderer::{scene, set_style, shot};
use image::{GrayImage, Luma, Rgb, RgbImage};
use jamjack_tests::Scratch;

/// Installs a game that draws the background which the mouse's x names, of `count` in full HD. The y dims its green.
fn slideshow(count: u8) -> Scratch {
    let scratch = scene(
        "canvas.sprite(&mouse.x.to_string(), Vec2::ZERO).tint(Color::rgb(255, !(mouse.y as u8), 255));",
    );
    set_style(&scratch, "scene", (160, 90), true);
    for slide in 0..count {
        RgbImage::from_pixel(1920, 1080, Rgb([slide, 200, 0]))
            .save(scratch.asset("scene", &format!("{slide}.png")))
            .unwrap();
    }
    scratch
}

#[test]
fn only_one_frames_images_have_to_fit() {
    let scratch = slideshow(60);
    let all: String = (0..60)
        .map(|slide| format!("(mouse: ({slide}, 0)),"))
        .collect();
    for last in [59, 1] {
        let picture = shot(&scratch, "scene", &format!("{all}(mouse: ({last}, 0))"), 1);
        assert_eq!(picture[(9, 9)].0, [last, 200, 0]);
    }
    scratch.write(
        "r.ron",
        format!(
            "Replay(format: 1, game: \"scene\", input: [{all}(ticks: 100000, mouse: (2, 64))])"
        ),
    );
    let mut window = scratch.open("play scene --replay r.ron");

    window.shows(0x029600);
    assert!(!window.stderr().contains("room"), "{}", window.stderr());
}

#[test]
fn a_shrunken_smooth_sprite_is_the_mean_of_its_pixels() {
    let scratch = scene(
        "canvas.clear(Color::BLUE);
        for (x, scale) in [(40.0, 0.125), (120.4375, 0.125), (200.0, 0.13)] { canvas.sprite(\"lines\", vec2(x, 40.0)).scale(scale); }
        canvas.scale(0.125);
        canvas.sprite(\"lines\", vec2(2240.0, 320.0));",
    );
    set_style(&scratch, "scene", (320, 180), false);
    let lines = GrayImage::from_fn(512, 512, |x, _| Luma([if x % 8 == 0 { 255 } else { 0 }]));
    lines.save(scratch.asset("scene", "lines.png")).unwrap();
    let picture = shot(&scratch, "scene", "()", 1);
    for x in [40, 120, 200, 280]
        .into_iter()
        .flat_map(|middle| middle - 30..middle + 30)
    {
        assert_eq!(picture[(x, 40)].0, [32; 3], "at {x}");
    }
}
