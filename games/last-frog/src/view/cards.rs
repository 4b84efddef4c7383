//! The cards that a new level offers.

use super::hud;
use super::ui::{self, label};
use crate::rules::Rules;
use crate::run::Run;
use crate::run::build::level_of;
use crate::run::cards::{Card, DEAL_TICKS, Offer};
use crate::screen::SCREEN;
use jamjack_api::prelude::*;

pub fn draw(canvas: &mut Canvas, offer: &Offer, run: &Run, rules: &Rules) {
    let shown = (offer.age as f32 / 10.0).min(1.0);
    canvas.rect(SCREEN).color(ui::NIGHT.alpha(0.72 * shown));
    hud::status(canvas, run, rules);
    canvas.halo(vec2(320.0, 66.0), 110.0, ui::AQUA.alpha(0.25 * shown));
    label(canvas, vec2(320.0, 66.0), "The magic grows")
        .size(16.0)
        .center()
        .middle()
        .color(ui::AQUA)
        .alpha(shown);
    let layout = offer.layout();
    for (place, card) in offer.cards().enumerate() {
        let dealt =
            ((offer.age as f32 - place as f32 * 3.0) / (DEAL_TICKS as f32 - 6.0)).clamp(0.0, 1.0);
        let selected = offer.menu.selected() == place && offer.age >= DEAL_TICKS;
        let lift = if selected {
            Ease::OutBack.at(offer.menu.age() as f32 / 8.0) * 8.0
        } else {
            0.0
        };
        let drop = (1.0 - Ease::OutBack.at(dealt)) * 280.0 - lift;
        card_face(
            canvas,
            layout.rect(place).moved(Vec2::Y * drop.round()),
            card,
            selected,
            run,
            rules,
        );
    }
    let [confirm, redraw] = ["confirm", "redraw"].map(|action| canvas.binding(action));
    let prompt = match run.growth.redraws(rules) {
        0 => format_args!("{confirm}: choose"),
        _ => format_args!(
            "{confirm}: choose      {redraw}: redraw ({} left)",
            run.growth.redraws(rules)
        ),
    };
    label(canvas, vec2(320.0, 296.0), prompt)
        .center()
        .color(ui::MIST)
        .alpha(shown);
}

fn card_face(
    canvas: &mut Canvas,
    rect: Rect,
    card: Card,
    selected: bool,
    run: &Run,
    rules: &Rules,
) {
    let (back, color, icon, title, text, level, top) = match card {
        Card::Spell(id) => {
            let spell = &rules.spells[id];
            let level = level_of(&run.build.spells, id) + 1;
            let text = spell.level(level).text.as_str();
            (
                "spell",
                ui::LIME,
                rules.spells.name(id),
                spell.title.as_str(),
                text,
                level,
                spell.levels.len(),
            )
        }
        Card::Passive(id) => {
            let passive = &rules.passives[id];
            let level = level_of(&run.build.passives, id) + 1;
            (
                "charm",
                ui::AQUA,
                rules.passives.name(id),
                &*passive.title,
                &*passive.text,
                level,
                passive.levels,
            )
        }
        Card::Heal => (
            "heal",
            Color::hex(0xff9ec4),
            "heal",
            "Heal",
            &*rules.tuning.upgrades.heal_text,
            0,
            0,
        ),
    };
    if selected {
        canvas
            .rect(rect.grown(1.0))
            .rounded(6.0)
            .color(color)
            .glow(12.0)
            .glow_strength(0.4);
    }
    canvas
        .sprite("card", rect.center())
        .named(back)
        .tint(if selected {
            Color::WHITE
        } else {
            Color::hex(0xb4b4c4)
        });
    let top_middle = rect.point(0.5, 0.0);
    let bob = if selected {
        wave(canvas.ticks(), 80) * 2.0
    } else {
        0.0
    };
    canvas.halo(
        top_middle + Vec2::Y * 46.0,
        52.0,
        color.alpha(if selected { 0.45 } else { 0.15 }),
    );
    canvas
        .sprite("icons", top_middle + Vec2::Y * (46.0 + bob).round())
        .named(icon)
        .scale(2.0);
    label(canvas, top_middle + Vec2::Y * 87.0, title)
        .center()
        .color(color);
    canvas
        .text(top_middle + Vec2::Y * 107.0, text)
        .center()
        .wrap(rect.width() - 26.0)
        .color(ui::CREAM);
    if top > 0 {
        ui::pips(canvas, top_middle + Vec2::Y * 168.0, 6.0, level, top);
        let (tag, color) = match level {
            1 => (
                format_args!("NEW {}", if back == "spell" { "SPELL" } else { "CHARM" }),
                ui::GOLD,
            ),
            _ if level == top => (format_args!("MASTERY"), ui::GOLD),
            _ => (format_args!("LEVEL {level}"), ui::MIST),
        };
        canvas
            .text(top_middle + Vec2::Y * 158.0, tag)
            .font("tiny")
            .center()
            .color(color);
    }
}
