//! Every data file, checked against the others. It is asked for on each tick, so edits show at once.

pub mod catalog;
pub mod machines;
pub mod projectiles;
pub mod ruins;
pub mod spells;
pub mod tuning;
pub mod waves;

use catalog::Catalog;
use jamjack_api::prelude::*;
use machines::MachineKind;
use projectiles::ProjectileKind;
use ruins::Ruins;
use spells::{Passive, Spell};
use std::rc::Rc;
use tuning::Tuning;
use waves::{Night, Waves};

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
