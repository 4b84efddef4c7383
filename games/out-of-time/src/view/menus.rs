//! The title, the level select and the chapter cards.

use super::backdrop;
use super::pixels::{Seconds, TINY, dot, fill, heading, label, panel, rimmed};
use crate::campaign::Campaign;
use crate::palette::{BLUE, CREAM, CYAN, DUSK, INK, LILAC, NIGHT, PINK, RED, VIOLET, YELLOW};
use crate::progress::Progress;
use crate::rules::{Cell, Ground, Level, Tag};
use crate::tuning::Tuning;
use jamjack_api::prelude::*;
use std::f32::consts::TAU;

pub const TITLE_MENU: MenuLayout =
    MenuLayout::column(2, vec2(64.0, 116.0), vec2(56.0, 8.0)).gap(1.0);
const FRIENDS: [&str; 8] = [
    "chick", "frog", "rabbit", "mouse", "bear", "cat", "penguin", "fox",
];

pub fn level_grid(campaign: &Campaign) -> MenuLayout {
    MenuLayout::grid(campaign.count(), 8, vec2(64.0, 47.0), vec2(13.0, 11.0))
}

pub fn title(canvas: &mut Canvas, menu: &Menu, progress: &Progress) {
    let ticks = canvas.ticks();
    backdrop::night(canvas, (ticks % 600) as f32 / 600.0);
    canvas.sprite("logo", vec2(64.0, 30.0 + wave(ticks, 200).round()));
    carousel(canvas, vec2(64.0, 82.0));
    let first = if progress.cleared() == 0 {
        "Begin"
    } else {
        "Continue"
    };
    for (item, name) in [first, "Levels"].into_iter().enumerate() {
        let y = TITLE_MENU.rect(item).min.y;
        let chosen = item == menu.selected();
        label(canvas, 64.0, y, if chosen { YELLOW } else { LILAC }, name);
        if chosen {
            let reach = 22.0 + wave(ticks, 50).round();
            label(canvas, 64.0 - reach, y, CYAN, "▶");
            label(canvas, 65.0 + reach, y, CYAN, "◀");
        }
    }
}

/// The hero on her island, with her friends going round and round it.
fn carousel(canvas: &mut Canvas, middle: Vec2) {
    let ticks = canvas.ticks();
    let turn = (ticks % 720) as f32 / 720.0;
    let on_ring = |share: f32| polar(share * TAU, 1.0) * vec2(46.0, 13.0);
    for in_front in [false, true] {
        for bead in (0..60).map(|bead| on_ring(bead as f32 / 60.0 + turn)) {
            if (bead.y > 0.0) == in_front {
                dot(
                    canvas,
                    middle + bead + Vec2::Y * 4.0,
                    if in_front { CYAN } else { BLUE },
                );
            }
        }
        for (index, friend) in FRIENDS.into_iter().enumerate() {
            let offset = on_ring(turn + index as f32 / FRIENDS.len() as f32);
            if (offset.y > 0.0) == in_front {
                rimmed(canvas, friend, middle + offset, INK, |it| {
                    it.animation("move", ticks).flip_x(in_front)
                });
            }
        }
        if !in_front {
            canvas.sprite("island", middle + Vec2::Y * 2.0);
            rimmed(canvas, "hero", middle - vec2(5.0, 7.0), INK, |hero| {
                hero.animation("idle", ticks)
            });
            rimmed(canvas, "door", middle - vec2(-8.0, 9.0), INK, |door| {
                door.animation("open", ticks)
            });
        }
    }
}

pub fn story(canvas: &mut Canvas, level: usize, age: u32) {
    let campaign = Campaign::load(&canvas.assets);
    let chapter = campaign.chapter(level);
    backdrop::night(canvas, (age % 600) as f32 / 600.0);
    label(
        canvas,
        64.0,
        8.0,
        VIOLET,
        format_args!("Chapter {}", campaign.place(level).0 + 1),
    );
    heading(canvas, 16.0, YELLOW, &chapter.title);
    canvas
        .sprite("tower", vec2(64.0, 56.0 + wave(age.into(), 180).round()))
        .frame(campaign.place(level).0);
    let text = canvas
        .text(vec2(64.0, 85.0), &chapter.story)
        .style(TINY)
        .wrap(120.0)
        .center();
    text.color(CREAM)
        .outline(INK, 1.0)
        .reveal(age as usize * 2 / 3);
    let prompt = canvas.prompt("[{confirm}] go on");
    label(
        canvas,
        64.0,
        119.0,
        if age % 80 < 40 { LILAC } else { VIOLET },
        prompt,
    );
}

