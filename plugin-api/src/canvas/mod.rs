//! What `draw` is given: the state that every drawing call shares.

mod bitmaps;
mod composition;
mod effects;
mod glyphs;
mod layer;
mod letters;
mod lights;
mod line;
mod list;
mod mesh;
mod order;
mod painter;
mod polygon;
mod prompt;
mod region_cache;
mod shader;
mod shadows;
mod shape;
mod sprite;
mod text;

pub use effects::Grade;
pub use layer::{BlendMode, Layer};
pub use letters::Letter;
pub use lights::{Light, Lights};
pub use line::Line;
pub use list::Surface;
pub use mesh::{Corner, Mesh, Tiled};
pub use painter::{Painter, View};
pub use polygon::Paint;
pub use prompt::Prompt;
pub use shader::{Parameter, Picture, Shaded};
pub use shape::{Gradient, Shape};
pub use sprite::Sprite;
pub use text::Text;

use crate::input::action_bit;
use crate::{Assets, Color, Rect};
use glam::{Affine2, Vec2};
use jamjack_abi::draw::{ADDITIVE, FrameHeader};
use list::{DrawList, DrawState};
use painter::Retained;

/// Draws a frame, in call order. Each call returns a builder for its options, which may be ignored.
///
/// ```
/// # use jamjack_api::prelude::*;
/// # fn draw(canvas: &mut Canvas, frog: Vec2, age: u32, camera: Vec2) {
/// canvas.clear(Color::hex(0x102030));
/// canvas.scoped(|canvas| {
///     canvas.translate(-camera);
///     canvas.sprite("frog", frog).animation("hop", age).flip_x(true);
///     canvas.line(frog, frog + Vec2::X * 40.0).color(Color::PINK).width(2.0).glow(8.0);
/// });
/// canvas.text(vec2(4.0, 4.0), "Ribbit").outline(Color::BLACK, 1.0);
/// # }
/// ```
pub struct Canvas<'a> {
    /// Data, maps and measurements from the asset folder.
    pub assets: Assets,
    list: DrawList<'a>,
    kept: &'a mut Retained,
    header: FrameHeader,
    view: View<'a>,
    ticks: u64,
    /// Where the mouse is, unless the player is on a pad.
    mouse: Option<Vec2>,
    /// The size of the screen, or of the layer that is being drawn.
    extent: Vec2,
    /// What that layer starts as.
    layer_color: Option<Color>,
}

impl<'a> Canvas<'a> {
    /// The logical screen, whose size game.ron declares.
    pub fn screen(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.kept.setup.size)
    }

    /// How many ticks the game has run, for animation that needs no state of its own.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// [`ticks`](Self::ticks) in seconds.
    pub fn seconds(&self) -> f32 {
        self.ticks as f32 / crate::TICKS_PER_SECOND as f32
    }

    /// Whether game.ron declares pixel art.
    pub fn pixel_art(&self) -> bool {
        self.kept.setup.pixel_art
    }

    /// The picture's pixels to a logical pixel. It is 1 for pixel art.
    pub fn resolution(&self) -> f32 {
        self.view.resolution
    }

    /// The share of screen shake that the player wants, from 0 to 1.
    pub fn shake_setting(&self) -> f32 {
        self.view.shake
    }

    /// The share of flashing that the player wants, from 0 to 1. Multiply your own flicker by it.
    pub fn flash_setting(&self) -> f32 {
        self.view.flash
    }

    /// What the control for an action is called on the device in the player's hands: `"Space"`, `"A"`.
    pub fn binding(&self, action: &str) -> &'a str {
        action_bit(self.assets.link(), &self.kept.setup.actions, action)
            .map_or("?", self.view.binding)
    }

    /// Discards what has been drawn, and sets the background. It is black otherwise, and clear in a layer.
    pub fn clear(&mut self, color: Color) {
        match &mut self.layer_color {
            Some(background) => *background = color,
            None => self.header.clear = color.to_bytes(),
        }
        self.list.clear();
    }

    /// Runs `draw`, then puts the transform, the clip, the blending and the depth back.
    pub fn scoped<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let state = self.list.state;
        let result = draw(self);
        self.list.set_state(state);
        result
    }

    /// Remembers the transform, the clip, the blending and the depth until [`pop`](Self::pop).
    pub fn push(&mut self) {
        self.kept.stack.push(self.list.state);
    }

    /// Goes back to what the matching [`push`](Self::push) remembered.
    pub fn pop(&mut self) {
        match self.kept.stack.pop() {
            Some(state) => self.list.set_state(state),
            None => self
                .assets
                .link()
                .problem("", "pop", || "canvas.pop() had no matching push()".into()),
        }
    }

    /// Moves what is drawn next.
    pub fn translate(&mut self, offset: Vec2) {
        self.transform(Affine2::from_translation(offset));
    }

    /// Turns what is drawn next, clockwise around the origin.
    pub fn rotate(&mut self, angle: f32) {
        self.transform(Affine2::from_angle(angle));
    }

    /// Enlarges what is drawn next, around the origin.
    pub fn scale(&mut self, factor: f32) {
        self.transform(Affine2::from_scale(Vec2::splat(factor)));
    }

    /// Applies any transform to what is drawn next, inside those already in force.
    pub fn transform(&mut self, transform: Affine2) {
        self.list.set_state(DrawState {
            transform: self.list.state.transform * transform,
            ..self.list.state
        });
    }

    /// Hides whatever is drawn next outside `rect`, or outside its upright bounds if it is rotated.
    pub fn clip(&mut self, rect: Rect) {
        let state = self.list.state;
        self.list.set_state(DrawState {
            clip: state.clip.intersection(bounds(state.transform, rect)),
            ..state
        });
    }

    /// Whether what is drawn next adds its light to the picture instead of covering it.
    pub fn additive(&mut self, additive: bool) {
        self.list.state.blend = if additive { ADDITIVE } else { 0 };
    }

    /// The area that can be seen, in the current coordinates. Skip drawing what is far outside it.
    pub fn visible(&self) -> Rect {
        bounds(self.list.state.transform.inverse(), self.list.state.clip)
    }

    pub(crate) fn set_mouse(&mut self, mouse: Option<Vec2>) {
        self.mouse = mouse;
    }

    /// Pixels of the picture to one unit of the current coordinates.
    fn zoom(&self) -> f32 {
        self.view.resolution * self.list.state.transform.matrix2.determinant().abs().sqrt()
    }
}

fn bounds(transform: Affine2, rect: Rect) -> Rect {
    let [a, b, c, d] = rect
        .corners()
        .map(|corner| transform.transform_point2(corner));
    Rect {
        min: a.min(b).min(c).min(d),
        max: a.max(b).max(c).max(d),
    }
}
