//! Drawing images.

use super::Canvas;
use super::composition::{Composition, Style};
use super::layer::BlendMode;
use super::list::{paint_methods, put};
use super::region_cache::{RegionCache, pack_origin};
use crate::assets::{Image, duration};
use crate::color::to_byte;
use crate::{Color, Rect};
use glam::{UVec2, Vec2, vec2};
use jamjack_abi::assets::MAX_IMAGE_SIDE;
use jamjack_abi::draw::{PAYLOAD, Record, SNAP, kind};

/// The image of a halo, under a name that a game will not use, and its radius in pixels.
const HALO: &str = "<halo>";
const HALO_RADIUS: f32 = 32.0;

impl Canvas<'_> {
    /// Draws an image, or its first frame, with its origin (the centre, unless its sheet says) `at`.
    // In a development build the game is not optimised, so a call into the SDK is the faster choice.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sprite(&mut self, image: &str, at: Vec2) -> Sprite<'_> {
        let region_cache = &mut self.kept.region_cache;
        let found = region_cache.find(image);
        let record = Record {
            a: at.into(),
            b: [1.0; 2],
            c: 0.0,
            color: [255; 4],
            d: found.origin,
            tag: found.tag,
        };
        Sprite {
            index: self.list.mark(),
            record: self.list.push(kind::SPRITE, record),
            region_cache,
            composition: &mut self.kept.composition,
            source: Source::Named(found.entry),
            size: found.size,
        }
    }

    /// Pushes a sprite of the whole of an image that has no name.
    pub(super) fn push_image(&mut self, number: u32, size: UVec2, at: Vec2, origin: u32) {
        let region = self
            .kept
            .region_cache
            .region(number, [0, 0, size.x as u16, size.y as u16]);
        let record = Record {
            a: at.into(),
            b: [1.0; 2],
            c: 0.0,
            color: [255; 4],
            d: origin,
            tag: region << PAYLOAD,
        };
        self.list.push(kind::SPRITE, record);
    }

    /// The options of the sprite that [`push_image`](Self::push_image) has just pushed.
    pub(super) fn last_sprite(&mut self, number: u32, size: Vec2) -> Sprite<'_> {
        let (record, index) = self.list.last();
        Sprite {
            record,
            index,
            region_cache: &mut self.kept.region_cache,
            composition: &mut self.kept.composition,
            source: Source::Numbered(number),
            size,
        }
    }

    /// Adds a soft round light, which is `color` at its centre and fades to nothing at `radius`.
    pub fn halo(&mut self, center: Vec2, radius: f32, color: Color) {
        self.generate(HALO, UVec2::splat(2 * HALO_RADIUS as u32), |at| {
            let light = (1.0 - at.distance(Vec2::splat(HALO_RADIUS)) / HALO_RADIUS).max(0.0);
            Color::WHITE.alpha(light * light)
        });
        self.sprite(HALO, center)
            .scale(radius / HALO_RADIUS)
            .tint(color)
            .additive();
    }

    /// Makes an image called `name`, for [`sprite`](Self::sprite) to draw, unless it is already made.
    ///
    /// Call this on every frame that uses the image. `shade` gets the centre of each pixel, and runs
    /// again only after a reload, so it must not depend on the game's state.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas) {
    /// canvas.generate("mist", uvec2(64, 64), |at| Color::WHITE.alpha(0.5 + 0.5 * noise2(1, at / 16.0)));
    /// canvas.sprite("mist", vec2(100.0, 80.0)).additive();
    /// # }
    /// ```
    pub fn generate(&mut self, name: &str, size: UVec2, mut shade: impl FnMut(Vec2) -> Color) {
        if !self.kept.region_cache.is_generated(name) {
            self.generate_now(name, size, &mut shade);
        }
    }

    fn generate_now(&mut self, name: &str, size: UVec2, shade: &mut dyn FnMut(Vec2) -> Color) {
        let link = self.assets.link();
        if size.min_element() == 0 || size.max_element() > MAX_IMAGE_SIDE {
            let cause = || {
                format!(
                    "\"{name}\" would be {}x{}; a side is from 1 to {MAX_IMAGE_SIDE}",
                    size.x, size.y
                )
            };
            return link.problem(name, "size", cause);
        }
        let mut rgba = Vec::with_capacity(size.element_product() as usize * 4);
        for y in 0..size.y {
            (0..size.x)
                .for_each(|x| rgba.extend(shade(vec2(x as f32 + 0.5, y as f32 + 0.5)).to_bytes()));
        }
        let number = link.services().upload(name, size.into(), &rgba);
        self.kept.region_cache.add_generated(Image::plain(
            name,
            number,
            [size.x as u16, size.y as u16],
        ));
    }
}

/// Options for a sprite that has just been drawn. Choose its frame first, as its size depends on that.
pub struct Sprite<'a> {
    record: &'a mut Record,
    index: usize,
    pub(super) region_cache: &'a mut RegionCache,
    pub(super) composition: &'a mut Composition,
    source: Source,
    size: Vec2,
}

