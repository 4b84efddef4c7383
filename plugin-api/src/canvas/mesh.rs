//! Drawing triangles with a colour and a place in an image at each corner, and what is made of those.

use super::Canvas;
use super::list::{paint_methods, put};
use super::region_cache::RegionCache;
use crate::{Color, Rect};
use glam::{Vec2, vec2};
use jamjack_abi::compose::{REPEATS, TEXTURED, kind};
use jamjack_abi::draw::{PAYLOAD, PLACEHOLDER, Record};
use serde::{Deserialize, Serialize};

/// See [`Link::require`](crate::embed::Link::require).
const NEEDS_MESHES: &str = "jamjack needs meshes.1";
/// The corners of a quad's two triangles, where it goes top left, top right, bottom left, bottom right.
const QUAD: [usize; 6] = [0, 1, 2, 2, 1, 3];
/// How many times its width a ribbon may get at a sharp turn.
const MAX_MITRE: f32 = 2.0;

/// A corner of a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Corner {
    /// Where it is.
    pub at: Vec2,
    /// Its place in the image, from (0, 0) at the top left to (1, 1).
    pub uv: Vec2,
    /// It blends into the other corners', and multiplies the image.
    pub color: Color,
}

impl Corner {
    /// A white one, at the image's top left.
    pub const fn new(at: Vec2) -> Self {
        Self {
            at,
            uv: Vec2::ZERO,
            color: Color::WHITE,
        }
    }

    /// With this place in the image.
    pub const fn uv(self, uv: Vec2) -> Self {
        Self { uv, ..self }
    }

    /// With this colour.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

impl Canvas<'_> {
    /// Draws a triangle for each three of `indices`, which count into `corners`.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas, [a, b, c]: [Vec2; 3]) {
    /// let corners = [Corner::new(a).color(Color::RED), Corner::new(b).uv(Vec2::X), Corner::new(c).uv(Vec2::Y)];
    /// canvas.mesh(&corners, &[0, 1, 2]).image("flag");
    /// # }
    /// ```
    pub fn mesh(&mut self, corners: &[Corner], indices: &[usize]) -> Mesh<'_> {
        let mark = self.begin_mesh();
        for triangle in indices.as_chunks::<3>().0 {
            match triangle.map(|index| corners.get(index).copied()) {
                [Some(a), Some(b), Some(c)] => self.push_corners([a, b, c]),
                _ => self.assets.link().problem("", "mesh", || {
                    format!(
                        "a mesh of {} corners has the triangle {triangle:?}",
                        corners.len()
                    )
                }),
            }
        }
        self.end_mesh(mark)
    }

    /// Draws a band of this width through `points`, for a rope or a trail. An image runs along it from left to
    /// right, once, or again and again with [`repeat`](Mesh::repeat).
    pub fn ribbon(&mut self, points: &[Vec2], width: f32) -> Mesh<'_> {
        self.ribbon_with(points, |_| (width, Color::WHITE))
    }

    /// As [`ribbon`](Self::ribbon). `look` gives the width and the colour at each share of its length, from 0 to 1.
    pub fn ribbon_with(
        &mut self,
        points: &[Vec2],
        mut look: impl FnMut(f32) -> (f32, Color),
    ) -> Mesh<'_> {
        let mark = self.begin_mesh();
        let length: f32 = points
            .windows(2)
            .map(|pair| pair[0].distance(pair[1]))
            .sum();
        let mut along = 0.0;
        let mut before = Vec2::ZERO;
        let mut last = None;
        for (index, &at) in points.iter().enumerate() {
            let step = points.get(index + 1).map(|&next| next - at);
            if step == Some(Vec2::ZERO) {
                continue;
            }
            let after = step.map_or(before, Vec2::normalize);
            let forward = (before + after).normalize_or(after);
            let (width, color) = look(along / length);
            let side = forward.perp() * width * 0.5 / forward.dot(after).max(1.0 / MAX_MITRE);
            let edge = |at, across| Corner {
                at,
                uv: vec2(along / length, across),
                color,
            };
            let [top, bottom] = [edge(at - side, 0.0), edge(at + side, 1.0)];
            if let Some([last_top, last_bottom]) = last.replace([top, bottom]) {
                self.push_corners(QUAD.map(|corner| [last_top, top, last_bottom, bottom][corner]));
            }
            along += step.map_or(0.0, Vec2::length);
            before = after;
        }
        self.end_mesh(mark)
    }

    /// Fills a rectangle with an image, again and again from its top left.
    pub fn tiled(&mut self, image: &str, rect: Rect) -> Tiled<'_> {
        let size = self.kept.region_cache.find(image).size;
        let mark = self.begin_mesh();
        let corners = [
            rect.min,
            rect.point(1.0, 0.0),
            rect.point(0.0, 1.0),
            rect.max,
        ];
        self.push_corners(
            QUAD.map(|corner| Corner::new(corners[corner]).uv((corners[corner] - rect.min) / size)),
        );
        Tiled {
            mesh: self.end_mesh(mark).image(image).repeat(Vec2::ONE),
            size,
        }
    }

    /// Stretches an image over a rectangle, and keeps a `border` of that many of its pixels from stretching: for
    /// panels, buttons and speech bubbles.
    ///
    /// With `None`, it draws the image's own nine-slice, with the borders that were set in Aseprite.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas, rect: Rect) {
    /// canvas.nine_slice("panel", rect, 3.0);
    /// canvas.nine_slice("ui#button", rect, None);
    /// # }
    /// ```
    pub fn nine_slice(
        &mut self,
        image: &str,
        rect: Rect,
        border: impl Into<Option<f32>>,
    ) -> super::Paint<'_> {
        let found = self.kept.region_cache.find(image);
        let whole = Rect::at(Vec2::ZERO, found.size);
        let (outer, inner) = match border.into() {
            Some(border) => {
                let border = Vec2::splat(border.round())
                    .min((found.size * 0.5).floor())
                    .max(Vec2::ZERO);
                let min = border;
                let max = found.size - border;
                (whole, Rect { min, max })
            }
            None => self.own_nine_slice(image).unwrap_or((whole, whole)),
        };
        let frame = self.kept.region_cache.regions()[(found.tag >> PAYLOAD) as usize].rect;
        let corner = vec2(frame[0].into(), frame[1].into());
        let from = [outer.min, inner.min, inner.max, outer.max]
            .map(|cut| cut.min(outer.max).max(outer.min))
            .map(|cut| corner + cut.clamp(Vec2::ZERO, found.size));
        self.stretch_cells(image, from, rect)
    }

    fn own_nine_slice(&self, image: &str) -> Option<(Rect, Rect)> {
        let own = self.assets.nine_slice(image);
        // The host has already explained a placeholder.
        if own.is_none() && self.assets.image(image).number != PLACEHOLDER {
            self.assets.link().problem(image, "nine-slice", || {
                format!("the image \"{image}\" has no nine-slice; mark one in Aseprite, or give a border")
            });
        }
        own
    }

    /// `from` has the four cuts across an image and down it.
    fn stretch_cells(&mut self, image: &str, from: [Vec2; 4], rect: Rect) -> super::Paint<'_> {
        let before = from[1] - from[0];
        let after = from[3] - from[2];
        // Where there is no room for both borders, they share what there is.
        let both = (before + after).max(Vec2::ONE);
        let before = before.min(rect.size() * (before / both));
        let after = after.min(rect.size() * (after / both));
        let to = [rect.min, rect.min + before, rect.max - after, rect.max];
        let mark = self.list.mark();
        for (column, row) in (0..3).flat_map(|row| (0..3).map(move |column| (column, row))) {
            let cell = |cuts: [Vec2; 4]| Rect {
                min: vec2(cuts[column].x, cuts[row].y),
                max: vec2(cuts[column + 1].x, cuts[row + 1].y),
            };
            if cell(from).size().min_element() > 0.0 {
                self.sprite(image, cell(to).min)
                    .region(cell(from))
                    .origin(Vec2::ZERO)
                    .size(cell(to).size())
                    .snap();
            }
        }
        super::Paint(self.list.since(mark))
    }

    fn begin_mesh(&mut self) -> usize {
        self.assets.link().require(NEEDS_MESHES);
        self.list.mark()
    }

    fn push_corners<const COUNT: usize>(&mut self, corners: [Corner; COUNT]) {
        let tag = self.list.state.blend;
        self.list.extend(kind::MESH, COUNT, |room| {
            room.copy_from_slice(&corners.map(|Corner { at, uv, color }| Record {
                a: at.into(),
                b: uv.into(),
                c: 0.0,
                color: color.to_bytes(),
                d: 0,
                tag,
            }));
            COUNT
        });
    }

    fn end_mesh(&mut self, mark: usize) -> Mesh<'_> {
        Mesh {
            corners: self.list.since(mark),
            region_cache: &mut self.kept.region_cache,
        }
    }
}

