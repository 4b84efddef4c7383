//! The title, the seed, the journal and the results.

use super::{sky, ui};
use crate::content::Content;
use crate::journal::{Journal, Results};
use crate::menus;
use crate::reality::Reality;
use crate::run::Fate;
use crate::scene::SeedEntry;
use jamjack_api::prelude::*;

/// The ticks between the title's glimpses of the nightmare, and the length of one.
const TITLE_CYCLE: u32 = 560;
const GLIMPSE: u32 = 240;

fn buttons<const N: usize>(
    canvas: &mut Canvas,
    menu: &Menu,
    layout: &MenuLayout,
    labels: [&str; N],
) {
    for (item, label) in labels.into_iter().enumerate() {
        let area = ui::snapped(layout.rect(item));
        if item == menu.selected() {
            let open = Ease::OutBack.at(menu.age() as f32 / 10.0);
            let pill = Rect::centered(area.center(), area.size() * vec2(0.8 + 0.2 * open, 1.0));
            canvas.rect(pill.grown(1.0)).rounded(8.0).color(ui::NIGHT);
            canvas.rect(pill).rounded(7.0).color(ui::GOLD);
            canvas
                .text(area.point(0.5, 0.0) + Vec2::Y * 3.0, label)
                .center()
                .color(ui::NIGHT);
        } else {
            canvas.rect(area).rounded(7.0).color(ui::PLUM.alpha(0.85));
            canvas
                .text(area.point(0.5, 0.0) + Vec2::Y * 3.0, label)
                .center()
                .color(ui::PAPER);
        }
    }
}

fn heading(canvas: &mut Canvas, at: Vec2, text: &str, color: Color) {
    ui::label(canvas, at, text)
        .size(16.0)
        .center()
        .color(color)
        .shadow(ui::NIGHT, Vec2::Y);
}

fn backdrop(canvas: &mut Canvas, content: &Content, depth: usize, reality: Reality) {
    let look = &content.floor(depth).look[reality];
    let watched = vec2(260.0 + 90.0 * noise(0, canvas.seconds() * 0.7), 150.0);
    sky::draw(canvas, look, vec2(0.0, 100.0), watched, 1.0);
    sky::motes(canvas, look, Vec2::ZERO);
}

fn title_art(canvas: &mut Canvas, content: &Content, reality: Reality) {
    let ticks = canvas.ticks();
    backdrop(canvas, content, 0, reality);
    let island = vec2(322.0, 152.0 + (wave(ticks, 260) * 3.0).round());
    canvas
        .sprite("title-island", island)
        .frame(reality as usize);
    // The sheep that are being counted.
    for sheep in 0..3 {
        let hop = ((ticks + sheep * 110) % 330) as f32 / 330.0;
        let at = island + vec2(-92.0 + 184.0 * hop, -14.0 - 230.0 * hop * (1.0 - hop));
        let sprite = canvas.sprite(reality.choose("sheep-dream", "sheep-nightmare"), at.round());
        sprite
            .animation("attack", ticks / 2)
            .alpha(hop.min(1.0 - hop) * 12.0);
    }
    canvas
        .sprite("logo", vec2(122.0, 54.0 + (wave(ticks, 200) * 2.0).round()))
        .frame(reality as usize);
    let line = reality.choose("Sweet dreams.", "Wake up. Wake up. Wake up.");
    ui::label(canvas, vec2(122.0, 101.0), line)
        .center()
        .color(ui::accent(reality))
        .outline(ui::PLUM, 1.0);
}

pub fn title(canvas: &mut Canvas, content: &Content, menu: &Menu, journal: &Journal, age: u32) {
    title_art(canvas, content, Reality::Dream);
    if let Some(glimpse) = (age % TITLE_CYCLE).checked_sub(TITLE_CYCLE - GLIMPSE) {
        let sweep = |start: u32| {
            430.0 * (1.0 - Ease::InOutCubic.at(glimpse.saturating_sub(start) as f32 / 70.0)) - 2.0
        };
        let (left, right) = (sweep(0).round(), sweep(GLIMPSE - 70).round());
        canvas.scoped(|canvas| {
            canvas.clip(Rect::spanning(vec2(left, 0.0), vec2(right, 240.0)));
            title_art(canvas, content, Reality::Nightmare);
        });
        for x in [left, right] {
            canvas
                .line(vec2(x, 0.0), vec2(x, 240.0))
                .width(2.0)
                .color(ui::BLOOD)
                .glow(3.0)
                .hot(0.6);
        }
    }
    buttons(canvas, menu, &menus::TITLE, menus::title_items(journal));
    if menu.selected() == menus::GENTLE_ITEM {
        ui::label(
            canvas,
            vec2(122.0, 216.0),
            "More hearts, slower shots, a lower score.",
        )
        .center();
        return;
    }
    let Journal {
        nights,
        escapes,
        best_score,
        fastest,
        ..
    } = *journal;
    if nights > 0 {
        let record = format_args!("NIGHTS {nights}   MORNINGS {escapes}   BEST {best_score}");
        ui::small(canvas, vec2(122.0, 216.0), record).center();
    }
    if let Some(ticks) = fastest {
        let record = format_args!("FASTEST ESCAPE {}", Minutes(ticks));
        ui::small(canvas, vec2(122.0, 225.0), record)
            .center()
            .color(ui::GOLD);
    }
}

