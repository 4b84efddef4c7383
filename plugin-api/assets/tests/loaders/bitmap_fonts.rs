//! Fonts from pictures, and the file beside a font.

use crate::project::{Project, crop, encode, png};
use image::{GrayImage, ImageFormat, RgbaImage};
use jamjack_abi::assets::{FontMetrics, GlyphBlock, kind};

const TEXT: &str = "info face=\"mini\" size=-4\r\ncommon lineHeight=6 base=5 scaleW=8 scaleH=8 pages=1\r\n\
    page id=0 file=\"pages/é.png\"\r\nchars count=9\r\n\
    char id=65 x=2 y=1 width=2 height=1 xoffset=1 yoffset=3 xadvance=3 page=0 chnl=15\r\n\
    kerning first=65 second=65 amount=-1\r\n";

/// The offset and the pixels of A.
fn letter(project: &Project, font: &str, pixels: u32) -> ([i16; 2], Vec<[u8; 4]>) {
    let (block, image) = project.load::<GlyphBlock>(kind::GLYPHS, &format!("{pixels}:0:2:{font}"));
    (
        block.glyphs[1].offset,
        crop(&image.unwrap(), block.glyphs[1].rect),
    )
}

#[test]
fn each_form_of_bmfont_keeps_its_metrics_and_its_colours() {
    let parsed =
        bmfont_rs::text::from_str_ext(TEXT, &bmfont_rs::LoadSettings::default().ignore_counts())
            .unwrap();
    for bytes in [
        format!("\u{feff}{TEXT}").into(),
        bmfont_rs::xml::to_vec(&parsed).unwrap(),
        bmfont_rs::binary::to_vec(&parsed).unwrap(),
    ] {
        let project = Project::new()
            .with("type/mini.FNT", bytes)
            .with("type/pages/é.png", png(8, 8));
        let metrics: FontMetrics = project.load(kind::FONT, "mini").0;
        assert_eq!(
            (metrics.native_size, metrics.ascent, metrics.line_height),
            (Some(4.0), 1.25, 1.5)
        );
        assert_eq!(
            (metrics.advances, metrics.kerning),
            (vec![('A', 0.75)], vec![('A', 'A', -0.25)])
        );
        let [left, right] = [[2, 1, 0, 255], [3, 1, 0, 255]];
        assert_eq!(letter(&project, "mini", 4), ([1, -2], vec![left, right]));
        assert_eq!(
            letter(&project, "mini", 8),
            ([2, -4], [left, left, right, right].repeat(2))
        );
    }
}

#[test]
fn a_grid_is_cut_in_order_and_may_be_proportional() {
    let ink = |x, y| u8::from((x, y) == (5, 6) || (x, y) == (6, 6)) * 255;
    let clear = encode(
        RgbaImage::from_fn(8, 8, |x, y| [255, 255, 255, ink(x, y)].into()),
        ImageFormat::Png,
    );
    let on_black = encode(
        GrayImage::from_fn(8, 8, |x, y| [ink(x, y)].into()),
        ImageFormat::Png,
    );
    for (picture, proportional, advance, left) in
        [(clear, false, 1.0, 0), (on_black, true, 0.75, -1)]
    {
        let sidecar = format!(
            r#"(grid: (image: "sheet", cell: (4, 4), characters: "x\nyA", baseline: 3, proportional: {proportional}))"#
        );
        let project = Project::new()
            .with("sheet.png", picture)
            .with("runes.font.ron", sidecar);
        let metrics: FontMetrics = project.load(kind::FONT, "runes.font.ron").0;
        assert!(metrics.advances.contains(&('A', advance)) && metrics.advances[0].0 == ' ');
        let (offset, pixels) = letter(&project, "runes", 4);
        assert_eq!(offset, [left, -3]);
        assert!((0..16).all(|at| (pixels[at][3] == 255) == [9, 10].contains(&at)));
    }
}

#[test]
fn mistakes_name_their_file() {
    let with = |file: &str, text: &str| {
        Project::new()
            .with(file, text)
            .with("pages/é.png", png(3, 3))
    };
    with("a.fnt", TEXT).refuses(kind::FONT, "a", "a.fnt: 'A' is outside its page");
    with("a.fnt", &TEXT.replace("pages/", "../")).refuses(
        kind::FONT,
        "a",
        "is outside the game's asset folder",
    );
    with("a.fnt", "MZ").refuses(kind::FONT, "a", "a.fnt: this cannot be read as a BMFont");
    with("a.font.ron", "()").refuses(
        kind::FONT,
        "a",
        "a.font.ron: there is no font of this name beside it",
    );
    with("pixel.font.ron", r#"(fallbacks: ["noto"])"#).refuses(
        kind::FONT,
        "pixel",
        "pixel.font.ron: noto: the asset folder has no font",
    );
    with(
        "a.font.ron",
        r#"(grid: (image: "é", cell: (2, 2), characters: "ab"))"#,
    )
    .refuses(kind::FONT, "a", "has no cell of 2x2 for 'b'");
}
