//! Spells, loot, and the marks and shots that warn of harm.

use super::ui;
use crate::rules::Rules;
use crate::rules::machines::Prize;
use crate::rules::projectiles::{Flight, ProjectileKind};
use crate::run::effects::{NUMBER_TICKS, STREAK_TICKS, Streak, StreakLook};
use crate::run::machine::Stance;
use crate::run::projectile::Projectile;
use crate::run::{Mode, Run};
use jamjack_api::prelude::*;
use std::f32::consts::PI;

/// What lies on the ground, under the machines.
pub fn beneath(canvas: &mut Canvas, run: &Run, rules: &Rules) {
    for projectile in &run.projectiles {
        let kind = &rules.projectiles[projectile.kind];
        if let (Flight::Patch(_), Some(sprite)) = (kind.flight, &kind.sprite) {
            patch(canvas, projectile, kind, sprite);
        }
    }
    let view = canvas.visible().grown(12.0);
    for gem in run.loot.gems.iter().filter(|gem| view.contains(gem.at)) {
        let Prize::Gem(worth) = gem.prize else {
            continue;
        };
        let size = [3, 10, 40]
            .into_iter()
            .filter(|&least| worth >= least)
            .count();
        let glint = (gem.age as usize / 5 % 16).min(4) % 4;
        let bounce = if gem.age < 16 {
            sin(gem.age as f32 / 16.0 * PI) * 8.0
        } else {
            0.0
        };
        canvas
            .sprite("gems", vec2(gem.at.x, gem.at.y - bounce))
            .frame(size * 4 + glint);
    }
    for blast in &run.hazards.blasts {
        canvas
            .circle(blast.at, blast.radius)
            .color(ui::DANGER.alpha(0.14));
        canvas
            .circle(blast.at, blast.radius * blast.fuse.progress())
            .color(ui::DANGER.alpha(0.3));
    }
    for machine in run.machines.iter().filter(|_| run.ending.is_none()) {
        if let Stance::Aim(length) = machine.stance {
            let lane = vec2(length, rules.machines[machine.kind].radius * 1.7);
            let lane = Rect::centered(machine.at + machine.heading * length * 0.5, lane);
            let angle = atan2(machine.heading.y, machine.heading.x);
            canvas
                .gradient(lane, ui::DANGER.alpha(0.45), ui::DANGER.alpha(0.08))
                .horizontal()
                .rotation(angle);
        }
    }
}

fn patch(canvas: &mut Canvas, patch: &Projectile, kind: &ProjectileKind, sprite: &str) {
    let grown = Ease::OutBack.at(patch.age.min(kind.life.saturating_sub(patch.age)) as f32 / 14.0);
    let radius = patch.radius_at(patch.age, kind) * grown;
    canvas
        .sprite("spore-cloud", patch.at)
        .frame(patch.age as usize / 9)
        .scale(radius / 32.0)
        .tint(kind.color);
    canvas
        .sprite(sprite, patch.at)
        .frame(patch.age as usize / 10)
        .scale(grown * kind.scale);
}

pub fn above(canvas: &mut Canvas, run: &Run, rules: &Rules) {
    for treat in &run.loot.treats {
        let at = treat.at + Vec2::Y * wave(treat.age.into(), 60) * 2.0;
        canvas.halo(at, 30.0, ui::GOLD.alpha(0.5));
        canvas
            .sprite(treat_sprite(treat.prize), at)
            .frame(treat.age as usize / 5);
    }
    let lit = run.mode != Mode::Swarm;
    for projectile in &run.projectiles {
        flying(canvas, projectile, &rules.projectiles[projectile.kind], lit);
    }
    for one in &run.fx.streaks {
        streak(canvas, one, run.frog.at);
    }
    canvas.particles(&run.fx.particles, &rules.particles);
    if let Some(reach) = run.green_wave_radius() {
        canvas
            .circle(run.frog.at, reach)
            .stroke(3.0)
            .color(ui::LIME)
            .glow(22.0)
            .additive();
    }
}

pub fn treat_sprite(prize: Prize) -> &'static str {
    match prize {
        Prize::Lotus => "lotus",
        Prize::Moon => "moon",
        _ => "fly",
    }
}

