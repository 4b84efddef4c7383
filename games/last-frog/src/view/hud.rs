//! The figures, bars, pointers and prompts over a run.

use super::magic;
use super::ui::{self, label};
use crate::rules::Rules;
use crate::rules::machines::Prize;
use crate::rules::waves::Event;
use crate::run::{Mode, Run};
use crate::screen::SCREEN;
use jamjack_api::prelude::*;

pub fn draw(canvas: &mut Canvas, run: &Run, rules: &Rules) {
    if run.mode == Mode::Swarm {
        let machines = run.machines.len();
        let projectiles = run.projectiles.len();
        ui::panel(
            canvas,
            Rect::new(150.0, 6.0, 340.0, 32.0),
            ui::SLATE,
            ui::STEEL,
        );
        let counts = format_args!(
            "{machines} machines   {projectiles} projectiles   {} scrapped",
            run.tally.kills
        );
        label(canvas, vec2(320.0, 10.0), counts).center();
        label(
            canvas,
            vec2(320.0, 23.0),
            canvas.prompt("{redraw}: zoom      {cancel}: back to the title"),
        )
        .center()
        .color(ui::MIST);
        return;
    }
    canvas.gradient(
        Rect::new(0.0, 0.0, 640.0, 52.0),
        ui::NIGHT.alpha(0.7),
        ui::NIGHT.alpha(0.0),
    );
    status(canvas, run, rules);
    offscreen_arrows(canvas, run, rules);
    if let Some((machine, boss)) = run.boss(rules) {
        ui::bar(
            canvas,
            Rect::new(180.0, 342.0, 280.0, 6.0),
            machine.health / machine.full_health,
            ui::DANGER,
        );
        canvas.sprite("badges", vec2(172.0, 344.0)).named("boss");
        label(canvas, vec2(320.0, 329.0), &boss.title)
            .center()
            .tracking(1.0);
    }
    banner(canvas, run);
    tutorial_prompt(canvas, run);
}

/// Experience, health, the clock and the build.
pub fn status(canvas: &mut Canvas, run: &Run, rules: &Rules) {
    let learned = if run.offer.is_some() {
        1.0
    } else {
        run.growth.experience / run.growth.needed(rules)
    };
    ui::bar(canvas, Rect::new(0.0, 0.0, 640.0, 5.0), learned, ui::AQUA);

    let stats = run.build.stats(rules);
    let health = run.frog.health(&stats);
    let color = if health < stats.health * 0.3 {
        ui::DANGER
    } else {
        ui::LIME
    };
    ui::bar(
        canvas,
        Rect::new(20.0, 13.0, 112.0, 9.0),
        health / stats.health,
        color,
    );
    canvas.sprite("badges", vec2(14.0, 17.0)).named("heart");
    label(canvas, vec2(137.0, 13.0), health.ceil());

    label(canvas, vec2(320.0, 7.0), Minutes(run.clock))
        .size(16.0)
        .center();
    boss_timeline(canvas, run, rules);
    label(
        canvas,
        vec2(612.0, 12.0),
        format_args!("Level {}", run.growth.level),
    )
    .right()
    .color(ui::AQUA);
    canvas.sprite("gems", vec2(625.0, 17.0)).frame(4);
    label(canvas, vec2(612.0, 28.0), run.tally.kills).right();
    canvas.sprite("badges", vec2(625.0, 32.0)).named("cog");

    let tuning = &rules.tuning.upgrades;
    for slot in 0..tuning.spell_slots {
        let known = run.build.spells.get(slot).map(|known| {
            (
                rules.spells.name(known.id),
                known.level,
                rules.spells[known.id].levels.len(),
            )
        });
        socket(canvas, vec2(20.0 + slot as f32 * 29.0, 338.0), known);
    }
    for slot in 0..tuning.passive_slots {
        let known = run.build.passives.get(slot);
        let known = known.map(|known| {
            (
                rules.passives.name(known.id),
                known.level,
                rules.passives[known.id].levels,
            )
        });
        socket(canvas, vec2(620.0 - slot as f32 * 29.0, 338.0), known);
    }
}

