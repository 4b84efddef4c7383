//! Making a new image out of parts of another.

use crate::Pixels;
use crate::pack::Packing;
use std::collections::BTreeMap;

/// A clear frame with a part of the old image on it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Piece {
    /// The frame's width and height.
    pub size: [u32; 2],
    /// The part's left, top, width and height in the old image.
    pub source: [u16; 4],
    /// Whether the old image has it turned a quarter clockwise.
    pub turned: bool,
    /// Where its top left goes in the frame. What falls outside is lost.
    pub offset: [i64; 2],
}

impl Piece {
    pub fn plain(source: [u16; 4]) -> Self {
        Self {
            size: [source[2].into(), source[3].into()],
            source,
            turned: false,
            offset: [0, 0],
        }
    }

    /// Which pixel of the old image shows at a place in the frame.
    fn source_of(&self, [x, y]: [i64; 2]) -> Option<[usize; 2]> {
        let [left, top, width, height] = self.source.map(i64::from);
        let x = x - self.offset[0];
        let y = y - self.offset[1];
        let [x, y] = if self.turned {
            [width - 1 - y, x]
        } else {
            [x, y]
        };
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        is_inside.then(|| [(left + x) as usize, (top + y) as usize])
    }
}

/// Gives a rectangle for each piece, and the first is at the top left. Equal pieces share one.
pub(super) fn assemble(old: &Pixels, pieces: &[Piece]) -> Result<Packing, String> {
    let mut distinct = Vec::new();
    let mut places = BTreeMap::new();
    for piece in pieces {
        places.entry(piece).or_insert_with(|| {
            distinct.push(piece);
            distinct.len() - 1
        });
    }
    let sizes = Vec::from_iter(distinct.iter().map(|piece| piece.size));
    let mut packing = Packing::new(&sizes, [0; 4])?;
    let colors = old.rgba.as_chunks::<4>().0;
    for (index, piece) in distinct.iter().enumerate() {
        for (y, row) in (0..).zip(packing.rows_mut(index)) {
            for (x, pixel) in (0..).zip(row.as_chunks_mut().0) {
                if let Some([x, y]) = piece.source_of([x, y]) {
                    *pixel = colors[y * old.size[0] as usize + x];
                }
            }
        }
    }
    packing.rects = Vec::from_iter(pieces.iter().map(|piece| packing.rects[places[piece]]));
    Ok(packing)
}
