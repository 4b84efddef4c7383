//! The title screen and the results, with their table of best dreams.

use super::lettering::{Grouped, rule, shade, write};
use super::{View, wishes};
use crate::layout::{RESULTS_MENU, WAKING_TICKS, title_menu};
use crate::palette::{AMBER, CREAM, INK};
use crate::records::{ROWS, Record};
use crate::state::TwilightDream;
use jamjack_api::prelude::*;

pub fn title(game: &TwilightDream, menu: &Menu, view: &View, canvas: &mut Canvas) {
    let ticks = canvas.ticks();
    // Each arena comes up out of the dark, while the lettering stays.
    if game.shown < 20 {
        canvas
            .rect(canvas.screen())
            .color(INK.alpha(1.0 - game.shown as f32 / 20.0));
    }
    canvas
        .gradient(
            Rect::new(0.0, 0.0, 380.0, 720.0),
            INK.alpha(0.86),
            INK.alpha(0.62),
        )
        .horizontal();
    canvas
        .gradient(
            Rect::new(380.0, 0.0, 340.0, 720.0),
            INK.alpha(0.62),
            INK.alpha(0.0),
        )
        .horizontal();
    canvas
        .sprite("logo", vec2(320.0, 176.0 + wave(ticks, 300) * 4.0))
        .scale(0.62);

    let layout = title_menu(view.rules);
    for (index, arena) in view.rules.arenas.iter().enumerate() {
        let at = layout.rect(index).point(0.0, 0.5) + Vec2::X * 34.0;
        if index == menu.selected() {
            let eased = Ease::OutCubic.at(game.shown as f32 / 12.0);
            canvas
                .sprite("lantern", at - vec2(22.0, 2.0))
                .scale(0.5)
                .rotation(wave(ticks, 140) * 0.15);
            write(canvas, at + vec2(10.0 * eased, -11.0), 30.0, &arena.name).color(AMBER);
            write(canvas, at + vec2(10.0, 17.0), 17.0, &arena.motto).alpha(eased);
        } else {
            write(canvas, at, 25.0, &arena.name).alpha(0.7);
        }
    }
    wishes::scarf_picker(&game.records, view, canvas);
    let choice = view
        .rules
        .scarves
        .iter()
        .skip(1)
        .any(|scarf| scarf.wishes <= game.records.wishes());
    let keys = if choice {
        "[{confirm}]  Fall asleep      [{left}] [{right}]  Scarf"
    } else {
        "[{confirm}]  Fall asleep"
    };
    write(canvas, vec2(110.0, 682.0), 19.0, canvas.prompt(keys))
        .tracking(1.0)
        .alpha(0.8 + wave(ticks, 120) * 0.2);

    let records = game.records.table(&view.rules.arena().id);
    canvas
        .rect(Rect::new(830.0, 484.0, 426.0, 212.0))
        .rounded(14.0)
        .color(INK.alpha(0.84));
    wishes::list(vec2(1043.0, 514.0), &game.records, false, 1.0, view, canvas);
    if let Some(best) = records.first() {
        let words = format_args!("Best  {}  in  {}", Grouped(best.score), Minutes(best.ticks));
        shade(canvas, vec2(1130.0, 462.0), vec2(340.0, 64.0), 0.8);
        write(canvas, vec2(1236.0, 462.0), 20.0, words).right();
    }
}

