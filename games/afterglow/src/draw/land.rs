//! The land under the sky: three ridges, with mist between them and landmarks on them.

use super::landmarks::{self, Plot};
use super::view::{BackdropView, SUNLIGHT};
use crate::journey::Land;
use jamjack_api::prelude::*;

const WATERLINE: f32 = 272.0;
const STRIP: f32 = 20.0;

struct Ridge {
    parallax: f32,
    height: f32,
    size: f32,
    /// How much of the horizon's colour the haze gives it.
    haze: f32,
}

const RIDGES: [Ridge; 3] = [
    Ridge {
        parallax: 0.04,
        height: 268.0,
        size: 0.55,
        haze: 0.66,
    },
    Ridge {
        parallax: 0.1,
        height: 300.0,
        size: 0.85,
        haze: 0.36,
    },
    Ridge {
        parallax: 0.2,
        height: 342.0,
        size: 1.3,
        haze: 0.1,
    },
];

/// The proportions of a land, on a ridge of size 1.
struct Proportions {
    /// How far the ground rises and falls.
    relief: f32,
    plot: f32,
    /// The share of its plot by which a landmark may stand aside.
    stray: f32,
    heights: (f32, f32),
}

impl Land {
    fn proportions(self) -> Proportions {
        let (relief, plot, stray, heights) = match self {
            Self::Hills => (1.0, 150.0, 0.6, (60.0, 130.0)),
            Self::Lake => (0.0, 170.0, 0.6, (50.0, 100.0)),
            Self::Town => (0.4, 40.0, 0.5, (46.0, 84.0)),
            Self::Forest => (0.7, 118.0, 0.7, (110.0, 210.0)),
            Self::Cavern => (0.9, 58.0, 0.8, (30.0, 112.0)),
            Self::Nave => (0.0, 210.0, 0.0, (205.0, 205.0)),
            Self::Peaks => (0.5, 150.0, 0.6, (60.0, 120.0)),
            Self::Clouds => (0.35, 74.0, 0.5, (16.0, 38.0)),
        };
        Proportions {
            relief,
            plot,
            stray,
            heights,
        }
    }
}

pub fn draw(land: Land, view: &BackdropView, sun: Circle, canvas: &mut Canvas) {
    if land == Land::Lake {
        water(view, sun, canvas);
    }
    for (number, ridge) in (0..).zip(&RIDGES) {
        // However high the player climbs, the land sinks only so far.
        let sunk = if land == Land::Lake {
            0.0
        } else {
            tanh(view.camera.y / 900.0) * 420.0
        };
        let haze = if land == Land::Clouds {
            0.35 + ridge.haze * 0.85
        } else {
            ridge.haze
        };
        let fill = view.top.brightness(0.7).lerp(view.horizon, haze);
        let seed = view.seed * 8 + number;
        let offset = vec2(view.camera.x, sunk) * ridge.parallax;
        let lit = fill.lerp(view.glow.lerp(SUNLIGHT, 0.15), 0.14 + haze * 0.36);
        let range = RidgeView {
            ridge,
            land,
            proportions: land.proportions(),
            seed,
            offset,
            fill,
            lit,
        };
        range.landmarks(canvas);
        if land != Land::Lake {
            range.ground(view, canvas);
        }
    }
}

/// Still water, with a road of light across it to the sun.
fn water(view: &BackdropView, sun: Circle, canvas: &mut Canvas) {
    let screen = canvas.screen();
    let lake = Rect::spanning(vec2(0.0, WATERLINE), screen.max);
    canvas.gradient(
        lake,
        view.horizon.lerp(view.glow, 0.12),
        view.top.lerp(view.horizon, 0.2),
    );
    for ripple in 0..150_u32 {
        let near = pow(hash01((ripple, 5)), 2.0);
        let time = view.ticks as f32 * 0.012;
        let x = (hash01((ripple, 6)) * 760.0 - view.camera.x * lerp(0.03, 0.24, near))
            .rem_euclid(760.0)
            - 60.0;
        let sunlit = remap((x - sun.center.x).abs(), sun.radius * 1.5..0.0, 0.12..0.75);
        let color = view
            .glow
            .lerp(SUNLIGHT, 0.2)
            .alpha(sunlit * (0.5 + 0.5 * noise(ripple, time)));
        let at = lake.point(0.0, near) + vec2(x, 1.5);
        let half = Vec2::X * lerp(9.0, 34.0, near);
        canvas
            .triangle(at - half, at + half, at + Vec2::Y * lerp(0.7, 1.8, near))
            .color(color);
    }
}