pub fn seed(canvas: &mut Canvas, content: &Content, entry: &SeedEntry) {
    backdrop(canvas, content, 1, Reality::Dream);
    heading(canvas, vec2(213.0, 44.0), "A recurring dream", ui::GOLD);
    ui::label(
        canvas,
        vec2(213.0, 68.0),
        "The same seed builds the same rooms.",
    )
    .center();
    for place in 0..menus::DIGITS.count {
        let area = menus::DIGITS.rect(place);
        let selected = place == entry.menu.selected();
        ui::panel(canvas, area, if selected { ui::GOLD } else { ui::PLUM });
        canvas
            .text(area.center() + 1.0, entry.digit(place))
            .size(16.0)
            .center()
            .middle()
            .color(ui::PAPER);
        if selected {
            ui::label(canvas, area.point(0.5, 0.0) - Vec2::Y * 12.0, "▲")
                .center()
                .color(ui::GOLD);
            ui::label(canvas, area.point(0.5, 1.0) + Vec2::Y * 2.0, "▼")
                .center()
                .color(ui::GOLD);
        }
    }
    ui::label(
        canvas,
        vec2(213.0, 170.0),
        canvas.prompt("[{confirm}] Fall asleep     [{cancel}] Back"),
    )
    .center();
}

pub fn journal(canvas: &mut Canvas, content: &Content, menu: &Menu, journal: &Journal) {
    backdrop(canvas, content, 2, Reality::Dream);
    let layout = menus::journal_layout(content);
    let ticks = canvas.ticks();
    let cancel = canvas.binding("cancel");
    heading(canvas, vec2(213.0, 5.0), "Dream journal", ui::GOLD);
    let met = journal.met.len();
    let all = content.species.len() * 2;
    ui::label(
        canvas,
        vec2(213.0, 225.0),
        format_args!("{met} of {all} remembered     [{cancel}] Back"),
    )
    .center();
    for (item, (&name, species)) in content.species.iter().enumerate() {
        let portrait = |canvas: &mut Canvas, reality: Reality, at: Vec2, scale: f32, age: u64| {
            let known = journal.met.contains(&(name, reality));
            let sprite = canvas
                .sprite(&species.forms[reality].sprite, at)
                .animation("move", age);
            sprite
                .scale(scale)
                .flash(ui::PLUM, if known { 0.0 } else { 1.0 });
            known
        };
        let area = ui::snapped(layout.rect(item));
        let selected = item == menu.selected();
        ui::panel(canvas, area, if selected { ui::GOLD } else { ui::PLUM });
        canvas.scoped(|canvas| {
            canvas.clip(area.grown(-1.0));
            let at = area.center() + Vec2::Y * 3.0;
            let scale = if species.boss { 0.5 } else { 1.0 };
            portrait(
                canvas,
                Reality::Dream,
                at,
                scale,
                if selected { ticks } else { 0 },
            );
        });
        for reality in Reality::BOTH.into_iter().filter(|_| selected) {
            let page = Rect::new(reality.choose(10.0, 216.0), 112.0, 200.0, 106.0);
            ui::panel(canvas, page, ui::accent(reality));
            let known = portrait(
                canvas,
                reality,
                page.point(0.5, 0.0) + Vec2::Y * 40.0,
                1.0,
                ticks,
            );
            let form = &species.forms[reality];
            let [title, note] = if known {
                [&form.title, form.note.as_str()]
            } else {
                ["?", "Not dreamt of yet."]
            };
            canvas
                .text(page.point(0.5, 0.0) + Vec2::Y * 68.0, title)
                .center()
                .color(ui::accent(reality));
            canvas
                .text(page.point(0.5, 0.0) + Vec2::Y * 80.0, note)
                .center()
                .wrap(188.0)
                .color(ui::PAPER);
        }
    }
}

