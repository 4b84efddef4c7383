//! The little that is written over play: the section's name, its motes and the time.

use super::{INK, diamond, little_sun};
use crate::journey::{Journey, Place, Section};
use crate::line::Depth;
use crate::records::{Records, Tally};
use crate::scene::Scene;
use crate::tuning::Look;
use jamjack_api::prelude::*;

pub fn draw(scene: &Scene, before: Option<Tally>, records: &Records, canvas: &mut Canvas) {
    let journey = Journey::get(&canvas.assets);
    let look = Look::get(&canvas.assets);
    let Place::Section(index) = scene.place else {
        let hint =
            canvas.prompt("five thousand lines   ·   {blaze} to blaze   ·   {menu} to leave");
        canvas
            .text(vec2(320.0, 344.0), hint)
            .size(8.0)
            .tracking(0.6)
            .center()
            .color(INK)
            .alpha(0.7);
        return;
    };
    let age = scene.ticks as f32;
    let card = remap(age, 15.0..55.0, 0.0..1.0).min(remap(age, 190.0..250.0, 1.0..0.0));
    if card > 0.0 {
        let number = format_args!("{} / {}", index + 1, journey.sections.len());
        canvas
            .text(vec2(320.0, 30.0), number)
            .size(8.0)
            .tracking(2.0)
            .center()
            .color(INK)
            .alpha(card * 0.6);
        let name = &journey.at(scene.place).name;
        canvas
            .text(vec2(320.0, 43.0), name)
            .size(17.0)
            .tracking(6.0)
            .center()
            .color(INK)
            .alpha(card);
        let reach = Vec2::X * Ease::OutCubic.between(0.0, 70.0, age / 120.0);
        canvas
            .line(vec2(320.0, 69.0) - reach, vec2(320.0, 69.0) + reach)
            .width(0.7)
            .glow(4.0)
            .color(look.flame.alpha(card));
    }

    let tally = Tally::of(&scene.stage);
    let pulse = remap(scene.tune.1.fade(), 0.85..1.0, 0.0..1.0);
    canvas
        .polygon(diamond(
            vec2(16.0, 16.0),
            vec2(2.6, 4.2) * (1.0 + pulse * 0.6),
        ))
        .color(look.flame);
    let motes = format_args!("{} / {}", tally.motes, tally.motes_seen);
    canvas
        .text(vec2(25.0, 16.0), motes)
        .size(8.5)
        .middle()
        .color(INK)
        .alpha(0.6 + 0.4 * pulse);
    canvas
        .text(
            vec2(626.0, 16.0),
            Minutes(before.unwrap_or_default().plus(tally).ticks),
        )
        .size(8.5)
        .right()
        .middle()
        .color(INK)
        .alpha(0.6);

    if before.is_none() {
        race(
            tally.ticks,
            journey.at(scene.place),
            records.sections.get(index),
            &look,
            canvas,
        );
    }

    // Three bars in perspective, of which the solid ones are lit.
    for (row, depth) in Depth::BACK_TO_FRONT.into_iter().enumerate() {
        let at = vec2(24.0, 334.0 + row as f32 * 6.0);
        let solid = scene.solidity(depth);
        let half = Vec2::X * (5.0 + row as f32 * 3.5);
        let color = look.layer(depth).color;
        canvas
            .line(at - half, at + half)
            .width(1.4)
            .glow(4.0 * solid)
            .color(color.alpha(0.22 + 0.7 * solid));
    }
}

/// The times to beat, in a section that is played by itself. Each fades once it is out of reach.
fn race(ticks: u32, section: &Section, best: Option<&Tally>, look: &Look, canvas: &mut Canvas) {
    let color = if section.is_within_par(ticks) {
        look.flame
    } else {
        INK.alpha(0.25)
    };
    little_sun(vec2(597.0, 30.0), color, canvas);
    canvas
        .text(vec2(626.0, 30.0), Minutes(section.par * 60))
        .size(8.5)
        .right()
        .middle()
        .color(color);
    if let Some(best) = best {
        let words = format_args!("best  {}", Minutes(best.ticks));
        let alpha = if ticks <= best.ticks { 0.6 } else { 0.25 };
        canvas
            .text(vec2(626.0, 44.0), words)
            .size(8.5)
            .right()
            .middle()
            .color(INK)
            .alpha(alpha);
    }
}
