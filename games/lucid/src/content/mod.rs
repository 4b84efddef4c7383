//! Every data file, read afresh on each tick and checked against the others.

pub mod bestiary;
pub mod bullets;
pub mod dungeon;
pub mod floors;
pub mod layouts;
pub mod tuning;
pub mod upgrades;
pub mod weapons;

use crate::name::Catalog;
use bestiary::Species;
use bullets::BulletKind;
use floors::Floor;
use jamjack_api::prelude::*;
use layouts::Layout;
use std::rc::Rc;
use tuning::Tuning;
use upgrades::Upgrade;
use weapons::Weapon;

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
        let layouts = assets.checked_data("rooms", |raw, _| {
            dungeon::check(layouts::check(raw)?, &floors)
        });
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
