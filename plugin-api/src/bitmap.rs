//! A picture that is part of the state.

use crate::{Assets, Color, Rect};
use glam::{IVec2, UVec2, Vec2, ivec2, uvec2};
use jamjack_abi::assets::{RawImage, kind};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::rc::Rc;

/// See [`Link::require`](crate::embed::Link::require).
pub(crate) const NEEDS_BITMAPS: &str = "jamjack needs bitmaps.1";

/// Pixels that `update` paints and reads back: for paint on a floor, ground that can be dug, or falling sand.
///
/// It is kept, rewound and replayed like any other field. Painting sets pixels, so [`Color::CLEAR`] erases.
/// Outside its edges it is clear, and painting does nothing.
///
/// ```
/// # use jamjack_api::prelude::*;
/// let mut ground = Bitmap::new(uvec2(320, 180));
/// ground.rect(Rect::new(0.0, 120.0, 320.0, 60.0), Color::ORANGE);
/// ground.circle(vec2(100.0, 120.0), 12.0, Color::CLEAR);
/// assert!(!ground.is_solid(vec2(100.0, 125.0)));
/// ```
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Bitmap {
    size: UVec2,
    #[serde(with = "serde_bytes")]
    rgba: Vec<u8>,
    /// Given when it is drawn, and taken away when it changes.
    #[serde(skip)]
    pub(crate) version: Cell<Option<u64>>,
}

#[derive(Deserialize)]
#[serde(rename = "Bitmap")]
struct Stored {
    size: UVec2,
    #[serde(with = "serde_bytes")]
    rgba: Vec<u8>,
}

impl TryFrom<Stored> for Bitmap {
    type Error = &'static str;

    fn try_from(Stored { size, rgba }: Stored) -> Result<Self, Self::Error> {
        if size.max_element() > Self::MAX_SIDE || rgba.len() != 4 * size.element_product() as usize
        {
            return Err("a bitmap's pixels do not match its size");
        }
        Ok(Self {
            size,
            rgba,
            version: Cell::default(),
        })
    }
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.rgba == other.rgba
    }
}

impl std::fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Bitmap({}x{})", self.size.x, self.size.y)
    }
}

impl Bitmap {
    /// The most pixels on a side.
    pub const MAX_SIDE: u32 = 2048;

    /// A clear one. It panics if a side is over [`MAX_SIDE`](Self::MAX_SIDE).
    #[track_caller]
    pub fn new(size: UVec2) -> Self {
        assert!(
            size.max_element() <= Self::MAX_SIDE,
            "a bitmap of {}x{} is over the limit of {} a side",
            size.x,
            size.y,
            Self::MAX_SIDE
        );
        Self {
            size,
            rgba: vec![0; 4 * size.element_product() as usize],
            version: Cell::default(),
        }
    }

    /// One whose pixels `shade` gives.
    #[track_caller]
    pub fn from_fn(size: UVec2, mut shade: impl FnMut(IVec2) -> Color) -> Self {
        let mut bitmap = Self::new(size);
        for (pixel, index) in bitmap.pixels_mut().iter_mut().zip(0..) {
            *pixel = shade(uvec2(index % size.x, index / size.x).as_ivec2()).to_bytes();
        }
        bitmap
    }

