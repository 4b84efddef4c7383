//! Weapons, which are only data, and the fan that every volley is fired in.

use crate::bullets::{Bullet, BulletKind};
use crate::content::Content;
use crate::name::{Catalog, Name};
use crate::run::Run;
use jamjack_api::prelude::*;
use serde::Deserialize;
use std::f32::consts::PI;

pub const MOST_IN_A_FAN: u32 = 200;
/// How far from the dreamer's middle a shot appears.
const MUZZLE: f32 = 9.0;

/// weapons.ron says what each field means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub title: String,
    #[serde(default)]
    pub blurb: String,
    pub fire_rate: f32,
    pub range: f32,
    pub spread: f32,
    pub count: u32,
    pub damage: f32,
    pub speed: f32,
    pub bullet: Name,
    pub sprite: String,
    pub animation: String,
    pub sound: String,
    #[serde(default)]
    pub wobble: f32,
    #[serde(default)]
    pub kick: f32,
}

pub fn check(
    weapons: Catalog<Weapon>,
    bullets: &Catalog<BulletKind>,
) -> Result<Catalog<Weapon>, String> {
    for (name, weapon) in &weapons {
        weapon.bullet.require(bullets, "bullets.ron", name)?;
        if !(1..=MOST_IN_A_FAN).contains(&weapon.count) {
            return Err(format!(
                "\"{name}\": make `count` from 1 to {MOST_IN_A_FAN}"
            ));
        }
        if ![weapon.fire_rate, weapon.speed, weapon.range]
            .iter()
            .all(|&value| value > 0.0)
        {
            return Err(format!(
                "\"{name}\": make `fire_rate`, `speed` and `range` more than 0"
            ));
        }
    }
    Ok(weapons)
}

/// The angles of `count` bullets across `spread` degrees. Each takes the middle of an equal slice, so any
/// count is centred on `aim`, and 360 degrees is an even ring.
pub fn fan(aim: f32, spread: f32, count: u32) -> impl Iterator<Item = f32> {
    (0..count)
        .map(move |index| aim + spread.to_radians() * ((index as f32 + 0.5) / count as f32 - 0.5))
}

impl Run {
    /// The weapon in hand, or the starting one if it has been removed from the file.
    pub fn weapon<'a>(&self, content: &'a Content) -> &'a Weapon {
        let starter = || &content.weapons[&content.tuning.dreamer.weapon];
        content
            .weapons
            .get(&self.dreamer.weapon)
            .unwrap_or_else(starter)
    }

    pub fn update_weapon(&mut self, trigger: bool, tick: &mut Tick, content: &Content) {
        // The fraction of a tick that is left over carries on, so any fire rate is exact.
        self.dreamer.reload = self.dreamer.reload.max(0.0) - 1.0;
        if !trigger || self.dreamer.reload > 0.0 {
            return;
        }
        let weapon = self.weapon(content);
        let boons = self.boons(content);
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
        let boons = self.boons(content);
        let kind = &content.bullets[&weapon.bullet];
        let from = self.dreamer.at;
        let more = |share: f32| (1.0 + share).max(0.2);
        for angle in fan(aim, spread.clamp(0.0, 360.0), count.min(MOST_IN_A_FAN)) {
            let muzzle = from + polar(angle, MUZZLE);
            let at = if self.room.shot(from, muzzle).is_some() {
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