pub fn results(
    game: &TwilightDream,
    menu: &Menu,
    row: Option<usize>,
    view: &View,
    canvas: &mut Canvas,
) {
    let shown = Ease::InOutSine.at(game.shown as f32 / WAKING_TICKS as f32);
    let dream = view.dream;
    let arena = view.rules.arena();
    let night = &view.rules.night;
    let edge = INK.alpha(shown * 0.2);
    let middle = INK.alpha(shown * 0.8);
    for (left, width, from, to) in [
        (0.0, 200.0, edge, middle),
        (200.0, 880.0, middle, middle),
        (1080.0, 200.0, middle, edge),
    ] {
        canvas
            .gradient(Rect::new(left, 0.0, width, 720.0), from, to)
            .horizontal();
    }
    write(canvas, vec2(640.0, 88.0), 54.0, "You wake")
        .center()
        .tracking(6.0)
        .alpha(shown);
    if arena.swarm.is_some() {
        write(canvas, vec2(640.0, 136.0), 20.0, &arena.name)
            .center()
            .alpha(shown * 0.8);
    } else {
        let phase = &night.phase(night.depth(dream.age)).name;
        write(
            canvas,
            vec2(640.0, 136.0),
            20.0,
            format_args!("{}  ·  {phase}", arena.name),
        )
        .center()
        .alpha(shown * 0.8);
    }
    rule(
        canvas,
        vec2(640.0, 164.0),
        520.0 * shown,
        AMBER.alpha(shown),
    );
    let counted = Ease::OutCubic.at(game.shown as f32 / 80.0);
    let points = (dream.score.points as f64 * f64::from(counted)) as u64;
    write(canvas, vec2(640.0, 218.0), 76.0, Grouped(points))
        .center()
        .color(AMBER)
        .alpha(shown);
    let newly = game.wishes_before + 1..=game.records.wishes();
    if let Some(scarf) = view
        .rules
        .scarves
        .iter()
        .rfind(|scarf| newly.contains(&scarf.wishes))
    {
        let words = format_args!("You find the {} by your pillow.", scarf.name);
        write(canvas, vec2(640.0, 584.0), 21.0, words)
            .center()
            .color(scarf.color.lerp(CREAM, 0.4))
            .alpha(counted);
    }
    if row == Some(0) {
        write(canvas, vec2(640.0, 268.0), 17.0, "YOUR FINEST DREAM YET")
            .center()
            .tracking(4.0)
            .alpha(counted);
    }
    let score = &dream.score;
    let figures: [(&str, &dyn std::fmt::Display); 4] = [
        ("ASLEEP", &Minutes(dream.age)),
        ("NIGHTMARES", &Grouped(score.strikes.into())),
        ("BEST COMBO", &Grouped(score.best_combo.into())),
        ("CONSTELLATIONS", &score.constellations),
    ];
    for (column, (label, figure)) in figures.into_iter().enumerate() {
        let x = 385.0 + column as f32 * 170.0;
        write(canvas, vec2(x, 318.0), 30.0, figure)
            .center()
            .alpha(shown);
        write(canvas, vec2(x, 346.0), 13.0, label)
            .center()
            .tracking(2.0)
            .alpha(shown * 0.7);
    }
    table(
        canvas,
        vec2(410.0, 394.0),
        game.records.table(&arena.id),
        row,
        shown,
    );
    wishes::list(vec2(870.0, 394.0), &game.records, true, shown, view, canvas);

    for (index, label) in ["Dream again", "Choose a dream"].into_iter().enumerate() {
        let rect = RESULTS_MENU.rect(index);
        let chosen = index == menu.selected();
        let color = if chosen { AMBER } else { CREAM.alpha(0.6) }.alpha(shown);
        canvas
            .rect(rect)
            .rounded(24.0)
            .color(INK.alpha(shown * 0.6));
        canvas
            .rect(rect)
            .rounded(24.0)
            .stroke(if chosen { 2.0 } else { 1.0 })
            .color(color);
        write(canvas, rect.center(), 23.0, label)
            .center()
            .color(color);
    }
    write(
        canvas,
        vec2(640.0, 684.0),
        15.0,
        canvas.prompt("[{confirm}] Choose      [{cancel}] Back"),
    )
    .center()
    .alpha(shown * 0.6);
}

fn table(canvas: &mut Canvas, top: Vec2, records: &[Record], newest: Option<usize>, shown: f32) {
    for (x, heading) in [(20.0, "SCORE"), (100.0, "TIME"), (190.0, "COMBO")] {
        write(canvas, top + Vec2::X * x, 13.0, heading)
            .right()
            .tracking(2.0)
            .alpha(shown * 0.7);
    }
    write(canvas, top - Vec2::X * 190.0, 13.0, "BEST")
        .tracking(2.0)
        .alpha(shown * 0.7);
    rule(
        canvas,
        top + Vec2::Y * 16.0,
        440.0,
        CREAM.alpha(shown * 0.5),
    );
    for (row, numeral) in ["I", "II", "III", "IV", "V"]
        .into_iter()
        .enumerate()
        .take(ROWS)
    {
        let at = top + Vec2::Y * (40.0 + row as f32 * 28.0);
        let color = if newest == Some(row) { AMBER } else { CREAM }.alpha(if row < records.len() {
            shown
        } else {
            shown * 0.3
        });
        write(canvas, at - Vec2::X * 190.0, 20.0, numeral).color(color);
        if let Some(record) = records.get(row) {
            write(canvas, at + Vec2::X * 20.0, 20.0, Grouped(record.score))
                .right()
                .color(color);
            write(canvas, at + Vec2::X * 100.0, 20.0, Minutes(record.ticks))
                .right()
                .color(color);
            write(
                canvas,
                at + Vec2::X * 190.0,
                20.0,
                Grouped(record.combo.into()),
            )
            .right()
            .color(color);
        }
    }
}
