//! PNG, JPEG, sheets and pixel art.

use crate::project::{Project, crop, encode, png, steps};
use image::{ImageBuffer, ImageFormat, LumaA, RgbImage};
use jamjack_abi::assets::kind;

pub const ART: &str = r##"(
    palette: "warm",
    colors: { 'g': "#00ff0080" },
    origin: (0.5, 1.0),
    frames: {
        "stand": ["r.", "gr"],
        "duck": "
            rrr
        ",
    },
    animations: { "bob": (frames: ["duck", "stand"], ticks: 9) },
)"##;
pub const PALETTE: &str = r##"{ 'r': "#f00", 'g': "#000000" }"##;

#[test]
fn deep_grey_png_and_jpeg_become_rgba() {
    let deep = ImageBuffer::from_pixel(2, 1, LumaA([0x8080_u16, 0x4040]));
    let photo = RgbImage::from_pixel(8, 8, [200, 100, 50].into());
    let project = Project::new()
        .with("deep.png", encode(deep, ImageFormat::Png))
        .with("photo.JPG", encode(photo, ImageFormat::Jpeg));
    let (sheet, pixels) = project.image("deep");
    assert_eq!((sheet.frames.len(), sheet.origin), (1, [0.5, 0.5]));
    assert_eq!(
        crop(&pixels, sheet.frames[0].rect),
        [[128, 128, 128, 64]; 2]
    );
    let pixel = crop(&project.image("photo").1, [3, 3, 1, 1])[0];
    assert!(
        pixel
            .iter()
            .zip([200, 100, 50, 255])
            .all(|(got, want)| got.abs_diff(want) <= 2),
        "{pixel:?}"
    );
}

#[test]
fn an_oversized_image_is_refused_from_its_header() {
    let header = &png(4097, 8)[..60];
    Project::new().with("wide.png", header).refuses(
        kind::IMAGE,
        "wide",
        "wide.png: the image is 4097x8",
    );
}

#[test]
fn a_colour_key_is_cleared() {
    let (_, pixels) = Project::new()
        .with("a.png", png(2, 1))
        .image("a.png|010000");
    assert_eq!(pixels.rgba, [0, 0, 0, 255, 0, 0, 0, 0]);
}

#[test]
fn a_sidecar_cuts_names_and_animates_frames() {
    let sidecar = r#"(
        grid: (4, 3), margin: 1, spacing: 2, count: 3, names: ["idle"], frames: { "hat": (0, 0, 2, 2) },
        animations: { "fall": (frames: ["2-1", "hat", 0], ticks: [1, 2, 3, 4], looping: false) },
    )"#;
    let (sheet, _) = Project::new()
        .with("a/b.png", png(12, 10))
        .with("a/b.sheet.ron", sidecar)
        .image("b");
    let frames: Vec<_> = sheet
        .frames
        .iter()
        .map(|frame| (&*frame.name, frame.rect))
        .collect();
    assert_eq!(
        frames,
        [
            ("idle", [1, 1, 4, 3]),
            ("", [7, 1, 4, 3]),
            ("", [1, 6, 4, 3]),
            ("hat", [0, 0, 2, 2])
        ]
    );
    assert_eq!(
        steps(&sheet, "fall"),
        (&[(2, 1), (1, 2), (3, 3), (0, 4)][..], false)
    );
    assert_eq!(steps(&sheet, "default").0.len(), 4);
}

#[test]
fn a_sidecars_mistakes_are_named() {
    for (sidecar, words) in [
        (
            "(grid: (9, 9))",
            "a.sheet.ron: the 8x8 image holds 0 frames of 9x9",
        ),
        ("(grid: (0, 0))", "holds 0 frames"),
        ("(\ngird: (4, 4))", "a.sheet.ron:2:"),
        (
            r#"(frames: { "a": (4, 4, 5, 1) })"#,
            "frame \"a\" is empty or outside",
        ),
        (
            r#"(grid: (4, 4), names: ["a", "a"])"#,
            "two frames are named",
        ),
        (
            r#"(animations: { "a": (frames: ["0-4000000000"]) })"#,
            "there is no frame 4000000000",
        ),
        (
            r#"(names: ["idle"], animations: { "a": (frames: ["idel"]) })"#,
            "did you mean \"idle\"",
        ),
        (
            r#"(animations: { "a": (frames: [0], ticks: 0) })"#,
            "at least 1 tick",
        ),
        (
            r#"(animations: { "a": (frames: [0], ticks: [1, 2]) })"#,
            "1 frames but 2 numbers",
        ),
        (r#"(animations: { "a": (frames: []) })"#, "no frames"),
    ] {
        Project::new()
            .with("a.png", png(8, 8))
            .with("a.sheet.ron", sidecar)
            .refuses(kind::IMAGE, "a", words);
    }
}

#[test]
fn pixel_art_is_painted_from_a_shared_palette() {
    let project = Project::new()
        .with("frog.pixels.ron", ART.replace('\n', "\r\n"))
        .with("warm.palette.ron", PALETTE);
    let (sheet, pixels) = project.image("frog");
    let red = [255, 0, 0, 255];
    assert_eq!(
        crop(&pixels, sheet.frames[0].rect),
        [red, [0; 4], [0, 255, 0, 128], red]
    );
    assert_eq!(crop(&pixels, sheet.frames[1].rect), [red; 3]);
    assert_eq!(steps(&sheet, "bob"), (&[(1, 9), (0, 9)][..], true));
    assert_eq!(sheet.origin, [0.5, 1.0]);
}

#[test]
fn pixel_art_mistakes_name_the_frame_row_and_column() {
    for (frames, words) in [
        (
            r#""a": ["kk", "kx"]"#,
            "frame \"a\", row 2, column 2: 'x' is not in the palette",
        ),
        (
            r#""a": ["kk", "kk", "k"]"#,
            "frame \"a\", row 3, column 2: this row has 1 pixels",
        ),
        (r#""a": []"#, "no pixels"),
        (r#""a": ["k"], "a": ["k"]"#, "twice"),
        ("", "must hold from 1"),
    ] {
        let art = format!("(palette: {{ 'k': \"#000\" }}, frames: {{ {frames} }})");
        Project::new()
            .with("a.pixels.ron", art)
            .refuses(kind::IMAGE, "a", words);
    }
    let project = Project::new().with("a.pixels.ron", ART);
    project.refuses(kind::IMAGE, "a", "no palette of this name");
    project
        .with("warm.palette.ron", "{ 'r': \"red\" }")
        .refuses(kind::IMAGE, "a", "warm.palette.ron: the colour of 'r'");
}
