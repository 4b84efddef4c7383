//! Drawing rectangles, circles, arcs and gradients.

use super::Canvas;
use super::line::GLOW_STRENGTH;
use super::list::{packed, paint_methods, put};
use crate::color::to_byte;
use crate::{Color, Rect};
use glam::Vec2;
use jamjack_abi::draw::{ADDITIVE, KIND_MASK, PAYLOAD, Record, kind};
use std::f32::consts::TAU;

impl Canvas<'_> {
    /// Fills a rectangle.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn rect(&mut self, rect: Rect) -> Shape<'_> {
        self.shape(kind::BOX, rect.center(), rect.size() * 0.5, 0.0)
    }

    /// Fills a circle.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn circle(&mut self, center: Vec2, radius: f32) -> Shape<'_> {
        self.arc(center, radius, 0.0, TAU)
    }

    /// Fills a slice of a circle, from the angle `start` through `sweep`. With a stroke it is a curve.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn arc(&mut self, center: Vec2, radius: f32, start: f32, sweep: f32) -> Shape<'_> {
        self.shape(kind::ARC, center, Vec2::new(radius, sweep), start)
    }

    #[inline(always)]
    fn shape(&mut self, kind: u32, a: Vec2, b: Vec2, c: f32) -> Shape<'_> {
        let tag = GLOW_STRENGTH << (PAYLOAD + 16);
        Shape(self.list.push(
            kind,
            Record {
                a: a.into(),
                b: b.into(),
                c,
                color: [255; 4],
                d: 0,
                tag,
            },
        ))
    }

    /// Fills a rectangle with a blend from `from` at its top to `to` at its bottom.
    pub fn gradient(&mut self, rect: Rect, from: Color, to: Color) -> Gradient<'_> {
        let a = rect.center().into();
        let b = (rect.size() * 0.5).into();
        let record = Record {
            a,
            b,
            c: 0.0,
            color: from.to_bytes(),
            d: u32::from_le_bytes(to.to_bytes()),
            tag: 0,
        };
        Gradient(self.list.push(kind::GRADIENT, record))
    }
}

/// Options for a rectangle, circle or arc that has just been drawn.
pub struct Shape<'a>(&'a mut Record);

impl Shape<'_> {
    paint_methods!();

    #[inline]
    fn records(&mut self) -> &mut [Record] {
        std::slice::from_mut(self.0)
    }

    /// Draws only a band of this width, inside its edge.
    #[inline]
    pub fn stroke(self, width: f32) -> Self {
        put(&mut self.0.d, 16, 16, packed(width).max(1));
        self
    }

    /// Rounds a rectangle's corners.
    #[inline]
    pub fn rounded(self, radius: f32) -> Self {
        if self.0.tag & KIND_MASK == kind::BOX {
            put(&mut self.0.d, 0, 16, packed(radius));
        }
        self
    }

    /// Turns it clockwise around its centre.
    #[inline]
    pub fn rotation(self, angle: f32) -> Self {
        self.0.c += angle;
        self
    }

    /// Surrounds it with light of its colour, which fades out `radius` from its edge.
    #[inline]
    pub fn glow(self, radius: f32) -> Self {
        put(&mut self.0.tag, PAYLOAD, 16, packed(radius));
        self
    }

    /// How bright the glow is at the edge, from 0 to 1. The default is a half.
    #[inline]
    pub fn glow_strength(self, strength: f32) -> Self {
        put(&mut self.0.tag, PAYLOAD + 16, 8, to_byte(strength).into());
        self
    }
}

/// Options for a gradient that has just been drawn.
pub struct Gradient<'a>(&'a mut Record);

impl Gradient<'_> {
    /// Runs from left to right instead.
    pub fn horizontal(self) -> Self {
        put(&mut self.0.tag, PAYLOAD, 2, 1);
        self
    }

    /// Runs from the centre to the middle of each edge instead.
    pub fn radial(self) -> Self {
        put(&mut self.0.tag, PAYLOAD, 2, 2);
        self
    }

    /// Turns it clockwise around its centre.
    pub fn rotation(self, angle: f32) -> Self {
        self.0.c = angle;
        self
    }

    /// Adds its light to the picture instead of covering it.
    pub fn additive(self) -> Self {
        self.0.tag |= ADDITIVE;
        self
    }
}