pub fn select(canvas: &mut Canvas, menu: &Menu, progress: &Progress) {
    let campaign = Campaign::load(&canvas.assets);
    let ticks = canvas.ticks();
    let last_open = progress.last_open(&campaign, &Tuning::load(&canvas.assets));
    let grid = level_grid(&campaign);
    let chosen = menu.selected();
    backdrop::night(canvas, chosen as f32 / campaign.count() as f32);
    heading(canvas, 3.0, YELLOW, &campaign.chapter(chosen).title);
    for number in 0..campaign.count() {
        let record = progress.record(campaign.name(number));
        let lift = if number == chosen {
            wave(ticks, 60).abs().round()
        } else {
            0.0
        };
        let rect = grid.rect(number).moved(-Vec2::Y * lift);
        let (inside, border, ink) = match record {
            Some(_) => (BLUE, CYAN, CREAM),
            None if number <= last_open => (DUSK, VIOLET, CREAM),
            None => (INK, NIGHT, DUSK),
        };
        panel(
            canvas,
            rect,
            inside,
            if number == chosen { YELLOW } else { border },
        );
        if number == campaign.ending() {
            canvas
                .sprite("icons", rect.center())
                .named("heart")
                .flash(DUSK, f32::from(number > last_open));
        } else {
            canvas
                .text(rect.point(0.5, 0.0) + vec2(0.5, 2.0), number + 1)
                .style(TINY)
                .center()
                .color(ink);
        }
        for (earned, icon, x) in [
            (record.map(|r| r.star), "star", 1.0),
            (record.map(|r| r.secret), "heart", 0.0),
        ] {
            if earned == Some(true) {
                let corner = rect.point(x, 0.0) + vec2(1.5 - 3.0 * x, 0.5);
                canvas.sprite("icons", corner.floor() + 0.5).named(icon);
            }
        }
    }
    panel(canvas, Rect::new(4.0, 81.0, 120.0, 36.0), NIGHT, DUSK);
    if chosen > last_open {
        label(canvas, 64.0, 95.0, VIOLET, "All in good time.");
    } else {
        preview(canvas, &campaign, chosen, progress);
    }
    let prompt = canvas.prompt("[{confirm}] play");
    canvas
        .text(vec2(5.0, 119.0), prompt)
        .style(TINY)
        .color(LILAC);
    let stars = format_args!("★ {}/{}", progress.stars(), campaign.ending());
    canvas
        .text(vec2(124.0, 119.0), stars)
        .style(TINY)
        .right()
        .color(YELLOW);
}

fn preview(canvas: &mut Canvas, campaign: &Campaign, number: usize, progress: &Progress) {
    let level = campaign.level(&canvas.assets, number);
    miniature(canvas, &level, vec2(8.0, 86.0));
    label(canvas, 82.0, 85.0, CREAM, &level.sheet.title);
    match progress.record(campaign.name(number)) {
        _ if number == campaign.ending() => return label(canvas, 82.0, 99.0, PINK, "No hurry."),
        Some(record) => label(
            canvas,
            82.0,
            96.0,
            CYAN,
            format_args!("best {}s", Seconds(record.ticks)),
        ),
        None => label(canvas, 82.0, 96.0, VIOLET, "still looping"),
    }
    label(
        canvas,
        82.0,
        105.0,
        LILAC,
        format_args!("★ for {}s", level.sheet.par),
    );
}

fn miniature(canvas: &mut Canvas, level: &Level, corner: Vec2) {
    const MARKS: [(Tag, Color); 5] = [
        (Tag::MustHold, YELLOW),
        (Tag::Exit, CREAM),
        (Tag::MustSave, PINK),
        (Tag::Kissable, PINK),
        (Tag::Harmful, RED),
    ];
    fill(canvas, corner - 1.0, vec2(34.0, 28.0), INK);
    for cell in Cell::all() {
        let tile = level.tile(cell);
        let color = match MARKS.into_iter().find(|&(tag, _)| tile.has(tag)) {
            Some((_, color)) => color,
            None if cell == level.start => CYAN,
            None if !tile.is_scenery() || tile.ground == Ground::Sea => BLUE,
            None if tile.ground.is_solid() => VIOLET,
            None if tile.ground == Ground::Floor => DUSK,
            None => continue,
        };
        fill(
            canvas,
            corner + vec2(cell.x.into(), cell.y.into()) * 2.0,
            Vec2::splat(2.0),
            color,
        );
    }
}
