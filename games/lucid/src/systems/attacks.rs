//! Enemies' attacks, each of which gives a warning before it can hurt.

use super::fan::fan;
use crate::content::Content;
use crate::content::bestiary::{Act, Attack, Form, Volley};
use crate::reality::Reality;
use crate::room::Cell;
use crate::run::Run;
use crate::run::bullet::{Bullet, Strike};
use crate::run::enemy::{Enemy, Mind};
use jamjack_api::prelude::*;

/// Ticks between the volleys that a dash leaves in its wake.
const WAKE_TICKS: u32 = 5;
/// Pixels between the bullets of a tide, which is too few to slip through.
const TIDE_SPACING: f32 = 10.0;

impl Run {
    pub fn update_attack(
        &mut self,
        enemy: &mut Enemy,
        form: &Form,
        tick: &mut Tick,
        content: &Content,
    ) {
        let fights = &content.tuning.fights;
        let offset = self.dreamer.at - enemy.at;
        let at_dreamer = atan2(offset.y, offset.x);
        if enemy.mind == Mind::Arriving {
            if enemy.clock >= fights.arrival {
                enemy.set_mind(Mind::Roaming);
                enemy.squash.set(0.4, 1.7);
                self.effects
                    .particles
                    .emit(self.clock.reality.choose("puff", "ichor"), enemy.at);
                tick.sound.play("arrive");
            }
            return;
        }
        let Some(attack) = enemy.attack(form) else {
            return enemy.mind = Mind::Roaming;
        };
        match enemy.mind {
            Mind::WindingUp => {
                if enemy.clock + fights.aim_lock < attack.windup {
                    enemy.aim = at_dreamer;
                }
                if enemy.clock >= attack.windup {
                    enemy.set_mind(Mind::Acting);
                    self.begin_attack(enemy, attack, tick);
                    self.continue_attack(enemy, attack, at_dreamer, tick, content);
                }
            }
            Mind::Acting | Mind::Airborne => {
                self.continue_attack(enemy, attack, at_dreamer, tick, content)
            }
            Mind::Arriving | Mind::Roaming => {
                enemy.aim = at_dreamer;
                if !enemy.chill.is_running() || enemy.age.is_multiple_of(2) {
                    enemy.rest.tick();
                }
                if let Some(swap) = self.due_tantrum(enemy, form, content) {
                    enemy.turn = swap;
                    enemy.rest.stop();
                } else if enemy.health > attack.below {
                    enemy.turn += 1;
                } else if !enemy.rest.is_running() && self.can_start(enemy, attack, content) {
                    enemy.set_mind(Mind::WindingUp);
                    enemy.target = self.destination(enemy, attack);
                    tick.sound.play(if matches!(attack.act, Act::Swap) {
                        "toll"
                    } else {
                        "windup"
                    });
                }
            }
        }
    }

    /// The attack that brings on the nightmare, if the enemy has just been hurt enough to reach for it.
    fn due_tantrum(&self, enemy: &mut Enemy, form: &Form, content: &Content) -> Option<usize> {
        content.species[&enemy.species]
            .tantrums
            .get(enemy.tantrums)
            .filter(|&&share| enemy.health < share)?;
        enemy.tantrums += 1;
        let swap = form
            .attacks
            .iter()
            .position(|attack| matches!(attack.act, Act::Swap));
        swap.filter(|_| self.clock.reality == Reality::Dream)
    }

    fn can_start(&self, enemy: &Enemy, attack: &Attack, content: &Content) -> bool {
        let species = &content.species[&enemy.species];
        let (from, to) = (enemy.at, self.dreamer.at);
        let clear = match attack.act {
            _ if species.boss => true,
            Act::Dash(_) => species.flies || self.room.is_open(from, to),
            Act::Shoot | Act::Snipe => self.room.raycast(from, to).is_none(),
            _ => true,
        };
        let in_view = species.boss || self.effects.camera.visible().contains(from);
        clear && in_view && from.distance(to) <= attack.reach
    }

    fn destination(&mut self, enemy: &Enemy, attack: &Attack) -> Vec2 {
        let dreamer = self.dreamer.at;
        match attack.act {
            Act::Leap { length, .. } => self.room.floor_near(approach(enemy.at, dreamer, length)),
            Act::Blink => {
                let fair = self
                    .room
                    .tile_centers(Cell::Floor)
                    .filter(|at| (70.0..110.0).contains(&at.distance(dreamer)));
                self.dice.pick(fair).unwrap_or(enemy.at)
            }
            // The tide comes in from the further side, so that there is time to find its gap.
            Act::Tide { .. } => {
                let bounds = self.room.bounds();
                bounds.point(f32::from(dreamer.x < bounds.center().x), 0.5)
            }
            _ => enemy.at,
        }
    }

    /// What happens once, as the warning ends.
    fn begin_attack(&mut self, enemy: &mut Enemy, attack: &Attack, tick: &mut Tick) {
        enemy.squash.set(0.75, 1.3);
        match attack.act {
            Act::Dash(_) => {
                enemy.motor.dash(polar(enemy.aim, 1.0));
                tick.sound.play("charge");
            }
            Act::Leap { .. } => {
                enemy.set_mind(Mind::Airborne);
                tick.sound.play("leap");
            }
            Act::Blink => {
                self.effects.particles.emit("puff", enemy.at);
                enemy.at = enemy.target;
                tick.sound.play("blink");
            }
            Act::Swap => self.clock.swap(enemy.at),
            _ => {}
        }
    }

