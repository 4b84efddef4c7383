//! The dreamer, the enemies and their afterimages.

use super::furniture::is_in_row;
use super::run_view::RunView;
use super::ui;
use crate::content::bestiary::Act;
use crate::name::Name;
use crate::run::effects::Pose;
use crate::run::enemy::{Enemy, Mind};
use crate::run::{Fate, Phase};
use jamjack_api::Sprite;
use jamjack_api::prelude::*;
use std::f32::consts::PI;

fn posed<'a>(canvas: &'a mut Canvas, pose: &Pose, offset: Vec2) -> Sprite<'a> {
    canvas
        .sprite(&pose.sprite, (pose.at + offset).round())
        .animation(&pose.animation, pose.age)
        .flip_x(pose.flipped)
}

impl RunView<'_> {
    pub(super) fn actors(&self, canvas: &mut Canvas, row: i32) {
        let run = self.run;
        for image in run
            .effects
            .afterimages
            .iter()
            .filter(|image| is_in_row(image.pose.at, row))
        {
            let [new, old] = run.clock.reality.choose(
                [Color::hex(0x5ab8ff), Color::hex(0xc060f0)],
                [ui::ICE, ui::BLOOD],
            );
            let color = lerp(new, old, image.life.progress() * 1.5);
            posed(canvas, &image.pose, Vec2::ZERO)
                .flash(color, 0.6)
                .alpha(0.85 * image.life.fade().sqrt());
        }
        for body in run
            .effects
            .remains
            .iter()
            .filter(|body| is_in_row(body.pose.at, row))
        {
            let gone = Ease::InExpo.at(body.life.progress());
            let shudder = wave(body.life.remaining().into(), 4) * 2.0;
            let sprite = posed(canvas, &body.pose, Vec2::X * shudder)
                .stretch(vec2(1.0 + gone * 0.6, 1.0 - gone));
            sprite.flash(Color::WHITE, 0.3 + body.life.progress());
        }
        for enemy in run.enemies.iter().filter(|enemy| is_in_row(enemy.at, row)) {
            self.enemy(canvas, enemy);
        }
        if is_in_row(run.dreamer.at, row) {
            self.dreamer(canvas);
        }
    }

    /// Shows the dreamer through a boss that stands in front.
    pub(super) fn hidden_dreamer(&self, canvas: &mut Canvas) {
        let dreamer = &self.run.dreamer;
        let hides = |enemy: &Enemy| {
            let is_boss = self
                .content
                .species
                .get(&enemy.species)
                .is_some_and(|species| species.boss);
            is_boss
                && enemy.at.y > dreamer.at.y
                && enemy.at.distance(dreamer.at) < enemy.radius * 2.2
        };
        if matches!(self.run.phase, Phase::Playing) && self.run.enemies.iter().any(hides) {
            posed(canvas, &dreamer.pose(), Vec2::ZERO)
                .stretch(dreamer.squash.scale())
                .alpha(0.75);
        }
    }

    fn enemy(&self, canvas: &mut Canvas, enemy: &Enemy) {
        let Some(species) = self.content.species.get(&enemy.species) else {
            return;
        };
        let form = &species.forms[self.run.clock.reality];
        let flashing = canvas.flash_setting();
        // With each beat of the warning, its other form shows through.
        let glimpse = flashing > 0.0
            && self
                .run
                .ticks_to_swap(self.content)
                .is_some_and(|left| left % 60 > 52);
        let shown = if glimpse {
            &species.forms[self.run.clock.reality.other()]
        } else {
            form
        };
        let pose = enemy.pose(shown);
        let attack = enemy.attack(form);
        let share = |ticks: u32| enemy.clock as f32 / ticks.max(1) as f32;
        let (offset, charge) = match (enemy.mind, attack) {
            (Mind::Arriving, _) => {
                let formed = share(self.content.tuning.fights.arrival);
                let ghost = posed(
                    canvas,
                    &pose,
                    Vec2::NEG_Y * 24.0 * (1.0 - Ease::OutCubic.at(formed)),
                );
                ghost
                    .flash(self.run.clock.reality.choose(ui::PAPER, ui::BLOOD), 1.0)
                    .alpha(formed * 0.8);
                return;
            }
            (Mind::WindingUp, Some(attack)) => (
                Vec2::X * wave(enemy.clock.into(), 5) * share(attack.windup),
                share(attack.windup),
            ),
            (Mind::Airborne, Some(attack)) if let Act::Leap { ticks, .. } = attack.act => {
                (Vec2::NEG_Y * sin(share(ticks) * PI) * ticks as f32, 0.0)
            }
            _ => (Vec2::ZERO, 0.0),
        };
        if charge > 0.0 {
            for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                let rim = posed(canvas, &pose, offset + side).stretch(enemy.squash.scale());
                rim.flash(ui::BLOOD, 1.0).alpha(charge * 2.0);
            }
        }
        let sprite = posed(canvas, &pose, offset).stretch(enemy.squash.scale());
        if enemy.flash.fade() > 0.65 {
            // A boss is large and is hit all the time, so it must not strobe.
            sprite.flash(
                Color::WHITE,
                if species.boss { 0.22 } else { 0.9 } * flashing,
            );
        } else if enemy.chill.is_running() && !species.boss {
            sprite.flash(ui::ICE, 0.4);
        }
        if enemy.health < 1.0 && !species.boss {
            let top = (enemy.at + offset + vec2(-6.0, -enemy.radius - 11.0)).round();
            ui::bar(
                canvas,
                Rect::at(top, vec2(12.0, 1.0)),
                enemy.health,
                ui::BLOOD,
            );
        }
    }

    fn dreamer(&self, canvas: &mut Canvas) {
        let dreamer = &self.run.dreamer;
        let mut pose = dreamer.pose();
        match self.run.phase {
            Phase::Ending(Fate::Lost, wait) => {
                pose.animation = Name::new("asleep");
                posed(canvas, &pose, Vec2::ZERO)
                    .rotation(Ease::OutBounce.at(wait.progress() * 3.0) * -PI / 2.0);
                return;
            }
            Phase::Rising(wait) => {
                posed(
                    canvas,
                    &pose,
                    Vec2::NEG_Y * 150.0 * Ease::InQuad.at(wait.progress()),
                );
                canvas.sprite(
                    "balloons",
                    pose.at - Vec2::Y * 150.0 * Ease::InQuad.at(wait.progress()),
                );
                return;
            }
            _ => {}
        }
        let behind = sin(dreamer.aim) < -0.3;
        if behind {
            self.weapon(canvas);
        }
        let faint = dreamer.stung.remaining() % 12 >= 6;
        let body = posed(canvas, &pose, Vec2::ZERO).stretch(dreamer.squash.scale());
        body.alpha(if faint { 0.4 } else { 1.0 });
        if !behind {
            self.weapon(canvas);
        }
    }

    fn weapon(&self, canvas: &mut Canvas) {
        let dreamer = &self.run.dreamer;
        let weapon = self.run.weapon(self.content);
        let recoil = (1.0 + weapon.kick) * (1.0 - dreamer.since_shot as f32 / 7.0).max(0.0);
        let hand = (dreamer.at + Vec2::Y * 3.0 + polar(dreamer.aim, 6.0 - recoil)).round();
        let firing = dreamer.since_shot
            < canvas
                .assets
                .animation_ticks(&weapon.sprite, &weapon.animation);
        let sprite = canvas.sprite(&weapon.sprite, hand);
        let sprite = if firing {
            sprite.animation(&weapon.animation, dreamer.since_shot)
        } else {
            sprite
        };
        sprite.rotation(dreamer.aim).flip_y(cos(dreamer.aim) < 0.0);
    }
}
