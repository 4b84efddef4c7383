//! Kerning between Latin characters, from a font's `GPOS` table or its older `kern` table.

use std::collections::BTreeSet;
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag};

/// Real fonts have up to a few hundred. The limit bounds the work on a damaged one.
const MAX_SUBTABLES: usize = 512;

/// Each pair that is kerned, sorted, with its change of advance in font units.
pub(super) fn latin_pairs(face: &Face, characters: &[(char, GlyphId)]) -> Vec<(char, char, i32)> {
    let is_latin = |character| matches!(character, ' '..='ſ' | '‐'..='…');
    let (latin, ids): (Vec<char>, Vec<GlyphId>) = characters
        .iter()
        .copied()
        .filter(|&(character, _)| is_latin(character))
        .unzip();
    let lookups = pair_lookups(face);
    let mut pairs = Vec::new();
    for (&first, &id) in latin.iter().zip(&ids) {
        let row = if lookups.is_empty() {
            legacy_row(face, id, &ids)
        } else {
            row(&lookups, id, &ids)
        };
        let kerned = latin.iter().zip(row).filter(|&(_, units)| units != 0);
        pairs.extend(kerned.map(|(&second, units)| (first, second, units)));
    }
    pairs
}

fn pair_lookups<'a>(face: &Face<'a>) -> Vec<Vec<PairAdjustment<'a>>> {
    let Some(table) = face.tables().gpos else {
        return Vec::new();
    };
    let features = table
        .features
        .into_iter()
        .filter(|feature| feature.tag == Tag::from_bytes(b"kern"));
    let indices: BTreeSet<u16> = features
        .flat_map(|feature| feature.lookup_indices)
        .take(1 << 16)
        .collect();
    let mut budget = 0..MAX_SUBTABLES;
    let lookups = indices
        .into_iter()
        .filter_map(|index| table.lookups.get(index))
        .map(|lookup| {
            let subtables = lookup.subtables.into_iter().zip(&mut budget);
            let pairs = subtables.filter_map(|(subtable, _)| match subtable {
                PositioningSubtable::Pair(pairs) => Some(pairs),
                _ => None,
            });
            pairs.collect::<Vec<_>>()
        });
    lookups.filter(|subtables| !subtables.is_empty()).collect()
}

/// Lookups add up. Within one, the first subtable that has a pair decides it.
fn row(lookups: &[Vec<PairAdjustment>], first: GlyphId, seconds: &[GlyphId]) -> Vec<i32> {
    let mut total = vec![0; seconds.len()];
    for subtables in lookups {
        let mut decided = vec![false; seconds.len()];
        for subtable in subtables {
            let Some(index) = subtable.coverage().get(first) else {
                continue;
            };
            let mut apply = |change: &dyn Fn(GlyphId) -> Option<i16>| {
                for ((&second, total), decided) in seconds.iter().zip(&mut total).zip(&mut decided)
                {
                    if !*decided && let Some(units) = change(second) {
                        *total += i32::from(units);
                        *decided = true;
                    }
                }
            };
            match subtable {
                PairAdjustment::Format1 { sets, .. } => {
                    let set = sets.get(index);
                    apply(&|second| Some(set?.get(second)?.0.x_advance));
                }
                PairAdjustment::Format2 {
                    classes, matrix, ..
                } => {
                    let class = classes.0.get(first);
                    apply(&|second| Some(matrix.get((class, classes.1.get(second)))?.0.x_advance));
                }
            }
        }
    }
    total
}

fn legacy_row(face: &Face, first: GlyphId, seconds: &[GlyphId]) -> Vec<i32> {
    let mut subtables = face
        .tables()
        .kern
        .into_iter()
        .flat_map(|table| table.subtables);
    let Some(table) = subtables.find(|table| table.horizontal && !table.variable) else {
        return Vec::new();
    };
    seconds
        .iter()
        .map(|&second| table.glyphs_kerning(first, second).unwrap_or(0).into())
        .collect()
}
