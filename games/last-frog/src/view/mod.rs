//! All the drawing, from the ground up. Nothing here changes the game.

mod actors;
mod cards;
mod ground;
mod hud;
mod ink;
mod magic;
mod results;
mod title;

pub use actors::DepthOrder;

use crate::LastFrog;
use crate::rules::Rules;
use crate::run::Run;
use jamjack_api::prelude::*;

pub const SCREEN: Rect = Rect::new(0.0, 0.0, 640.0, 360.0);

pub fn draw(game: &LastFrog, canvas: &mut Canvas) {
    let rules = &*Rules::read(&canvas.assets);
    canvas.fade(ink::NIGHT, game.fade_in.fade());
    let Some(run) = &game.run else {
        return title::draw(canvas, game, rules);
    };
    world(canvas, run, rules);
    if let Some(results) = &game.results {
        results::draw(canvas, results, run, &game.records, rules);
    } else if let Some(offer) = &run.offer {
        cards::draw(canvas, offer, run, rules);
    } else {
        hud::draw(canvas, run, rules);
    }
}

fn world(canvas: &mut Canvas, run: &Run, rules: &Rules) {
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
                ink::DANGER.alpha(0.0),
                ink::DANGER.alpha(0.3 * pain),
            )
            .radial();
    }
}
