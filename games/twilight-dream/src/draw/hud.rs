//! What is laid over play: the aim, hearts, score, combo, speed, clock, omens and lessons.

use super::lettering::{Grouped, rule, shade, write};
use super::{View, glow, wishes};
use crate::lessons::{Lesson, Topic};
use crate::palette::{AMBER, CREAM, DREAD, FROST, INK};
use crate::scene::{POPUP_TICKS, fire};
use crate::state::TwilightDream;
use jamjack_api::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::fmt::Display;

pub fn draw(game: &TwilightDream, view: &View, canvas: &mut Canvas) {
    aim(game.pointer, view, canvas);
    for popup in &view.scene.popups {
        let fade = remap(
            popup.age as f32,
            POPUP_TICKS as f32..POPUP_TICKS as f32 - 16.0,
            0.0..1.0,
        );
        let at = view.scene.camera.to_screen(popup.at) - Vec2::Y * 34.0;
        write(
            canvas,
            at,
            if popup.points >= 1000 { 28.0 } else { 20.0 },
            Grouped(popup.points),
        )
        .center()
        .alpha(fade);
    }
    canvas.gradient(
        Rect::new(0.0, 0.0, 1280.0, 100.0),
        INK.alpha(0.55),
        INK.alpha(0.0),
    );
    shade(canvas, vec2(640.0, 690.0), vec2(480.0, 80.0), 0.7);
    hearts(view, canvas);
    score(game, view, canvas);
    clock(view, canvas);
    speed(view, canvas);
    omen(view, canvas);
    visitor(view, canvas);
    wishes::notice(view, canvas);
    if let Some(lesson) = game.lesson {
        lesson_prompt(lesson, game.pointer.is_some(), view, canvas);
    }
}

fn aim(pointer: Option<Vec2>, view: &View, canvas: &mut Canvas) {
    let dreamer = &view.dream.dreamer;
    let camera = &view.scene.camera;
    if let Some(target) = dreamer.grapple.target {
        // The target was chosen before she moved.
        let from = camera.to_screen(Vec2::ZERO);
        let at = camera.to_screen(target.offset - dreamer.moved);
        let color = CREAM.alpha(if dreamer.grapple.rope.is_some() {
            0.4
        } else {
            1.0
        });
        let size = if target.lantern.is_some() { 76.0 } else { 40.0 };
        canvas
            .sprite("reticle", at)
            .size(Vec2::splat(size))
            .rotation(view.time * 1.5)
            .tint(color);
        if dreamer.grapple.rope.is_none() {
            for dot in 2..(from.distance(at) / 20.0) as u32 {
                glow(
                    canvas,
                    approach(at, from, dot as f32 * 20.0),
                    11.0,
                    CREAM.alpha(0.8),
                );
            }
        }
    }
    if let Some(at) = pointer {
        canvas.circle(at, 9.0).stroke(4.0).color(INK.alpha(0.6));
        canvas.circle(at, 8.0).stroke(2.0).color(CREAM);
    }
}

fn hearts(view: &View, canvas: &mut Canvas) {
    let dream = view.dream;
    let tuning = &view.rules.tuning;
    if view.rules.arena().swarm.is_some() {
        write(
            canvas,
            vec2(32.0, 42.0),
            30.0,
            Grouped(dream.score.strikes.into()),
        );
        write(canvas, vec2(32.0, 70.0), 14.0, "MOTHS SCATTERED").tracking(2.0);
        return;
    }
    for heart in 0..dream.dreamer.hearts.max(view.rules.hearts()) {
        let at = vec2(48.0 + heart as f32 * 42.0, 44.0);
        let full = heart < dream.dreamer.hearts;
        let beat = if dream.dreamer.hearts == 1 && full {
            sin(view.time * 8.0).max(0.0) * 0.14
        } else {
            0.0
        };
        let jolt = if heart == dream.dreamer.hearts {
            view.scene.hurt.fade() * 0.5
        } else {
            0.0
        };
        canvas
            .sprite("heart", at)
            .frame(usize::from(!full))
            .scale(0.6 + beat + jolt);
    }
    for pip in 0..tuning.stars.per_heart {
        let earned = pip < dream.score.constellations % tuning.stars.per_heart;
        let color = if earned {
            Color::WHITE
        } else {
            CREAM.alpha(0.3)
        };
        canvas
            .sprite("star", vec2(40.0 + pip as f32 * 22.0, 80.0))
            .scale(0.3)
            .tint(color);
    }
}

