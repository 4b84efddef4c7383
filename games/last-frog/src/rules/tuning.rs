//! The numbers of `tuning.ron`.

use super::catalog::Catalog;
use super::machines::MachineKind;
use super::projectiles::ProjectileKind;
use jamjack_api::prelude::*;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub frog: FrogTuning,
    pub loot: LootTuning,
    pub upgrades: UpgradeTuning,
    pub swarm: SwarmTuning,
    /// How far apart machines keep.
    pub spacing: f32,
    /// What a lucky hit multiplies damage by.
    pub lucky_hit: f32,
    /// Points for a second survived, a machine scrapped and a boss beaten.
    pub points: (i64, i64, i64),
    /// The light on the ground, by the second.
    pub daylight: Curve<Color>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FrogTuning {
    pub health: f32,
    pub radius: f32,
    pub speed: f32,
    pub acceleration: f32,
    /// Multiplies speed on moss.
    pub moss_speed: f32,
    pub leap_speed: f32,
    pub leap_ticks: u32,
    pub leap_cooldown: u32,
    pub leap_buffer: u32,
    /// Ticks of safety after a hit.
    pub mercy: u32,
    pub luck: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LootTuning {
    pub magnet: f32,
    pub pull: f32,
    /// Past this many, a new gem takes in an old one, so no experience is lost.
    pub most_gems: usize,
    pub fly_heals: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UpgradeTuning {
    /// The experience that each level takes to leave.
    pub experience: Curve,
    pub spell_slots: usize,
    pub passive_slots: usize,
    pub redraws: u32,
    /// How likely a card is, beside 1 for something new.
    pub known_weight: f32,
    /// Heal's, from unhurt to nearly dead.
    pub heal_weight: (f32, f32),
    /// The share of full health that Heal gives back, and what it adds to full health.
    pub heal_share: f32,
    pub heal_growth: f32,
    pub heal_text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SwarmTuning {
    pub machines: usize,
    pub projectiles: usize,
    /// The kinds to use, with their weights.
    pub machine_kinds: Vec<(String, f32)>,
    pub projectile_kinds: Vec<(String, f32)>,
    /// Multiplies the projectiles' damage.
    pub power: f32,
    /// From far off, and from near by.
    pub zoom: (f32, f32),
    /// Machines arrive between these distances.
    pub arrive: (f32, f32),
    pub leash: f32,
}

impl SwarmTuning {
    pub fn check(
        &self,
        machines: &Catalog<MachineKind>,
        projectiles: &Catalog<ProjectileKind>,
    ) -> Result<(), String> {
        self.machine_kinds
            .iter()
            .try_for_each(|(name, _)| machines.require(name))?;
        self.projectile_kinds
            .iter()
            .try_for_each(|(name, _)| projectiles.require(name))
    }
}
