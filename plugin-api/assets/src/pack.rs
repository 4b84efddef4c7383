//! Laying several pictures out in one image.

use crate::Pixels;
use jamjack_abi::assets::MAX_IMAGE_SIDE;

/// Places for pictures of known sizes, and the image that they are copied into.
pub(crate) struct Packing {
    /// Left, top, width and height of each picture.
    pub rects: Vec<[u16; 4]>,
    pub pixels: Pixels,
}

impl Packing {
    /// Rows of pictures in the order given, in a roughly square image filled with `background`.
    pub fn new(sizes: &[[u32; 2]], background: [u8; 4]) -> Result<Self, String> {
        let area: f64 = sizes
            .iter()
            .map(|&[width, height]| f64::from(width) * f64::from(height))
            .sum();
        let widest = sizes.iter().map(|size| size[0]).max().unwrap_or(0);
        let square = (area.sqrt() as u32)
            .saturating_add(widest.saturating_sub(1))
            .min(MAX_IMAGE_SIDE);
        let (rects, size) = rows(sizes, square)
            .or_else(|| rows(sizes, MAX_IMAGE_SIDE))
            .ok_or_else(|| {
                format!(
                    "its frames do not fit in {MAX_IMAGE_SIDE}x{MAX_IMAGE_SIDE} pixels; \
                 make them smaller, or split the file"
                )
            })?;
        Ok(Self {
            rects,
            pixels: Pixels {
                size,
                rgba: background.repeat((size[0] * size[1]) as usize),
            },
        })
    }

    /// Copies in the whole of one picture.
    pub fn fill(&mut self, picture: usize, rgba: &[u8]) {
        let row_bytes = usize::from(self.rects[picture][2]) * 4;
        for (to, from) in self.rows_mut(picture).zip(rgba.chunks_exact(row_bytes)) {
            to.copy_from_slice(from);
        }
    }

    /// The bytes of each row of one picture, from the top.
    pub fn rows_mut(&mut self, picture: usize) -> impl Iterator<Item = &mut [u8]> {
        let [left, top, width, height] = self.rects[picture].map(usize::from);
        let rows = self
            .pixels
            .rgba
            .chunks_exact_mut(self.pixels.size[0] as usize * 4);
        rows.skip(top)
            .take(height)
            .map(move |row| &mut row[left * 4..(left + width) * 4])
    }
}

fn rows(sizes: &[[u32; 2]], row_width: u32) -> Option<(Vec<[u16; 4]>, [u32; 2])> {
    let mut rects = Vec::new();
    let mut left = 0;
    let mut top = 0;
    let mut whole = [0, 0];
    for &[width, height] in sizes {
        if width > row_width || height > MAX_IMAGE_SIDE {
            return None;
        }
        if left + width > row_width {
            (left, top) = (0, whole[1]);
        }
        rects.push([left, top, width, height].map(|length| length as u16));
        left += width;
        whole = [whole[0].max(left), whole[1].max(top + height)];
        if whole[1] > MAX_IMAGE_SIDE {
            return None;
        }
    }
    Some((rects, whole.map(|side| side.max(1))))
}
