//! All the drawing, from the ground up. Nothing here changes the game.

mod actors;
pub mod cards;
mod ground;
pub mod hud;
mod magic;
pub mod results;
pub mod title;
pub mod ui;

use crate::rules::Rules;
use crate::run::Run;
use crate::screen::SCREEN;
use jamjack_api::prelude::*;

pub fn world(canvas: &mut Canvas, run: &Run, rules: &Rules) {
    canvas.with_camera(&run.fx.camera, |canvas| {
        ground::draw(canvas, run, rules);
        magic::beneath(canvas, run, rules);
        actors::hatchlings(canvas, run);
        actors::draw(canvas, run, rules);
        magic::above(canvas, run, rules);
        actors::frog(canvas, run, rules);
        magic::dangers(canvas, run);
        magic::numbers(canvas, run);
    });
    ground::air(canvas, run);
    canvas.vignette(0.25);
    canvas.flash(Color::WHITE, run.fx.glare.fade() * 0.7);
    let pain = run.fx.pain.fade() * canvas.flash_setting();
    if pain > 0.0 {
        canvas
            .gradient(
                SCREEN.grown(90.0),
                ui::DANGER.alpha(0.0),
                ui::DANGER.alpha(0.3 * pain),
            )
            .radial();
    }
}
