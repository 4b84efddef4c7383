//! GIF, WebP, BMP and QOI, and the formats that are refused.

use crate::project::{BLUE, CLEAR, GREEN, Project, RED, encode, png, steps};
use gif::{DisposalMethod, Repeat};
use image::{ImageFormat, RgbaImage};
use jamjack_abi::assets::kind;
use jamjack_assets::{IMAGE_EXTENSIONS, list};

fn dot(color: [u8; 4], format: ImageFormat) -> Vec<u8> {
    encode(RgbaImage::from_pixel(1, 1, color.into()), format)
}

/// Each frame is one row: its left, its colours (clear, red, green or blue), and what then becomes of it.
fn gif(size: [u16; 2], repeat: Option<Repeat>, frames: &[(u16, &[u8], DisposalMethod)]) -> Vec<u8> {
    let palette = [0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255];
    let mut encoder = gif::Encoder::new(Vec::new(), size[0], size[1], &palette).unwrap();
    if let Some(repeat) = repeat {
        encoder.set_repeat(repeat).unwrap();
    }
    for (index, &(left, colors, dispose)) in (0..).zip(frames) {
        let frame = gif::Frame {
            left,
            dispose,
            delay: index * 5,
            ..gif::Frame::from_indexed_pixels(colors.len() as u16, 1, colors, Some(0))
        };
        encoder.write_frame(&frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

pub fn animated_gif(repeat: Option<Repeat>) -> Vec<u8> {
    let frames = [
        (0, &[1, 1][..], DisposalMethod::Keep),
        (0, &[0, 2], DisposalMethod::Previous),
        (0, &[3], DisposalMethod::Background),
        (1, &[0, 3], DisposalMethod::Keep),
    ];
    gif([2, 1], repeat, &frames)
}

fn chunk(tag: &[u8], contents: &[u8]) -> Vec<u8> {
    let length = (contents.len() as u32).to_le_bytes();
    [tag, &length, contents, &[0][..contents.len() % 2]].concat()
}

/// A 3x1 animation. Each picture is the chunks of one pixel, and is two to the right of the last.
fn webp(loops: u8, pictures: &[Vec<u8>]) -> Vec<u8> {
    let mut body = b"WEBP".to_vec();
    body.extend(chunk(b"VP8X", &[0x12, 0, 0, 0, 2, 0, 0, 0, 0, 0]));
    body.extend(chunk(b"ANIM", &[0, 0, 0, 0, loops, 0]));
    for (place, picture) in (0..).zip(pictures) {
        let header = [place, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 50, 0, 0, 0];
        body.extend(chunk(b"ANMF", &[&header, &picture[..]].concat()));
    }
    chunk(b"RIFF", &body)
}

pub fn animated_webp(loops: u8) -> Vec<u8> {
    webp(
        loops,
        &[RED, BLUE].map(|color| dot(color, ImageFormat::WebP).split_off(12)),
    )
}

#[test]
fn a_still_picture_is_read_by_what_it_holds() {
    let half_clear = [10, 20, 30, 128];
    for (file, format) in [
        ("a.bmp", ImageFormat::Bmp),
        ("a.qoi", ImageFormat::Qoi),
        ("a.WebP", ImageFormat::WebP),
        ("a.png", ImageFormat::WebP),
    ] {
        let project = Project::new().with(file, dot(half_clear, format));
        assert_eq!(project.frames("a"), [[half_clear]], "{file}");
    }
}

#[test]
fn a_still_gif_takes_a_sheet() {
    let project = Project::new()
        .with(
            "a.gif",
            gif([2, 1], None, &[(0, &[1, 3], DisposalMethod::Keep)]),
        )
        .with("a.sheet.ron", "(grid: (1, 1))");
    assert_eq!(project.frames("a"), [[RED], [BLUE]]);
}

#[test]
fn a_gif_builds_each_frame_on_the_last() {
    let project = Project::new().with("a.gif", animated_gif(Some(Repeat::Infinite)));
    assert_eq!(
        project.frames("a"),
        [[RED, RED], [RED, GREEN], [BLUE, RED], [CLEAR, RED]]
    );
    assert_eq!(
        steps(&project.image("a").0, "default"),
        (&[(0, 6), (1, 3), (2, 6), (3, 9)][..], true)
    );
}

#[test]
fn an_animation_plays_as_often_as_its_file_says() {
    for (file, bytes, count, looping) in [
        ("a.gif", animated_gif(None), 4, false),
        ("a.gif", animated_gif(Some(Repeat::Finite(1))), 8, false),
        (
            "a.gif",
            animated_gif(Some(Repeat::Finite(u16::MAX))),
            4,
            true,
        ),
        ("a.webp", animated_webp(0), 2, true),
        ("a.webp", animated_webp(3), 6, false),
    ] {
        let (sheet, _) = Project::new().with(file, bytes).image("a");
        let (steps, loops) = steps(&sheet, "default");
        assert_eq!((steps.len(), loops), (count, looping), "{file}");
    }
}

#[test]
fn a_webp_builds_each_frame_on_the_last() {
    let project = Project::new().with("a.webp", animated_webp(0));
    assert_eq!(
        project.frames("a"),
        [[RED, CLEAR, CLEAR], [RED, CLEAR, BLUE]]
    );
    assert_eq!(steps(&project.image("a").0, "default").0, [(0, 3), (1, 3)]);
}

#[test]
fn a_file_that_is_cut_short_is_never_half_read() {
    for (file, bytes) in [
        ("a.gif", animated_gif(None)),
        ("a.webp", animated_webp(0)),
        ("a.bmp", dot(RED, ImageFormat::Bmp)),
    ] {
        for length in 0..bytes.len() - 1 {
            let project = Project::new().with(file, &bytes[..length]);
            project.refuses(kind::IMAGE, "a", "export it again");
        }
    }
}

#[test]
fn sizes_are_checked_before_anything_is_unpacked() {
    let frames = [(0, &[1][..], DisposalMethod::Keep); 2];
    let mut vast_frame = gif([1, 1], None, &frames[..1]);
    let descriptor = vast_frame.iter().position(|&byte| byte == b',').unwrap();
    vast_frame[descriptor + 5..][..4].fill(255);
    let vast_lossy = chunk(b"VP8 ", &[0, 0, 0, 0x9d, 1, 0x2a, 255, 63, 255, 63]);
    for (file, bytes, words) in [
        ("a.gif", gif([60_000, 60_000], None, &frames), "60000x60000"),
        (
            "a.gif",
            gif([2049, 2049], None, &frames),
            "at most 1 of its",
        ),
        ("a.gif", vast_frame, "its frames are larger than it is"),
        ("a.webp", webp(0, &[vast_lossy]), "its sizes disagree"),
    ] {
        Project::new()
            .with(file, bytes)
            .refuses(kind::IMAGE, "a", words);
    }
}

#[test]
fn a_secondary_format_takes_no_name_from_a_primary_one() {
    for other in ["frog.gif", "art/frog.bmp", "raw/frog.webp", "art/frog.svg"] {
        let project = Project::new().with("art/frog.png", "").with(other, "");
        let folder = project.folder();
        assert_eq!(
            folder.find("frog", IMAGE_EXTENSIONS),
            Ok(Some("art/frog.png"))
        );
        assert_eq!(
            folder.find("art/frog", IMAGE_EXTENSIONS),
            Ok(Some("art/frog.png"))
        );
        assert_eq!(folder.find(other, IMAGE_EXTENSIONS), Ok(Some(other)));
    }
    let tie = Project::new().with("a.gif", "").with("a.bmp", "");
    tie.refuses(kind::IMAGE, "a", "could be a.bmp or a.gif");
}

#[test]
fn a_sheet_belongs_to_the_primary_image() {
    let project = Project::new()
        .with("a.png", png(2, 1))
        .with("a.sheet.ron", "(grid: (1, 1))")
        .with("a.gif", animated_gif(None));
    assert_eq!(project.frames("a").len(), 2);
    assert_eq!(project.frames("a.gif").len(), 4);
    assert_eq!(
        list(&project.folder()).unwrap(),
        [(kind::IMAGE, "a.png".into())]
    );
}

#[test]
fn other_formats_are_refused_by_name() {
    let project = Project::new()
        .with("art/a.psd", "")
        .with("b.png", b"II*\0....");
    project.refuses(
        kind::IMAGE,
        "a",
        "art/a.psd: Photoshop files are not read; export it as a PNG",
    );
    project.refuses(kind::IMAGE, "b", "its format is TIFF, which is not read");
}
