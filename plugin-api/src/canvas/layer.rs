//! Drawing off the screen, above its effects, and with other blend modes.

use super::Canvas;
use super::composition::NEEDS_LAYERS;
use super::list::{DrawState, Place};
use super::region_cache::pack_origin;
use super::sprite::Sprite;
use crate::{Color, Rect};
use glam::{Affine2, Vec2};
use jamjack_abi::compose::{
    Key, LAYER_IMAGE, MAX_LAYER_SIDE, MAX_LAYERS, blend, picture, row, target,
};
use jamjack_abi::draw::Record;
use serde::{Deserialize, Serialize};

/// How a colour combines with what is beneath it. Each is weakened by the colour's opacity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BlendMode {
    /// Covers it.
    #[default]
    Normal = blend::NORMAL as isize,
    /// Adds light to it.
    Add = blend::ADD as isize,
    /// Darkens it, as a shadow or a tinted glass does.
    Multiply = blend::MULTIPLY as isize,
    /// Lightens it, and never past white.
    Screen = blend::SCREEN as isize,
    /// Cuts a hole in the layer.
    Erase = blend::ERASE as isize,
    /// Takes light away from it.
    Subtract = blend::SUBTRACT as isize,
}

/// A picture that was drawn off the screen. It lasts for this frame.
#[derive(Clone, Copy)]
#[must_use = "a layer is not seen until it is shown or placed"]
pub struct Layer {
    /// 0 if there was no room for it.
    pub(super) number: u32,
    size: Vec2,
}

/// What to go back to after a layer.
struct Outside {
    state: DrawState,
    start: Place,
    extent: Vec2,
    color: Option<Color>,
    resolution: f32,
}

