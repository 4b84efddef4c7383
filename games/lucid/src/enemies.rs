//! Living enemies: how they arrive, find their way, take wounds and die.

use crate::bestiary::{Act, Attack, Form, Species};
use crate::content::Content;
use crate::effects::{Afterimage, Pose};
use crate::motor::Motor;
use crate::name::Name;
use crate::room::TILE;
use crate::run::Run;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// The ticks that an enemy takes to gather itself after it arrives or changes form.
const POISE: u32 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mind {
    /// Only a mark on the floor, so far.
    #[default]
    Arriving,
    Roaming,
    WindingUp,
    Acting,
    Airborne,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Enemy {
    pub species: Name,
    pub at: Vec2,
    pub radius: f32,
    pub motor: Motor,
    pub shove: Vec2,
    /// A share of its form's health, so it carries over when reality swaps.
    pub health: f32,
    pub mind: Mind,
    /// Ticks in this state of mind.
    pub clock: u32,
    pub rest: Countdown,
    /// Which of its form's attacks is next or under way.
    pub turn: usize,
    pub aim: f32,
    /// Where a leap or a blink ends.
    pub target: Vec2,
    /// 1 or -1: the way that it circles the dreamer.
    pub orbit: f32,
    /// How many of its species' tantrums it has had.
    pub tantrums: usize,
    /// The share of health that it has lost in the last two seconds or so.
    pub strain: f32,
    pub chill: Countdown,
    pub flash: Countdown,
    pub squash: Squash,
    pub age: u32,
}

impl Enemy {
    /// Whether it can hit and be hit.
    pub fn is_solid(&self) -> bool {
        !matches!(self.mind, Mind::Arriving | Mind::Airborne) && self.health > 0.0
    }

    pub fn attack<'a>(&self, form: &'a Form) -> Option<&'a Attack> {
        form.attacks.get(self.turn % form.attacks.len().max(1))
    }

    pub fn think(&mut self, mind: Mind) {
        self.mind = mind;
        self.clock = 0;
    }

    /// Drops whatever it was doing, as the new form must give its own warning.
    pub fn change_form(&mut self) {
        if self.mind == Mind::Airborne {
            self.at = self.target;
        }
        if self.mind != Mind::Arriving {
            self.think(Mind::Roaming);
        }
        self.motor = Motor::default();
        self.turn = 0;
        self.rest.start(POISE + self.age % POISE);
        self.squash.set(0.5, 1.6);
    }

    pub fn pose(&self, form: &Form) -> Pose {
        let animation = match self.mind {
            Mind::Arriving | Mind::Roaming => "move",
            Mind::WindingUp => "windup",
            Mind::Acting | Mind::Airborne => "attack",
        };
        let flipped = cos(self.aim) < 0.0;
        Pose {
            sprite: form.sprite,
            animation: Name::new(animation),
            age: self.age,
            flipped,
            at: self.at,
        }
    }
}

impl Run {
    pub fn spawn(&mut self, species: Name, at: Vec2) -> &mut Enemy {
        let orbit = if self.dice.chance(0.5) { 1.0 } else { -1.0 };
        let age = self.dice.random_range(0..600);
        let rest = self.dice.random_range(POISE / 2..POISE * 3);
        let rest = Countdown::running(rest);
        self.enemies.spawn(Enemy {
            species,
            at,
            health: 1.0,
            orbit,
            age,
            rest,
            ..Enemy::default()
        });
        self.enemies.last_mut().expect("it was just added")
    }

    pub fn nearest_enemy(&self, to: Vec2, reach: f32, except: &[Handle<Enemy>]) -> Option<usize> {
        let distance = |index: &usize| self.enemies[*index].at.distance(to);
        (0..self.enemies.len())
            .filter(|&index| {
                self.enemies[index].is_solid() && !except.contains(&self.enemies.handle_at(index))
            })
            .filter(|index| distance(index) < reach)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn wound(&mut self, index: usize, damage: f32, shove: Vec2, content: &Content) {
        let enemy = &mut self.enemies[index];
        let Some(species) = content.species.get(&enemy.species) else {
            return;
        };
        let form = &species.forms[self.clock.reality];
        // A boss braces against a flood of damage, so that a strong build still gets to see the fight.
        let toughness = if species.boss {
            1.0 + enemy.strain * content.tuning.fights.bracing
        } else {
            content.floor(self.depth).toughness
        };
        let share = damage / (form.health * toughness);
        enemy.health -= share;
        enemy.strain += share;
        // It is lit for only the first part of this, so a stream of hits does not hide its warnings.
        if !enemy.flash.is_running() {
            enemy.flash.start(11);
        }
        if !species.boss {
            enemy.squash.set(1.25, 0.8);
            if form.gait.top_speed > 0.0 {
                enemy.shove = (enemy.shove + shove).clamp_length_max(6.0);
            }
        }
    }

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
            self.bury(&enemy, tick, content);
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
            self.way(enemy, species, form)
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
        let elbows = if form.gait.top_speed > 0.0 && !species.boss {
            self.elbows(enemy)
        } else {
            Vec2::ZERO
        };
        let motion = enemy.motor.velocity * pace + enemy.shove + elbows;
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
            self.hurt(enemy.at, tick, content);
        }
    }

    /// Where it wants to walk: round obstacles until it has a clear line, then to its favourite distance.
    fn way(&self, enemy: &Enemy, species: &Species, form: &Form) -> Vec2 {
        let (toward, distance) = (self.dreamer.at - enemy.at).normalize_and_length();
        let hidden = self.room.shot(enemy.at, self.dreamer.at).is_some();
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
    fn elbows(&self, enemy: &Enemy) -> Vec2 {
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

    fn bury(&mut self, enemy: &Enemy, tick: &mut Tick, content: &Content) {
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
            self.loose(volley, enemy, 0.0, tick, content);
        }
        if let Some((child, count)) = form.splits {
            for _ in 0..count.min(tuning.fights.crowd as u32) {
                let child = self.spawn(child, enemy.at);
                child.mind = Mind::Roaming;
                child.shove = tick.rng.direction() * 3.0;
            }
        }
        if species.boss {
            self.dispel();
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
