//! What a section has in its sky besides the sun. All of it is faint, or it would be taken for a footing.

use super::view::{BackdropView, SUNLIGHT};
use crate::journey::Wonder;
use jamjack_api::prelude::*;
use std::f32::consts::{PI, TAU};

const RELIC_PLOT: f32 = 330.0;
const RELIC_PARALLAX: f32 = 0.14;
const STARLIGHT: Color = Color::hex(0xcfd4ff);

pub fn draw(wonder: Wonder, view: &BackdropView, sun: Circle, canvas: &mut Canvas) {
    match wonder {
        Wonder::Relics => relics(view, canvas),
        Wonder::Galaxy => galaxy(view, canvas),
        Wonder::Orbits => orbits(view, sun, canvas),
        Wonder::Moons => moons(view, canvas),
        Wonder::Aurora => aurora(view, canvas),
        Wonder::Meteors => meteors(view, canvas),
        Wonder::Shafts => shafts(view, canvas),
    }
}

/// Vast star polygons that turn in the sky, and give a climb or a fall something to pass.
fn relics(view: &BackdropView, canvas: &mut Canvas) {
    let visible = canvas.screen().moved(view.camera * RELIC_PARALLAX);
    let color = view.glow.alpha(0.2);
    let [first, last] =
        [visible.min, visible.max].map(|corner| (corner / RELIC_PLOT).floor().as_ivec2());
    for plot in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| ivec2(x, y))) {
        let random = |die: u32| hash01((view.seed * 8 + die, plot.x, plot.y));
        let radius = lerp(34.0, 110.0, random(0));
        let room = vec2(random(1), random(2)) * (RELIC_PLOT - radius * 2.0);
        let center = plot.as_vec2() * RELIC_PLOT + radius + room - visible.min;
        let points = 7 + (random(3) * 6.0) as u32;
        let angle = view.ticks as f32 * (random(4) - 0.5) * 0.003;
        let tip = |index: u32| center + polar(angle + index as f32 * TAU / points as f32, radius);
        for index in 0..points {
            for skip in [1, points / 3 + 1] {
                canvas
                    .line(tip(index), tip(index + skip))
                    .width(0.6)
                    .color(color);
            }
        }
    }
}

fn galaxy(view: &BackdropView, canvas: &mut Canvas) {
    const BAND: Vec2 = vec2(760.0, 110.0);
    let middle = vec2(310.0, 96.0);
    let way = polar(-0.27, 1.0);
    canvas.generate("galaxy", uvec2(152, 22), |at| {
        let across = (at.y - 11.0).abs() / 11.0;
        let clouds = 0.6 + 0.3 * noise2(1, at / 11.0) + 0.25 * noise2(2, at / 4.0);
        Color::WHITE.alpha(Ease::InOutSine.at(1.0 - across) * clouds)
    });
    let color = view.glow.lerp(Color::hex(0x5f7cff), 0.4).alpha(0.34);
    canvas
        .sprite("galaxy", middle)
        .size(BAND)
        .rotation(-0.27)
        .tint(color)
        .additive();
    for star in 0..260_u32 {
        let random = |die: u32| hash01((star, die + 20));
        let at = middle
            + way.rotate(
                vec2(
                    random(0) - 0.5,
                    (random(1) + random(2) + random(3) - 1.5) / 3.0,
                ) * BAND,
            );
        canvas
            .circle(at, 0.3 + 0.4 * random(4) * random(4))
            .color(STARLIGHT.alpha(0.2 + 0.5 * random(5)));
    }
}

/// A globe that is lit from one side.
fn globe(globe: Circle, toward_light: Vec2, view: &BackdropView, canvas: &mut Canvas) {
    let lit = view.glow.lerp(STARLIGHT, 0.25);
    let Circle { center, radius } = globe;
    let dark = view.sky_at(center.y).lerp(view.horizon, 0.3);
    canvas.halo(
        center + toward_light * radius * 0.3,
        radius * 1.9,
        lit.alpha(0.3),
    );
    for (inset, light) in [(0.0, 0.75), (0.05, 0.42), (0.12, 0.18), (0.2, 0.0)] {
        let shade = Circle::new(
            center - toward_light * radius * inset,
            radius * (1.0 - inset),
        );
        canvas
            .circle(shade.center, shade.radius)
            .color(dark.lerp(lit, light));
    }
}

