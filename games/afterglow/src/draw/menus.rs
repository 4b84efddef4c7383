//! The title's choices, the list of sections and the results.

use super::{INK, SHADE, diamond, little_sun};
use crate::journey::{Journey, Place};
use crate::records::{Records, Tally};
use crate::screen::{Choice, ENDING_PAUSE, choices, sections_layout, title_layout};
use crate::tuning::Look;
use jamjack_api::prelude::*;
use std::fmt::Display;

pub fn title(menu: &Menu, records: &Records, canvas: &mut Canvas) {
    let layout = title_layout(records);
    let flame = Look::get(&canvas.assets).flame;
    for (item, choice) in choices(records).iter().enumerate() {
        let label = match choice {
            Choice::Continue => "CONTINUE",
            Choice::Begin if records.bookmark.is_some() => "BEGIN AGAIN",
            Choice::Begin => "BEGIN",
            Choice::Sections => "SECTIONS",
            Choice::Loom => "THE LOOM",
        };
        let at = layout.rect(item).center();
        let selected = item == menu.selected();
        let color = if selected { flame } else { INK.alpha(0.6) };
        canvas
            .text(at, label)
            .size(10.5)
            .tracking(3.0)
            .center()
            .middle()
            .color(color);
        for way in [-1.0, 1.0].into_iter().filter(|_| selected) {
            let inner = Ease::OutCubic.between(78.0, 62.0, (menu.age() as f32 / 10.0).min(1.0));
            canvas
                .polygon(diamond(at + Vec2::X * inner * way, vec2(2.2, 3.6)))
                .color(flame);
            let [from, to] = [7.0, 40.0].map(|gap| at + Vec2::X * (inner + gap) * way);
            canvas
                .line(from, to)
                .width(0.7)
                .glow(4.0)
                .color(flame.alpha(0.7));
        }
    }
    if let Some(best) = records.journey {
        footer(
            canvas,
            1.0,
            format_args!(
                "best {}   ·   {} of {} motes",
                Minutes(best.ticks),
                best.motes,
                best.motes_seen
            ),
        );
    }
}

pub fn sections(menu: &Menu, records: &Records, canvas: &mut Canvas) {
    let journey = Journey::get(&canvas.assets);
    let look = Look::get(&canvas.assets);
    let screen = canvas.screen();
    let layout = sections_layout(&journey, records);
    canvas.gradient(screen, SHADE.alpha(0.97), SHADE.alpha(0.85));
    canvas
        .text(vec2(320.0, 26.0), "SECTIONS")
        .size(13.0)
        .tracking(5.0)
        .center()
        .color(INK);
    for (index, section) in journey.sections.iter().enumerate() {
        let card = layout.rect(index).grown(-2.0);
        let open = layout.is_enabled(index);
        let selected = index == menu.selected();
        let alpha = if open { 1.0 } else { 0.3 };
        canvas.gradient(
            card,
            section.sky.0,
            section.sky.0.lerp(section.sky.1, alpha),
        );
        let frame = canvas.rect(card).stroke(if selected { 1.2 } else { 0.5 });
        if selected {
            frame.color(look.flame).glow(6.0)
        } else {
            frame.color(INK.alpha(0.25 * alpha))
        };
        canvas
            .text(card.min + vec2(16.0, 21.0), index + 1)
            .size(14.0)
            .center()
            .middle()
            .color(INK)
            .alpha(0.5 * alpha);
        let name = if open {
            section.name.as_str()
        } else {
            "· · ·"
        };
        canvas
            .text(card.min + vec2(33.0, 8.0), name)
            .size(8.5)
            .tracking(1.0)
            .color(INK)
            .alpha(alpha);
        if open && index == records.sections.len() {
            canvas
                .text(card.min + vec2(33.0, 23.0), "not yet crossed")
                .size(8.0)
                .color(INK.alpha(0.5));
        } else if let Some(best) = records.sections.get(index) {
            let color = if best.motes >= best.motes_seen {
                look.flame
            } else {
                INK.alpha(0.65)
            };
            let figures = format_args!(
                "{}    ◆ {} / {}",
                Minutes(best.ticks),
                best.motes,
                best.motes_seen
            );
            canvas
                .text(card.min + vec2(33.0, 23.0), figures)
                .size(8.0)
                .color(color);
            let color = if section.is_within_par(best.ticks) {
                look.flame
            } else {
                INK.alpha(0.2)
            };
            little_sun(card.max - vec2(11.0, 14.0), color, canvas);
        }
    }
    let par = Minutes(journey.at(Place::Section(menu.selected())).par * 60);
    let suns = records.suns(&journey);
    let aim = format_args!(
        "cross it in {par} for a sun   ·   {suns} of {} suns",
        journey.sections.len()
    );
    canvas
        .text(vec2(320.0, 310.0), aim)
        .size(8.5)
        .tracking(0.6)
        .center()
        .color(look.flame);
    let deed = if menu.selected() < records.sections.len() {
        "race your ghost"
    } else {
        "play"
    };
    let [confirm, cancel] = ["confirm", "cancel"].map(|action| canvas.binding(action));
    footer(
        canvas,
        1.0,
        format_args!("{confirm} to {deed}   ·   {cancel} to go back"),
    );
}

