//! One slice of an image, as an image of its own.

use super::draft::Draft;
use super::pieces::Piece;
use crate::spelling::same_name;
use jamjack_abi::assets::{Slice, SliceKey};
use jamjack_text::suggest;

/// Keeps the slice's part of each frame. The frames come out all of one size, with the pivot in one place,
/// and that is the origin.
pub(super) fn cut_out(mut draft: Draft, name: &str) -> Result<Draft, String> {
    let slice = draft
        .slices
        .iter()
        .filter(|slice| same_name(&slice.name, name))
        .min_by_key(|slice| slice.name != name)
        .ok_or_else(|| missing(name, &draft.slices))?;
    let frames = &draft.sheet.frames;
    let keys = Vec::from_iter((0..frames.len() as u32).map(|frame| slice.in_frame(frame)));
    let (anchor, size) = extent(&keys);
    let size = size.map(|side| u32::try_from(side.max(1)).unwrap_or(u32::MAX));

    let mut pieces = Vec::new();
    let mut moved_keys = Vec::new();
    for ((index, frame), key) in (0..).zip(frames).zip(&keys) {
        let key = key.copied().unwrap_or(HIDDEN);
        let corner = [0, 1].map(|axis| anchor[axis] - pivot(&key)[axis]);
        pieces.push(piece(frame.rect, key.rect, corner, size));
        moved_keys.push(SliceKey {
            frame: index,
            rect: [corner[0] as i32, corner[1] as i32, key.rect[2], key.rect[3]],
            ..key
        });
    }
    moved_keys.dedup_by_key(|key| (key.rect, key.center, key.pivot));

    if keys.iter().flatten().any(|key| key.pivot.is_some()) {
        draft.sheet.origin = [0, 1].map(|axis| anchor[axis] as f32 / size[axis] as f32);
    }
    draft.slices = vec![Slice {
        name: slice.name.clone(),
        keys: moved_keys,
    }];
    draft.rearrange(&pieces)?;
    Ok(draft)
}

pub(super) fn missing(name: &str, slices: &[Slice]) -> String {
    let hint = suggest(name, slices.iter().map(|slice| slice.name.as_str()));
    format!("it has no slice \"{name}\"{hint}")
}

const HIDDEN: SliceKey = SliceKey {
    frame: 0,
    rect: [0; 4],
    center: None,
    pivot: None,
};

fn pivot(key: &SliceKey) -> [i64; 2] {
    key.pivot.unwrap_or_default().map(i64::from)
}

/// Where the pivot is in the smallest frame that holds it and every key, and that frame's size.
fn extent(keys: &[Option<&SliceKey>]) -> ([i64; 2], [i64; 2]) {
    let mut before = [0; 2];
    let mut after = [0; 2];
    for key in keys.iter().flatten() {
        for (axis, pivot) in pivot(key).into_iter().enumerate() {
            before[axis] = pivot.max(before[axis]);
            after[axis] = (i64::from(key.rect[axis + 2]) - pivot).max(after[axis]);
        }
    }
    (before, [0, 1].map(|axis| before[axis] + after[axis]))
}

/// The part of `frame` that is within `bounds`, whose top left goes to `corner`.
fn piece(frame: [u16; 4], bounds: [i32; 4], corner: [i64; 2], size: [u32; 2]) -> Piece {
    let bounds = bounds.map(i64::from);
    let mut piece = Piece {
        size,
        ..Piece::plain([0; 4])
    };
    for axis in 0..2 {
        let within = |place: i64| place.clamp(0, frame[axis + 2].into());
        let start = within(bounds[axis]);
        let end = within(bounds[axis] + bounds[axis + 2]);
        if start == end {
            piece.source = [0; 4];
            break;
        }
        piece.source[axis] = frame[axis] + start as u16;
        piece.source[axis + 2] = (end - start) as u16;
        piece.offset[axis] = corner[axis] + start - bounds[axis];
    }
    piece
}
