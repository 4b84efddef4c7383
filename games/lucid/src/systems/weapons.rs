//! Firing the dreamer's weapon.

use super::fan::fan;
use crate::content::Content;
use crate::content::weapons::MOST_IN_A_FAN;
use crate::run::Run;
use crate::run::bullet::Bullet;
use jamjack_api::prelude::*;
use std::f32::consts::PI;

/// How far from the dreamer's middle a shot appears.
const MUZZLE: f32 = 9.0;

impl Run {
    pub fn update_weapon(&mut self, trigger: bool, tick: &mut Tick, content: &Content) {
        // The fraction of a tick that is left over carries on, so any fire rate is exact.
        self.dreamer.reload = self.dreamer.reload.max(0.0) - 1.0;
        if !trigger || self.dreamer.reload > 0.0 {
            return;
        }
        let weapon = self.weapon(content);
        let boons = self.total_boons(content);
        let wait = 60.0 / (weapon.fire_rate * (1.0 + boons.fire_rate).max(0.1));
        self.dreamer.reload += if self.dreamer.reload > -1.0 {
            wait
        } else {
            wait + 1.0
        };
        self.dreamer.since_shot = 0;
        let aim = self.dreamer.aim + tick.rng.spread(weapon.wobble.to_radians());
        self.fire(
            aim,
            weapon.spread + boons.spread,
            weapon.count + boons.count,
            content,
        );
        self.fire(aim + PI, 14.0 * boons.rear as f32, boons.rear, content);
        self.dreamer.motor.velocity -= polar(aim, weapon.kick * 0.5);
        self.effects.camera.shake(weapon.kick * 0.7, 6);
        let muzzle = self.dreamer.at + polar(aim, MUZZLE + 7.0);
        self.effects
            .particles
            .emit("muzzle", muzzle)
            .angle(aim)
            .tint(content.bullets[&weapon.bullet].color);
        tick.sound
            .play(&weapon.sound)
            .pitch(tick.rng.between(0.94, 1.06));
    }

    /// Looses a fan of the weapon's bullets, as the upgrades have made them.
    pub fn fire(&mut self, aim: f32, spread: f32, count: u32, content: &Content) {
        let weapon = self.weapon(content);
        let boons = self.total_boons(content);
        let kind = &content.bullets[&weapon.bullet];
        let from = self.dreamer.at;
        let more = |share: f32| (1.0 + share).max(0.2);
        for angle in fan(aim, spread.clamp(0.0, 360.0), count.min(MOST_IN_A_FAN)) {
            let muzzle = from + polar(angle, MUZZLE);
            let at = if self.room.raycast(from, muzzle).is_some() {
                from
            } else {
                muzzle
            };
            let velocity = polar(angle, weapon.speed * more(boons.speed));
            self.shots.spawn(Bullet {
                damage: weapon.damage * more(boons.damage),
                size: more(boons.size),
                traits: kind.traits + boons.traits,
                ..Bullet::new(
                    weapon.bullet,
                    at,
                    velocity,
                    weapon.range * more(boons.range),
                )
            });
        }
    }
}
