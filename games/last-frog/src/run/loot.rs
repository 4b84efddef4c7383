//! The gems and treats that lie on the ground.

use crate::rules::machines::Prize;
use crate::rules::tuning::LootTuning;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Pickup {
    pub prize: Prize,
    pub at: Vec2,
    pub age: u32,
    /// Its speed toward the frog, once it has been drawn in. It starts below zero, for a little recoil.
    pub homing: Option<f32>,
}

impl Pickup {
    /// Returns whether it has reached the frog.
    pub fn home_in(&mut self, frog: Vec2, magnet: f32, pull: f32) -> bool {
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

#[derive(Default, Serialize, Deserialize)]
pub struct Loot {
    pub gems: Pool<Pickup>,
    pub treats: Pool<Pickup>,
    pub streak: usize,
    pub streak_left: Countdown,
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

    pub fn attract_gems(&mut self) {
        self.gems
            .iter_mut()
            .for_each(|gem| _ = gem.homing.get_or_insert(-1.0));
    }
}
