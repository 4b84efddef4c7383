//! Font metrics and glyphs.

use crate::project::{Project, crop};
use jamjack_abi::assets::{FontMetrics, GLYPHS_PER_BLOCK, Glyph, GlyphBlock, GlyphRequest, kind};

pub const SANS: &[u8] = include_bytes!("../../fonts/sans.otf");

fn metrics(font: &str) -> FontMetrics {
    Project::new().load(kind::FONT, font).0
}

/// A glyph, and the alpha of each of its pixels.
fn glyph(font: &str, character: char, pixels: u32, outline: u32) -> (Glyph, Vec<u8>) {
    let request = GlyphRequest {
        font,
        pixels,
        outline,
        block: character as u32 / GLYPHS_PER_BLOCK,
    };
    let (block, image) = Project::new().load::<GlyphBlock>(kind::GLYPHS, &request.to_string());
    let glyph = block.glyphs[(character as u32 % GLYPHS_PER_BLOCK) as usize];
    (
        glyph,
        crop(&image.unwrap(), glyph.rect)
            .iter()
            .map(|pixel| pixel[3])
            .collect(),
    )
}

fn ink(alpha: &[u8]) -> f32 {
    alpha.iter().map(|&alpha| f32::from(alpha) / 255.0).sum()
}

#[test]
fn built_in_fonts_cover_latin_and_the_usual_symbols() {
    for font in ["pixel", "tiny", "sans"] {
        let FontMetrics {
            advances, kerning, ..
        } = metrics(font);
        assert!(
            advances.is_sorted_by(|a, b| a.0 < b.0)
                && kerning.is_sorted_by_key(|pair| (pair.0, pair.1))
        );
        let wanted = (' '..='~')
            .chain('\u{a0}'..='ſ')
            .chain("‘’“”–—…←↑→↓♥★•×✓".chars());
        let has = |character: &char| advances.iter().any(|advance| advance.0 == *character);
        // Inter leaves out the soft hyphen and the deprecated ŉ.
        let lacking: String = wanted
            .filter(|character| !has(character) && !"\u{ad}ŉ".contains(*character))
            .collect();
        assert_eq!(lacking, "", "{font}");
    }
}

#[test]
fn pixel_fonts_are_crisp_at_whole_multiples_and_keep_their_weight_between() {
    for (font, native, capital) in [("pixel", 8, 7), ("tiny", 6, 5)] {
        assert_eq!(metrics(font).native_size, Some(native as f32));
        let dots = ink(&glyph(font, 'R', native, 0).1);
        for multiple in [1, 2, 7] {
            let (glyph, alpha) = glyph(font, 'R', native * multiple, 0);
            assert_eq!(
                (glyph.offset, glyph.rect[3]),
                (
                    [0, -(capital * multiple as i16)],
                    capital as u16 * multiple as u16
                )
            );
            assert!(alpha.iter().all(|alpha| matches!(alpha, 0 | 255)));
        }
        let scale = 13.0 / native as f32;
        assert!((ink(&glyph(font, 'R', 13, 0).1) - dots * scale * scale).abs() < 0.2);
    }
}

#[test]
fn an_accent_stands_clear_above_its_letter() {
    let plain = glyph("pixel", 'e', 8, 0).1;
    let accented = glyph("pixel", 'é', 8, 0).1;
    let (accent, rest) = accented.split_at(8);
    assert_eq!(
        (ink(accent), ink(&rest[..4]), &rest[4..]),
        (2.0, 0.0, &plain[..])
    );
}

#[test]
fn an_outline_is_square_on_a_pixel_font_and_round_on_others() {
    let (dot, alpha) = glyph("pixel", '.', 8, 2);
    assert_eq!((dot.offset, alpha), ([-2, -3], vec![255; 25]));
    let radius = |outline| (ink(&glyph("sans", '●', 40, outline).1) / std::f32::consts::PI).sqrt();
    assert!(
        (radius(10) - radius(0) - 10.0).abs() < 0.3,
        "{} from {}",
        radius(10),
        radius(0)
    );
}

#[test]
fn a_missing_glyph_is_a_hollow_box_and_a_space_is_empty() {
    for font in ["pixel", "tiny", "sans"] {
        let (glyph_box, alpha) = glyph(font, '蛙', 24, 0);
        let [_, _, width, height] = glyph_box.rect.map(usize::from);
        let middle_row = &alpha[height / 2 * width..][..width];
        assert!(
            middle_row[width / 2] == 0 && ink(middle_row) > 2.0,
            "{font}"
        );
        assert!(glyph(font, ' ', 24, 3).1.is_empty());
    }
}

#[test]
fn a_font_file_is_measured_in_ems_and_kerned() {
    let project = Project::new()
        .with("fonts/Title.OTF", SANS)
        .with("bad.ttf", "not a font");
    let (title, _) = project.load::<FontMetrics>(kind::FONT, "Title");
    assert!(
        title
            .kerning
            .iter()
            .any(|&(first, second, ems)| (first, second) == ('A', 'V') && ems < -0.04)
    );
    // Inter's capitals are 0.727 of an em.
    assert_eq!(glyph("sans", 'H', 100, 0).0.offset[1], -73 - 1);
    project.refuses(
        kind::FONT,
        "bad",
        "bad.ttf: this cannot be read as a TrueType or OpenType font",
    );
}

#[test]
fn the_largest_request_fits_and_larger_ones_are_refused() {
    assert!(glyph("sans", 'W', 256, 32).0.rect[2] > 256);
    for name in [
        "257:0:2:sans",
        "0:0:2:sans",
        "8:33:2:sans",
        "8:0:4000000000:sans",
        "sans",
    ] {
        Project::new().refuses(kind::GLYPHS, name, "no block of glyphs");
    }
}