fn score(game: &TwilightDream, view: &View, canvas: &mut Canvas) {
    let score = &view.dream.score;
    let right = 1248.0;
    write(canvas, vec2(right, 42.0), 40.0, Grouped(view.scene.tally)).right();
    if let Some(best) = game.records.table(&view.rules.arena().id).first() {
        let color = if score.points > best.score {
            AMBER
        } else {
            CREAM.alpha(0.75)
        };
        write(
            canvas,
            vec2(right, 74.0),
            15.0,
            format_args!("BEST {}", Grouped(best.score)),
        )
        .right()
        .tracking(1.5)
        .color(color);
    } else {
        write(canvas, vec2(right, 74.0), 15.0, "SCORE")
            .right()
            .tracking(1.5)
            .alpha(0.75);
    }
    if score.combo > 0 {
        let at = vec2(right - 38.0, 138.0);
        let pop = view.scene.combo_pop.fade();
        shade(canvas, at - Vec2::X * 90.0, vec2(220.0, 64.0), 0.55);
        canvas.circle(at, 38.0).color(INK.alpha(0.65));
        canvas
            .arc(at, 38.0 + pop * 5.0, -FRAC_PI_2, TAU * score.fuse)
            .stroke(4.0)
            .color(AMBER)
            .glow(7.0);
        write(
            canvas,
            at,
            30.0,
            format_args!("×{}", score.multiplier(&view.rules.tuning.score)),
        )
        .center()
        .color(lerp(AMBER, CREAM, pop));
        write(
            canvas,
            at - Vec2::X * 52.0,
            20.0,
            format_args!("{} combo", Grouped(score.combo.into())),
        )
        .right();
    }
}

fn clock(view: &View, canvas: &mut Canvas) {
    let night = &view.rules.night;
    let age = view.dream.age;
    let (name, ticks, part) = match &view.rules.arena().swarm {
        Some(swarm) => (
            &view.rules.arena().name,
            swarm.ticks.saturating_sub(age),
            age as f32 / swarm.ticks as f32,
        ),
        None => (
            &night.phase(night.depth(age)).name,
            age,
            (age % night.phase_ticks) as f32 / night.phase_ticks as f32,
        ),
    };
    write(canvas, vec2(640.0, 30.0), 24.0, Minutes(ticks)).center();
    rule(canvas, vec2(640.0, 52.0), 240.0, CREAM.alpha(0.7));
    canvas
        .sprite("sparkle", vec2(540.0 + part * 200.0, 52.0))
        .size(Vec2::splat(30.0))
        .tint(AMBER);
    write(canvas, vec2(640.0, 70.0), 15.0, name)
        .center()
        .tracking(2.0)
        .alpha(0.85);
}

/// A gauge with a mark at each speed that changes what she can break.
fn speed(view: &View, canvas: &mut Canvas) {
    let tuning = &view.rules.tuning.dreamer;
    let blaze = view.scene.blaze;
    let place = |speed: f32| vec2(470.0 + 340.0 * (speed / tuning.top_speed).min(1.0), 690.0);
    let color = lerp(Color::hex(0xb9a8e0), fire(blaze), blaze.min(1.0));
    canvas
        .line(place(0.0), place(tuning.top_speed))
        .width(10.0)
        .color(INK.alpha(0.55));
    canvas
        .line(place(0.0), place(view.dream.dreamer.velocity.length()))
        .width(5.0)
        .color(color)
        .glow(1.0 + blaze * 5.0);
    for (needed, level, name) in [
        (tuning.ablaze_speed, 1.0, "ABLAZE"),
        (tuning.white_hot_speed, 2.0, "WHITE-HOT"),
    ] {
        let lit = remap(blaze, level - 1.0..level, 0.75..1.0);
        canvas
            .sprite("sparkle", place(needed))
            .size(Vec2::splat(34.0 * lit))
            .tint(fire(level));
        write(canvas, place(needed) - Vec2::Y * 19.0, 14.0, name)
            .center()
            .alpha(lit);
    }
}

