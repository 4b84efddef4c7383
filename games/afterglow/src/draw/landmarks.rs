//! What stands on a ridge in each land, in silhouette.
//!
//! Each keeps its shapes of one kind together, as a software renderer pays for every change of kind.

use super::{diamond, ring};
use crate::journey::Land;
use jamjack_api::prelude::*;
use std::f32::consts::{FRAC_PI_2, PI};

/// The place for one landmark.
#[derive(Clone, Copy)]
pub struct Plot {
    pub foot: Vec2,
    /// Below zero, the landmark hangs or is a reflection.
    pub height: f32,
    /// How far it is to the next plot.
    pub width: f32,
    pub fill: Color,
    /// For the faces that the horizon lights.
    pub lit: Color,
    pub dice: (u32, i32),
}

impl Plot {
    pub fn random(&self, die: u32) -> f32 {
        hash01((self.dice.0, self.dice.1, die))
    }

    /// A point measured from the foot, in heights.
    fn at(&self, x: f32, up: f32) -> Vec2 {
        self.foot + vec2(x * self.height.abs(), -up * self.height)
    }

    fn block(&self, left: f32, right: f32, low: f32, high: f32) -> [Vec2; 4] {
        [
            self.at(left, low),
            self.at(left, high),
            self.at(right, high),
            self.at(right, low),
        ]
    }
}

pub fn draw(land: Land, plot: &Plot, canvas: &mut Canvas) {
    match land {
        Land::Hills | Land::Lake => ruin(plot, canvas),
        Land::Town => house(plot, canvas),
        Land::Forest => bough(plot, plot.foot, Vec2::NEG_Y * plot.height * 0.36, 1, canvas),
        Land::Cavern => dripstone(plot, canvas),
        Land::Nave => pier(plot, canvas),
        Land::Peaks => peak(plot, canvas),
        Land::Clouds => billow(plot, canvas),
    }
}

fn ruin(plot: &Plot, canvas: &mut Canvas) {
    let height = plot.height.abs();
    let color = plot.fill;
    let at = |x: f32, up: f32| plot.at(x, up);
    let mut path = |points: &mut dyn Iterator<Item = Vec2>| {
        _ = canvas
            .polyline(points)
            .width(0.6 + height / 70.0)
            .color(color)
    };
    match (plot.random(2) * 6.0) as u32 {
        // A pylon, braced from side to side.
        0 => {
            path(&mut [at(-0.12, 0.0), at(0.0, 1.0), at(0.12, 0.0)].into_iter());
            let brace = |rung: u32| {
                at(
                    (1.0 - rung as f32 / 9.0) * if rung.is_multiple_of(2) { 0.12 } else { -0.12 },
                    rung as f32 / 9.0,
                )
            };
            path(&mut (0..9).map(brace));
            path(&mut diamond(at(0.0, 1.1), vec2(0.03, 0.06) * height));
        }
        // Arches, one inside another.
        1 => {
            for width in [0.26, 0.19] {
                let curve = (0..=10).map(|step| polar(step as f32 * PI / 10.0, width));
                let curve = curve.map(|out| at(-out.x, 0.45 + out.y));
                path(
                    &mut [at(-width, -0.1)]
                        .into_iter()
                        .chain(curve)
                        .chain([at(width, -0.1)]),
                );
            }
        }
        // A wheel on a mast.
        2 => {
            path(&mut [at(0.0, 0.0), at(0.0, 0.5)].into_iter());
            path(&mut ring(at(0.0, 0.7), Vec2::splat(0.2 * height), 18, 0.0));
            path(&mut ring(
                at(0.0, 0.7),
                Vec2::splat(0.2 * height),
                3,
                FRAC_PI_2.copysign(plot.height),
            ));
        }
        // A stack of diamonds that do not touch.
        3 => {
            for (up, size) in [(0.2, 0.26), (0.62, 0.13), (0.85, 0.07)] {
                canvas
                    .polygon(diamond(at(0.0, up), vec2(0.4, 1.0) * size * height))
                    .color(color);
            }
        }
        _ => {}
    }
}

fn house(plot: &Plot, canvas: &mut Canvas) {
    let design = (plot.random(2) * 9.0) as u32;
    let fill = plot.fill;
    let (half, eaves) = if design == 0 {
        (0.13, 1.35)
    } else {
        (lerp(0.22, 0.34, plot.random(3)), 0.62)
    };
    canvas
        .polygon(plot.block(-half, half, -0.2, eaves + 0.01))
        .color(fill);
    if design == 1 {
        canvas
            .polygon(
                ring(
                    plot.at(0.0, eaves),
                    Vec2::splat(half * 0.85 * plot.height),
                    20,
                    0.0,
                )
                .skip(1),
            )
            .color(fill);
        canvas
            .polygon(plot.block(-0.01, 0.01, eaves, eaves + half + 0.2))
            .color(fill);
    } else {
        let [left, right] = [-1.15, 1.15].map(|side| plot.at(half * side, eaves));
        let ridge = plot.at(0.0, eaves + if design == 0 { 0.6 } else { half * 0.9 });
        canvas.triangle(left, right, ridge).color(fill);
        canvas
            .triangle(ridge, right, right.lerp(left, 0.12))
            .color(fill.lerp(plot.lit, 0.6));
    }
    if design > 4 {
        canvas
            .polygon(plot.block(-half * 0.7, -half * 0.42, eaves, eaves + half * 1.3))
            .color(fill);
    }
    for window in (0..6).filter(|window| plot.random(10 + window) < 0.3) {
        let x = half
            * if window.is_multiple_of(2) {
                0.42
            } else {
                -0.42
            };
        let up = eaves - 0.14 - (window / 2) as f32 * 0.17;
        let lamp = fill.lerp(
            Color::hex(0xffa860),
            lerp(0.16, 0.42, plot.random(20 + window)),
        );
        canvas
            .polygon(plot.block(x - 0.02, x + 0.02, up, up + 0.07))
            .color(lamp);
    }
}

