//! Doors, prizes and whatever else stands in a room, and the lessons written on the first one's floor.

use super::island::DROP;
use super::run_view::RunView;
use super::{minimap, ui};
use crate::room::{RoomKind, Side, TILE};
use crate::run::loot::{Offer, Prize};
use jamjack_api::prelude::*;

pub fn is_in_row(at: Vec2, row: i32) -> bool {
    (at.y / TILE) as i32 == row
}

impl RunView<'_> {
    pub(super) fn furniture(&self, canvas: &mut Canvas, row: i32) {
        let run = self.run;
        let ticks = canvas.ticks();
        for (side, beyond) in run
            .place()
            .exits()
            .filter(|&(side, _)| run.room.door(side).y == row)
        {
            let foot = cell_center(run.room.door(side), TILE) + DROP + Vec2::Y * 4.0;
            let image = self.reality_at(foot).choose("door-dream", "door-nightmare");
            // The lower door stands in front of the room, and must not hide a fight.
            let alpha = if run.locked && side == Side::Down {
                0.65
            } else {
                1.0
            };
            canvas
                .sprite(image, foot)
                .animation(if run.locked { "shut" } else { "open" }, run.since_doors)
                .alpha(alpha);
            if let Some(icon) = minimap::icon(run.dungeon.places[beyond].kind) {
                canvas
                    .sprite("hud", foot - Vec2::Y * (27.0 + wave(ticks, 90)))
                    .named(icon);
            }
        }
        let fixture = match run.place().kind {
            RoomKind::Start if run.depth == 0 => Some(["bed-dream", "bed-nightmare"]),
            RoomKind::Start => Some(["lamp-dream", "lamp-nightmare"]),
            RoomKind::Shop => Some(["sandman-dream", "sandman-nightmare"]),
            RoomKind::Shrine => Some(["mirror-dream", "mirror-nightmare"]),
            RoomKind::Escape => Some(["morning-door"; 2]),
            _ => None,
        };
        if let Some([dream, nightmare]) = fixture
            && let Some(at) = run.room.focus_in_row(row)
        {
            canvas
                .sprite(self.reality_at(at).choose(dream, nightmare), at + DROP)
                .animation("idle", ticks);
            if run.place().kind == RoomKind::Shop {
                let patter = run.clock.reality.choose(
                    "Stardust for a dream, little one?",
                    "Stay. Buy something. Stay.",
                );
                ui::label(canvas, at - Vec2::Y * 42.0, patter).center();
            }
        }
        for heart in run
            .hearts
            .iter()
            .filter(|heart| heart.place == run.here && is_in_row(heart.at, row))
        {
            canvas
                .sprite("icons", heart.at + Vec2::Y * wave(ticks, 70) * 2.0)
                .named("heart");
        }
        for offer in run
            .offers
            .iter()
            .filter(|offer| offer.place == run.here && is_in_row(offer.at, row))
        {
            self.offer(canvas, offer);
        }
    }

    fn offer(&self, canvas: &mut Canvas, offer: &Offer) {
        let ticks = canvas.ticks();
        if offer.prize == Prize::Mirror {
            return;
        }
        if offer.prize == Prize::Exit {
            let beam = Rect::new(offer.at.x - 11.0, offer.at.y - 110.0, 22.0, 115.0);
            canvas.gradient(beam, ui::GOLD.alpha(0.0), ui::PAPER.alpha(0.75));
            canvas
                .sprite("balloons", offer.at + DROP)
                .animation("idle", ticks);
            return;
        }
        canvas
            .sprite(
                &self.look(self.reality_at(offer.at)).props,
                offer.at + DROP + Vec2::Y * 8.0,
            )
            .named("pedestal");
        let at = offer.at - Vec2::Y * (10.0 + 2.0 * wave(ticks + offer.at.x as u64, 100));
        canvas
            .gradient(
                Rect::centered(at, Vec2::splat(36.0)),
                ui::PAPER.alpha(0.8),
                ui::GOLD.alpha(0.0),
            )
            .radial();
        self.prize(canvas, offer.prize, at);
        if offer.price > 0 {
            let color = if offer.price > self.run.dreamer.dust {
                ui::ROSE
            } else {
                ui::GOLD
            };
            canvas
                .sprite("hud", offer.at + vec2(-9.0, 20.0))
                .named("dust");
            ui::label(canvas, offer.at + vec2(-3.0, 15.0), offer.price).color(color);
        }
    }

    pub(super) fn prize(&self, canvas: &mut Canvas, prize: Prize, at: Vec2) {
        match prize {
            Prize::Weapon(name) if let Some(weapon) = self.content.weapons.get(&name) => {
                canvas.sprite(&weapon.sprite, at).origin(Vec2::splat(0.5));
            }
            Prize::Upgrade(name) if let Some(upgrade) = self.content.upgrades.get(&name) => {
                canvas.sprite("icons", at).named(&upgrade.icon);
            }
            _ => _ = canvas.sprite("icons", at).named("heart"),
        }
    }

    /// The pattern on the floor of a room where something important happens.
    pub(super) fn rug(&self, canvas: &mut Canvas) {
        let size = match self.run.place().kind {
            RoomKind::Boss => "large",
            RoomKind::Shrine | RoomKind::Treasure => "small",
            _ => return,
        };
        let at = self.run.room.bounds().center() + DROP;
        canvas
            .sprite(self.reality_at(at).choose("rug-dream", "rug-nightmare"), at)
            .named(size);
    }

    pub(super) fn tutorial_prompts(&self, canvas: &mut Canvas) {
        if self.run.depth > 0 || self.run.here > 0 {
            return;
        }
        let middle = self.run.room.bounds().center();
        let mut lesson = |offset: Vec2, keys: &str, what: &str| {
            let keys = canvas.prompt(keys);
            let size = canvas.assets.measure(&keys, TextStyle::new());
            let cap = Rect::centered(
                middle + offset,
                vec2((size.x / 2.0).ceil() * 2.0 + 10.0, 14.0),
            );
            canvas
                .rect(cap.moved(Vec2::Y * 2.0).grown(1.0))
                .rounded(4.0)
                .color(ui::PLUM);
            canvas.rect(cap.grown(1.0)).rounded(4.0).color(ui::PLUM);
            canvas.rect(cap).rounded(3.0).color(ui::PAPER);
            canvas
                .text(cap.center(), keys)
                .center()
                .middle()
                .color(ui::PLUM);
            ui::label(canvas, cap.center() + Vec2::Y * 12.0, what)
                .center()
                .outline(ui::PLUM, 1.0);
        };
        if self.run.dreamer.on_pad {
            lesson(vec2(-96.0, -40.0), "Left stick", "Move");
            lesson(vec2(96.0, -40.0), "Right stick or {primary}", "Shoot");
        } else {
            lesson(vec2(-96.0, -40.0), "{up} {left} {down} {right}", "Move");
            lesson(vec2(96.0, -40.0), "{primary} or {auto}", "Shoot");
        }
        lesson(vec2(-96.0, 26.0), "{dash}", "Dash through harm");
        lesson(vec2(96.0, 26.0), "{spin}", "Swap reality");
    }
}
