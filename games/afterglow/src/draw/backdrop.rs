//! The sky, the dead sun and the ruins on the horizon, all made up from hashes as they come into view.

use super::{diamond, ring};
use crate::journey::{Place, Section};
use crate::scene::Scene;
use jamjack_api::prelude::*;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const SUNLIGHT: Color = Color::hex(0xffd9a0);
/// The furthest hills never sink below this, so no sky is drawn under it.
const HORIZON: f32 = 312.0;
const STARS: u32 = 70;
const STRIP: f32 = 20.0;
const RELIC_PLOT: f32 = 330.0;
const RELIC_PARALLAX: f32 = 0.14;
const SPECKS: u32 = 26;

/// A range of hills with ruins on it.
struct Ridge {
    parallax: f32,
    height: f32,
    size: f32,
    /// How much of the horizon's colour the haze gives it.
    haze: f32,
}

const RIDGES: [Ridge; 3] = [
    Ridge { parallax: 0.04, height: 268.0, size: 0.55, haze: 0.6 },
    Ridge { parallax: 0.1, height: 300.0, size: 0.85, haze: 0.34 },
    Ridge { parallax: 0.2, height: 342.0, size: 1.3, haze: 0.1 },
];

pub fn draw(scene: &Scene, section: &Section, start: Vec2, canvas: &mut Canvas) {
    let ((top, horizon), screen) = (section.sky, canvas.screen());
    let (seed, camera) = match scene.place {
        Place::Section(index) => (index as u32 + 1, scene.camera.center - start),
        _ => (0, vec2(scene.ticks as f32 * 0.6, 0.0)),
    };
    canvas.clear(top);
    canvas.gradient(Rect::new(0.0, 70.0, screen.width(), HORIZON - 70.0), top, horizon.brightness(1.35));
    for star in 0..STARS {
        let at = scattered(star, camera * 0.012, screen.size() * vec2(1.0, 0.75));
        let twinkle = 0.6 + 0.4 * sin(scene.ticks as f32 * 0.03 + star as f32);
        let alpha =
            (0.12 + 0.5 * hash01((star, 3))) * twinkle * (1.0 - at.y / 300.0) * (1.0 - section.sun * 0.7);
        canvas.circle(at, 0.5 + 0.4 * hash01((star, 4))).color(Color::hex(0xcfd4ff).alpha(alpha));
    }
    if seed > 0 {
        relics(seed, camera, scene.ticks, horizon.brightness(2.4).alpha(0.2), canvas);
    }
    canvas.scoped(|canvas| {
        canvas.clip(Rect::new(0.0, 0.0, screen.width(), HORIZON));
        sun(scene, section, canvas);
    });
    for (number, ridge) in (0..).zip(&RIDGES) {
        let color = top.brightness(0.7).lerp(horizon, ridge.haze);
        // However high the player climbs, the hills sink only so far.
        let offset = vec2(camera.x, tanh(camera.y / 900.0) * 420.0) * ridge.parallax;
        ridge.draw(seed * 8 + number, offset, color, horizon.brightness(2.0).lerp(SUNLIGHT, 0.1), canvas);
    }
    for speck in 0..SPECKS {
        let drift = vec2(noise(speck, scene.ticks as f32 * 0.004) * 30.0, scene.ticks as f32 * 0.12);
        let at = scattered(speck + STARS, camera * lerp(0.35, 0.6, hash01(speck)) + drift, screen.size());
        canvas.halo(at, 2.5, SUNLIGHT.alpha(0.25));
    }
}

/// A fixed place for each number, which wraps round an area as the view moves.
fn scattered(number: u32, view: Vec2, area: Vec2) -> Vec2 {
    (vec2(hash01((number, 1)), hash01((number, 2))) * area - view).rem_euclid(area)
}

/// Vast star polygons that turn in the sky, and give a climb or a fall something to pass.
fn relics(seed: u32, camera: Vec2, ticks: u32, color: Color, canvas: &mut Canvas) {
    let view = canvas.screen().moved(camera * RELIC_PARALLAX);
    let [first, last] = [view.min, view.max].map(|corner| (corner / RELIC_PLOT).floor().as_ivec2());
    for plot in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| ivec2(x, y))) {
        let random = |die: u32| hash01((seed * 8 + die, plot.x, plot.y));
        let radius = lerp(34.0, 110.0, random(0));
        let center =
            plot.as_vec2() * RELIC_PLOT + radius + vec2(random(1), random(2)) * (RELIC_PLOT - radius * 2.0)
                - view.min;
        let (points, angle) = (7 + (random(3) * 6.0) as u32, ticks as f32 * (random(4) - 0.5) * 0.003);
        let tip = |index: u32| center + polar(angle + index as f32 * TAU / points as f32, radius);
        for index in 0..points {
            for skip in [1, points / 3 + 1] {
                canvas.line(tip(index), tip(index + skip)).width(0.6).color(color);
            }
        }
    }
}