/// Options for a mesh or a ribbon that has just been drawn.
pub struct Mesh<'a> {
    corners: &'a mut [Record],
    region_cache: &'a mut RegionCache,
}

impl Mesh<'_> {
    paint_methods!();

    fn records(&mut self) -> &mut [Record] {
        self.corners
    }

    /// Covers it with an image, or with its first frame.
    pub fn image(self, image: &str) -> Self {
        self.frame(image, 0)
    }

    /// Covers it with a frame of an image.
    pub fn frame(self, image: &str, index: usize) -> Self {
        let entry = self.region_cache.find(image).entry;
        let (region, _) = self.region_cache.frame(entry, index);
        for corner in &mut *self.corners {
            put(&mut corner.tag, PAYLOAD, 16, region);
            corner.tag |= TEXTURED;
        }
        self
    }

    /// Repeats the image this many times, across and down, and past its edges.
    pub fn repeat(self, times: Vec2) -> Self {
        self.corners
            .iter_mut()
            .for_each(|corner| corner.tag |= REPEATS);
        self.move_image(|uv| uv * times)
    }

    fn move_image(self, change: impl Fn(Vec2) -> Vec2) -> Self {
        self.corners
            .iter_mut()
            .for_each(|corner| corner.b = change(corner.b.into()).into());
        self
    }
}

/// Options for a repeating image that has just been drawn.
pub struct Tiled<'a> {
    mesh: Mesh<'a>,
    /// That of one copy.
    size: Vec2,
}

impl Tiled<'_> {
    paint_methods!();

    fn records(&mut self) -> &mut [Record] {
        self.mesh.corners
    }

    /// Enlarges each copy. This comes before [`offset`](Self::offset).
    pub fn scale(self, factor: f32) -> Self {
        Self {
            mesh: self.mesh.move_image(|uv| uv / factor),
            size: self.size * factor,
        }
    }

    /// Slides the image, to scroll it.
    pub fn offset(self, offset: Vec2) -> Self {
        // Whole copies are taken out, so that it keeps its precision however far it has gone.
        let turns = offset.rem_euclid(self.size) / self.size;
        Self {
            mesh: self.mesh.move_image(|uv| uv - turns),
            ..self
        }
    }
}
