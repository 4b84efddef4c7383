//! All that lies behind the lines, made up from hashes as it comes into view; and the sky and its dead sun.

use super::view::{BackdropView, HORIZON, SUNLIGHT, ZENITH};
use super::{land, weather, wonders};
use crate::journey::{Land, Place, Section};
use crate::scene::Scene;
use jamjack_api::prelude::*;
use std::f32::consts::TAU;

const STARS: u32 = 110;

pub fn draw(scene: &Scene, section: &Section, start: Vec2, canvas: &mut Canvas) {
    let (top, horizon) = section.sky;
    let screen = canvas.screen();
    let sun = sun(scene, section);
    let (seed, camera) = match scene.place {
        Place::Section(index) => (index as u32 + 1, scene.camera.center - start),
        _ => (0, vec2(scene.ticks as f32 * 0.6, 0.0)),
    };
    let view = BackdropView {
        seed,
        camera,
        ticks: scene.ticks,
        top,
        horizon,
        glow: horizon.brightness(2.3),
    };
    canvas.clear(top);
    canvas.gradient(
        Rect::new(0.0, ZENITH, screen.width(), HORIZON - ZENITH),
        top,
        view.sky_at(HORIZON),
    );
    for star in (0..STARS).filter(|_| section.land != Land::Cavern) {
        let at = BackdropView::scattered(star, camera * 0.012, screen.size() * vec2(1.0, 0.75));
        let twinkle = 0.6 + 0.4 * sin(scene.ticks as f32 * 0.03 + star as f32);
        let alpha = (0.15 + 0.6 * hash01((star, 3)))
            * twinkle
            * (1.0 - at.y / 300.0)
            * (1.0 - section.sun * 0.7);
        canvas
            .circle(at, 0.5 + 0.4 * hash01((star, 4)))
            .color(Color::hex(0xcfd4ff).alpha(alpha));
    }
    canvas.scoped(|canvas| {
        canvas.clip(Rect::new(0.0, 0.0, screen.width(), HORIZON));
        section
            .wonders
            .iter()
            .for_each(|&wonder| wonders::draw(wonder, &view, sun, canvas));
        eclipse(scene, section, canvas);
    });
    land::draw(section.land, &view, sun, canvas);
    weather::draw(section.weather, &view, canvas);
}

/// How far the ending's sunrise has come.
fn dawn(scene: &Scene) -> f32 {
    if scene.place == Place::Ending {
        Ease::InOutSine.at(scene.ticks as f32 / 420.0)
    } else {
        0.0
    }
}

fn sun(scene: &Scene, section: &Section) -> Circle {
    match scene.place {
        // In play it is huge, dim and half behind the land, so that it is never taken for a ring to land on.
        Place::Section(_) => Circle::new(vec2(440.0, 284.0 - section.sun * 36.0), 104.0),
        Place::Ending => Circle::new(vec2(190.0, 250.0 - dawn(scene) * 90.0), 84.0),
        Place::Title => Circle::new(vec2(320.0, 128.0), 84.0),
        Place::Loom => Circle::new(vec2(320.0, 180.0), 26.0),
    }
}

/// An eclipse, whose dark disc slips aside as the journey goes on.
fn eclipse(scene: &Scene, section: &Section, canvas: &mut Canvas) {
    let Circle { center, radius } = sun(scene, section);
    let dawn = dawn(scene);
    let rim = if matches!(scene.place, Place::Section(_)) {
        0.5
    } else {
        1.0
    };
    let strength = lerp(0.2, 0.45, section.sun) + dawn * 0.55;
    canvas.halo(
        center,
        radius * 2.1,
        section
            .sky
            .1
            .brightness(2.2)
            .lerp(SUNLIGHT, 0.35)
            .alpha(strength * 2.2),
    );
    for ray in 0..72 {
        let length = 5.0
            + (noise(ray, scene.ticks as f32 * 0.008) + 1.0)
                * (8.0 + 26.0 * strength)
                * hash01(ray);
        let way = polar(ray as f32 / 72.0 * TAU + scene.ticks as f32 * 0.0004, 1.0);
        let from = center + way * (radius + 5.0);
        let to = center + way * (radius + 5.0 + length);
        canvas
            .line(from, to)
            .width(0.6)
            .color(SUNLIGHT.alpha(strength * 0.5 * rim))
            .additive();
    }
    canvas.circle(center, radius + 0.8).color(
        section
            .sky
            .1
            .brightness(2.2)
            .lerp(SUNLIGHT, (strength + 0.1) * rim * rim),
    );
    let cover = (radius - section.sun * 3.0) * (1.0 - dawn);
    let aside = polar(2.4, radius - cover);
    canvas
        .circle(center + aside, cover)
        .color(section.sky.0.lerp(section.sky.1, 0.55 - rim * 0.35));
}
