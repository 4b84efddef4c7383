//! The loop's clock, what the door still wants, captions and results.

use super::PlayView;
use super::pixels::{Seconds, TINY, fill, heading, label, panel, rimmed};
use crate::palette::{
    CREAM, CYAN, DUSK, INK, LILAC, MAROON, NIGHT, ORANGE, PINK, RED, VIOLET, YELLOW,
};
use crate::play::AFTERMATH;
use crate::progress::Progress;
use crate::rules::{Fate, Presence, Tag};
use crate::stage::SPEECH;
use jamjack_api::TICKS_PER_SECOND;
use jamjack_api::prelude::*;

const WAYS_OUT: &str = "[{undo}] undo   [{restart}] restart\n[{hurry}] hurry   [{menu}] levels";

pub fn draw(canvas: &mut Canvas, view: &PlayView, progress: &Progress) {
    if view.loop_ticks() > 0 {
        clock(canvas, view);
        goals(canvas, view);
    } else if view.play.stage.party > 0 {
        the_end(canvas, view, progress);
    }
    let escaped = view.play.world.fate == Fate::Escaped;
    if escaped {
        result(canvas, view);
    }
    // A friend gets to finish their thanks.
    if !escaped || view.play.stage.speech.is_running() {
        caption(canvas, view);
    }
}

fn clock(canvas: &mut Canvas, view: &PlayView) {
    let length = view.loop_ticks();
    let play = view.play;
    let left = length.saturating_sub(view.time());
    let (bright, dark) = match left {
        _ if play.pause.is_running() || play.bullet.is_some() => (CREAM, CYAN),
        ..TICKS_PER_SECOND => (PINK, RED),
        _ => (YELLOW, ORANGE),
    };
    fill(canvas, Vec2::ZERO, vec2(128.0, 11.0), INK);
    let sand = (view.hand() * 4.0).min(3.0) as usize;
    canvas
        .sprite("hourglass", vec2(3.5, 3.5))
        .frame(if play.stage.ripple.fade() > 0.6 {
            4
        } else {
            sand
        });
    canvas
        .text(vec2(8.0, 0.0), Seconds(left))
        .style(TINY)
        .color(bright);
    let title = format_args!("{} {}", play.number + 1, view.level.sheet.title);
    canvas
        .text(vec2(64.0, 0.0), title)
        .style(TINY)
        .center()
        .color(LILAC);

    let width = (128.0 * (1.0 - view.hand())).round();
    fill(canvas, vec2(0.0, 8.0), vec2(128.0, 2.0), NIGHT);
    fill(canvas, vec2(0.0, 8.0), vec2(width, 1.0), bright);
    fill(canvas, vec2(0.0, 9.0), vec2(width, 1.0), dark);
    for second in 1..length.div_ceil(TICKS_PER_SECOND).min(32) {
        let x = 128.0 * (second * TICKS_PER_SECOND) as f32 / length as f32;
        fill(canvas, vec2(x, 8.0), vec2(1.0, 2.0), INK);
    }
}

fn goals(canvas: &mut Canvas, view: &PlayView) {
    let world = &view.play.world;
    let mut x = 124.5;
    let rattled = (world.entities().iter().zip(&view.play.stage.puppets))
        .any(|(entity, puppet)| entity.tile(view.level).has(Tag::Exit) && puppet.stir.is_running());
    for (tag, icon) in [
        (Tag::MustHold, "key"),
        (Tag::MustSave, "heart"),
        (Tag::MustHit, "clock"),
    ] {
        for entity in world.tagged(view.level, tag) {
            let met = matches!(entity.presence, Presence::Held | Presence::Saved)
                || tag == Tag::MustHit && entity.unstuck;
            let icon = canvas.sprite("icons", vec2(x, 3.5)).named(icon);
            icon.flash(if rattled { RED } else { VIOLET }, f32::from(!met));
            x -= 6.0;
        }
    }
}