/// Names each phase as it begins, and says what it brings.
fn omen(view: &View, canvas: &mut Canvas) {
    let night = &view.rules.night;
    let arena = view.rules.arena();
    let phase = night.phase(night.depth(view.dream.age));
    let (name, omen, age) = match arena.swarm {
        Some(_) => (&arena.name, &arena.motto, view.dream.age),
        None => (&phase.name, &phase.omen, view.dream.age % night.phase_ticks),
    };
    announce(name, omen, age, canvas);
}

/// A great nightmare's name, its lives, and the time until it leaves.
fn visitor(view: &View, canvas: &mut Canvas) {
    let Some(great) = view.dream.nightmares.boss(view.rules) else {
        return;
    };
    let breed = view.rules.bestiary.breed(great.kind);
    if let Some(visitor) = view.rules.night.visitor(great.kind) {
        announce(&visitor.name, &visitor.omen, great.age, canvas);
    }
    for life in 0..breed.lives {
        let at = vec2(
            640.0 + (f32::from(life) - f32::from(breed.lives - 1) / 2.0) * 26.0,
            94.0,
        );
        canvas
            .circle(at, 8.0)
            .color(if life < breed.lives - great.wounds {
                DREAD
            } else {
                INK.alpha(0.7)
            });
        canvas.circle(at, 8.0).stroke(1.5).color(CREAM);
    }
    if let Some(life) = breed.life {
        let half = Vec2::X * 70.0 * remap(great.age as f32, 0.0..life as f32, 1.0..0.0);
        canvas
            .line(vec2(640.0, 109.0) - half, vec2(640.0, 109.0) + half)
            .width(2.0)
            .color(CREAM.alpha(0.8));
    }
}

fn announce(name: &str, omen: &str, age: u32, canvas: &mut Canvas) {
    let shown = remap(age as f32, 0.0..30.0, 0.0..1.0) * remap(age as f32, 290.0..240.0, 0.0..1.0);
    if shown > 0.0 {
        shade(canvas, vec2(640.0, 168.0), vec2(760.0, 140.0), shown * 0.6);
        write(canvas, vec2(640.0, 142.0), 44.0, name)
            .center()
            .tracking(5.0)
            .alpha(shown);
        rule(
            canvas,
            vec2(640.0, 174.0),
            420.0 * Ease::OutCubic.at(shown),
            AMBER.alpha(shown),
        );
        write(canvas, vec2(640.0, 198.0), 21.0, omen)
            .center()
            .alpha(shown);
    }
}

fn lesson_prompt(lesson: Lesson, pointing: bool, view: &View, canvas: &mut Canvas) {
    let gathered = format_args!(
        "It bursts, and every {} of them mend a heart.",
        view.rules.tuning.stars.per_heart
    );
    let (heading, more): (_, &dyn Display) = match lesson.topic {
        Topic::Catch => (
            "Hold [{grapple}] to catch a lantern",
            &format_args!(
                "{} You can fall for ever, so take your time.",
                if pointing {
                    "Point at the one you want."
                } else {
                    "Aim with the mouse or a stick."
                }
            ),
        ),
        Topic::Reel => (
            "While you swing, hold [{reel}] to reel in",
            &canvas.prompt("A shorter rope is a faster one. Lean with [{left}] and [{right}]."),
        ),
        Topic::Fly => ("Let go while you are ablaze", &"You keep all your speed."),
        Topic::Strike => (
            "Fly through nightmares while ablaze",
            &"Touch one while you are slow, and it bites.",
        ),
        Topic::Gather => ("Gather every star of a constellation", &gathered),
    };
    let shown = (lesson.age as f32 / 20.0).min(1.0);
    let color = if lesson.done { FROST } else { CREAM };
    shade(canvas, vec2(640.0, 606.0), vec2(960.0, 130.0), shown * 0.95);
    write(canvas, vec2(640.0, 590.0), 30.0, canvas.prompt(heading))
        .center()
        .color(color)
        .alpha(shown);
    write(canvas, vec2(640.0, 624.0), 21.0, more)
        .center()
        .color(AMBER.lerp(CREAM, 0.45))
        .alpha(shown);
}
