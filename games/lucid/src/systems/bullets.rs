//! Bullets in flight: the dreamer's shots, and the enemies'.

use crate::content::Content;
use crate::content::bullets::BulletKind;
use crate::room::{Cell, TILE};
use crate::run::Run;
use crate::run::bullet::Bullet;
use crate::run::effects::Bolt;
use jamjack_api::prelude::*;

/// A bullet this far outside the room is out of sight for good.
const DESPAWN_MARGIN: f32 = 7.0 * TILE;
const HOMING_REACH: f32 = 130.0;
/// A blast up to this radius may come many times a second, so it does not shake the screen.
const SMALL_BLAST: f32 = 20.0;

impl Run {
    pub fn update_bullets(&mut self, tick: &mut Tick, content: &Content) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.despawn_if(|shot| {
            content
                .bullets
                .get(&shot.kind)
                .is_none_or(|kind| self.update_shot(shot, kind, tick, content))
        });
        self.shots = shots;
        let mut hostile = std::mem::take(&mut self.hostile);
        hostile.despawn_if(|bullet| {
            content
                .bullets
                .get(&bullet.kind)
                .is_none_or(|kind| self.update_hostile_bullet(bullet, kind, tick, content))
        });
        self.hostile = hostile;
    }

    /// Turns every enemy bullet into sparkles.
    pub fn clear_hostile_bullets(&mut self) {
        for bullet in &self.hostile {
            self.effects.particles.emit("twinkle", bullet.at);
        }
        self.hostile.clear();
        self.strikes.clear();
    }

    /// Returns whether it is spent.
    fn update_hostile_bullet(
        &mut self,
        bullet: &mut Bullet,
        kind: &BulletKind,
        tick: &mut Tick,
        content: &Content,
    ) -> bool {
        bullet.steer_and_age(
            kind,
            (bullet.traits.homing > 0.0).then_some(self.dreamer.at),
        );
        let stopped = self.move_bullet(bullet, tick);
        let touching =
            bullet.at.distance(self.dreamer.at) < kind.radius + content.tuning.dreamer.radius;
        let spent = stopped
            || bullet.range <= 0.0
            || touching && self.hurt_dreamer(bullet.at, tick, content);
        if spent {
            self.effects
                .particles
                .emit("fizzle", bullet.at)
                .tint(kind.color);
        }
        spent || self.has_strayed(bullet)
    }

    fn has_strayed(&self, bullet: &Bullet) -> bool {
        !self.room.bounds().grown(DESPAWN_MARGIN).contains(bullet.at)
    }

    /// Returns whether it is spent.
    fn update_shot(
        &mut self,
        shot: &mut Bullet,
        kind: &BulletKind,
        tick: &mut Tick,
        content: &Content,
    ) -> bool {
        let from = shot.at;
        let radius = kind.radius * shot.size;
        let prey = (shot.traits.homing > 0.0)
            .then(|| self.nearest_enemy(from, HOMING_REACH, &shot.struck));

        let mut spent = if shot.returning {
            shot.age += 1;
            shot.velocity = approach(
                shot.velocity,
                (self.dreamer.at - from).normalize_or_zero() * 5.0,
                0.5,
            );
            shot.at += shot.velocity;
            shot.at.distance(self.dreamer.at) < 12.0
        } else {
            shot.steer_and_age(kind, prey.flatten().map(|index| self.enemies[index].at));
            self.move_bullet(shot, tick) || shot.range <= 0.0 || self.has_strayed(shot)
        };
        if spent && kind.returns && !shot.returning {
            spent = false;
            shot.returning = true;
            shot.struck = Default::default();
        }
        if kind.swats {
            let particles = &mut self.effects.particles;
            let swatted = self.hostile.despawn_if(|bullet| {
                let near = bullet.at.distance(shot.at) < radius + 3.0;
                near.then(|| particles.emit("twinkle", bullet.at)).is_some()
            });
            spent |= swatted > 0 && shot.traits.pierce == 0;
        }
        let path = Segment::new(from, shot.at);
        for index in 0..self.enemies.len() {
            let enemy = &self.enemies[index];
            let handle = self.enemies.handle_at(index);
            let body = Circle::new(enemy.at, enemy.radius + radius);
            if enemy.is_solid() && body.overlaps(path) && !shot.struck.contains(&handle) {
                shot.remember(handle);
                self.hit_enemy(shot, kind, index, tick, content);
                if shot.traits.pierce == 0 {
                    spent = true;
                    break;
                }
                shot.traits.pierce -= 1;
            }
        }
        if spent && !shot.returning {
            self.burst(shot, kind, tick, content);
        }
        spent
    }

    /// Moves a bullet, bouncing it while it can. Returns whether something stopped it.
    fn move_bullet(&mut self, bullet: &mut Bullet, tick: &mut Tick) -> bool {
        let to = bullet.at + bullet.velocity;
        let rim = self.room.bounds().grown(-TILE * 0.5);
        let normal = if let Some((hit, cell)) = self.room.raycast(bullet.at, to) {
            if self.room.cell(cell) == Cell::Crate {
                self.break_crate(cell, tick);
            }
            bullet.at = hit.point + hit.normal * 0.5;
            hit.normal
        } else if bullet.traits.bounces > 0 && rim.contains(bullet.at) && !rim.contains(to) {
            (rim.clamp(to) - to).normalize_or(Vec2::NEG_Y)
        } else {
            bullet.at = to;
            return false;
        };
        let Some(bounces) = bullet.traits.bounces.checked_sub(1) else {
            return true;
        };
        bullet.traits.bounces = bounces;
        bullet.struck = Default::default();
        bullet.velocity = bullet.velocity.reflect(normal);
        false
    }

    /// A shot meets an enemy, and its lightning leaps on from there.
    fn hit_enemy(
        &mut self,
        shot: &Bullet,
        kind: &BulletKind,
        index: usize,
        tick: &mut Tick,
        content: &Content,
    ) {
        let fights = &content.tuning.fights;
        let heading = shot.velocity.normalize_or_zero();
        self.effects
            .particles
            .emit("hit", shot.at)
            .toward(-heading)
            .tint(kind.color);
        tick.sound.play("hit").pitch(tick.rng.between(0.9, 1.15));
        self.damage_enemy(index, shot.damage, heading * kind.shove, content);
        let chill = &mut self.enemies[index].chill;
        chill.start(shot.traits.chill.max(chill.remaining()));
        let mut spark = *shot;
        let mut from = self.enemies[index].at;
        for _ in 0..shot.traits.chain.min(shot.struck.len() as u32) {
            let Some(next) = self.nearest_enemy(from, fights.chain_reach, &spark.struck) else {
                break;
            };
            let to = self.enemies[next].at;
            spark.remember(self.enemies.handle_at(next));
            self.effects.bolts.spawn(Bolt {
                path: Segment::new(from, to),
                life: Countdown::running(9),
            });
            self.damage_enemy(next, shot.damage * fights.splash, Vec2::ZERO, content);
            from = to;
        }
    }

    fn burst(&mut self, shot: &Bullet, kind: &BulletKind, tick: &mut Tick, content: &Content) {
        let blast = shot.traits.blast;
        if blast <= 0.0 {
            self.effects
                .particles
                .emit("fizzle", shot.at)
                .tint(kind.color);
            return;
        }
        for index in 0..self.enemies.len() {
            let enemy = &self.enemies[index];
            let damage = shot.damage * content.tuning.fights.splash;
            let away = enemy.at - shot.at;
            if enemy.is_solid() && away.length() < blast + enemy.radius {
                self.damage_enemy(
                    index,
                    damage,
                    away.normalize_or_zero() * blast / 20.0,
                    content,
                );
            }
        }
        if blast > SMALL_BLAST {
            self.effects
                .particles
                .emit("shock", shot.at)
                .scale(blast / 32.0)
                .tint(kind.color);
            self.effects.camera.shake(blast / 12.0, 10);
        }
        self.effects
            .particles
            .emit("puff", shot.at)
            .scale(blast / 32.0)
            .count(blast as u32 / 3);
        self.effects
            .particles
            .emit("firework", shot.at)
            .scale(blast / 32.0)
            .count(blast as u32 / 2);

        tick.sound
            .play("blast")
            .volume(blast.min(40.0) / 40.0)
            .pitch(remap(blast, 10.0..40.0, 1.8..1.0));
    }
}