/// A slot of the build, with its icon, level and top level if it is filled.
fn socket(canvas: &mut Canvas, at: Vec2, known: Option<(&str, usize, usize)>) {
    canvas
        .sprite("socket", at)
        .alpha(if known.is_some() { 1.0 } else { 0.45 });
    if let Some((icon, level, top)) = known {
        canvas.sprite("icons", at).named(icon);
        ui::pips(canvas, at + Vec2::Y * 14.0, 3.0, level, top);
    }
}

/// How far off the bosses are.
fn boss_timeline(canvas: &mut Canvas, run: &Run, rules: &Rules) {
    let events = &rules.waves.events;
    let road = Rect::new(260.0, 32.0, 120.0, 2.0);
    let length = events.length().max(1) as f32;
    let along = if run.mode == Mode::Endless {
        run.seconds() % length
    } else {
        run.seconds()
    };
    ui::bar(canvas, road, along / length, ui::GOLD);
    for (second, _) in events
        .steps()
        .iter()
        .filter(|(_, event)| matches!(event, Event::Boss(_)))
    {
        canvas
            .sprite("badges", road.point(*second as f32 / length, 0.5).round())
            .named("skull");
    }
}

/// Arrows at the screen's edge, toward a boss or a lotus that is out of sight.
fn offscreen_arrows(canvas: &mut Canvas, run: &Run, rules: &Rules) {
    let lotuses = run
        .loot
        .treats
        .iter()
        .filter(|treat| treat.prize == Prize::Lotus)
        .map(|treat| (treat.at, false));
    for (at, is_boss) in lotuses.chain(run.boss(rules).map(|(boss, _)| (boss.at, true))) {
        let on_screen = run.fx.camera.to_screen(at);
        if SCREEN.contains(on_screen) {
            continue;
        }
        let out = (on_screen - SCREEN.center()).normalize_or_zero();
        let edge = SCREEN.center() + out * (vec2(292.0, 124.0) / out.abs()).min_element();
        let tip = edge + out * (20.0 + wave(canvas.ticks(), 40) * 2.0);
        let color = if is_boss { ui::DANGER } else { ui::GOLD };
        canvas
            .triangle(
                tip,
                tip - out * 7.0 + out.perp() * 5.0,
                tip - out * 7.0 - out.perp() * 5.0,
            )
            .color(color);
        if is_boss {
            canvas.sprite("badges", edge).named("boss");
        } else {
            canvas.sprite(magic::treat_sprite(Prize::Lotus), edge);
        }
    }
}

/// A strip across the screen that fades out toward both ends.
fn band(canvas: &mut Canvas, y: f32, height: f32, color: Color) {
    let half = |x: f32| Rect::centered(vec2(x, y), vec2(300.0, height));
    canvas
        .gradient(half(170.0), color.alpha(0.0), color.alpha(0.95))
        .horizontal();
    canvas
        .gradient(half(470.0), color.alpha(0.95), color.alpha(0.0))
        .horizontal();
}

fn banner(canvas: &mut Canvas, run: &Run) {
    let left = &run.fx.banner_left;
    if left.is_running() {
        let open = (left.progress().min(left.fade()) * 12.0).min(1.0);
        band(canvas, 72.0, 28.0 * open, Color::hex(0x5c1424));
        let typed = (left.progress() * 170.0) as usize;
        label(canvas, vec2(320.0, 72.0), &run.fx.banner)
            .size(16.0)
            .center()
            .middle()
            .reveal(typed)
            .alpha(open);
    }
}

/// Each prompt stays until the player has done what it says, or has clearly chosen not to.
fn tutorial_prompt(canvas: &mut Canvas, run: &Run) {
    let text = match run.clock / 60 {
        0..20 if !run.frog.has_moved || run.clock < 200 => {
            "Hop with {up} {left} {down} {right}. Your spells cast themselves."
        }
        0..40 if !run.frog.has_leapt => "Press {leap} to leap. Nothing can touch you in the air.",
        0..50 if run.growth.level == 1 && !run.loot.gems.is_empty() => {
            "Gather the dew to grow stronger."
        }
        _ => return,
    };
    band(canvas, 270.0, 20.0, ui::NIGHT);
    label(canvas, vec2(320.0, 270.0), canvas.prompt(text))
        .center()
        .middle();
}
