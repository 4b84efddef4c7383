//! Shaping a paragraph: from its characters to clusters of glyphs, with their directions and line breaks.

mod chain;
mod items;

use super::coverage::Coverage;
use super::{parse_request, rasterise};
use crate::{AssetError, Folder, Pixels};
use chain::{Link, Shaper};
use harfrust::{Buffer, BufferFlags, Direction, Feature, Script, ShapeOptions, ShaperFont, Tag};
use items::{Item, SOFT_HYPHEN, Treatment, is_invisible};
use jamjack_abi::assets::GlyphBlock;
use jamjack_abi::text::{Cluster, Face, MAX_PARAGRAPH_BYTES, Shaped, flag, runs};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

const SPACES_PER_TAB: f32 = 4.0;
/// Plain text has none of these, and a Latin word should look the same whatever stands beside it.
const LATIN_LIGATURES: [&[u8; 4]; 3] = [b"liga", b"clig", b"calt"];

/// `name` is as [`runs`] reads it.
pub(crate) fn shape(folder: &Folder, name: &str) -> Result<Shaped, AssetError> {
    if name.len() > MAX_PARAGRAPH_BYTES {
        return Err(AssetError::new(
            "text",
            format!("a paragraph may have at most {MAX_PARAGRAPH_BYTES} bytes"),
        ));
    }
    let text: String = runs(name).map(|(_, text)| text).collect();
    let bidi = ParagraphBidiInfo::new(&text, None);
    let mut shaped = Shaped {
        is_right_to_left: bidi.paragraph_level.is_rtl(),
        ..Shaped::default()
    };
    let mut start = 0;
    for (font, run) in runs(name) {
        let shapers = chain::open(folder, font)?;
        let links = shapers
            .iter()
            .enumerate()
            .map(|(place, shaper)| Link::new(shaper, place > 0));
        let links = links.collect::<Result<Vec<_>, _>>()?;
        for item in items::split(&text, start..start + run.len(), &bidi.levels, &links) {
            let link = &links[item.link];
            let indexed = link
                .shaper
                .font
                .as_ref()
                .filter(|_| item.treatment == Treatment::Shaped);
            let face = Face {
                font: link.shaper.name.clone(),
                is_indexed: indexed.is_some(),
                scale: link.scale,
            };
            let face = shaped
                .faces
                .iter()
                .position(|known| *known == face)
                .unwrap_or_else(|| {
                    shaped.faces.push(face);
                    shaped.faces.len() - 1
                });
            let clusters = match indexed {
                Some(font) => by_font(font, &text, &item)
                    .map_err(|cause| AssetError::new(&link.shaper.face.file, cause))?,
                None => by_character(link, &text, &item),
            };
            shaped
                .clusters
                .extend(clusters.into_iter().map(|mut cluster| {
                    cluster
                        .glyphs
                        .iter_mut()
                        .for_each(|(_, at)| *at = at.map(|ems| ems * link.scale));
                    Cluster {
                        face: face as u32,
                        level: item.level.number(),
                        advance: cluster.advance * link.scale,
                        ..cluster
                    }
                }));
        }
        start += run.len();
    }
    for (offset, _) in unicode_linebreak::linebreaks(&text) {
        if let Ok(index) = shaped
            .clusters
            .binary_search_by_key(&offset, |cluster| cluster.offset as usize)
        {
            shaped.clusters[index].flags |= flag::BREAK;
        }
    }
    Ok(shaped)
}

/// Follows an OpenType font's own rules.
fn by_font(font: &harfrust::Font, text: &str, item: &Item) -> Result<Vec<Cluster>, String> {
    let mut buffer = Buffer::new();
    for (offset, character) in text[item.range.clone()].char_indices() {
        buffer.push(character.into(), (item.range.start + offset) as u32);
    }
    buffer.set_pre_context(&text[..item.range.start]);
    buffer.set_post_context(&text[item.range.end..]);
    buffer.set_direction(if item.level.is_rtl() {
        Direction::RightToLeft
    } else {
        Direction::LeftToRight
    });
    buffer.set_script(item.script);
    buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
    let is_latin = item.script.is_none_or(|script| script == Script::LATIN);
    let left_out = LATIN_LIGATURES.map(|tag| Feature::new(Tag::new(tag), 0, ..));
    let options = ShapeOptions::new().features(if is_latin { &left_out } else { &[] });
    harfrust::shape(&ShaperFont::new(font), &mut buffer, options)
        .map_err(|error| format!("text cannot be shaped with it ({error})"))?;

    let ems = |units: i32| units as f32 / f32::from(font.units_per_em().max(1));
    let mut clusters: Vec<Cluster> = Vec::new();
    for (glyph, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
        let cluster = match clusters.last_mut() {
            Some(last) if last.offset == glyph.cluster => last,
            _ => clusters.push_mut(Cluster {
                offset: glyph.cluster,
                ..Cluster::default()
            }),
        };
        cluster.glyphs.push((
            glyph.glyph_id,
            [
                cluster.advance + ems(position.x_offset),
                -ems(position.y_offset),
            ],
        ));
        cluster.advance += ems(position.x_advance);
    }
    if item.level.is_rtl() {
        clusters.reverse();
    }
    Ok(clusters)
}

/// For a font with no rules of its own, and for what any font is not asked to shape.
fn by_character(link: &Link, text: &str, item: &Item) -> Vec<Cluster> {
    let font = link.typeface.get();
    let advance = |character| font.advance(character).unwrap_or(font.missing_advance());
    let mut clusters: Vec<Cluster> = Vec::new();
    let mut before = None;
    for (offset, grapheme) in text[item.range.clone()].grapheme_indices(true) {
        let mut cluster = Cluster {
            offset: (item.range.start + offset) as u32,
            ..Cluster::default()
        };
        for character in grapheme.nfc() {
            let drawn = match character {
                SOFT_HYPHEN if font.advance('-').is_some() => {
                    cluster.flags |= flag::HYPHEN;
                    '-'
                }
                '\t' => {
                    cluster.advance += SPACES_PER_TAB * advance(' ');
                    continue;
                }
                _ if is_invisible(character) => continue,
                _ if character.is_whitespace() && font.advance(character).is_none() => ' ',
                _ if item.level.is_rtl() => mirrored(character),
                _ => character,
            };
            if font.advance(drawn).is_none() && drawn != ' ' {
                cluster.flags |= flag::MISSING;
            }
            if let Some((last, before)) = clusters
                .last_mut()
                .zip(before.replace(drawn))
                .filter(|_| item.level.is_ltr())
            {
                last.advance += font.kerning(before, drawn);
            }
            cluster.glyphs.push((drawn.into(), [cluster.advance, 0.0]));
            cluster.advance += advance(drawn);
        }
        clusters.push(cluster);
    }
    clusters
}

/// The bracket that faces the other way.
fn mirrored(character: char) -> char {
    let pair = ["()", "[]", "{}", "<>", "«»", "‹›"]
        .into_iter()
        .find(|pair| pair.contains(character));
    pair.and_then(|pair| pair.chars().find(|&other| other != character))
        .unwrap_or(character)
}

pub(crate) fn indexed_glyphs(
    folder: &Folder,
    name: &str,
) -> Result<(GlyphBlock, Pixels), AssetError> {
    let request = parse_request(name)?;
    Shaper::open(folder, request.font)?.face.with(|font| {
        rasterise(font, request, &|index| match u16::try_from(index) {
            Ok(index) => font.indexed_glyph(index, request.pixels),
            Err(_) => Some(Coverage::default()),
        })
    })
}
