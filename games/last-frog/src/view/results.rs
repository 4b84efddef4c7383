//! How a run went.

use super::ui::{self, label};
use crate::records::Records;
use crate::results::Results;
use crate::rules::Rules;
use crate::run::Run;
use crate::screen::SCREEN;
use jamjack_api::prelude::*;

pub fn draw(canvas: &mut Canvas, results: &Results, run: &Run, records: &Records, rules: &Rules) {
    let age = run.ending.as_ref().map_or(0.0, |ending| ending.age as f32);
    let Some(ticks) = results.shown_for() else {
        if !results.won {
            canvas.grade(Grade {
                saturation: remap(age, 0.0..40.0, 1.0..0.25),
                ..Grade::default()
            });
        }
        return;
    };
    let shown = Ease::OutCubic.at(ticks as f32 / 20.0);
    canvas
        .rect(SCREEN)
        .color(ui::NIGHT.alpha(shown * if results.won { 0.35 } else { 0.7 }));
    canvas.translate(Vec2::Y * ((1.0 - shown) * 60.0).round());
    let (heading, line, color) = match results.won {
        true => (
            "The world grows back",
            "The last engine stops. You are not the last frog any more.",
            ui::LIME,
        ),
        false => (
            "The pond falls silent",
            "But moss is patient, and so are frogs.",
            ui::DANGER,
        ),
    };
    label(canvas, vec2(320.0, 22.0), heading)
        .size(24.0)
        .center()
        .color(color)
        .shadow(ui::NIGHT, Vec2::Y * 3.0);
    label(canvas, vec2(320.0, 60.0), line).center();
    let counted = Ease::OutCubic.at(ticks as f32 / 60.0);
    statistics(
        canvas,
        Rect::new(84.0, 86.0, 200.0, 190.0),
        counted,
        results,
        run,
        records,
        rules,
    );
    spells(
        canvas,
        Rect::new(296.0, 86.0, 260.0, 190.0),
        counted,
        run,
        rules,
    );
    let spell = if results.news.first_spells > 0 {
        "You have mastered a new spell to start with."
    } else {
        ""
    };
    let news = match results.news.night {
        Some(night) => format_args!("{} is open. {spell}", rules.nights.name(night)),
        None => format_args!("{spell}"),
    };
    label(canvas, vec2(320.0, 288.0), news)
        .center()
        .color(ui::GOLD);
    for (place, (_, text)) in results.choices().iter().enumerate() {
        ui::button(canvas, &results.menu, &results.layout(), place, text);
    }
}

fn statistics(
    canvas: &mut Canvas,
    rect: Rect,
    counted: f32,
    results: &Results,
    run: &Run,
    records: &Records,
    rules: &Rules,
) {
    ui::panel(canvas, rect, ui::SLATE, ui::STEEL);
    canvas.sprite("vine", rect.min + vec2(10.0, 6.0));
    let count = |total: u32| (total as f32 * counted).round() as u32;
    let rows = [
        ("Survived", format_args!("{}", Minutes(count(run.clock)))),
        ("Level", format_args!("{}", count(run.growth.level))),
        (
            "Machines scrapped",
            format_args!("{}", count(run.tally.kills)),
        ),
        ("Bosses beaten", format_args!("{}", run.tally.bosses)),
        (
            "Moss regrown",
            format_args!("{} m²", count(run.moss.area())),
        ),
    ];
    for (row, (name, value)) in rows.into_iter().enumerate() {
        let y = rect.min.y + 16.0 + row as f32 * 19.0;
        canvas
            .text(vec2(rect.min.x + 16.0, y), name)
            .color(ui::MIST);
        canvas
            .text(vec2(rect.max.x - 16.0, y), value)
            .right()
            .color(ui::CREAM);
    }
    let score = (run.score(rules) as f64 * f64::from(counted)) as i64;
    label(canvas, rect.point(0.5, 0.0) + Vec2::Y * 122.0, score)
        .size(24.0)
        .center()
        .color(ui::GOLD);
    let (best, color) = match results.news.best_score {
        true => (format_args!("★ Your best score ★"), ui::LIME),
        false => (format_args!("Best {}", records.best_score), ui::MIST),
    };
    canvas
        .text(rect.point(0.5, 1.0) - Vec2::Y * 28.0, best)
        .center()
        .color(color);
}

fn spells(canvas: &mut Canvas, rect: Rect, counted: f32, run: &Run, rules: &Rules) {
    ui::panel(canvas, rect, ui::SLATE, ui::STEEL);
    canvas
        .sprite("vine", rect.max - vec2(10.0, 6.0))
        .flip_x(true)
        .flip_y(true);
    canvas
        .text(rect.min + vec2(14.0, 9.0), "DAMAGE BY SPELL")
        .font("tiny")
        .color(ui::MIST);
    let most = run
        .build
        .spells
        .iter()
        .map(|known| run.tally.damage_by(known.id))
        .fold(1.0, f64::max);
    let step = (165.0 / run.build.spells.len() as f32).min(32.0).floor();
    for (row, known) in run.build.spells.iter().enumerate() {
        let spell = &rules.spells[known.id];
        let at = rect.min + vec2(26.0, 36.0 + row as f32 * step);
        let damage = run.tally.damage_by(known.id) * f64::from(counted);
        canvas
            .sprite("icons", at)
            .named(rules.spells.name(known.id));
        canvas
            .text(at + vec2(20.0, -10.0), &spell.title)
            .color(ui::CREAM);
        ui::pips(
            canvas,
            at + vec2(128.0, -7.0),
            3.0,
            known.level,
            spell.levels.len(),
        );
        canvas
            .text(at + vec2(218.0, -10.0), damage as u64)
            .right()
            .color(ui::MIST);
        let color = rules.projectiles[spell.projectile_at(known.level, &rules.projectiles)].color;
        ui::bar(
            canvas,
            Rect::at(at + vec2(21.0, 4.0), vec2(196.0, 4.0)),
            (damage / most) as f32,
            color,
        );
    }
}
