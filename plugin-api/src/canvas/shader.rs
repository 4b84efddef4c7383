//! Drawing through shaders and masks.

use super::Canvas;
use super::layer::Layer;
use super::sprite::Sprite;
use crate::embed::Link;
use crate::{Assets, Bitmap, Color, Rect};
use glam::{UVec2, Vec2, Vec3, Vec4};
use jamjack_abi::assets::{Shader, kind};
use jamjack_abi::compose::{picture, row, target};
use jamjack_abi::draw::{PAYLOAD, PLACEHOLDER, Record};
use jamjack_text::suggest;
use std::rc::Rc;

/// See [`Link::require`].
const NEEDS_SHADERS: &str = "jamjack needs shaders.1";
/// Which of a style's pictures is the mask.
const MASK: usize = 4;

/// What a shader or a mask can read: an image by its name, a [`Layer`] or a [`Bitmap`].
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Picture<'a> {
    Image(&'a str),
    Layer(Layer),
    Bitmap(&'a Bitmap),
}

impl<'a> From<&'a str> for Picture<'a> {
    fn from(image: &'a str) -> Self {
        Self::Image(image)
    }
}

impl From<Layer> for Picture<'_> {
    fn from(layer: Layer) -> Self {
        Self::Layer(layer)
    }
}

impl<'a> From<&'a Bitmap> for Picture<'a> {
    fn from(bitmap: &'a Bitmap) -> Self {
        Self::Bitmap(bitmap)
    }
}

/// What a shader's `uniform` can be set to.
pub trait Parameter: Copy {
    /// As many of these are taken as the uniform has.
    fn numbers(self) -> [f32; 4];
}

macro_rules! parameters {
    ($($type:ty: $value:ident => $numbers:expr;)*) => {$(
        impl Parameter for $type {
            fn numbers(self) -> [f32; 4] {
                let $value = self;
                $numbers
            }
        }
    )*};
}

parameters! {
    f32: number => [number; 4];
    i32: number => [number as f32; 4];
    bool: truth => [f32::from(truth); 4];
    Vec2: vector => [vector.x, vector.y, 0.0, 0.0];
    Vec3: vector => vector.extend(1.0).into();
    Vec4: vector => vector.into();
    Color: color => color.to_bytes().map(|channel| f32::from(channel) / 255.0);
}

/// A shader as the host holds it.
struct Known {
    name: String,
    /// 0 if it is missing, or has never been right.
    number: u32,
    interface: Shader,
}

impl Known {
    fn of(assets: &Assets, name: &str) -> Rc<Self> {
        assets.derived(name, |_| {
            assets.link().require(NEEDS_SHADERS);
            let (number, interface) = assets.fetch(kind::SHADER, name, 0).unwrap_or_default();
            Self {
                name: name.into(),
                number,
                interface,
            }
        })
    }

    fn report<'a>(
        &self,
        link: &Link,
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) {
        // The host has already explained one that is missing.
        if self.number != 0 {
            link.problem(&self.name, name, || {
                format!(
                    "the shader \"{}\" has no {what} \"{name}\"{}",
                    self.name,
                    suggest(name, known)
                )
            });
        }
    }
}

impl Canvas<'_> {
    /// Fills a rectangle with a shader, whose `iChannel0` is what has been drawn there: for water, hot air or a sky.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas, pond: Rect) {
    /// canvas.shade(pond, "ripple").set("strength", 2.0).set("tint", Color::BLUE.alpha(0.3));
    /// # }
    /// ```
    pub fn shade(&mut self, rect: Rect, shader: &str) -> Shaded<'_> {
        self.push_image(PLACEHOLDER, UVec2::ONE, rect.min, 0);
        let mut sprite = self.last_sprite(PLACEHOLDER, Vec2::ONE).size(rect.size());
        sprite.style().pictures[0] = picture::BACKDROP;
        sprite.shader(shader)
    }

    /// Puts the whole picture through a shader, after the screen effects and at the window's resolution. It
    /// does not matter when in the frame this is called, and several run in the order of their calls.
    pub fn screen_shader(&mut self, shader: &str) -> Shaded<'_> {
        let screen = self.screen().size();
        self.draw_on(target::POST, |canvas| {
            canvas.push_image(PLACEHOLDER, UVec2::ONE, Vec2::ZERO, 0)
        });
        let mut sprite = self.last_sprite(PLACEHOLDER, Vec2::ONE).size(screen);
        sprite.style().pictures[0] = picture::BACKDROP;
        sprite.shader(shader)
    }
}