/// One limb of a bare tree, and all that grows from it. Limbs are numbered as in a heap.
fn bough(plot: &Plot, from: Vec2, growth: Vec2, limb: u32, canvas: &mut Canvas) {
    let rank = limb.ilog2() as f32;
    canvas
        .line(from, from + growth)
        .width(0.3 + plot.height * 0.05 * pow(0.58, rank))
        .color(plot.fill);
    for (fork, side) in [(limb * 2, -1.0), (limb * 2 + 1, 1.0)]
        .into_iter()
        .filter(|_| limb < 32)
    {
        let bend = polar(
            side * lerp(0.12, 0.7, plot.random(fork)),
            lerp(0.6, 0.82, plot.random(fork + 64)),
        );
        bough(plot, from + growth, growth.rotate(bend), fork, canvas);
    }
}

fn dripstone(plot: &Plot, canvas: &mut Canvas) {
    let crystal = plot.height > 0.0 && plot.random(2) < 0.3;
    for (x, tall) in [(-0.17, 0.5), (0.15, 0.66), (0.0, 1.0)] {
        let (tip, half) = if crystal {
            (plot.at(x * 1.9, tall * 0.6), 0.07)
        } else {
            (plot.at(x, tall), 0.13)
        };
        let [left, middle, right] = [-half, 0.02, half].map(|side| plot.at(x + side, -0.1));
        canvas.triangle(left, right, tip).color(plot.fill);
        canvas
            .triangle(middle, right, tip)
            .color(plot.fill.lerp(plot.lit, if crystal { 1.0 } else { 0.3 }));
    }
}

/// A column, and the half of a pointed arch that springs from each side of it.
fn pier(plot: &Plot, canvas: &mut Canvas) {
    let span = plot.width / 2.0;
    let half = plot.width * 0.05;
    let capital = plot.foot - Vec2::Y * plot.height;
    // Each half is a sixth of a circle about the foot of the other, flattened.
    let curve = |side: f32, step: u32| {
        let arc = polar(step as f32 * PI / 21.0, (span - half) * 2.0);
        capital + vec2(side * (span * 2.0 - half - arc.x), -arc.y * 0.62)
    };
    let apex = curve(1.0, 7).y;
    let wall = Rect::spanning(
        vec2(capital.x - span - 0.5, apex.min(0.0)),
        vec2(capital.x + span + 0.5, apex + 0.5),
    );
    for solid in [
        wall,
        Rect::spanning(vec2(capital.x - half, apex), plot.foot + Vec2::X * half),
    ] {
        canvas.gradient(solid, plot.fill, plot.fill);
    }
    for step in 0..7 {
        let [low, high] = [step, step + 1].map(|step| curve(1.0, step));
        let course = Rect::spanning(
            vec2(capital.x * 2.0 - low.x - 0.5, high.y - 0.5),
            low + Vec2::X * 0.5,
        );
        canvas.gradient(course, plot.fill, plot.fill);
    }
    for (side, step) in [-1.0, 1.0]
        .into_iter()
        .flat_map(|side| (0..7).map(move |step| (side, step)))
    {
        let [low, high] = [step, step + 1].map(|step| curve(side, step));
        canvas
            .triangle(low, high, vec2(low.x - side * 0.5, high.y - 0.5))
            .color(plot.fill);
    }
    for side in [-1.0, 1.0] {
        canvas
            .polyline((0..=7).map(|step| curve(side, step)))
            .color(plot.fill.lerp(plot.lit, 0.6));
    }
    canvas
        .rect(Rect::centered(capital, vec2(half * 3.0, half * 0.7)))
        .color(plot.fill);
    let flute = Vec2::X * half * 0.6;
    canvas
        .line(capital + flute, plot.foot + flute)
        .width(half * 0.3)
        .color(plot.fill.lerp(plot.lit, 0.35));
}

fn peak(plot: &Plot, canvas: &mut Canvas) {
    let half = lerp(0.8, 1.1, plot.random(2));
    let lean = plot.random(3) * 0.3 - 0.15;
    let summit = plot.at(lean, 1.0);
    let [left, right] = [-half, half].map(|x| plot.at(x, -0.2));
    canvas.triangle(left, right, summit).color(plot.fill);
    let spur = |x: f32, up: f32| plot.at(lean + x + plot.random(4) * 0.08, up);
    let face = [
        summit,
        spur(-0.06, 0.7),
        spur(0.1, 0.5),
        spur(0.03, 0.28),
        spur(0.3, -0.2),
        right,
    ];
    canvas.polygon(face).color(plot.fill.lerp(plot.lit, 0.3));
    let snow = [
        summit,
        spur(-0.06, 0.7),
        spur(0.07, 0.77),
        spur(0.13, 0.64),
        summit.lerp(right, 0.24),
    ];
    canvas.polygon(snow).color(plot.lit);
}

fn billow(plot: &Plot, canvas: &mut Canvas) {
    for (x, size) in [(0.0, 1.0), (-0.85, 0.6), (0.8, 0.7)] {
        let center = plot.at(x, 0.2);
        let radius = plot.height * size;
        canvas
            .circle(center, radius)
            .color(plot.fill.lerp(plot.lit, 0.7));
        canvas
            .circle(center + vec2(-0.04, 0.1) * radius, radius)
            .color(plot.fill);
    }
}
