//! Every data file, read afresh on each tick and checked against the others.

use crate::bestiary::{self, Species};
use crate::bullets::BulletKind;
use crate::floors::{self, Floor};
use crate::layouts::{self, Layout};
use crate::name::Catalog;
use crate::tuning::Tuning;
use crate::upgrades::Upgrade;
use crate::weapons::{self, Weapon};
use jamjack_api::prelude::*;
use std::rc::Rc;

pub struct Content {
    pub tuning: Rc<Tuning>,
    pub bullets: Rc<Catalog<BulletKind>>,
    pub weapons: Rc<Catalog<Weapon>>,
    pub upgrades: Rc<Catalog<Upgrade>>,
    pub species: Rc<Catalog<Species>>,
    pub layouts: Rc<Catalog<Layout>>,
    pub floors: Rc<Vec<Floor>>,
    pub particles: Rc<ParticleStyles>,
}

impl Content {
    pub fn read(assets: &Assets) -> Self {
        let bullets: Rc<Catalog<BulletKind>> = assets.data("bullets");
        let weapons = assets.checked_data("weapons", |raw, _| weapons::check(raw, &bullets));
        let species = assets.checked_data("enemies", |raw, _| bestiary::check(raw, &bullets));
        let floors = assets.checked_data("floors", |raw, _| floors::check(raw, &species));
        let layouts = assets.checked_data("rooms", |raw, _| layouts::check(raw, &floors));
        let tuning = assets.checked_data("tuning", |tuning: Tuning, _| {
            tuning
                .dreamer
                .weapon
                .require(&weapons, "weapons.ron", "dreamer")
                .map(|()| tuning)
        });
        let upgrades = assets.data("upgrades");
        let particles = assets.data("particles");
        Self {
            tuning,
            bullets,
            weapons,
            upgrades,
            species,
            layouts,
            floors,
            particles,
        }
    }

    /// The floor at `depth`, or the last one if floors were removed during the run.
    pub fn floor(&self, depth: usize) -> &Floor {
        &self.floors[depth.min(self.floors.len() - 1)]
    }
}
