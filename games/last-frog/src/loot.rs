//! Wrecks, and what the frog gathers from them.

use crate::machines::Machine;
use crate::rules::Rules;
use crate::run::{Mode, Run};
use crate::spells::Stats;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// Gems gathered in quick succession climb this scale, in semitones.
const CHIME: [f32; 10] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0, 19.0, 21.0];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LootTuning {
    pub magnet: f32,
    pub pull: f32,
    /// Past this many, a new gem takes in an old one, so no experience is lost.
    pub most_gems: usize,
    pub fly_heals: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Prize {
    /// Experience.
    Gem(u32),
    /// Heals.
    Fly,
    /// Draws in every gem.
    Moon,
    /// A free upgrade.
    Lotus,
}

#[derive(Serialize, Deserialize)]
pub struct Pickup {
    pub prize: Prize,
    pub at: Vec2,
    pub age: u32,
    /// Its speed toward the frog, once it has been drawn in. It starts below zero, for a little recoil.
    pub homing: Option<f32>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Loot {
    pub gems: Pool<Pickup>,
    pub treats: Pool<Pickup>,
    streak: usize,
    streak_left: Countdown,
}

impl Loot {
    pub fn new(tuning: &LootTuning) -> Self {
        Self {
            gems: Pool::with_capacity(tuning.most_gems),
            treats: Pool::with_capacity(64),
            ..Self::default()
        }
    }

    pub fn drop(&mut self, mut prize: Prize, at: Vec2, tuning: &LootTuning, rng: &mut Random) {
        let pool = if let Prize::Gem(worth) = &mut prize {
            if self.gems.len() >= tuning.most_gems.max(1) {
                // Of a few, the furthest: gems should not vanish from under the player's nose.
                let few = [(); 4].map(|()| rng.random_range(0..self.gems.len()));
                let furthest = few
                    .into_iter()
                    .max_by_key(|&gem| self.gems[gem].at.distance_squared(at) as u64);
                if let Some(Prize::Gem(more)) = furthest.map(|gem| self.gems.despawn_at(gem).prize)
                {
                    *worth = worth.saturating_add(more);
                }
            }
            &mut self.gems
        } else {
            &mut self.treats
        };
        pool.spawn(Pickup {
            prize,
            at,
            age: 0,
            homing: None,
        });
    }

    pub fn draw_in_gems(&mut self) {
        self.gems
            .iter_mut()
            .for_each(|gem| _ = gem.homing.get_or_insert(-1.0));
    }
}

impl Pickup {
    /// Returns whether it has reached the frog.
    fn drift(&mut self, frog: Vec2, magnet: f32, pull: f32) -> bool {
        self.age += 1;
        let Some(speed) = &mut self.homing else {
            self.homing = (self.at.distance_squared(frog) < magnet * magnet).then_some(-1.5);
            return false;
        };
        *speed += pull;
        let way = frog - self.at;
        self.at += way.normalize_or_zero() * *speed;
        way.length() < *speed + 5.0
    }
}

impl Run {
    /// Takes the dead out of the pool, and leaves loot and moss where they fell.
    pub fn clear_wrecks(&mut self, rules: &Rules, tick: &mut Tick) {
        for index in (0..self.machines.len()).rev() {
            if !self.machines[index].is_alive() {
                let machine = self.machines.despawn_at(index);
                self.scrap(&machine, rules, tick);
            }
        }
    }

    fn scrap(&mut self, machine: &Machine, rules: &Rules, tick: &mut Tick) {
        let kind = &rules.machines[machine.kind];
        let at = machine.at;
        self.tally.kills += 1;
        self.fx.wreck(at, kind.radius);
        if self.mode == Mode::Swarm {
            return;
        }
        self.moss.grow(at, kind.radius * 1.5);
        self.loot.drop(
            Prize::Gem(kind.experience),
            at,
            &rules.tuning.loot,
            &mut tick.rng,
        );
        for &(prize, chance) in &kind.drops {
            if tick.rng.chance(chance) {
                let spot = at + tick.rng.direction() * kind.radius;
                self.loot
                    .drop(prize, spot, &rules.tuning.loot, &mut tick.rng);
            }
        }
        if let Some((name, count)) = &kind.cargo {
            self.release(name, *count, at, rules, &mut tick.rng);
        }
        if let Some(boss) = &kind.boss {
            self.tally.bosses += 1;
            self.hazards.clear();
            self.moss.grow(at, 110.0);
            self.fx.boss_falls(at, tick);
            if boss.last && self.mode == Mode::Main {
                self.end(true, tick);
            }
        }
    }

    pub fn gather(&mut self, stats: &Stats, rules: &Rules, tick: &mut Tick) {
        let tuning = &rules.tuning.loot;
        let frog = self.frog.at;
        let loot = &mut self.loot;
        let magnet = tuning.magnet * stats.magnet;
        if loot.streak_left.tick() {
            loot.streak = 0;
        }
        let gathered = loot.gems.despawn_if(|gem| {
            let arrived = gem.drift(frog, magnet, tuning.pull);
            if arrived && let Prize::Gem(worth) = gem.prize {
                self.growth.experience += worth as f32 * stats.learning;
            }
            arrived
        });
        if gathered > 0 && loot.streak_left.remaining() < 27 {
            tick.sound
                .play("gem")
                .pitch(pow(2.0, CHIME[loot.streak % CHIME.len()] / 12.0));
            self.fx.particles.emit("twinkle", frog);
            loot.streak += 1;
            loot.streak_left.start(30);
        }
        let mut moon = false;
        loot.treats.despawn_if(|treat| {
            // Treats need a closer pass than gems, so that a fly can be left for later.
            if !treat.drift(frog, tuning.magnet * 0.6, tuning.pull) {
                return treat.prize != Prize::Lotus && treat.at.distance(frog) > rules.ruins.block;
            }
            match treat.prize {
                Prize::Fly => self.frog.heal(tuning.fly_heals),
                Prize::Moon => moon = true,
                Prize::Lotus => self.growth.owed += 1,
                Prize::Gem(_) => {}
            }
            self.fx.particles.emit("mend", frog);
            tick.sound.play(if treat.prize == Prize::Fly {
                "gulp"
            } else {
                "treasure"
            });
            true
        });
        if moon {
            loot.draw_in_gems();
        }
    }
}