#[inline]
fn flying(canvas: &mut Canvas, projectile: &Projectile, kind: &ProjectileKind, lit: bool) {
    let through = projectile.age as f32 / kind.life as f32;
    let radius = projectile.radius_at(projectile.age, kind);
    let Some(sprite) = &kind.sprite else {
        let color = kind.color.alpha(1.0 - through * through);
        canvas
            .circle(projectile.at, radius)
            .stroke(2.0)
            .color(color)
            .glow(7.0)
            .glow_strength(0.3)
            .additive();
        canvas
            .circle(projectile.at, radius * 0.78)
            .stroke(1.0)
            .color(color.alpha(0.5))
            .additive();
        return;
    };
    let (at, angle) = match kind.flight {
        Flight::Patch(_) => return,
        Flight::Lob => {
            canvas.sprite("shadow", projectile.at).scale(0.6);
            (
                projectile.at - Vec2::Y * through * (1.0 - through) * 190.0,
                0.0,
            )
        }
        Flight::Orbit(_) => (projectile.at, 0.0),
        _ => (
            projectile.at,
            atan2(projectile.velocity.y, projectile.velocity.x),
        ),
    };
    if lit {
        canvas.halo(at, radius * 1.5 + 11.0, kind.color.alpha(0.4));
    }
    let size = kind.scale * projectile.charge.area.sqrt();
    canvas
        .sprite(sprite, at)
        .frame(projectile.age as usize / 3)
        .rotation(angle)
        .scale(size);
}

fn streak(canvas: &mut Canvas, streak: &Streak, frog: Vec2) {
    let through = streak.age as f32 / STREAK_TICKS as f32;
    let way = streak.to - streak.from;
    match streak.look {
        StreakLook::Tongue => {
            let mouth = frog - Vec2::Y;
            let out = (through * 5.0).min((1.0 - through) * 1.6).min(1.0);
            let tip = mouth.lerp(streak.to, out);
            let slack = way.perp() * 0.05 * through;
            let points =
                [0.0, 0.25, 0.5, 0.75, 1.0].map(|t| mouth.lerp(tip, t) + slack * sin(t * 2.0 * PI));
            canvas
                .polyline(points)
                .width(5.0)
                .color(Color::hex(0x5c1a3c));
            canvas.polyline(points).width(3.0).color(streak.color);
            canvas.sprite("tongue-tip", tip);
        }
        StreakLook::Lightning => {
            let seed = (streak.to.x as i32, streak.age / 4);
            let points = (0..=6).map(|joint| {
                let kink = if joint % 6 == 0 {
                    0.0
                } else {
                    hash01((seed.0, seed.1, joint)) - 0.5
                };
                streak.from + way * (joint as f32 / 6.0) + way.perp() * kink * 0.2
            });
            let color = streak.color.alpha(1.0 - through);
            canvas
                .polyline(points)
                .width(2.0 - through)
                .color(color)
                .glow(5.0)
                .hot(0.8)
                .additive();
            canvas.halo(streak.to, 22.0, color.alpha(0.7));
        }
    }
}

/// Drawn last, and in a red that nothing of the frog's uses.
pub fn dangers(canvas: &mut Canvas, run: &Run) {
    for blast in &run.hazards.blasts {
        canvas
            .circle(blast.at, blast.radius)
            .stroke(1.0)
            .color(ui::DANGER);
    }
    for shot in &run.hazards.shots {
        canvas.halo(shot.at, 15.0, ui::DANGER.alpha(0.6));
        let shrinking = (shot.life.remaining() as f32 / 10.0).min(1.0);
        canvas
            .sprite("shot", shot.at)
            .frame(shot.life.remaining() as usize / 5)
            .scale(shrinking);
    }
}

pub fn numbers(canvas: &mut Canvas, run: &Run) {
    for number in run.fx.numbers.iter().filter(|_| run.mode != Mode::Swarm) {
        let through = number.age as f32 / NUMBER_TICKS as f32;
        let at = number.at - Vec2::Y * (6.0 + Ease::OutCubic.at(through) * 10.0);
        let text = ui::label(canvas, at, number.amount)
            .center()
            .alpha((1.0 - through) * 4.0);
        if number.lucky {
            text.color(ui::GOLD)
        } else {
            text.font("tiny")
        };
    }
}