    fn continue_attack(
        &mut self,
        enemy: &mut Enemy,
        attack: &Attack,
        at_dreamer: f32,
        tick: &mut Tick,
        content: &Content,
    ) {
        if enemy.motor.is_dashing() {
            if let Some(wake) = attack.wake.filter(|_| enemy.age.is_multiple_of(WAKE_TICKS)) {
                self.fire_volley(&wake, enemy, 0.0, tick, content);
            }
            return enemy.clock = 0;
        }
        if enemy.mind == Mind::Airborne {
            let ticks = if let Act::Leap { ticks, .. } = attack.act {
                ticks
            } else {
                0
            };
            enemy.at = lerp(
                enemy.at,
                enemy.target,
                1.0 / (ticks.saturating_sub(enemy.clock) + 1) as f32,
            );
            if enemy.clock >= ticks {
                enemy.set_mind(Mind::Acting);
                enemy.squash.set(1.6, 0.5);
                self.effects
                    .particles
                    .emit("shock", enemy.at)
                    .scale(enemy.radius / 14.0);
                self.effects.camera.shake(enemy.radius / 4.0, 12);
                tick.sound.play("thud").volume(enemy.radius / 16.0);
            }
            return;
        }
        // Counting from 1 lets a dash or a leap end on the tick before its volley.
        let Some(elapsed) = enemy.clock.checked_sub(1) else {
            return;
        };
        let every = attack.every.max(1);
        let beat = elapsed / every;
        if beat >= attack.times {
            enemy.set_mind(Mind::Roaming);
            enemy.turn += 1;
            enemy
                .rest
                .start(attack.rest + self.dice.random_range(0..=attack.rest / 4));
        } else if elapsed.is_multiple_of(every) {
            if let (Act::Tide { gap }, Some(volley)) = (attack.act, &attack.volley) {
                self.fire_tide(volley, enemy.target, gap, tick, content);
            } else if let Some(volley) = &attack.volley {
                if volley.tracks {
                    enemy.aim = at_dreamer;
                }
                // A turning fan sweeps across its aim, where a ring just turns.
                let centring = if volley.spread < 360.0 {
                    volley.turn * (attack.times - 1) as f32
                } else {
                    0.0
                };
                self.fire_volley(
                    volley,
                    enemy,
                    volley.turn * beat as f32 - centring / 2.0,
                    tick,
                    content,
                );
                enemy.squash.set(1.15, 0.88);
            }
            self.strike_or_summon(enemy, attack.act, beat, content);
        }
    }

    fn strike_or_summon(&mut self, enemy: &Enemy, act: Act, beat: u32, content: &Content) {
        match act {
            Act::Strike {
                radius,
                scatter,
                fuse,
            } => {
                let at =
                    self.dreamer.at + self.dice.in_circle(if beat == 0 { 0.0 } else { scatter });
                self.strikes.spawn(Strike {
                    area: Circle::new(at, radius),
                    fuse: Countdown::running(fuse.max(1)),
                });
            }
            Act::Summon(species) if self.enemies.len() < content.tuning.fights.crowd => {
                let at = self
                    .room
                    .floor_near(enemy.at + self.dice.direction() * 40.0);
                self.spawn(species, at);
            }
            _ => {}
        }
    }

    /// Fires a volley, `turned` degrees from where the enemy aims.
    pub fn fire_volley(
        &mut self,
        volley: &Volley,
        enemy: &Enemy,
        turned: f32,
        tick: &mut Tick,
        content: &Content,
    ) {
        for angle in fan(enemy.aim + turned.to_radians(), volley.spread, volley.count) {
            self.spawn_hostile_bullet(
                volley,
                enemy.at + polar(angle, enemy.radius * 0.7),
                polar(angle, 1.0),
                content,
            );
        }
        let pan = (enemy.at.x - self.dreamer.at.x) / 300.0;
        let sound = self.clock.reality.choose("spit", "snarl");
        tick.sound
            .play(sound)
            .pitch(tick.rng.between(0.9, 1.1))
            .pan(pan.clamp(-0.7, 0.7));
    }

    /// Sends a wall of bullets across the room from the middle of one side, with one way through it.
    fn fire_tide(
        &mut self,
        volley: &Volley,
        shore: Vec2,
        gap: f32,
        tick: &mut Tick,
        content: &Content,
    ) {
        let bounds = self.room.bounds();
        let way = Vec2::X * (bounds.center().x - shore.x).signum();
        let opening = shore.y + self.dice.spread(bounds.height() * 0.22);
        let heights = (0..)
            .map(|row| row as f32 * TIDE_SPACING)
            .take_while(|&y| y < bounds.height());
        for y in heights.filter(|y| (y - opening).abs() > gap / 2.0) {
            self.spawn_hostile_bullet(volley, vec2(shore.x, y), way, content);
        }
        tick.sound.play("tide").pan(way.x * -0.6);
    }

    fn spawn_hostile_bullet(&mut self, volley: &Volley, from: Vec2, way: Vec2, content: &Content) {
        let speed = volley.speed
            * if self.gentle {
                content.tuning.gentle.bullet_speed
            } else {
                1.0
            };
        let bullet = Bullet::new(volley.bullet, from, way * speed, volley.range);
        self.hostile.spawn(Bullet {
            traits: content.bullets[&volley.bullet].traits,
            ..bullet
        });
    }

    pub fn update_strikes(&mut self, tick: &mut Tick, content: &Content) {
        for index in (0..self.strikes.len()).rev() {
            if self.strikes[index].fuse.tick() {
                let area = self.strikes.despawn_at(index).area;
                self.effects
                    .particles
                    .emit("shock", area.center)
                    .scale(area.radius / 30.0);
                self.effects.particles.emit("splash", area.center);
                self.effects.camera.shake(2.0, 8);
                tick.sound
                    .play("strike")
                    .pitch(tick.rng.between(0.85, 1.15));
                if area.contains(self.dreamer.at) {
                    self.hurt_dreamer(area.center, tick, content);
                }
            }
        }
    }
}