/// An eclipse, whose dark disc slips aside as the journey goes on.
fn sun(scene: &Scene, section: &Section, canvas: &mut Canvas) {
    let dawn =
        if scene.place == Place::Ending { Ease::InOutSine.at(scene.ticks as f32 / 420.0) } else { 0.0 };
    // In play it is huge, dim and half behind the hills, so that it is never taken for a ring to land on.
    let (center, radius, rim) = match scene.place {
        Place::Section(_) => (vec2(440.0, 300.0 - section.sun * 40.0), 104.0, 0.5),
        Place::Ending => (vec2(190.0, 250.0 - dawn * 90.0), 84.0, 1.0),
        Place::Title => (vec2(320.0, 128.0), 84.0, 1.0),
        Place::Loom => (vec2(320.0, 180.0), 26.0, 1.0),
    };
    let strength = lerp(0.2, 0.45, section.sun) + dawn * 0.55;
    canvas.halo(
        center,
        radius * 2.1,
        section.sky.1.brightness(2.2).lerp(SUNLIGHT, 0.35).alpha(strength * 2.2),
    );
    for ray in 0..72 {
        let length =
            5.0 + (noise(ray, scene.ticks as f32 * 0.008) + 1.0) * (8.0 + 26.0 * strength) * hash01(ray);
        let way = polar(ray as f32 / 72.0 * TAU + scene.ticks as f32 * 0.0004, 1.0);
        let (from, to) = (center + way * (radius + 5.0), center + way * (radius + 5.0 + length));
        canvas.line(from, to).width(0.6).color(SUNLIGHT.alpha(strength * 0.5 * rim)).additive();
    }
    canvas
        .circle(center, radius + 0.8)
        .color(section.sky.1.brightness(2.2).lerp(SUNLIGHT, (strength + 0.1) * rim * rim));
    let cover = (radius - section.sun * 3.0) * (1.0 - dawn);
    let aside = polar(2.4, radius - cover);
    canvas.circle(center + aside, cover).color(section.sky.0.lerp(section.sky.1, 0.55 - rim * 0.35));
}

impl Ridge {
    fn ground(&self, seed: u32, x: f32) -> f32 {
        self.height - (noise(seed, x / 170.0) * 26.0 + noise(seed + 99, x / 43.0) * 7.0) * self.size.sqrt()
    }

    fn draw(&self, seed: u32, offset: Vec2, fill: Color, edge: Color, canvas: &mut Canvas) {
        let (screen, edge) = (canvas.screen(), fill.lerp(edge, 0.2));
        let across = |spacing: f32| {
            (offset.x / spacing).floor() as i32 - 1..=((offset.x + screen.width()) / spacing) as i32 + 1
        };
        let on_ground = |x: f32| vec2(x, self.ground(seed, x)) - offset;
        let plot = 150.0 * self.size;
        for number in across(plot) {
            let foot = on_ground((number as f32 + hash01((seed, number, 0)) * 0.6) * plot) + Vec2::Y * 8.0;
            let height = lerp(60.0, 130.0, hash01((seed, number, 1))) * self.size;
            ruin((hash01((seed, number, 2)) * 6.0) as u32, foot, height, fill, canvas);
        }
        let crest = || across(STRIP).map(|step| on_ground(step as f32 * STRIP));
        let floor = screen.height() + 4.0;
        // Upright strips with a cap each: one polygon would be cut into long slivers, which fill slowly.
        let facets = || crest().zip(crest().skip(1)).map(|(a, b)| if a.y < b.y { (a, b) } else { (b, a) });
        for (high, low) in facets().filter(|(_, low)| low.y < floor) {
            canvas.gradient(Rect::spanning(low - Vec2::Y * 0.5, vec2(high.x, floor)), fill, fill);
        }
        for (high, low) in facets() {
            let lip = (high.x - low.x).signum() * 0.5;
            canvas.triangle(high + Vec2::X * lip, low, vec2(high.x + lip, low.y)).color(fill);
        }
        canvas.polyline(crest()).width(0.8).color(edge);
    }
}

fn ruin(design: u32, foot: Vec2, height: f32, color: Color, canvas: &mut Canvas) {
    let at = |x: f32, up: f32| foot + vec2(x, -up) * height;
    let mut path = |points: &mut dyn Iterator<Item = Vec2>| {
        _ = canvas.polyline(points).width(0.6 + height / 70.0).color(color)
    };
    match design {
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
                let curve =
                    (0..=10).map(|step| at(0.0, 0.45) + polar(PI + step as f32 * PI / 10.0, width * height));
                path(&mut [at(-width, -0.1)].into_iter().chain(curve).chain([at(width, -0.1)]));
            }
        }
        // A wheel on a mast.
        2 => {
            path(&mut [at(0.0, 0.0), at(0.0, 0.5)].into_iter());
            path(&mut ring(at(0.0, 0.7), Vec2::splat(0.2 * height), 18, 0.0));
            path(&mut ring(at(0.0, 0.7), Vec2::splat(0.2 * height), 3, FRAC_PI_2));
        }
        // A stack of diamonds that do not touch.
        3 => {
            for (up, size) in [(0.2, 0.26), (0.62, 0.13), (0.85, 0.07)] {
                canvas.polygon(diamond(at(0.0, up), vec2(0.4, 1.0) * size * height)).color(color);
            }
        }
        _ => {}
    }
}
