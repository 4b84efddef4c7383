//! What is drawn over the play: hearts, the clock, the weapons, captions and prompts.

use super::run_view::RunView;
use super::ui;
use crate::reality::Reality;
use crate::run::Phase;
use crate::run::effects::Caption;
use crate::run::loot::Prize;
use jamjack_api::prelude::*;
use std::f32::consts::TAU;

impl RunView<'_> {
    pub(super) fn hud(&self, canvas: &mut Canvas) {
        let run = self.run;
        self.offscreen_markers(canvas);
        self.health_and_dust(canvas);
        self.clock(canvas);
        self.inventory(canvas);
        match run.darkness {
            Some(edge) => self.escape_progress(canvas, edge),
            None => self.minimap(canvas),
        }
        self.boss(canvas);
        let time = Minutes(run.ticks);
        ui::small(
            canvas,
            vec2(422.0, 223.0),
            format_args!("{time}  SCORE {}", run.points(self.content)),
        )
        .right();
        ui::small(
            canvas,
            vec2(422.0, 231.0),
            format_args!("SEED {:06}", run.seed),
        )
        .right()
        .color(ui::LILAC);
        match run
            .offer_in_reach()
            .filter(|_| matches!(run.phase, Phase::Playing))
        {
            Some(index) => self.prompt(canvas, index),
            None => self.caption(canvas),
        }
        if let Some(pointer) = run.dreamer.pointer {
            canvas
                .sprite("hud", pointer.round())
                .named(if run.dreamer.since_shot < 4 {
                    "aim-wide"
                } else {
                    "aim"
                });
        }
    }

    /// An arrow toward each enemy that a large room has left out of sight.
    fn offscreen_markers(&self, canvas: &mut Canvas) {
        let screen = canvas.screen();
        let places = self
            .run
            .enemies
            .iter()
            .map(|enemy| self.run.effects.camera.to_screen(enemy.at));
        for at in places.filter(|&at| self.run.locked && !screen.contains(at)) {
            let tip = screen.grown(-6.0).clamp(at);
            canvas
                .sprite("hud", tip.round())
                .named("arrow")
                .rotation(atan2(at.y - tip.y, at.x - tip.x));
        }
    }

    fn health_and_dust(&self, canvas: &mut Canvas) {
        let dreamer = &self.run.dreamer;
        let ticks = canvas.ticks();
        let alarmed = dreamer.health <= 2 || dreamer.stung.fade() > 0.6;
        for heart in 0..self.run.full_health(self.content) / 2 {
            let frame = ["heart-empty", "heart-half", "heart"]
                [dreamer.health.saturating_sub(heart * 2).min(2) as usize];
            let hop = if alarmed {
                wave(ticks + u64::from(heart) * 5, 20).round()
            } else {
                0.0
            };
            canvas
                .sprite("hud", vec2(10.0 + heart as f32 * 13.0, 10.0 + hop))
                .named(frame);
        }
        canvas.sprite("hud", vec2(10.0, 24.0)).named("dust");
        ui::label(canvas, vec2(17.0, 19.0), dreamer.dust).color(ui::GOLD);
        let upgrades = dreamer
            .upgrades
            .iter()
            .filter_map(|name| self.content.upgrades.get(name));
        for (slot, upgrade) in upgrades.enumerate() {
            let at = vec2(
                10.0 + (slot / 11 * 14) as f32,
                40.0 + (slot % 11 * 15) as f32,
            );
            let asleep = upgrade.only_in == Some(self.run.clock.reality.other());
            let alpha = if self.run.locked { 0.6 } else { 1.0 } * if asleep { 0.4 } else { 1.0 };
            canvas.sprite("icons", at).named(&upgrade.icon).alpha(alpha);
        }
    }

    fn clock(&self, canvas: &mut Canvas) {
        let run = self.run;
        let reality = run.clock.reality;
        let left = 1.0 - run.clock.timer.progress(run.reality_length(self.content));
        let warning = run.ticks_to_swap(self.content);
        let jolt = warning.map_or(0.0, |left| {
            wave(left.into(), 6).round() * canvas.shake_setting()
        });
        ui::bar(
            canvas,
            Rect::new(173.0 + jolt, 4.0, 80.0, 4.0),
            left,
            ui::accent(reality),
        );
        canvas
            .sprite("hud", vec2(260.0, 7.0))
            .named(reality.choose("sun", "eye"));
        canvas
            .sprite("hud", vec2(165.0 + jolt, 7.0))
            .named(reality.choose("eye", "sun"));
        if let Some(left) = warning {
            let words = reality.choose("Nightmare in", "Dream in");
            let color = ui::accent(reality.other());
            ui::label(
                canvas,
                vec2(272.0, 2.0),
                format_args!("{words} {}", left.div_ceil(60)),
            )
            .color(color.lerp(ui::PAPER, 0.35));
        } else if reality == Reality::Nightmare {
            let bonus = self.content.tuning.loot.dust;
            let bonus = bonus.nightmare / bonus.dream;
            ui::small(
                canvas,
                vec2(270.0, 3.0),
                format_args!("STARDUST x{bonus:.0}"),
            )
            .color(ui::GOLD);
        }
    }

    /// The weapons and the top.
    fn inventory(&self, canvas: &mut Canvas) {
        let dreamer = &self.run.dreamer;
        let ticks = canvas.ticks();
        let charge =
            (dreamer.charge as f32 / self.content.tuning.reality.top_charge.max(1) as f32).min(1.0);
        let top = vec2(15.0, 225.0);
        let ready = charge == 1.0;
        canvas.circle(top, 12.0).color(ui::NIGHT.alpha(0.88));
        canvas
            .arc(top, 11.0, -TAU / 4.0, TAU * charge)
            .stroke(2.0)
            .color(if ready { ui::GOLD } else { ui::LILAC });
        canvas
            .sprite("top", top)
            .animation("default", if ready { ticks } else { 0 })
            .alpha(if ready { 1.0 } else { 0.5 });
        let [spin, switch] = ["spin", "switch"].map(|action| canvas.binding(action));
        if ready {
            ui::small(canvas, top + vec2(0.0, 7.0), spin)
                .center()
                .color(ui::GOLD);
        }
        let slot = Rect::new(31.0, 216.0, 30.0, 20.0);
        ui::panel(canvas, slot, ui::PAPER);
        canvas
            .sprite(&self.run.weapon(self.content).sprite, slot.center())
            .origin(Vec2::splat(0.5));
        if let Some(spare) = dreamer.spare {
            let slot = slot.moved(Vec2::X * 33.0);
            ui::panel(canvas, slot, ui::PLUM);
            self.prize(canvas, Prize::Weapon(spare), slot.center());
            ui::small(canvas, slot.max - vec2(1.0, 5.0), switch)
                .right()
                .color(ui::LILAC);
        }
    }

    /// How far the morning is, and how near the dark.
    fn escape_progress(&self, canvas: &mut Canvas, edge: f32) {
        let area = Rect::new(133.0, 229.0, 160.0, 3.0);
        let length = self.run.room.bounds().width();
        ui::bar(canvas, area, edge / length, ui::BLOOD);
        canvas
            .sprite("hud", area.point(1.0, 0.5).round())
            .named("sun");
        canvas
            .sprite(
                "hud",
                area.point(self.run.dreamer.at.x / length, 0.5).round(),
            )
            .named("cap");
    }

    fn boss(&self, canvas: &mut Canvas) {
        for enemy in &self.run.enemies {
            if let Some(species) = self
                .content
                .species
                .get(&enemy.species)
                .filter(|species| species.boss)
            {
                let reality = self.run.clock.reality;
                let filling = self.run.since_doors as f32 / 70.0;
                let color = reality.choose(ui::ROSE, ui::BLOOD);
                ui::bar(
                    canvas,
                    Rect::new(123.0, 230.0, 180.0, 5.0),
                    enemy.health.min(filling),
                    color,
                );
                ui::label(canvas, vec2(213.0, 218.0), &species.forms[reality].title).center();
            }
        }
    }

    /// A prize's title, and what it does.
    fn describe(&self, prize: Prize) -> (&str, &str) {
        match prize {
            Prize::Weapon(name) if let Some(weapon) = self.content.weapons.get(&name) => {
                (&weapon.title, &weapon.blurb)
            }
            Prize::Upgrade(name) if let Some(found) = self.content.upgrades.get(&name) => {
                (&found.title, &found.blurb)
            }
            Prize::Heart if self.run.needs_heart(self.content) => {
                ("A spare heart", "Mends one heart.")
            }
            Prize::Heart => ("A spare heart", "Come back when you need it."),
            Prize::Mirror => ("The mirror", "Call the nightmare. Outlast it for a gift."),
            Prize::Exit => ("Balloons", "Float up into lighter sleep, and mend a heart."),
            _ => ("A forgotten thing", "It is no longer in the dream."),
        }
    }

    fn prompt(&self, canvas: &mut Canvas, index: usize) {
        let offer = &self.run.offers[index];
        let (title, blurb) = self.describe(offer.prize);
        let verb = match offer.prize {
            Prize::Mirror => "Look",
            Prize::Exit => "Hold on",
            _ if offer.price > self.run.dreamer.dust => "Too dear",
            _ if offer.price > 0 => "Buy",
            _ if offer.choice => "Choose",
            _ => "Take",
        };
        let width = (canvas.assets.measure(blurb, TextStyle::new()).x / 2.0)
            .ceil()
            .max(78.0)
            * 2.0
            + 14.0;
        let area = Rect::centered(vec2(213.0, 196.0), vec2(width, 32.0));
        ui::panel(canvas, area, ui::GOLD);
        canvas
            .text(area.min + vec2(7.0, 4.0), title)
            .color(ui::GOLD);
        canvas
            .text(area.min + vec2(7.0, 17.0), blurb)
            .color(ui::PAPER);
        let key = canvas.binding("use");
        canvas
            .text(
                area.point(1.0, 0.0) + vec2(-7.0, 4.0),
                format_args!("[{key}] {verb}"),
            )
            .right()
            .color(ui::ICE);
    }

    fn caption(&self, canvas: &mut Canvas) {
        let effects = &self.run.effects;
        let floor = self.content.floor(self.run.depth);
        let life = effects.caption_life;
        if !life.is_running() {
            return;
        }
        let (title, line) = match effects.caption {
            Caption::Floor => (floor.title.as_str(), floor.motto.as_str()),
            Caption::Boss(name) => {
                let Some(species) = self.content.species.get(&name) else {
                    return;
                };
                let form = &species.forms[self.run.clock.reality];
                (form.title.as_str(), form.note.as_str())
            }
            Caption::Weapon(name) => self.describe(Prize::Weapon(name)),
            Caption::Upgrade(name) => self.describe(Prize::Upgrade(name)),
            Caption::FirstNightmare => (
                "The nightmare",
                "Everything is worse here, and worth more. It will pass.",
            ),
            Caption::Shrine => ("It looks back", "This nightmare will not pass by itself."),
        };
        let alpha = (life.progress() * 12.0).min(life.fade() * 6.0).min(1.0);
        let top = if effects.camera.to_screen(self.run.dreamer.at).y > 165.0 {
            34.0
        } else {
            178.0
        };
        let at = vec2(213.0, top + 6.0 * (1.0 - alpha));
        let color = ui::accent(self.run.clock.reality);
        ui::label(canvas, at, title)
            .size(16.0)
            .center()
            .color(color)
            .shadow(ui::NIGHT, Vec2::Y)
            .alpha(alpha);
        ui::label(canvas, at + Vec2::Y * 22.0, line)
            .center()
            .alpha(alpha);
    }
}