#[derive(Clone, Copy)]
enum Source {
    /// An image, by its entry in the cache.
    Named(u32),
    /// A layer or a bitmap, which has one frame.
    Numbered(u32),
}

impl Sprite<'_> {
    paint_methods!();

    #[inline]
    fn records(&mut self) -> &mut [Record] {
        std::slice::from_mut(self.record)
    }

    pub(super) fn style(&mut self) -> &mut Style {
        self.composition
            .style(self.index, self.region_cache.assets.link())
    }

    /// How it combines with what is beneath it.
    pub fn blend(mut self, mode: BlendMode) -> Self {
        self.style().blend = Some(mode as u32);
        self
    }

    /// Multiplies the image's colours. The same as [`color`](Self::color).
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        self.record.color = tint.to_bytes();
        self
    }

    /// Turns the image into a solid shape of `color`, by an `amount` from 0 to 1. It keeps its opacity.
    pub fn flash(self, color: Color, amount: f32) -> Self {
        if amount > 0.0 {
            // One colour serves as both tint and flash, so move it only as far as the flash goes.
            let tint = Color::from_bytes(self.record.color);
            self.record.color = tint.lerp(Color { a: tint.a, ..color }, amount).to_bytes();
            put(
                &mut self.record.tag,
                PAYLOAD + 16,
                8,
                to_byte(amount).into(),
            );
        }
        self
    }

    /// Turns it clockwise around its origin.
    #[inline]
    pub fn rotation(self, angle: f32) -> Self {
        self.record.c = angle;
        self
    }

    /// Enlarges it around its origin.
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        self.stretch(Vec2::splat(factor))
    }

    /// Enlarges it by a factor for each of its axes.
    #[inline]
    pub fn stretch(self, factors: Vec2) -> Self {
        self.record.b = [self.record.b[0] * factors.x, self.record.b[1] * factors.y];
        self
    }

    /// Stretches its frame to this width and height.
    #[inline]
    pub fn size(self, size: Vec2) -> Self {
        let factors = size / self.size;
        self.stretch(factors)
    }

    /// Mirrors it left to right, around its origin.
    #[inline]
    pub fn flip_x(self, flipped: bool) -> Self {
        self.stretch(vec2(if flipped { -1.0 } else { 1.0 }, 1.0))
    }

    /// Mirrors it top to bottom, around its origin.
    #[inline]
    pub fn flip_y(self, flipped: bool) -> Self {
        self.stretch(vec2(1.0, if flipped { -1.0 } else { 1.0 }))
    }

    /// The point that it is placed and turned by, as a fraction: `Vec2::ZERO` is the top left.
    #[inline]
    pub fn origin(self, origin: Vec2) -> Self {
        self.record.d = pack_origin(origin);
        self
    }

    /// Moves its corners to whole pixels of the window, so that tiles meet without a seam. Pixel art
    /// always is.
    #[inline]
    pub fn snap(self) -> Self {
        self.record.tag |= SNAP;
        self
    }

    /// Shows a frame by its index, which wraps round.
    pub fn frame(self, index: usize) -> Self {
        let Source::Named(entry) = self.source else {
            return self;
        };
        let (region, size) = self.region_cache.frame(entry, index);
        self.show(region, size)
    }

    /// Shows a frame by its name.
    pub fn named(self, frame: &str) -> Self {
        let Source::Named(entry) = self.source else {
            return self;
        };
        let index = self
            .region_cache
            .image(entry)
            .frame(self.region_cache.assets.link(), frame);
        self.frame(index.unwrap_or(0))
    }

    /// Shows the frame that an animation has reached `ticks` after its start.
    pub fn animation(self, name: &str, ticks: impl Into<u64>) -> Self {
        self.animation_at(name, ticks.into())
    }

    fn animation_at(self, name: &str, ticks: u64) -> Self {
        let Source::Named(entry) = self.source else {
            return self;
        };
        let image = self.region_cache.image(entry);
        let Some(animation) = image.animation(self.region_cache.assets.link(), name) else {
            return self;
        };
        let length = duration(animation).max(1);
        let ticks = if animation.looping {
            ticks % length
        } else {
            ticks.min(length - 1)
        };
        let mut end = 0;
        let step = animation.steps.iter().find(|&&(_, ticks_shown)| {
            end += u64::from(ticks_shown);
            ticks < end
        });
        let index = step.map_or(0, |&(frame, _)| frame as usize);
        self.frame(index)
    }

    /// Shows any rectangle of the image, in its own pixels.
    pub fn region(self, rect: Rect) -> Self {
        let pixels = [rect.min.x, rect.min.y, rect.width(), rect.height()]
            .map(|length| (length + 0.5) as u16);
        let number = match self.source {
            Source::Named(entry) => self.region_cache.image(entry).number,
            Source::Numbered(number) => number,
        };
        let region = self.region_cache.region(number, pixels);
        self.show(region, vec2(pixels[2].into(), pixels[3].into()))
    }

    fn show(self, region: u32, size: Vec2) -> Self {
        put(&mut self.record.tag, PAYLOAD, 16, region);
        Self { size, ..self }
    }
}
