//! Which images a frame draws. Its regions do not say, as they are all that the game has ever drawn.

use crate::Frame;
use crate::table::Table;
use jamjack_abi::compose::{self, Key, TEXTURED, picture};
use jamjack_abi::draw::{KIND_MASK, PAYLOAD, Record, kind};
use rustc_hash::FxHashSet;

/// `frame` has been checked, and `record` gives each of its records.
pub fn images_drawn(frame: &Frame, record: &dyn Fn(usize) -> Record) -> FxHashSet<u32> {
    let mut is_drawn = vec![false; frame.regions.len()];
    let mut mark = |region: u32| {
        if let Some(is_drawn) = is_drawn.get_mut(usize::from(region as u16)) {
            *is_drawn = true;
        }
    };
    for (batch, records) in frame.runs() {
        let has_region: fn(&u32) -> bool = match Key::unpack(batch.kind).kind {
            kind::SPRITE | kind::GLYPH => |_| true,
            kind::MIXED => |tag| matches!(tag & KIND_MASK, kind::SPRITE | kind::GLYPH),
            compose::kind::MESH => |tag| tag & TEXTURED != 0,
            _ => continue,
        };
        records
            .map(|index| record(index).tag)
            .filter(has_region)
            .for_each(|tag| mark(tag >> PAYLOAD));
    }
    for style in Table::read(frame, record).styles {
        style
            .pictures
            .into_iter()
            .filter(|word| word & !0xffff == picture::REGION)
            .for_each(&mut mark);
    }
    let drawn = frame
        .regions
        .iter()
        .zip(is_drawn)
        .filter(|(_, is_drawn)| *is_drawn);
    drawn.map(|(region, _)| region.image).collect()
}
