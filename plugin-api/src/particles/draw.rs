//! Drawing particles.

use super::{Group, Particle, ParticleShape, ParticleStyles, Particles};
use crate::{Canvas, Color, Rect};
use glam::Vec2;

/// A spark is as long as the way that it flies in this many ticks.
const SPARK_TICKS: f32 = 2.5;

impl Canvas<'_> {
    /// Draws every particle, style by style in order of name.
    pub fn particles(&mut self, particles: &Particles, styles: &ParticleStyles) {
        self.particles_where(particles, styles, |_| true);
    }

    /// Draws the styles whose names `wanted` is true for, so that some can go behind the actors.
    pub fn particles_where(
        &mut self,
        particles: &Particles,
        styles: &ParticleStyles,
        wanted: impl Fn(&str) -> bool,
    ) {
        for group in particles
            .groups
            .iter()
            .filter(|group| !group.bursts.is_empty() && wanted(&group.style))
        {
            self.particle_group(group, styles);
        }
    }

    fn particle_group(&mut self, group: &Group, styles: &ParticleStyles) {
        let name = &group.style;
        if !styles.contains_key(name) {
            self.assets.link().problem("", name, || {
                let hint = jamjack_text::suggest(name, styles.keys().map(String::as_str));
                format!("there is no particle style \"{name}\"{hint}")
            });
        }
        let style = group.style(styles);
        self.scoped(|canvas| {
            if style.additive {
                canvas.additive(true);
            }
            let square =
                |particle: Particle| Rect::centered(particle.position, Vec2::splat(particle.size));
            match &style.shape {
                ParticleShape::Dot => group.each(style, |dot| {
                    canvas.circle(dot.position, dot.size * 0.5).color(dot.color);
                }),
                ParticleShape::Square => group.each(style, |chip| {
                    canvas
                        .rect(square(chip))
                        .rotation(chip.angle)
                        .color(chip.color);
                }),
                ParticleShape::Spark => group.each(style, |spark| {
                    let tail = spark.position - spark.velocity * SPARK_TICKS;
                    canvas
                        .line(tail, spark.position)
                        .width(spark.size)
                        .color(spark.color);
                }),
                ParticleShape::Glow => group.each(style, |light| {
                    canvas
                        .gradient(
                            square(light),
                            light.color,
                            Color {
                                a: 0,
                                ..light.color
                            },
                        )
                        .radial();
                }),
                ParticleShape::Ring => group.each(style, |ring| {
                    canvas
                        .circle(ring.position, ring.size * 0.5)
                        .stroke(style.stroke)
                        .color(ring.color);
                }),
                ParticleShape::Sprite(image) => {
                    let frames = canvas.assets.frame_count(image) as f32;
                    group.each(style, |bit| {
                        let sprite = canvas
                            .sprite(image, bit.position)
                            .frame((bit.progress * frames) as usize);
                        sprite.scale(bit.size).rotation(bit.angle).tint(bit.color);
                    });
                }
            }
        });
    }
}
