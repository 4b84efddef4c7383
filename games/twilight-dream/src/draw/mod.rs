//! Draws a frame, from the back of the sky to the front of the screen.

mod dreamer;
mod hud;
mod lettering;
mod nightmares;
mod ruins;
mod screens;
mod sky;
mod stars;
mod wishes;

use crate::dream::Dream;
use crate::palette::{DREAD, INK, Palette};
use crate::rules::Rules;
use crate::scene::Scene;
use crate::state::{Screen, TwilightDream};
use crate::torus::{Spot, each_image};
use jamjack_api::prelude::*;

/// Sprites have this many pixels to a unit of the world, so that they stay sharp in a large window.
const DENSITY: f32 = 1.25;

/// What every part of the picture is drawn from. In the world, the dreamer is at the origin.
struct View<'a> {
    dream: &'a Dream,
    scene: &'a Scene,
    rules: &'a Rules,
    palette: Palette,
    /// Seconds, for animation.
    time: f32,
}

impl View<'_> {
    fn way_to(&self, spot: Spot) -> Vec2 {
        self.rules.arena().size.between(self.dream.dreamer.at, spot)
    }

    /// Visits each image of the thing at `way` that is within `margin` of the screen.
    fn images(&self, way: Vec2, margin: f32, visit: impl FnMut(Vec2)) {
        each_image(
            way,
            self.rules.arena().size.size(),
            self.scene.camera.visible().grown(margin),
            visit,
        );
    }
}

/// A soft light of this diameter.
fn glow(canvas: &mut Canvas, at: Vec2, size: f32, color: Color) {
    canvas
        .sprite("glow", at)
        .size(Vec2::splat(size))
        .tint(color)
        .additive();
}

pub fn frame(game: &TwilightDream, canvas: &mut Canvas) {
    let TwilightDream {
        dream,
        scene,
        screen,
        ..
    } = game;
    let rules = Rules::read(&canvas.assets, dream.arena).wearing(dream.scarf);
    let night = &rules.night;
    let arena = rules.arena();
    let portrait = matches!(screen, Screen::Title(_)) || arena.swarm.is_some();
    let mut palette = if portrait {
        night.phase(arena.portrait).palette
    } else {
        night.palette(dream.age)
    };
    if arena.swarm.is_some() {
        palette.overcast = 0.0;
    }
    let view = View {
        dream,
        scene,
        rules: &rules,
        palette,
        time: dream.ticks as f32 / 60.0,
    };

    sky::draw(&view, canvas);
    canvas.with_camera(&scene.camera, |canvas| {
        ruins::draw(&view, canvas);
        // One nightmare must never hide behind a lantern, but a swarm would bury them all.
        let layers = match arena.swarm {
            None => [ruins::lanterns, stars::draw, nightmares::draw],
            Some(_) => [nightmares::draw, ruins::lanterns, stars::draw],
        };
        layers.iter().for_each(|draw| draw(&view, canvas));
        let styles = canvas.assets.data("particles");
        canvas.particles(&scene.particles, &styles);
        if !matches!(screen, Screen::Awake { .. }) {
            dreamer::draw(&view, canvas);
        }
    });
    sky::foreground(&view, canvas);
    match screen {
        Screen::Title(menu) => screens::title(game, menu, &view, canvas),
        Screen::Dreaming => {
            hud::draw(game, &view, canvas);
            // Asking while the screen is still dark spares a stutter when the renderer first needs it.
            canvas.bloom(if game.shown == 0 { 0.5 } else { palette.bloom }, 0.8);
            canvas.fade(INK, 1.0 - game.shown as f32 / 24.0);
            canvas.flash(DREAD, scene.hurt.fade() * 0.22);
        }
        Screen::Awake { menu, row } => screens::results(game, menu, *row, &view, canvas),
    }
    canvas.vignette(scene.hurt.fade() * 0.6);
}
