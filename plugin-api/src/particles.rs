//! Particles: sparks, dust, smoke and trails.

mod draw;
mod flight;
mod style;

use crate::Color;
use crate::math::atan2;
pub use flight::Particle;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;
pub use style::{ParticleShape, ParticleStyle, ParticleStyles};

/// A style has room for this many bursts from its first, so that a rare flurry allocates nothing.
const READY_BURSTS: usize = 32;

/// All of a scene's particles.
///
/// It keeps only bursts, and works out each particle when it is drawn. So particles cost `update` and
/// snapshots almost nothing, never disturb `tick.rng`, and change in flight when their style is edited.
///
/// ```
/// # use jamjack_api::prelude::*;
/// let styles: ParticleStyles = ron::from_str(
///     r##"{ "sparks": (count: 20, spread: 1.0, shape: Spark, color: ["#ffffff", "#ff800000"]) }"##,
/// ).unwrap();
/// let mut particles = Particles::new();
/// particles.emit("sparks", vec2(40.0, 90.0)).toward(Vec2::NEG_Y);
/// particles.tick(&styles);
/// particles.for_each(&styles, |_, spark| assert!(spark.position.y < 90.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Particles {
    /// In order of name, which is the order of drawing.
    groups: Vec<Group>,
    emitted: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Group {
    style: String,
    bursts: Vec<Burst>,
}

impl Group {
    fn style<'a>(&self, styles: &'a ParticleStyles) -> &'a ParticleStyle {
        static STAND_IN: LazyLock<ParticleStyle> = LazyLock::new(|| ParticleStyle {
            color: vec![Color::hex(0xff00ff)],
            ..ParticleStyle::default()
        });
        styles.get(&self.style).unwrap_or_else(|| &STAND_IN)
    }
}

/// A burst that has just been emitted. Its methods vary it from its style.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Burst {
    position: Vec2,
    velocity: Vec2,
    angle: f32,
    scale: f32,
    tint: Color,
    count: Option<u32>,
    seed: u32,
    age: u32,
}

impl Burst {
    /// Turns the spray by `angle`.
    pub fn angle(&mut self, angle: f32) -> &mut Self {
        self.angle = angle;
        self
    }

    /// Points the spray along `direction`.
    pub fn toward(&mut self, direction: Vec2) -> &mut Self {
        self.angle(atan2(direction.y, direction.x))
    }

    /// Adds `velocity` to every particle's, as when what burst was moving.
    pub fn velocity(&mut self, velocity: Vec2) -> &mut Self {
        self.velocity = velocity;
        self
    }

    /// Makes the whole effect larger or smaller.
    pub fn scale(&mut self, scale: f32) -> &mut Self {
        self.scale = scale;
        self
    }

    /// Multiplies the style's colours by `tint`.
    pub fn tint(&mut self, tint: Color) -> &mut Self {
        self.tint = tint;
        self
    }

    /// Replaces the style's count.
    pub fn count(&mut self, count: u32) -> &mut Self {
        self.count = Some(count);
        self
    }
}

impl Particles {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a burst of the style with this name. A name with no style is reported, and shows magenta.
    /// For a trail or a fire, emit a small burst on each tick.
    pub fn emit(&mut self, style: &str, position: Vec2) -> &mut Burst {
        let index = self
            .groups
            .binary_search_by(|group| group.style.as_str().cmp(style))
            .unwrap_or_else(|index| {
                self.groups.insert(
                    index,
                    Group {
                        style: style.to_owned(),
                        bursts: Vec::with_capacity(READY_BURSTS),
                    },
                );
                index
            });
        self.emitted = self.emitted.wrapping_add(1);
        self.groups[index].bursts.push_mut(Burst {
            position,
            velocity: Vec2::ZERO,
            angle: 0.0,
            scale: 1.0,
            tint: Color::WHITE,
            count: None,
            seed: self.emitted,
            age: 0,
        })
    }

    /// **Advances** every particle, and forgets the bursts that are over.
    pub fn tick(&mut self, styles: &ParticleStyles) {
        for group in &mut self.groups {
            let (shortest, longest) = group.style(styles).life;
            group.bursts.retain_mut(|burst| {
                burst.age = burst.age.saturating_add(1);
                (burst.age as f32) < longest.max(shortest)
            });
        }
    }

    /// Moves every particle by `offset`, for a world that wraps.
    pub fn shift(&mut self, offset: Vec2) {
        self.groups
            .iter_mut()
            .flat_map(|group| &mut group.bursts)
            .for_each(|burst| burst.position += offset);
    }

    /// Removes every particle.
    pub fn clear(&mut self) {
        self.groups
            .iter_mut()
            .for_each(|group| group.bursts.clear());
    }

    /// Whether every burst is over.
    pub fn is_empty(&self) -> bool {
        self.groups.iter().all(|group| group.bursts.is_empty())
    }

    /// Visits each live particle with the name of its style, for drawing of your own.
    pub fn for_each(&self, styles: &ParticleStyles, mut visit: impl FnMut(&str, Particle)) {
        self.visit(styles, &mut visit);
    }

    fn visit(&self, styles: &ParticleStyles, visit: &mut dyn FnMut(&str, Particle)) {
        for group in self.groups.iter().filter(|group| !group.bursts.is_empty()) {
            group.each(group.style(styles), |particle| {
                visit(&group.style, particle)
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    fn live(particles: &Particles, styles: &ParticleStyles) -> Vec<Particle> {
        let mut all = Vec::new();
        particles.for_each(styles, |_, particle| all.push(particle));
        all
    }

    #[test]
    fn flight_matches_stepping_tick_by_tick() {
        for drag in [0.0, 1e-6, 0.1] {
            let gravity = vec2(0.0, 0.2);
            let style = ParticleStyle {
                life: (50.0, 50.0),
                drag,
                gravity,
                ..ParticleStyle::default()
            };
            let styles = ParticleStyles::from([("a".to_owned(), style)]);
            let mut particles = Particles::new();
            particles.emit("a", vec2(5.0, 5.0)).velocity(Vec2::X);
            let mut stepped = live(&particles, &styles);
            for _ in 0..49 {
                particles.tick(&styles);
                for (model, real) in stepped.iter_mut().zip(live(&particles, &styles)) {
                    model.position += model.velocity;
                    model.velocity = model.velocity * (1.0 - drag) + gravity;
                    assert!(
                        model.position.abs_diff_eq(real.position, 0.01),
                        "{model:?} {real:?}"
                    );
                }
            }
            assert_eq!(live(&particles, &styles).len(), 12);
            particles.tick(&styles);
            assert!(particles.is_empty());
        }
    }

    #[test]
    fn a_spray_keeps_to_its_cone_and_speed_and_shifts_whole() {
        let styles = ron::from_str(r#"{"a": (count: 500, spread: 1.0, speed: (2, 2))}"#).unwrap();
        let mut particles = Particles::new();
        particles.emit("a", Vec2::ZERO).toward(Vec2::NEG_X);
        particles.shift(vec2(9.0, 0.0));
        let all = live(&particles, &styles);
        assert_eq!(all.len(), 500);
        for particle in all {
            assert_eq!(particle.position, vec2(9.0, 0.0));
            assert!(particle.velocity.angle_to(Vec2::NEG_X).abs() < 0.51);
            assert!((particle.velocity.length() - 2.0).abs() < 0.01);
        }
    }
}