pub fn results(canvas: &mut Canvas, content: &Content, results: &Results, age: u32) {
    let awake = results.fate == Fate::Awake;
    if awake {
        canvas.sprite("bedroom", Vec2::ZERO).origin(Vec2::ZERO);
        sky::motes(canvas, &content.floor(0).look.dream, Vec2::ZERO);
    } else {
        backdrop(canvas, content, results.depth, Reality::Nightmare);
        canvas
            .sprite(
                "title-island",
                vec2(322.0, 132.0 + (wave(age.into(), 260) * 3.0).round()),
            )
            .frame(1);
    }
    let area = Rect::new(
        16.0,
        22.0 + (1.0 - Ease::OutCubic.at(age as f32 / 40.0)) * 20.0,
        196.0,
        176.0,
    );
    let area = ui::snapped(area);
    let top = area.point(0.5, 0.0);
    let color = if awake { ui::GOLD } else { ui::BLOOD };
    ui::panel(canvas, area, color);
    heading(
        canvas,
        top + Vec2::Y * 6.0,
        if awake {
            "Good morning"
        } else {
            "Still asleep"
        },
        color,
    );
    let place = if awake {
        "It was only a dream. Probably."
    } else {
        &content.floor(results.depth).title
    };
    canvas
        .text(top + Vec2::Y * 29.0, place)
        .center()
        .color(ui::LILAC);
    let counted =
        (f64::from(results.score) * f64::from(Ease::OutCubic.at(age as f32 / 70.0))) as u32;
    let rows = [
        ("Time asleep", format_args!("{}", Minutes(results.ticks))),
        ("Dreams dispelled", format_args!("{}", results.kills)),
        ("Seed", format_args!("{:06}", results.seed)),
        (
            if results.is_best {
                "Score ★ new best"
            } else {
                "Score"
            },
            format_args!("{counted}"),
        ),
    ];
    for (row, (name, value)) in rows.into_iter().enumerate() {
        let y = top.y + 47.0 + row as f32 * 13.0;
        let color = if row == 3 { ui::GOLD } else { ui::PAPER };
        canvas.text(vec2(area.min.x + 14.0, y), name).color(color);
        canvas
            .text(vec2(area.max.x - 14.0, y), value)
            .right()
            .color(color);
    }
    if let Some(weapon) = content.weapons.get(&results.weapon) {
        canvas
            .sprite(&weapon.sprite, area.min + vec2(24.0, 114.0))
            .origin(Vec2::splat(0.5));
        canvas
            .text(area.min + vec2(42.0, 109.0), &weapon.title)
            .color(ui::LILAC);
    }
    for (slot, upgrade) in results
        .upgrades
        .iter()
        .filter_map(|name| content.upgrades.get(name))
        .enumerate()
    {
        let at = area.min
            + vec2(
                21.0 + (slot % 10 * 17) as f32,
                136.0 + (slot / 10 * 17) as f32,
            );
        canvas.sprite("icons", at).named(&upgrade.icon);
    }
    let hints = canvas.assets.data::<Vec<String>>("hints");
    if !awake
        && results.upgrades.len() <= 10
        && let Some(hint) = hints.get(results.ticks as usize % hints.len().max(1))
    {
        canvas
            .text(area.point(0.5, 1.0) - Vec2::Y * 5.0, hint)
            .center()
            .bottom()
            .wrap(180.0)
            .color(ui::ICE);
    }
    if age >= menus::RESULTS_PAUSE {
        buttons(canvas, &results.menu, &menus::RESULTS, menus::RESULTS_ITEMS);
    }
    canvas.fade(
        if awake { ui::PAPER } else { ui::NIGHT },
        1.0 - age as f32 / 30.0,
    );
}

pub fn broken(canvas: &mut Canvas, cause: &str) {
    canvas.clear(ui::NIGHT);
    heading(
        canvas,
        vec2(213.0, 50.0),
        "The dream will not form",
        ui::BLOOD,
    );
    canvas
        .text(vec2(213.0, 90.0), cause)
        .center()
        .wrap(360.0)
        .color(ui::PAPER);
    canvas
        .text(vec2(213.0, 190.0), canvas.prompt("[{confirm}] Back"))
        .center()
        .color(ui::LILAC);
}
