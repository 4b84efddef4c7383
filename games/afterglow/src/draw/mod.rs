//! The order in which a frame is drawn.

mod backdrop;
mod figure;
mod hud;
mod land;
mod landmarks;
mod lines;
mod menus;
mod props;
mod view;
mod weather;
mod wonders;

#[cfg(test)]
pub use lines::{echo_offset, pieces};

use crate::journey::Journey;
use crate::level::Level;
use crate::line::Depth;
use crate::records::Records;
use crate::scene::{LEAVING_TICKS, Scene};
use crate::screen::Screen;
use crate::tuning::Look;
use jamjack_api::prelude::*;

/// All lettering is this colour.
const INK: Color = Color::hex(0xece6ff);
const SHADE: Color = Color::hex(0x07050f);

pub fn scene(scene: &Scene, canvas: &mut Canvas) {
    let assets = canvas.assets.clone();
    let look = Look::get(&assets);
    let level = Level::get(&assets, scene.place);
    backdrop::draw(
        scene,
        Journey::get(&assets).at(scene.place),
        level.start,
        canvas,
    );
    canvas.with_camera(&scene.camera, |canvas| {
        lines::draw(scene, &level, &look, Depth::Far, canvas);
        lines::draw(scene, &level, &look, Depth::Middle, canvas);
        lines::draw(scene, &level, &look, Depth::Near, canvas);
        props::draw(scene, &level, &look, canvas);
        figure::rival(scene, canvas);
        figure::draw(scene, &look, canvas);
        canvas.particles(&scene.particles, &assets.data("particles"));
    });
    let closing = remap(
        scene.leaving as f32,
        LEAVING_TICKS as f32 - 22.0..LEAVING_TICKS as f32,
        0.0..1.0,
    );
    canvas.fade(
        SHADE,
        closing.max(remap(scene.ticks as f32, 0.0..20.0, 1.0..0.0)),
    );
    canvas.flash(look.flame, scene.flash.fade() * 0.6);
}

pub fn screen(screen: &Screen, scene: &Scene, records: &Records, canvas: &mut Canvas) {
    match screen {
        Screen::Title(menu) => menus::title(menu, records, canvas),
        Screen::Sections(menu) => menus::sections(menu, records, canvas),
        Screen::Play(before) => hud::draw(scene, *before, records, canvas),
        Screen::Ending(total) => menus::ending(*total, scene.ticks, records, canvas),
    }
}

/// The closed path round a regular polygon, stretched to `radii`, with a corner at `angle`.
fn ring(center: Vec2, radii: Vec2, sides: u32, angle: f32) -> impl Iterator<Item = Vec2> {
    let step = std::f32::consts::TAU / sides as f32;
    (0..=sides).map(move |side| center + polar(angle + (side % sides) as f32 * step, 1.0) * radii)
}

/// The mark of a section crossed within its par.
fn little_sun(at: Vec2, color: Color, canvas: &mut Canvas) {
    canvas.circle(at, 2.2).color(color);
    for way in ring(Vec2::ZERO, Vec2::ONE, 8, 0.0).skip(1) {
        canvas
            .line(at + way * 3.6, at + way * 5.0)
            .width(0.7)
            .color(color);
    }
}

fn diamond(center: Vec2, radii: Vec2) -> impl Iterator<Item = Vec2> {
    ring(center, radii, 4, 0.0)
}
