//! Versions of the images that a game paints on, so that a GIF shows each as it was.

use jamjack_assets::Pixels;
use jamjack_render::{Frame, Uploads};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Added to an image's number, so that an earlier version does not replace the game's.
const EARLIER: u32 = 1 << 29;

#[derive(Clone)]
struct Painting {
    size: [u32; 2],
    /// Versions share the rows that are the same in them.
    rows: Vec<Arc<[u8]>>,
}

#[derive(Clone, Default)]
pub struct Paintings(FxHashMap<u32, Painting>);

impl Paintings {
    pub fn follow(&mut self, uploads: &Uploads) {
        self.0
            .retain(|number, _| !uploads.images.contains_key(number));
        for (&number, pixels) in uploads
            .images
            .iter()
            .filter(|(number, _)| uploads.painted.contains(number))
        {
            self.0.extend(pixels.iter().map(|Pixels { size, rgba }| {
                (
                    number,
                    Painting {
                        size: *size,
                        rows: rgba.chunks(4 * size[0] as usize).map(Arc::from).collect(),
                    },
                )
            }));
        }
        for patch in &uploads.patches {
            let size @ [width, height] = patch.image_size;
            let clear = || Painting {
                size,
                rows: vec![vec![0; 4 * width as usize].into(); height as usize],
            };
            let painting = self.0.entry(patch.image).or_insert_with(clear);
            for (row, start, bytes) in patch.rows() {
                Arc::make_mut(&mut painting.rows[row])[start..][..bytes.len()]
                    .copy_from_slice(bytes);
            }
        }
    }

    /// What keeping a clone would take.
    pub fn unshared_bytes(&self) -> usize {
        let rows = self.0.values().flat_map(|painting| &painting.rows);
        rows.map(|row| {
            size_of_val(row)
                + if Arc::strong_count(row) == 1 {
                    row.len()
                } else {
                    0
                }
        })
        .sum()
    }

    /// Makes `frame` draw these versions. Returns what a scene needs for that, and what takes it away again.
    pub fn show_in(&self, frame: &mut Frame) -> [Uploads; 2] {
        for region in frame
            .regions
            .iter_mut()
            .filter(|region| self.0.contains_key(&region.image))
        {
            region.image += EARLIER;
        }
        let [mut before, mut after] = [Uploads::default(), Uploads::default()];
        for (number, Painting { size, rows }) in &self.0 {
            before.put(
                number + EARLIER,
                Some(Pixels {
                    size: *size,
                    rgba: rows.concat(),
                }),
            );
            after.put(number + EARLIER, None);
        }
        [before, after]
    }
}
