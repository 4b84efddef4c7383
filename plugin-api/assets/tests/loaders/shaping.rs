//! Shaped paragraphs.

use crate::project::Project;
use jamjack_abi::assets::{FontMetrics, kind};
use jamjack_abi::text::{Shaped, flag};

fn shape(font: &str, text: &str) -> Shaped {
    let project = Project::new()
        .with(
            "arabic.ttf",
            include_bytes!("../../../../examples/dialogue/assets/arabic.ttf"),
        )
        .with("arabic.font.ron", "(fallback_scale: 2)")
        .with("pixel.font.ron", r#"(fallbacks: ["tiny", "arabic"])"#);
    project.load(kind::SHAPED, &format!("{font}\n{text}\n")).0
}

#[test]
fn arabic_is_joined_and_marked_as_harfbuzz_does_it() {
    // Each glyph's index, and its place in thousandths of an em, from `hb-shape` 6.0.
    let expected = [
        (92, 706, 0),
        (160, 0, 0),
        (120, 1269, 0),
        (7, 1794, 0),
        (56, 2085, 0),
    ];
    let shaped = shape("arabic", "فامشِ");
    let mut pen = 0.0;
    let mut glyphs = Vec::new();
    for cluster in shaped.clusters.iter().rev() {
        let place = |&(index, [x, y]): &(u32, [f32; 2])| {
            (
                index,
                ((pen + x) * 1000.0).round() as i32,
                (-y * 1000.0).round() as i32,
            )
        };
        glyphs.extend(cluster.glyphs.iter().map(place));
        pen += cluster.advance;
    }
    assert!(shaped.is_right_to_left);
    assert_eq!(glyphs, expected);
}

#[test]
fn cyrillic_is_kerned() {
    let width = |text| {
        shape("sans", text)
            .clusters
            .iter()
            .map(|cluster| cluster.advance)
            .sum::<f32>()
    };
    assert!(width("ТА") < width("Т") + width("А") - 0.05);
}

#[test]
fn each_letter_comes_from_the_first_font_that_has_it() {
    let shaped = shape("pixel", "aسあ");
    let faces = shaped.clusters.iter().map(|cluster| {
        let face = &shaped.faces[cluster.face as usize];
        (&*face.font, face.scale, cluster.flags & flag::MISSING != 0)
    });
    assert!(faces.eq([
        ("pixel", 1.0, false),
        ("arabic", 2.0, false),
        ("pixel", 1.0, true)
    ]));
}

#[test]
fn a_line_may_break_between_ideographs_but_not_before_a_full_stop() {
    let breaks = shape("pixel", "A ああ。あ")
        .clusters
        .into_iter()
        .map(|cluster| cluster.flags & flag::BREAK != 0);
    assert!(breaks.eq([false, false, true, true, false, true]));
}

#[test]
fn the_built_in_fonts_have_greek_and_cyrillic() {
    for font in ["pixel", "tiny", "sans"] {
        let FontMetrics { advances, .. } = Project::new().load(kind::FONT, font).0;
        let wanted = ('Ё'..='Ќ')
            .chain('Ў'..='я')
            .chain('ё'..='ќ')
            .chain("ўџҐґΆΈΉΊΌ".chars())
            .chain('Ύ'..='Ρ')
            .chain('Σ'..='ώ');
        let lacking: String = wanted
            .filter(|letter| advances.iter().all(|(known, _)| known != letter))
            .collect();
        assert_eq!(lacking, "", "{font}");
    }
}
