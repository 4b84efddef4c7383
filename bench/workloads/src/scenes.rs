//! Workloads that no peer runs: a jumble of kinds, a huge map, particles, lights, paint and screen effects.

use crate::movers::Movers;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

const IMAGES: usize = 200;
const PARTICLE_LIFE: usize = 50;
const PARTICLES_PER_BURST: usize = 20;

/// Sprites from many images, with a line, a word or a change of blending every few.
#[derive(Serialize, Deserialize)]
pub struct Mixed {
    movers: Movers,
    images: Vec<String>,
}

impl Mixed {
    pub fn new(count: usize) -> Self {
        Self {
            movers: Movers::new(count, 192),
            images: (0..IMAGES)
                .map(|index| format!("things/thing-{index}"))
                .collect(),
        }
    }

    pub fn update(&mut self) {
        self.movers.update();
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for (index, name) in self.images.iter().enumerate() {
            canvas.generate(name, uvec2(16, 16), |at| {
                Color::hsv(index as f32 / IMAGES as f32, at.x / 16.0, 1.0)
            });
        }
        for (index, (mover, image)) in self
            .movers
            .0
            .iter()
            .zip(self.images.iter().cycle())
            .enumerate()
        {
            match index % 16 {
                3 | 11 => {
                    _ = canvas
                        .line(mover.at(), mover.at() + 12.0)
                        .color(mover.tint)
                        .glow(3.0)
                }
                7 => _ = canvas.text(mover.at(), "hit").color(mover.tint).size(10.0),
                step => {
                    canvas.additive(step % 5 == 0);
                    canvas.sprite(image, mover.at()).rotation(mover.angle());
                }
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Sparks {
    particles: Particles,
    count: usize,
}

fn styles(assets: &Assets) -> std::rc::Rc<ParticleStyles> {
    assets.data("particles")
}

impl Sparks {
    pub fn new(count: usize) -> Self {
        Self {
            particles: Particles::new(),
            count,
        }
    }

    pub fn update(&mut self, tick: &mut Tick) {
        for _ in 0..self.count / PARTICLE_LIFE / PARTICLES_PER_BURST {
            let at = vec2(tick.rng.random(), tick.rng.random()) * tick.screen().size();
            self.particles
                .emit("spark", at)
                .count(PARTICLES_PER_BURST as u32);
        }
        self.particles.tick(&styles(&tick.assets));
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.particles(&self.particles, &styles(&canvas.assets));
    }
}

pub fn draw_map(canvas: &mut Canvas) {
    canvas.translate(Vec2::splat(-0.7 * canvas.ticks() as f32));
    canvas.map("world");
}

/// Moving lights with a radius of 150, and ten walls of 30 for each, all spread over the screen.
pub fn draw_lights(canvas: &mut Canvas, count: usize) {
    let (screen, time) = (canvas.screen(), canvas.seconds());
    let spread = |index: usize| {
        screen.point(
            (index as f32 * 0.754_878).fract(),
            (index as f32 * 0.569_84).fract(),
        )
    };
    canvas.clear(Color::WHITE);
    let sway = polar(time, 20.0);
    canvas.lighting(Color::BLACK, |lights| {
        let along = [
            vec2(30.0, 0.0),
            vec2(0.0, 30.0),
            vec2(21.0, 21.0),
            vec2(-21.0, 21.0),
        ];
        lights.walls(
            (0..10 * count).map(|wall| Segment::new(spread(wall), spread(wall) + along[wall % 4])),
        );
        for light in 0..count {
            lights.point(spread(light) + sway, 150.0).color(Color::GRAY);
        }
    });
}

pub fn splash(bitmap: &mut Bitmap, tick: &mut Tick) {
    let at = vec2(tick.rng.random(), tick.rng.random()) * bitmap.size().as_vec2();
    bitmap.circle(at, 10.0, Color::hsv(tick.rng.random(), 1.0, 1.0));
}

pub fn draw_effect(canvas: &mut Canvas, effect: &str) {
    canvas.circle(canvas.screen().center(), 100.0);
    match effect {
        "bloom" => canvas.bloom(0.6, 0.5),
        "vignette" => canvas.vignette(0.6),
        "grade" => canvas.grade(Grade {
            saturation: 0.5,
            ..Grade::default()
        }),
        "chromatic-shift" => canvas.chromatic_shift(3.0),
        "crt" => _ = canvas.screen_shader("crt"),
        "fade" => canvas.fade(Color::RED, 0.5),
        _ => assert_eq!(effect, "no-effect", "there is no such workload"),
    }
}