fn orbits(view: &BackdropView, sun: Circle, canvas: &mut Canvas) {
    for (orbit, size) in [(1, 7.0), (2, 13.0), (3, 9.0), (4, 24.0), (5, 15.0)] {
        let radius = sun.radius + orbit as f32 * 52.0;
        let track = super::ring(sun.center, vec2(radius * 1.15, radius * 0.72), 72, 0.0);
        canvas
            .polyline(track)
            .width(0.6)
            .color(view.glow.alpha(0.26));
        let angle =
            PI * (1.08 + hash01((orbit, 2)) * 0.5) + view.ticks as f32 * 0.0009 / orbit as f32;
        let out = polar(angle, radius) * vec2(1.15, 0.72);
        globe(
            Circle::new(sun.center + out, size),
            -out.normalize(),
            view,
            canvas,
        );
    }
}

fn moons(view: &BackdropView, canvas: &mut Canvas) {
    for (x, y, radius) in [
        (130.0, 112.0, 62.0),
        (300.0, 52.0, 17.0),
        (560.0, 84.0, 29.0),
        (250.0, 190.0, 9.0),
    ] {
        let at = vec2(x, y) - view.camera * 0.006;
        globe(
            Circle::new(at, radius),
            (vec2(440.0, 290.0) - at).normalize_or_zero(),
            view,
            canvas,
        );
    }
}

/// A curtain of light, hung from a slow wave as upright strips.
fn aurora(view: &BackdropView, canvas: &mut Canvas) {
    const STRIP: f32 = 4.0;
    let time = view.ticks as f32 / 60.0;
    for strip in 0..(canvas.screen().width() / STRIP) as u32 {
        let left = strip as f32 * STRIP;
        let x = strip as f32 * STRIP + view.camera.x * 0.02;
        let hem = 150.0 - left * 0.1
            + noise(1, x / 150.0 + time * 0.05) * 44.0
            + noise(2, x / 47.0) * 9.0;
        let bright =
            0.55 + noise(3, x / 90.0 + time * 0.2) * 0.4 + noise(4, x / 11.0 - time * 0.4) * 0.14;
        let color = Color::hex(0x3dffb0).alpha(0.24 * bright);
        for (reach, end) in [(-50.0 - 60.0 * bright, 0x8a4cff), (10.0, 0x3dffb0)] {
            let [a, b] = [(hem, color), (hem + reach, Color::hex(end).alpha(0.0))];
            let (upper, lower) = if reach < 0.0 { (b, a) } else { (a, b) };
            canvas
                .gradient(
                    Rect::new(left, upper.0, STRIP, lower.0 - upper.0),
                    upper.1,
                    lower.1,
                )
                .additive();
        }
    }
}

fn meteors(view: &BackdropView, canvas: &mut Canvas) {
    const WAY: Vec2 = vec2(-0.8, 0.6);
    for lane in 0..16_u32 {
        let time = view.ticks as f32 / lerp(70.0, 150.0, hash01(lane)) + hash01((lane, 1));
        let random = |die: u32| hash01((lane, time as u32, die));
        let part = time.fract();
        let head = vec2(80.0 + random(0) * 760.0, random(1) * 130.0 - 50.0) + WAY * part * 260.0;
        let color = STARLIGHT.alpha(sin(part * PI) * 0.6);
        let length = 40.0 + random(2) * 60.0;
        for piece in 0..6 {
            let [from, to] = [piece, piece + 1].map(|end| head - WAY * length * end as f32 / 6.0);
            canvas
                .line(from, to)
                .width(0.8)
                .color(color.alpha(0.9 - piece as f32 * 0.16));
        }
        canvas.line(head, head).width(1.8).glow(3.0).color(color);
    }
}

/// Light that slants down from somewhere far overhead.
fn shafts(view: &BackdropView, canvas: &mut Canvas) {
    for shaft in 0..6_u32 {
        let x = (shaft as f32 * 150.0 + hash01(shaft) * 80.0 - view.camera.x * 0.06)
            .rem_euclid(900.0)
            - 130.0;
        let strength = 0.13 + 0.06 * noise(shaft, view.ticks as f32 * 0.006);
        let color = view.glow.lerp(SUNLIGHT, 0.25).alpha(strength);
        let beam = Rect::centered(
            vec2(x, 140.0),
            vec2(lerp(12.0, 44.0, hash01((shaft, 1))), 380.0),
        );
        canvas
            .gradient(beam, color, color.alpha(0.0))
            .rotation(-0.42)
            .additive();
    }
}
