//! The machines and ruins, from back to front, and the frog.

use super::ui;
use crate::rules::Rules;
use crate::run::frog::STRIDE_TICKS;
use crate::run::machine::{FLASH_TICKS, Machine, Stance};
use crate::run::{GREEN_WAVE_SPEED, Mode, Run};
use jamjack_api::prelude::*;
use std::f32::consts::{PI, TAU};

const BANDS: usize = 256;
const NONE: u32 = u32::MAX;

pub fn draw(canvas: &mut Canvas, run: &Run, rules: &Rules) {
    let view = canvas.visible().grown(90.0);
    let bands_per_pixel = (BANDS - 1) as f32 / view.height();
    let ruins = || {
        rules
            .ruins
            .around(run.frog.at)
            .filter(|_| run.mode != Mode::Swarm)
    };
    let feet = run
        .machines
        .iter()
        .map(|machine| machine.at)
        .chain(ruins().map(|(_, ruin)| ruin.center));
    let mut first = [NONE; BANDS];
    let mut next = run.depth.0.borrow_mut();
    next.clear();
    next.reserve(rules.waves.most_machines * 2);
    for (actor, at) in (0..).zip(feet) {
        next.push(match view.contains(at) {
            true => std::mem::replace(
                &mut first[((at.y - view.min.y) * bands_per_pixel) as usize],
                actor,
            ),
            false => NONE,
        });
    }
    let flashing = canvas.flash_setting();
    for mut actor in first {
        while actor != NONE {
            if let Some(one) = run.machines[..].get(actor as usize) {
                machine(canvas, one, run.clock, flashing, rules);
            } else if let Some((prop, ruin)) = ruins().nth(actor as usize - run.machines.len()) {
                canvas
                    .sprite(&prop.sprite, ruin.center)
                    .frame(run.clock as usize / 7);
                if let Some((offset, color)) = prop.light {
                    canvas.halo(ruin.center + offset, 22.0, color.alpha(0.6));
                }
            }
            actor = next[actor as usize];
        }
    }
}

#[inline]
fn machine(canvas: &mut Canvas, machine: &Machine, clock: u32, flashing: f32, rules: &Rules) {
    let kind = &rules.machines[machine.kind];
    let (pace, shiver) = match machine.stance {
        Stance::Advance => (clock / 6, 0.0),
        Stance::Charge(_) => (clock / 2, 0.0),
        Stance::Halt | Stance::Aim(_) => (clock / 10, (clock / 2 % 2) as f32),
    };
    if kind.boss.is_some() {
        canvas.halo(
            machine.at,
            90.0,
            ui::DANGER.alpha(if machine.enraged { 0.5 } else { 0.25 }),
        );
    }
    let sprite = canvas.sprite(&kind.sprite, vec2(machine.at.x + shiver, machine.at.y));
    let sprite = sprite
        .frame(pace as usize + usize::from(machine.quirk))
        .flip_x(machine.heading.x < 0.0);
    if machine.flash > FLASH_TICKS - 4 {
        match kind.boss {
            Some(_) => sprite.flash(Color::WHITE, 0.3 * flashing),
            None => sprite
                .stretch(vec2(1.15, 0.88))
                .flash(Color::WHITE, 0.85 * flashing),
        };
    } else if machine.tangled > 0 {
        sprite.tint(Color::hex(0xc8b4ff));
    }
}

/// The frog goes over everything but what can hurt it, so that it is never lost in the crowd.
pub fn frog(canvas: &mut Canvas, run: &Run, rules: &Rules) {
    let frog = &run.frog;
    let at = frog.at.round();
    let stride = frog.stride as f32 / STRIDE_TICKS as f32;
    let (frame, height) = match &run.ending {
        Some(ending) if !ending.won => ("fallen", 0.0),
        Some(ending) => ("croak", wave(ending.age.into(), 50).max(0.0) * 12.0),
        None if frog.leap.is_running() => ("stretch", sin(frog.leap.progress() * PI) * 22.0),
        None if run.fx.pain.remaining() > 16 => ("hurt", 0.0),
        None if frog.stride > 0 => (
            ["crouch", "stretch", "stretch", "fall"][(stride * 4.0) as usize],
            sin(stride * PI) * 4.0,
        ),
        None if run.clock % 200 < 8 => ("blink", 0.0),
        None => (if run.clock % 70 < 22 { "croak" } else { "sit" }, 0.0),
    };
    let body = at + vec2(0.0, 6.0 - height.round());
    canvas
        .sprite("shadow", at + Vec2::Y * 5.0)
        .scale(1.0 - height / 60.0);
    if frog.leap.is_running() {
        for ghost in [3.0, 2.0, 1.0] {
            let behind = body - frog.velocity * ghost * 1.8 * frog.leap.progress().sqrt();
            let sprite = canvas
                .sprite("frog", behind)
                .named(frame)
                .flip_x(frog.faces_left);
            sprite.flash(ui::LIME, 1.0).alpha(0.45 - ghost * 0.12);
        }
    }
    let sprite = canvas
        .sprite("frog", body)
        .named(frame)
        .flip_x(frog.faces_left)
        .stretch(frog.squash.scale());
    sprite.flash(ui::CREAM, frog.mercy.fade() * 0.7);
    if run.ending.is_some() || run.mode == Mode::Swarm {
        return;
    }
    let middle = body - Vec2::Y * 11.0;
    if frog.bubbles > 0 {
        let wobble = wave(run.clock.into(), 70) * 0.04;
        canvas
            .sprite("bubble", middle)
            .stretch(vec2(1.0 + wobble, 1.0 - wobble));
    }
    for spare in 1..frog.bubbles {
        let angle = run.seconds() * 2.0 + spare as f32 * TAU / (frog.bubbles - 1) as f32;
        canvas.sprite("bead", middle + polar(angle, 22.0));
    }
    let stats = run.build.stats(rules);
    if frog.wounds > 0.0 {
        let share = frog.health(&stats) / stats.health;
        let color = if share < 0.3 { ui::DANGER } else { ui::LIME };
        ui::bar(
            canvas,
            Rect::at(at + vec2(-10.0, 11.0), vec2(20.0, 2.0)),
            share,
            color,
        );
    }
    if frog.leap_rest.is_running() {
        let left = Rect::at(
            at + vec2(-10.0, 15.0),
            vec2((20.0 * frog.leap_rest.progress()).ceil(), 1.0),
        );
        canvas.rect(left).color(ui::AQUA);
    }
}

/// After a win, young frogs come up behind the green wave.
pub fn hatchlings(canvas: &mut Canvas, run: &Run) {
    let Some(ending) = run.ending.as_ref().filter(|ending| ending.won) else {
        return;
    };
    for young in 0..110_u32 {
        // A sunflower's spiral spreads them evenly.
        let offset = polar(young as f32 * 2.4, 34.0 * (young as f32 + 1.0).sqrt());
        let age = ending.age as f32 - offset.length() / GREEN_WAVE_SPEED - 40.0;
        if age > 0.0 {
            let hop =
                (wave(u64::from(ending.age + young * 13), 44 + young % 5 * 6) * 9.0 - 3.0).max(0.0);
            let at = run.frog.at + offset;
            let coat = young as usize % 3 * 2;
            canvas.sprite("shadow", at).scale(0.55);
            let sprite = canvas
                .sprite("hatchling", at - Vec2::Y * hop)
                .frame(coat + usize::from(hop > 0.0));
            sprite
                .flip_x(offset.x > 0.0)
                .scale(Ease::OutBack.at(age / 14.0));
        }
    }
}
