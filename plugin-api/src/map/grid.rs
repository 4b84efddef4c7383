//! A tile layer's cells, kept in chunks so that empty space costs nothing.

use glam::{IVec2, ivec2};
use jamjack_abi::map::{CHUNK_SIDE, Chunk};

/// Sorted by row and then by column.
pub(super) struct ChunkedGrid(pub Vec<Chunk>);

impl ChunkedGrid {
    #[inline]
    pub fn get(&self, cell: IVec2) -> u32 {
        let chunk = chunk_of(cell);
        let within = cell.rem_euclid(IVec2::splat(CHUNK_SIDE));
        let found = self.0.binary_search_by_key(&(chunk.y, chunk.x), |chunk| {
            (chunk.position[1], chunk.position[0])
        });
        found.map_or(0, |index| {
            self.0[index].cells[(within.y * CHUNK_SIDE + within.x) as usize]
        })
    }

    /// Every cell of every chunk, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let bands = self.0.chunk_by(|a, b| a.position[1] == b.position[1]);
        bands.flat_map(|band| {
            (0..CHUNK_SIDE)
                .flat_map(move |line| band.iter().flat_map(move |chunk| row(chunk, line)))
        })
    }

    /// Visits the cells from `first` to `last` that are not empty, row by row, and touches no other chunk.
    #[inline]
    pub fn visit(
        &self,
        first: IVec2,
        last: IVec2,
        reverse: [bool; 2],
        mut visit: impl FnMut(IVec2, u32),
    ) {
        let (low, high) = (chunk_of(first), chunk_of(last));
        let mut rest = between(&self.0, 1, low.y, high.y);
        while let Some(next) = if reverse[1] {
            rest.last()
        } else {
            rest.first()
        } {
            let band = between(rest, 1, next.position[1], next.position[1]);
            rest = if reverse[1] {
                &rest[..rest.len() - band.len()]
            } else {
                &rest[band.len()..]
            };
            let band = between(band, 0, low.x, high.x);
            let top = next.position[1] * CHUNK_SIDE;
            let lines = (0..CHUNK_SIDE).filter(|line| (first.y..=last.y).contains(&(top + line)));
            for line in in_order(lines, reverse[1]) {
                for chunk in in_order(band.iter(), reverse[0]) {
                    for (cell, content) in in_order(row(chunk, line), reverse[0]) {
                        if content != 0 && (first.x..=last.x).contains(&cell.x) {
                            visit(cell, content);
                        }
                    }
                }
            }
        }
    }
}

#[inline]
fn chunk_of(cell: IVec2) -> IVec2 {
    cell.div_euclid(IVec2::splat(CHUNK_SIDE))
}

#[inline]
fn row(chunk: &Chunk, line: i32) -> impl DoubleEndedIterator<Item = (IVec2, u32)> {
    let start = IVec2::from(chunk.position) * CHUNK_SIDE + ivec2(0, line);
    let contents = &chunk.cells[(line * CHUNK_SIDE) as usize..][..CHUNK_SIDE as usize];
    (0..CHUNK_SIDE)
        .zip(contents)
        .map(move |(column, &content)| (start + ivec2(column, 0), content))
}

/// Of chunks sorted along `axis`, those from `low` to `high` on it.
fn between(chunks: &[Chunk], axis: usize, low: i32, high: i32) -> &[Chunk] {
    let chunks = &chunks[chunks.partition_point(|chunk| chunk.position[axis] < low)..];
    &chunks[..chunks.partition_point(|chunk| chunk.position[axis] <= high)]
}

#[inline]
fn in_order<I: DoubleEndedIterator>(mut items: I, reverse: bool) -> impl Iterator<Item = I::Item> {
    std::iter::from_fn(move || {
        if reverse {
            items.next_back()
        } else {
            items.next()
        }
    })
}