impl Canvas<'_> {
    /// How what is drawn next combines with the picture.
    pub fn blend(&mut self, mode: BlendMode) {
        self.assets.link().require(NEEDS_LAYERS);
        let key = Key {
            blend: mode as u32,
            ..Key::unpack(self.list.state.key)
        };
        self.list.set_state(DrawState {
            key: key.pack(),
            ..self.list.state
        });
    }

    /// Draws into a clear layer as large as the screen, through the transform that is in force.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas, frog: Vec2) {
    /// let fog = canvas.layer(|canvas| {
    ///     canvas.clear(Color::BLACK.alpha(0.8));
    ///     canvas.blend(BlendMode::Erase);
    ///     canvas.circle(frog, 40.0);
    /// });
    /// canvas.show(fog);
    /// # }
    /// ```
    pub fn layer(&mut self, draw: impl FnOnce(&mut Self)) -> Layer {
        self.layer_at(self.view.resolution, draw)
    }

    /// As [`layer`](Self::layer), with `resolution` pixels to a logical one: under 1 for a chunky or a cheap picture.
    pub fn layer_at(&mut self, resolution: f32, draw: impl FnOnce(&mut Self)) -> Layer {
        let outside = self.begin_layer(self.extent, resolution, self.list.state.transform);
        draw(self);
        self.end_layer(outside)
    }

    /// Draws into a clear layer with coordinates of its own, from its top left to `size`, and `resolution` pixels to each.
    pub fn layer_sized(
        &mut self,
        size: Vec2,
        resolution: f32,
        draw: impl FnOnce(&mut Self),
    ) -> Layer {
        let size = size.ceil().max(Vec2::ONE).min(Vec2::splat(u16::MAX.into()));
        let outside = self.begin_layer(size, resolution, Affine2::IDENTITY);
        draw(self);
        self.end_layer(outside)
    }

    fn begin_layer(&mut self, size: Vec2, resolution: f32, transform: Affine2) -> Outside {
        self.assets.link().require(NEEDS_LAYERS);
        let composition = &mut self.kept.composition;
        composition.begin();
        composition.layers += 1;
        // One past the last has no row, so the host passes over it.
        let target = composition.layers.min(MAX_LAYERS + 1);
        let state = self.list.state;
        let resolution = resolution
            .min(MAX_LAYER_SIDE as f32 / size.max_element())
            .max(1e-4);
        Outside {
            state,
            start: self.begin_group(fresh_state(target, transform, size)),
            extent: std::mem::replace(&mut self.extent, size),
            color: self.layer_color.replace(Color::CLEAR),
            resolution: std::mem::replace(&mut self.view.resolution, resolution),
        }
    }

    fn end_layer(&mut self, outside: Outside) -> Layer {
        let number = Key::unpack(self.list.state.key).target;
        self.end_group(outside.start, None, outside.state);
        let size = std::mem::replace(&mut self.extent, outside.extent);
        let resolution = std::mem::replace(&mut self.view.resolution, outside.resolution);
        let color = std::mem::replace(&mut self.layer_color, outside.color);
        if number > MAX_LAYERS {
            self.assets.link().problem("", "layers", || {
                format!("a frame may have {MAX_LAYERS} layers; the rest are not drawn")
            });
            return Layer { number: 0, size };
        }
        self.kept.composition.table.push(Record {
            a: size.into(),
            b: (size * resolution).round().max(Vec2::ONE).into(),
            c: 0.0,
            color: color.unwrap_or(Color::CLEAR).to_bytes(),
            d: number,
            tag: row::LAYER,
        });
        Layer { number, size }
    }

    /// Draws a layer as a sprite, with its centre `at`.
    pub fn place(&mut self, layer: Layer, at: Vec2) -> Sprite<'_> {
        self.push_layer(layer, at, Vec2::splat(0.5));
        self.last_layer(layer)
    }

    /// Lays a layer over the screen, from its top left, whatever the transform.
    pub fn show(&mut self, layer: Layer) -> Sprite<'_> {
        self.scoped(|canvas| {
            canvas.list.set_state(DrawState {
                transform: Affine2::IDENTITY,
                ..canvas.list.state
            });
            canvas.push_layer(layer, Vec2::ZERO, Vec2::ZERO);
        });
        self.last_layer(layer)
    }

    fn push_layer(&mut self, layer: Layer, at: Vec2, origin: Vec2) {
        let size = if layer.number == 0 {
            Vec2::ZERO
        } else {
            layer.size.ceil()
        };
        self.push_image(
            LAYER_IMAGE + layer.number,
            size.as_uvec2(),
            at,
            pack_origin(origin),
        );
    }

    fn last_layer(&mut self, layer: Layer) -> Sprite<'_> {
        let mut sprite = self.last_sprite(LAYER_IMAGE + layer.number, layer.size);
        sprite.style().pictures[0] = picture::LAYER | layer.number;
        sprite
    }

    /// Draws above the screen effects and the screen's shader, in the screen's coordinates.
    pub fn hud<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.draw_on(target::HUD, draw)
    }

    pub(super) fn draw_on<T>(&mut self, target: u32, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.assets.link().require(NEEDS_LAYERS);
        let outer = self.list.state;
        let screen = self.screen().size();
        let start = self.begin_group(fresh_state(target, Affine2::IDENTITY, screen));
        let extent = std::mem::replace(&mut self.extent, screen);
        let result = draw(self);
        self.extent = extent;
        self.end_group(start, None, outer);
        result
    }

    /// Hides the system's pointer for this frame, while it is over the game and no menu is open.
    pub fn hide_pointer(&mut self) {
        self.assets.link().require(NEEDS_LAYERS);
        self.kept.composition.begin();
        self.kept.composition.table.push(Record {
            tag: row::HIDE_POINTER,
            ..Record::default()
        });
    }

    /// Draws an image in place of the system's pointer, above everything, with its origin as the tip. It is
    /// left out while the player is on a pad.
    pub fn pointer(&mut self, image: &str) {
        self.hide_pointer();
        if let Some(mouse) = self.mouse {
            self.hud(|canvas| _ = canvas.sprite(image, mouse));
        }
    }
}

fn fresh_state(target: u32, transform: Affine2, size: Vec2) -> DrawState {
    DrawState {
        transform,
        clip: Rect::at(Vec2::ZERO, size),
        blend: 0,
        key: Key {
            target,
            ..Key::default()
        }
        .pack(),
        depth: None,
    }
}