/// A ridge as it looks in one land, from one place.
struct RidgeView<'a> {
    ridge: &'a Ridge,
    land: Land,
    proportions: Proportions,
    seed: u32,
    offset: Vec2,
    fill: Color,
    lit: Color,
}

impl RidgeView<'_> {
    fn on_ground(&self, x: f32) -> Vec2 {
        let rise = noise(self.seed, x / 170.0) * 26.0 + noise(self.seed + 99, x / 43.0) * 7.0;
        vec2(
            x,
            self.ridge.height - rise * self.proportions.relief * self.ridge.size.sqrt(),
        ) - self.offset
    }

    /// The multiples of `spacing` that are in view, and `spare` more on each side.
    fn across(&self, spacing: f32, spare: i32, screen: Rect) -> std::ops::RangeInclusive<i32> {
        let [first, last] =
            [0.0, screen.width()].map(|x| ((self.offset.x + x) / spacing).floor() as i32);
        first - spare..=last + spare
    }

    fn landmarks(&self, canvas: &mut Canvas) {
        let Self {
            land, fill, lit, ..
        } = *self;
        // Mountains are largest in the distance, where they hide nothing.
        let size = if land == Land::Peaks {
            1.85 - self.ridge.size
        } else {
            self.ridge.size
        };
        let width = self.proportions.plot * size;
        for number in self.across(width, 2, canvas.screen()) {
            let dice = (self.seed, number);
            let random = |die: u32| hash01((self.seed, number, die));
            let foot = self.on_ground((number as f32 + random(0) * self.proportions.stray) * width)
                + Vec2::Y * 8.0;
            let height = lerp(
                self.proportions.heights.0,
                self.proportions.heights.1,
                random(1),
            ) * size;
            let plot = Plot {
                foot,
                height,
                width,
                fill,
                lit,
                dice,
            };
            let mirrored = match land {
                Land::Lake => Some(Plot {
                    height: height * -0.7,
                    fill: fill.alpha(0.35),
                    ..plot
                }),
                Land::Cavern => Some(Plot {
                    foot: vec2(foot.x + width / 2.0, 0.0),
                    height: -height * 0.6 - 80.0 * self.ridge.haze,
                    ..plot
                }),
                _ => None,
            };
            for plot in mirrored.iter().chain([&plot]) {
                landmarks::draw(land, plot, canvas);
            }
        }
    }

    fn ground(&self, view: &BackdropView, canvas: &mut Canvas) {
        let screen = canvas.screen();
        let fill = self.fill;
        let crest = || {
            self.across(STRIP, 1, screen)
                .map(|step| self.on_ground(step as f32 * STRIP))
        };
        let floor = screen.height() + 4.0;
        // Mist thickens down the slope, and sets off the outline of the next ridge.
        let mist = view.horizon.lerp(view.glow, 0.25);
        let level = self.ridge.height - self.offset.y;
        let misty = |y: f32| {
            fill.lerp(
                mist,
                ((y - level) / 130.0).max(0.0) * (self.ridge.haze - 0.1) * 1.5,
            )
        };
        // Upright strips with a cap each: one polygon would be cut into long slivers, which fill slowly.
        let facets = || {
            crest()
                .zip(crest().skip(1))
                .map(|(a, b)| if a.y < b.y { (a, b) } else { (b, a) })
        };
        for (high, low) in facets().filter(|(_, low)| low.y < floor) {
            canvas.gradient(
                Rect::spanning(low - Vec2::Y * 0.5, vec2(high.x, floor)),
                misty(low.y),
                misty(floor),
            );
        }
        for (high, low) in facets() {
            let lip = (high.x - low.x).signum() * 0.5;
            canvas
                .triangle(high + Vec2::X * lip, low, vec2(high.x + lip, low.y))
                .color(misty(low.y));
        }
        if matches!(self.land, Land::Hills | Land::Forest) {
            canvas
                .polyline(crest())
                .width(0.8)
                .color(fill.lerp(self.lit, 0.6));
        }
    }
}
