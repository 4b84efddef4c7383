//! Aseprite files: their frames flattened into one image, with their tags and slices.

mod blend;
mod chunks;
mod document;
mod fields;
mod flatten;

use super::draft::Draft;
use super::tags;
use crate::pack::Packing;
use flatten::Flattener;

pub(super) fn decode(bytes: &[u8]) -> Result<Draft, String> {
    let document = chunks::read(bytes)?;
    let mut packing = Packing::new(&vec![document.size; document.frames.len()], [0; 4])?;
    let mut flattener = Flattener::new(&document)?;
    for (index, frame) in document.frames.iter().enumerate() {
        packing.fill(index, flattener.flatten(frame)?.as_flattened());
    }
    let durations = Vec::from_iter(document.frames.iter().map(|frame| frame.milliseconds));
    let mut draft = Draft::new(&packing.rects, packing.pixels);
    draft.sheet.animations = tags::animations(document.tags, &durations)?;
    draft.set_slices(document.slices);
    Ok(draft)
}
