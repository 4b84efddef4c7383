//! What a kind of particle looks like and how it moves.

use crate::Color;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::f32::consts::TAU;

/// Styles by name. In RON: `{ "dust": (count: 6, spread: 1.5), "sparks": (shape: Spark) }`.
pub type ParticleStyles = BTreeMap<String, ParticleStyle>;

/// One kind of burst. Any field may be left out of its RON. A pair is the range that each particle's
/// value is drawn from, and a list runs evenly from a particle's birth to its death.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ParticleStyle {
    /// Particles in a burst.
    pub count: u32,
    /// Ticks that each lasts.
    pub life: (f32, f32),
    /// Pixels a tick at first. Negative flies inward.
    pub speed: (f32, f32),
    /// The middle of the spray, added to the burst's own direction: 0 is right and -1.57 is up.
    pub angle: f32,
    /// The whole width of the spray, in radians. The default is all round.
    pub spread: f32,
    /// How far along its direction each starts.
    pub radius: (f32, f32),
    /// The size of the box that they start in.
    pub area: Vec2,
    /// The share of speed lost on each tick.
    pub drag: f32,
    /// Added to the velocity on each tick.
    pub gravity: Vec2,
    /// Radians a tick, for squares and sprites. Those that spin start at any angle.
    pub spin: (f32, f32),
    /// Width in pixels over life. For a sprite, its scale.
    pub size: Vec<f32>,
    /// The most by which a particle is smaller than `size`, as a share of it.
    pub size_variation: f32,
    /// Colour over life.
    pub color: Vec<Color>,
    /// What is drawn.
    pub shape: ParticleShape,
    /// The width of a ring's line.
    pub stroke: f32,
    /// Whether they add light.
    pub additive: bool,
}

/// What is drawn for each particle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum ParticleShape {
    /// A disc.
    #[default]
    Dot,
    /// A square: the one for pixel art.
    Square,
    /// A streak along its path, longer when it is faster.
    Spark,
    /// A soft light that fades to its rim.
    Glow,
    /// The outline of a circle, for shock waves.
    Ring,
    /// The image of this name. Its frames play once over the particle's life.
    Sprite(String),
}

impl Default for ParticleStyle {
    fn default() -> Self {
        Self {
            count: 12,
            life: (15.0, 30.0),
            speed: (0.5, 2.0),
            angle: 0.0,
            spread: TAU,
            radius: (0.0, 0.0),
            area: Vec2::ZERO,
            drag: 0.06,
            gravity: Vec2::ZERO,
            spin: (0.0, 0.0),
            size: vec![3.0, 0.0],
            size_variation: 0.3,
            color: vec![Color::WHITE],
            shape: ParticleShape::Dot,
            stroke: 1.0,
            additive: false,
        }
    }
}
