//! How enemies find their way, and what their deaths leave.

use crate::content::Content;
use crate::content::bestiary::{Act, Form, Species};
use crate::room::TILE;
use crate::run::Run;
use crate::run::effects::Afterimage;
use crate::run::enemy::{Enemy, Mind};
use jamjack_api::prelude::*;

impl Run {
    pub fn update_enemies(&mut self, tick: &mut Tick, content: &Content) {
        self.enemies
            .despawn_if(|enemy| !content.species.contains_key(&enemy.species));
        let goal = cell_at(self.dreamer.at, TILE);
        if self.paths.distance(goal) != Some(0) {
            self.paths.build(self.room.size, [goal], |cell| {
                self.room.cell(cell).stops_walkers()
            });
        }
        for index in 0..self.enemies.len() {
            let mut enemy = self.enemies[index];
            self.update_enemy(&mut enemy, tick, content);
            self.enemies[index] = enemy;
        }
        while let Some(index) = self.enemies.iter().position(|enemy| enemy.health <= 0.0) {
            let enemy = self.enemies.despawn_at(index);
            self.kill_enemy(&enemy, tick, content);
        }
    }

    fn update_enemy(&mut self, enemy: &mut Enemy, tick: &mut Tick, content: &Content) {
        let species = &content.species[&enemy.species];
        let form = &species.forms[self.clock.reality];
        enemy.radius = species.radius;
        enemy.age += 1;
        enemy.clock += 1;
        enemy.strain *= 1.0 - 1.0 / 120.0;
        enemy.chill.tick();
        enemy.flash.tick();
        enemy.squash.tick(0.18);
        self.update_attack(enemy, form, tick, content);
        if !enemy.is_solid() {
            return;
        }
        let wish = if enemy.mind == Mind::Roaming {
            self.wanted_direction(enemy, species, form)
        } else {
            Vec2::ZERO
        };
        let dash = enemy.attack(form).and_then(|attack| match &attack.act {
            Act::Dash(dash) => Some(dash),
            _ => None,
        });
        enemy.motor.tick(wish, &form.gait, dash);
        let slowed = enemy.chill.is_running() && !species.boss;
        let pace = if slowed {
            content.tuning.fights.chilled_speed
        } else {
            1.0
        };
        let separation = if form.gait.top_speed > 0.0 && !species.boss {
            self.separation(enemy)
        } else {
            Vec2::ZERO
        };
        let motion = enemy.motor.velocity * pace + enemy.shove + separation;
        enemy.shove *= 0.8;
        let to = if species.flies {
            enemy.at + motion
        } else {
            self.room.walk(enemy.at, motion)
        };
        if enemy.mind == Mind::Roaming
            && to.distance(enemy.at) < motion.length() * 0.3
            && enemy.age.is_multiple_of(20)
        {
            enemy.orbit = -enemy.orbit;
        }
        enemy.at = self.room.bounds().grown(-TILE - 4.0).clamp(to);
        self.effects.trail(&enemy.motor, enemy.pose(form));
        if enemy.at.distance(self.dreamer.at) < enemy.radius * 0.8 + content.tuning.dreamer.radius {
            self.hurt_dreamer(enemy.at, tick, content);
        }
    }

    /// Where it wants to walk: round obstacles until it has a clear line, then to its favourite distance.
    fn wanted_direction(&self, enemy: &Enemy, species: &Species, form: &Form) -> Vec2 {
        let (toward, distance) = (self.dreamer.at - enemy.at).normalize_and_length();
        let hidden = self.room.raycast(enemy.at, self.dreamer.at).is_some();
        let closing = hidden || distance > form.keeps + TILE;
        if closing && !species.flies && !self.room.is_open(enemy.at, self.dreamer.at) {
            return self.paths.direction(enemy.at, TILE).normalize_or(toward);
        }
        let advance = if closing || form.keeps == 0.0 {
            1.0
        } else {
            ((distance - form.keeps) / TILE).max(-1.0)
        };
        (toward * advance + toward.perp() * form.circles * enemy.orbit).clamp_length_max(1.0)
    }

    /// The way out of its neighbours. A room holds too few for a grid to pay.
    fn separation(&self, enemy: &Enemy) -> Vec2 {
        let others = self
            .enemies
            .iter()
            .filter(|other| other.is_solid() && other.at != enemy.at);
        let body = Circle::new(enemy.at, enemy.radius);
        others
            .filter_map(|other| body.push_out(Circle::new(other.at, other.radius)))
            .sum::<Vec2>()
            * 0.12
    }

    fn kill_enemy(&mut self, enemy: &Enemy, tick: &mut Tick, content: &Content) {
        let species = &content.species[&enemy.species];
        let reality = self.clock.reality;
        let tuning = &content.tuning;
        let form = &species.forms[reality];
        self.kills += 1;
        self.score += species.cost * tuning.score.kill[reality];
        self.dreamer.charge += 1;
        if self.dreamer.charge == tuning.reality.top_charge {
            tick.sound.play("charged");
        }
        let dust = species.cost as f32 * tuning.loot.dust[reality] + tick.rng.between(0.0, 1.0);
        self.scatter_dust(enemy.at, dust as u32, tick);
        let size = species.radius / 8.0;
        self.effects
            .particles
            .emit(reality.choose("puff", "ichor"), enemy.at)
            .scale(size);
        self.effects
            .particles
            .emit("confetti", enemy.at)
            .scale(size.min(2.0));
        self.effects
            .particles
            .emit("shock", enemy.at)
            .scale(size * 0.55);
        let life = Countdown::running(if species.boss { 90 } else { 7 });
        self.effects.remains.spawn(Afterimage {
            pose: enemy.pose(form),
            life,
        });
        self.effects.camera.shake(2.0, 8);
        self.effects.hit_stop.freeze(2);
        tick.sound
            .play(reality.choose("pop", "splat"))
            .pitch(tick.rng.between(0.9, 1.2));
        if let Some(volley) = &form.last_gasp {
            self.fire_volley(volley, enemy, 0.0, tick, content);
        }
        if let Some((child, count)) = form.splits {
            for _ in 0..count.min(tuning.fights.crowd as u32) {
                let child = self.spawn(child, enemy.at);
                child.mind = Mind::Roaming;
                child.shove = tick.rng.direction() * 3.0;
            }
        }
        if species.boss {
            self.clear_hostile_bullets();
            self.enemies
                .iter_mut()
                .for_each(|minion| minion.health = 0.0);
            self.effects
                .particles
                .emit("firework", enemy.at)
                .scale(3.0)
                .count(120);
            self.effects.camera.shake(7.0, 100);
            self.effects.hit_stop.freeze(15);
            tick.sound.play("boss-down");
        }
    }
}
