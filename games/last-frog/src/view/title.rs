//! The title: the last pond, under the factories.

use super::ui::{self, label};
use crate::records::Records;
use crate::rules::Rules;
use crate::title::{FIRST_SPELL, LAYOUT, NIGHT, PLAY, QUIT, SWARM};
use jamjack_api::prelude::*;

/// Where the water starts.
const SHORE: f32 = 262.0;

pub fn draw(canvas: &mut Canvas, menu: &Menu, records: &Records, rules: &Rules) {
    scenery(canvas);
    let ticks = canvas.ticks();
    canvas.sprite("logo", vec2(452.0, 78.0 + (wave(ticks, 240) * 2.0).round()));

    let first = records.first_spell(rules);
    let night = records.night(rules);
    ui::button(canvas, menu, &LAYOUT, PLAY, "Play");
    ui::button(
        canvas,
        menu,
        &LAYOUT,
        FIRST_SPELL,
        format_args!("◀  {}  ▶", rules.spells[first].title),
    );
    ui::button(
        canvas,
        menu,
        &LAYOUT,
        NIGHT,
        format_args!("◀  {}  ▶", rules.nights.name(night)),
    );
    ui::button(canvas, menu, &LAYOUT, SWARM, "Swarm test");
    ui::button(canvas, menu, &LAYOUT, QUIT, "Quit");

    let left = 452.0 - (rules.spells.len() - 1) as f32 * 13.5;
    for (spell, _) in rules.spells.iter() {
        let name = rules.spells.name(spell);
        let at = vec2(left + f32::from(spell) * 27.0, 308.0).round();
        canvas.sprite("socket", at);
        let icon = canvas.sprite("icons", at).named(name);
        if !records.can_start_with(spell, rules) && !records.mastered.contains(name) {
            icon.flash(ui::STEEL, 1.0).alpha(0.5);
        }
        if spell == first {
            canvas
                .rect(Rect::centered(at, Vec2::splat(26.0)))
                .stroke(1.0)
                .color(ui::LIME);
        }
    }
    let line = match menu.selected() {
        FIRST_SPELL => format_args!("Your first spell. Master others to start with them."),
        NIGHT => format_args!("{}", rules.nights[night].text),
        SWARM => format_args!(
            "{} machines at once. You cannot be hurt.",
            rules.tuning.swarm.machines
        ),
        _ if records.runs == 0 => format_args!("Last ten minutes, and stop the Overmind."),
        _ => format_args!(
            "Best {}    Longest {}    Won {} of {}",
            records.best_score,
            Minutes(records.longest),
            records.wins,
            records.runs
        ),
    };
    label(canvas, vec2(452.0, 332.0), line)
        .center()
        .color(ui::MIST);
}

fn scenery(canvas: &mut Canvas) {
    let ticks = canvas.ticks();
    let seconds = canvas.seconds();
    canvas.sprite("title-sky", Vec2::ZERO).origin(Vec2::ZERO);
    for drone in 0..9_u32 {
        let x = (hash01(drone) * 700.0 - seconds * (7.0 + drone as f32)).rem_euclid(700.0) - 30.0;
        let at = vec2(
            x,
            60.0 + hash01((drone, 1)) * 110.0 + wave(ticks + u64::from(drone) * 40, 200) * 4.0,
        );
        // Cut off above its shadow.
        let body = Rect::new((ticks / 5 % 4) as f32 * 24.0, 0.0, 24.0, 20.0);
        canvas
            .sprite("drone", at)
            .region(body)
            .flip_x(true)
            .flash(Color::hex(0x2a1c38), 1.0);
        canvas.halo(at + vec2(-2.0, 1.0), 5.0, ui::DANGER);
    }
    canvas.sprite("title-city", Vec2::ZERO).origin(Vec2::ZERO);
    // The pond mirrors the sky and the city a strip at a time, each swaying by itself.
    for strip in 0..49_u32 {
        let depth = strip as f32 * 2.0;
        let sway = (wave(ticks + u64::from(strip) * 23, 150) * (1.0 + depth * 0.03)).round();
        for image in ["title-sky", "title-city"] {
            let row = Rect::new(0.0, SHORE - 2.0 - depth * 2.0, 640.0, 2.0);
            let mirrored = canvas
                .sprite(image, vec2(sway - 4.0, SHORE + depth))
                .region(row)
                .origin(Vec2::ZERO);
            mirrored.size(vec2(648.0, 2.0)).tint(Color::hex(0x4f8a96));
        }
    }
    canvas.halo(vec2(150.0, 262.0), 170.0, ui::LIME.alpha(0.22));
    canvas.sprite("title-reeds", Vec2::ZERO).origin(Vec2::ZERO);
    let pose = if ticks % 230 < 9 {
        2
    } else {
        usize::from(ticks % 110 < 30)
    };
    canvas.sprite("title-frog", vec2(150.0, 238.0)).frame(pose);
    canvas.halo(
        vec2(216.0, 180.0),
        46.0 + wave(ticks, 90) * 6.0,
        ui::AQUA.alpha(0.7),
    );
    for fly in 0..22_u32 {
        let wander = vec2(
            noise(fly, seconds * 0.16) * 260.0,
            noise(fly + 50, seconds * 0.2) * 130.0,
        );
        let at = (vec2(160.0, 250.0) + wander).round();
        let glow = 0.6 + wave(ticks + u64::from(fly) * 31, 130) * 0.4;
        canvas.halo(at, 9.0, ui::GOLD.alpha(glow * 0.8));
        canvas
            .rect(Rect::at(at, Vec2::ONE))
            .color(ui::CREAM.alpha(glow));
    }
    canvas.vignette(0.3);
}
