//! One glyph's picture, and growing it into an outline.

/// The shape that an outline is traced with.
#[derive(Clone, Copy)]
pub(super) enum Pen {
    /// Keeps the corners of a pixel font.
    Square,
    Round,
}

/// How much of each pixel a glyph covers.
#[derive(Default)]
pub(super) struct Coverage {
    /// From the pen, on the baseline, to the top left corner.
    pub offset: [i32; 2],
    pub width: usize,
    pub height: usize,
    pub alpha: Vec<u8>,
    /// Each pixel's colour, unless they are all white.
    pub colors: Vec<[u8; 3]>,
}

impl Coverage {
    pub fn blank(offset: [i32; 2], width: usize, height: usize) -> Self {
        Self {
            offset,
            width,
            height,
            alpha: vec![0; width * height],
            colors: Vec::new(),
        }
    }

    /// The exact area of each pixel under rectangles (left, top, right, bottom) that do not overlap.
    pub fn of_rects(rects: &[[f32; 4]]) -> Self {
        let cells = |rect: &[f32; 4]| {
            [
                rect[0].floor(),
                rect[1].floor(),
                rect[2].ceil(),
                rect[3].ceil(),
            ]
        };
        let union = |a: [f32; 4], b: [f32; 4]| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        };
        let bounds = rects.iter().map(cells).reduce(union).unwrap_or_default();
        let [left, top, right, bottom] = bounds.map(|edge| edge as i32);
        let (width, height) = ((right - left) as usize, (bottom - top) as usize);

        let overlap =
            |cell: i32, from: f32, to: f32| to.min(cell as f32 + 1.0) - from.max(cell as f32);
        let mut areas = vec![0.0; width * height];
        for rect in rects {
            let [x0, y0, x1, y1] = cells(rect).map(|edge| edge as i32);
            for (x, y) in (y0..y1).flat_map(|y| (x0..x1).map(move |x| (x, y))) {
                areas[(y - top) as usize * width + (x - left) as usize] +=
                    overlap(x, rect[0], rect[2]) * overlap(y, rect[1], rect[3]);
            }
        }
        Self {
            offset: [left, top],
            width,
            height,
            alpha: areas.into_iter().map(to_alpha).collect(),
            colors: Vec::new(),
        }
    }

    /// What stands for a character that a font lacks. It takes `advance` ems.
    pub fn missing_box(advance: f32, pixels: u32) -> Self {
        let [left, top, right] = [0.08, -0.72, advance - 0.08].map(|ems| ems * pixels as f32);
        let stroke = 0.07 * pixels as f32;
        Self::of_rects(&[
            [left, top, right, top + stroke],
            [left, -stroke, right, 0.0],
            [left, top + stroke, left + stroke, -stroke],
            [right - stroke, top + stroke, right, -stroke],
        ])
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.alpha.chunks_exact(self.width.max(1))
    }

    /// Dilated by `radius` pixels on every side.
    ///
    /// The picture is smeared sideways a pixel at a time, and stamped for each row of the pen when the
    /// smear is as wide as that row. So the cost follows the radius, not its square.
    pub fn grown(self, radius: usize, pen: Pen) -> Self {
        if radius == 0 || self.alpha.is_empty() {
            return self;
        }
        let width = self.width + 2 * radius;
        let mut grown = Self::blank(
            self.offset.map(|part| part - radius as i32),
            width,
            self.height + 2 * radius,
        );
        let mut smear = vec![0; width * self.height];
        for (to, from) in smear.chunks_exact_mut(width).zip(self.rows()) {
            to[radius..][..self.width].copy_from_slice(from);
        }
        for reach in 0..=radius {
            for row in 0..=2 * radius {
                let share = pen.half_width(radius, row.abs_diff(radius)) - reach as f32 + 1.0;
                if share > 0.0 && share < 2.0 {
                    let share = (share.min(1.0) * 256.0) as u16;
                    for (to, &from) in grown.alpha[row * width..].iter_mut().zip(&smear) {
                        *to = (*to).max(((u16::from(from) * share) >> 8) as u8);
                    }
                }
            }
            let narrower = smear.clone();
            for (to, from) in smear
                .chunks_exact_mut(width)
                .zip(narrower.chunks_exact(width))
            {
                to[1..]
                    .iter_mut()
                    .zip(from)
                    .for_each(|(to, &from)| *to = from.max(*to));
                to.iter_mut()
                    .zip(&from[1..])
                    .for_each(|(to, &from)| *to = from.max(*to));
            }
        }
        grown
    }
}

impl Pen {
    fn half_width(self, radius: usize, rows_from_middle: usize) -> f32 {
        let radius = radius as f32;
        let distance = rows_from_middle as f32;
        match self {
            Self::Square => radius,
            // A little over the radius, or the pen would end in one-pixel points and thin the diagonals.
            Self::Round => ((radius + 0.2).powi(2) - distance.powi(2))
                .sqrt()
                .min(radius),
        }
    }
}

pub(super) fn to_alpha(area: f32) -> u8 {
    (area * 255.0 + 0.5) as u8
}