fn caption(canvas: &mut Canvas, view: &PlayView) {
    let play = view.play;
    let sheet = &view.level.sheet;
    let tuning = view.tuning;
    let speech = play
        .stage
        .speech
        .is_running()
        .then(|| view.level.tile(play.stage.speaker));
    let stuck_for = play.stage.age.checked_sub(tuning.hint_after);
    let (text, color, age) = match (speech, stuck_for) {
        _ if play.ended > AFTERMATH / 2 && play.world.fate != Fate::Escaped => (
            "Not this time.\n[{undo}] undo   [{restart}] restart",
            PINK,
            u32::MAX,
        ),
        (Some(speaker), _) => (
            speaker.says.as_str(),
            PINK,
            SPEECH.saturating_sub(play.stage.speech.remaining()),
        ),
        _ if play.stage.party > 0 => (
            "Stay as long as you like.\n[{menu}] level select",
            CREAM,
            u32::MAX,
        ),
        (_, Some(ticks)) if !sheet.hint.is_empty() => {
            let period = tuning.caption_time.max(1);
            let pages = [
                (sheet.hint.as_str(), CYAN),
                (WAYS_OUT, LILAC),
                (sheet.text.as_str(), CREAM),
            ];
            let (text, color) = pages[(ticks / period) as usize % pages.len()];
            (text, color, ticks % period)
        }
        _ => (sheet.text.as_str(), CREAM, play.stage.age),
    };
    // Outlines are enough against the night, but not against sand.
    if view.loop_ticks() == 0 {
        fill(canvas, vec2(0.0, 112.0), vec2(128.0, 16.0), INK);
    }
    let text = canvas.prompt(text);
    let text = canvas
        .text(vec2(64.0, 127.0), text)
        .style(TINY)
        .wrap(126.0)
        .center()
        .bottom();
    text.color(color).outline(INK, 1.0).reveal(age as usize);
}

fn result(canvas: &mut Canvas, view: &PlayView) {
    let play = view.play;
    let record = play.record(view.level);
    let Some(age) = play.ended.checked_sub(AFTERMATH / 2) else {
        return;
    };
    let top = Ease::OutBack
        .between(132.0, 75.0, age as f32 / 14.0)
        .round();
    panel(canvas, Rect::new(13.0, top - 1.0, 102.0, 37.0), INK, INK);
    panel(
        canvas,
        Rect::new(14.0, top, 100.0, 35.0),
        NIGHT,
        if record.star { YELLOW } else { VIOLET },
    );
    let (words, color) = if record.secret {
        ("Secret found!", CYAN)
    } else {
        ("Just in time!", CREAM)
    };
    heading(canvas, top + 3.0, color, words);
    label(
        canvas,
        64.0,
        top + 16.0,
        LILAC,
        format_args!("{}s, on loop {}", Seconds(record.ticks), play.loops + 1),
    );
    let (verdict, color) = if record.star {
        ("under", YELLOW)
    } else {
        ("a star for", VIOLET)
    };
    label(
        canvas,
        64.0,
        top + 25.0,
        color,
        format_args!("{verdict} {}s", view.level.sheet.par),
    );
    for x in [23.5, 104.5] {
        let hop = if record.star {
            wave(age.into(), 40).abs() * 2.0
        } else {
            0.0
        };
        rimmed(
            canvas,
            "icons",
            vec2(x, top + 25.5 - hop.round()),
            INK,
            |star| star.named("big-star").flash(DUSK, f32::from(!record.star)),
        );
    }
}

fn the_end(canvas: &mut Canvas, view: &PlayView, progress: &Progress) {
    let top = Ease::OutBounce
        .between(-24.0, 4.0, view.play.stage.party as f32 / 70.0)
        .round();
    canvas
        .text(vec2(64.0, top), "The End")
        .center()
        .color(CREAM)
        .outline(MAROON, 1.0);
    let tally = format_args!("★ {} of {}", progress.stars(), progress.cleared());
    canvas
        .text(vec2(64.0, top + 11.0), tally)
        .style(TINY)
        .center()
        .color(YELLOW)
        .outline(MAROON, 1.0);
}
