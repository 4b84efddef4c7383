//! Sheets that are longer than an image may be.

use crate::project::{Project, at, png};
use jamjack_abi::assets::{MAX_IMAGE_SIDE, kind};

#[test]
fn a_long_strip_is_laid_out_in_rows() {
    let wide = Project::new()
        .with("a.png", png(4200, 2))
        .with("a.sheet.ron", "(grid: (100, 2))");
    let frames = wide.frames("a");
    assert_eq!(frames.len(), 42);
    assert_eq!(frames[41][199], at((4199 % 256) as u8, 1));
    assert!(wide.image("a").1.size[0] <= MAX_IMAGE_SIDE);

    let json = r#"{ "frames": [{ "frame": { "x": 1, "y": 4100, "w": 1, "h": 1 } }] }"#;
    let tall = Project::new()
        .with("a.png", png(2, 4200))
        .with("a.json", json);
    assert_eq!(tall.frames("a"), [[at(1, 4)]]);
}

#[test]
fn a_strip_needs_frames_that_fit() {
    let project = Project::new().with("a.png", png(4200, 2));
    project.refuses(kind::IMAGE, "a", "unless a .sheet.ron cuts it into frames");
    let project = project.with("a.sheet.ron", "(grid: (4200, 1))");
    project.refuses(kind::IMAGE, "a", "do not fit");
    let project = project.with("a.png", png(65_536, 1));
    project.refuses(kind::IMAGE, "a", "a sheet may have 65535 pixels a side");
}

#[test]
fn a_font_is_not_cut_from_a_strip_that_has_been_laid_out() {
    let font = "info face=\"f\" size=2\n\
        common lineHeight=2 base=2 scaleW=4200 scaleH=2 pages=1 packed=0\n\
        page id=0 file=\"a.png\"\n";
    Project::new()
        .with("a.png", png(4200, 2))
        .with("a.sheet.ron", "(grid: (100, 2))")
        .with("f.fnt", font)
        .refuses(kind::FONT, "f", "too large to be used whole");
}