    /// Its width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.rgba
    }

    #[inline]
    fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.version.set(None);
        self.rgba.as_chunks_mut().0
    }

    #[inline]
    fn index(&self, at: IVec2) -> Option<usize> {
        let (x, y) = (at.x as u32, at.y as u32);
        (x < self.size.x && y < self.size.y).then(|| (y * self.size.x + x) as usize)
    }

    /// The colour of a pixel.
    pub fn get(&self, at: IVec2) -> Color {
        self.index(at).map_or(Color::CLEAR, |index| {
            Color::from_bytes(self.rgba.as_chunks().0[index])
        })
    }

    /// Whether the pixel at a point is at least half opaque.
    pub fn is_solid(&self, point: Vec2) -> bool {
        self.get(point.floor().as_ivec2()).a >= 128
    }

    /// Every pixel, row by row from the top left.
    pub fn pixels(&self) -> impl Iterator<Item = Color> {
        self.rgba
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(Color::from_bytes)
    }

    /// Sets a pixel.
    pub fn set(&mut self, at: IVec2, color: Color) {
        if let Some(index) = self.index(at) {
            self.pixels_mut()[index] = color.to_bytes();
        }
    }

    /// Lays a colour over a pixel, by its opacity.
    pub fn blend(&mut self, at: IVec2, color: Color) {
        let under = self.get(at);
        let own = u32::from(color.a) * 255;
        let kept = u32::from(under.a) * u32::from(255 - color.a);
        let mix = |over: u8, under: u8| {
            ((u32::from(over) * own + u32::from(under) * kept + (own + kept) / 2) / (own + kept))
                as u8
        };
        if own > 0 {
            self.set(
                at,
                Color::rgba(
                    mix(color.r, under.r),
                    mix(color.g, under.g),
                    mix(color.b, under.b),
                    ((own + kept + 127) / 255) as u8,
                ),
            );
        }
    }

    /// Trades two pixels, if both are inside.
    pub fn swap(&mut self, a: IVec2, b: IVec2) {
        if let Some((a, b)) = self.index(a).zip(self.index(b)) {
            self.pixels_mut().swap(a, b);
        }
    }

    /// Sets every pixel.
    pub fn fill(&mut self, color: Color) {
        self.pixels_mut().fill(color.to_bytes());
    }

    /// Sets the pixels whose centres are in a rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.paint(rect, color, &|_| true);
    }

    /// Sets those in a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        self.line(center, center, 2.0 * radius, color);
    }

    /// Sets those along a line with round ends, as a brush's stroke.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let reach = width * 0.5;
        let along = to - from;
        let is_near = |point: Vec2| {
            let share =
                ((point - from).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0);
            point.distance_squared(from + along * share) <= reach * reach
        };
        self.paint(Rect::spanning(from, to).grown(reach), color, &is_near);
    }

    /// Lays another bitmap over it, with that one's top left corner `at`.
    pub fn stamp(&mut self, other: &Self, at: IVec2) {
        for (color, index) in other.pixels().zip(0..) {
            self.blend(
                at.saturating_add(uvec2(index % other.size.x, index / other.size.x).as_ivec2()),
                color,
            );
        }
    }

    fn paint(&mut self, area: Rect, color: Color, covers: &dyn Fn(Vec2) -> bool) {
        let [first, end] = [area.min, area.max].map(|corner| {
            (corner - 0.5)
                .ceil()
                .as_ivec2()
                .clamp(IVec2::ZERO, self.size.as_ivec2())
        });
        for at in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| ivec2(x, y))) {
            if covers(at.as_vec2() + 0.5) {
                self.set(at, color);
            }
        }
    }
}

impl Assets {
    /// The pixels of an image, or of its first frame. Clone it to paint on it.
    pub fn bitmap(&self, image: &str) -> Rc<Bitmap> {
        self.derived(image, |_| {
            self.link().require(NEEDS_BITMAPS);
            let Some(fetched) = self.link().services().asset(kind::PIXELS, image, 0) else {
                return Bitmap::default();
            };
            let stored =
                postcard::from_bytes(&fetched.description)
                    .ok()
                    .map(|RawImage { size, rgba }| Stored {
                        size: size.into(),
                        rgba: rgba.into(),
                    });
            stored
                .and_then(|stored| stored.try_into().ok())
                .unwrap_or_else(|| {
                    self.link().problem(image, "bitmap", || {
                        format!(
                            "\"{image}\" is over a bitmap's limit of {} a side",
                            Bitmap::MAX_SIDE
                        )
                    });
                    Bitmap::default()
                })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    fn count(bitmap: &Bitmap) -> usize {
        bitmap.pixels().filter(|pixel| pixel.a > 0).count()
    }

    #[test]
    fn shapes_cover_their_areas_and_stop_at_the_edges() {
        let mut bitmap = Bitmap::new(uvec2(100, 50));
        bitmap.rect(Rect::new(-10.0, 45.0, 30.0, 99.0), Color::RED);
        assert_eq!(count(&bitmap), 20 * 5);
        bitmap.fill(Color::CLEAR);
        bitmap.circle(vec2(50.0, 25.0), 20.0, Color::RED);
        assert!(count(&bitmap).abs_diff(1257) < 12);
        bitmap.line(
            vec2(-1e9, 25.0),
            vec2(f32::NAN, 1e9),
            f32::INFINITY,
            Color::RED,
        );
        assert_eq!(bitmap.get(ivec2(-1, 0)), Color::CLEAR);
    }

    #[test]
    fn blending_keeps_straight_colours() {
        let mut bitmap = Bitmap::new(UVec2::ONE);
        bitmap.blend(IVec2::ZERO, Color::rgba(200, 0, 0, 128));
        assert_eq!(bitmap.get(IVec2::ZERO), Color::rgba(200, 0, 0, 128));
        bitmap.blend(IVec2::ZERO, Color::rgba(0, 0, 90, 128));
        assert_eq!(bitmap.get(IVec2::ZERO), Color::rgba(66, 0, 60, 192));
    }

    #[test]
    fn it_survives_a_snapshot_and_a_wrong_size_does_not() {
        let bitmap = Bitmap::from_fn(uvec2(3, 2), |at| Color::rgb(at.x as u8, at.y as u8, 7));
        let mut bytes = Vec::new();
        jamjack_state::encode(&bitmap, &mut bytes).unwrap();
        assert_eq!(
            jamjack_state::decode::<Bitmap>(&bytes, &mut || None)
                .unwrap()
                .value,
            bitmap
        );
        jamjack_state::encode(
            &Bitmap {
                size: uvec2(9, 9),
                ..bitmap
            },
            &mut bytes,
        )
        .unwrap();
        assert!(jamjack_state::decode::<Bitmap>(&bytes, &mut || None).is_err());
    }
}
