//! Every data file, checked against the others. It is asked for on each tick, so edits show at once.

use crate::catalog::Catalog;
use crate::frog::FrogTuning;
use crate::loot::LootTuning;
use crate::machines::MachineKind;
use crate::projectiles::ProjectileKind;
use crate::ruins::Ruins;
use crate::spells::{Passive, Spell};
use crate::swarm::SwarmTuning;
use crate::upgrades::UpgradeTuning;
use crate::waves::{Night, Waves};
use jamjack_api::prelude::*;
use serde::Deserialize;
use std::rc::Rc;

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

pub struct Rules {
    pub tuning: Rc<Tuning>,
    pub machines: Rc<Catalog<MachineKind>>,
    pub waves: Rc<Waves>,
    pub nights: Rc<Catalog<Night>>,
    pub projectiles: Rc<Catalog<ProjectileKind>>,
    pub spells: Rc<Catalog<Spell>>,
    pub passives: Rc<Catalog<Passive>>,
    pub ruins: Rc<Ruins>,
    pub particles: Rc<ParticleStyles>,
}

impl Rules {
    pub fn read(assets: &Assets) -> Rc<Self> {
        assets.derived("rules", |assets| {
            let machines = catalog(assets, "machines", |all, kind: &MachineKind| {
                kind.check(all)
            });
            let projectiles = catalog(assets, "projectiles", |all, kind: &ProjectileKind| {
                kind.check(all)
            });
            Self {
                tuning: assets.checked_data("tuning", |tuning: Tuning, _| {
                    tuning.swarm.check(&machines, &projectiles).map(|()| tuning)
                }),
                waves: assets.checked_data("waves", |waves: Waves, _| {
                    waves.check(&machines).map(|()| waves)
                }),
                spells: catalog(assets, "spells", |_, spell: &Spell| {
                    spell.check(&projectiles)
                }),
                passives: catalog(assets, "passives", |_, _| Ok(())),
                nights: catalog(assets, "nights", |_, _| Ok(())),
                ruins: assets.data("ruins"),
                particles: assets.data("particles"),
                machines,
                projectiles,
            }
        })
    }
}

fn catalog<T: serde::de::DeserializeOwned + 'static>(
    assets: &Assets,
    file: &str,
    check: impl Fn(&Catalog<T>, &T) -> Result<(), String>,
) -> Rc<Catalog<T>> {
    assets.checked_data(file, |entries: Catalog<T>, _| entries.checked(&check))
}

/// The default of the fields that multiply.
pub fn one<T: From<u8>>() -> T {
    T::from(1)
}