pub fn ending(total: Tally, age: u32, records: &Records, canvas: &mut Canvas) {
    let from = |start: u32| remap(age as f32, start as f32..start as f32 + 50.0, 0.0..1.0);
    let flame = Look::get(&canvas.assets).flame;
    canvas
        .text(vec2(470.0, 62.0), "MORNING")
        .size(24.0)
        .tracking(9.0)
        .center()
        .color(INK)
        .alpha(from(40));
    let words = "It was never gone. Somebody had to carry it.";
    canvas
        .text(vec2(470.0, 98.0), words)
        .size(9.0)
        .tracking(0.4)
        .center()
        .color(INK)
        .alpha(from(90) * 0.8);
    let best = records.journey.unwrap_or(total);
    let journey = Journey::get(&canvas.assets);
    // The ruins on the horizon would stand among the figures.
    canvas
        .rect(Rect::new(381.0, 122.0, 178.0, 134.0))
        .rounded(5.0)
        .color(SHADE.alpha(from(100) * 0.55));
    let rows: [(&str, &dyn Display); 6] = [
        ("time", &Minutes(total.ticks)),
        ("best time", &Minutes(best.ticks)),
        ("falls", &total.falls),
        (
            "motes",
            &format_args!("{} / {}", total.motes, total.motes_seen),
        ),
        (
            "suns",
            &format_args!("{} / {}", records.suns(&journey), journey.sections.len()),
        ),
        ("score", &total.score()),
    ];
    for (row, (label, value)) in (0..).zip(rows) {
        let y = 132.0 + row as f32 * 20.0;
        let alpha = from(120 + row * 14);
        canvas
            .text(vec2(395.0, y), label)
            .size(10.0)
            .tracking(1.5)
            .color(INK)
            .alpha(alpha * 0.8);
        canvas
            .text(vec2(545.0, y), value)
            .size(10.0)
            .right()
            .color(flame)
            .alpha(alpha);
        canvas
            .line(vec2(395.0, y + 16.0), vec2(545.0, y + 16.0))
            .width(0.5)
            .color(INK.alpha(alpha * 0.2));
    }
    footer(
        canvas,
        from(ENDING_PAUSE),
        canvas.prompt("{retry} to begin again   ·   {confirm} for the title"),
    );
}

fn footer(canvas: &mut Canvas, alpha: f32, words: impl Display) {
    canvas
        .text(vec2(320.0, 338.0), words)
        .size(8.5)
        .tracking(0.6)
        .center()
        .color(INK)
        .alpha(alpha * 0.7);
}