impl<'a> Sprite<'a> {
    /// Shows it only where `mask`, stretched over it, is opaque.
    pub fn mask<'p>(mut self, mask: impl Into<Picture<'p>>) -> Self {
        self.set_picture(MASK, mask.into());
        self
    }

    /// Draws it through a shader, whose `iChannel0` it is. This comes after its other options.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas, frog: Vec2) {
    /// canvas.sprite("frog", frog).flip_x(true).shader("outline").set("color", Color::GOLD);
    /// # }
    /// ```
    pub fn shader(mut self, name: &str) -> Shaded<'a> {
        let shader = Known::of(&self.region_cache.assets, name);
        self.style().shader = shader.number;
        let seconds = self.composition.seconds;
        Shaded {
            sprite: self,
            shader,
        }
        .set_value(0, seconds.numbers())
    }

    fn set_picture(&mut self, index: usize, picture: Picture) {
        let word = match picture {
            Picture::Image(name) => picture::REGION | self.region_cache.find(name).tag >> PAYLOAD,
            Picture::Layer(layer) => picture::LAYER | layer.number,
            Picture::Bitmap(bitmap) => {
                let number = self
                    .composition
                    .bitmaps
                    .upload(bitmap, self.region_cache.assets.link());
                let [width, height] = bitmap.size().to_array().map(|side| side as u16);
                picture::REGION | self.region_cache.region(number, [0, 0, width, height])
            }
        };
        self.style().pictures[index] = word;
    }
}

/// The parameters of a shader that has just been drawn with. What is not set keeps the value in its file.
pub struct Shaded<'a> {
    sprite: Sprite<'a>,
    shader: Rc<Known>,
}

impl Shaded<'_> {
    /// Sets a `uniform`, or `iTime` or `iMouse`.
    pub fn set(self, name: &str, value: impl Parameter) -> Self {
        self.set_each(name, &[value])
    }

    /// Sets the elements of a `uniform` array, from its first.
    pub fn set_each(mut self, name: &str, values: &[impl Parameter]) -> Self {
        for (slot, value) in self.slots(name).zip(values) {
            self = self.set_value(slot, value.numbers());
        }
        self
    }

    /// Gives it a further picture, as `iChannel1` to `iChannel3` or as a `uniform sampler2D`. It repeats.
    pub fn image<'p>(mut self, name: &str, picture: impl Into<Picture<'p>>) -> Self {
        let images = &self.shader.interface.images;
        match images
            .iter()
            .find(|(known, channel)| known == name && (1..MASK as u32).contains(channel))
        {
            Some(&(_, channel)) => self.sprite.set_picture(channel as usize, picture.into()),
            None => self.shader.report(
                self.link(),
                "image",
                name,
                images.iter().map(|(known, _)| &**known),
            ),
        }
        self
    }

    fn link(&self) -> &Link {
        self.sprite.region_cache.assets.link()
    }

    fn slots(&self, name: &str) -> std::ops::Range<u32> {
        let parameters = &self.shader.interface.parameters;
        let found = parameters.iter().find(|(known, ..)| known == name);
        if found.is_none() {
            self.shader.report(
                self.link(),
                "uniform",
                name,
                parameters.iter().map(|(known, ..)| &**known),
            );
        }
        found.map_or(0..0, |&(_, first, count)| first..first + count)
    }

    fn set_value(self, slot: u32, [x, y, z, w]: [f32; 4]) -> Self {
        self.sprite.composition.values.push(Record {
            a: [x, y],
            b: [z, w],
            d: slot,
            tag: row::VALUE,
            ..Record::default()
        });
        self
    }
}
