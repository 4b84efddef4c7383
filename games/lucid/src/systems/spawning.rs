//! Adding enemies to the room.

use crate::content::Content;
use crate::name::Name;
use crate::room::Cell;
use crate::run::Run;
use crate::run::enemy::{Enemy, RECOVERY_TICKS};
use jamjack_api::prelude::*;

impl Run {
    pub fn spawn(&mut self, species: Name, at: Vec2) -> &mut Enemy {
        let orbit = if self.dice.chance(0.5) { 1.0 } else { -1.0 };
        let age = self.dice.random_range(0..600);
        let rest = self
            .dice
            .random_range(RECOVERY_TICKS / 2..RECOVERY_TICKS * 3);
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

    /// Brings one of the floor's enemies to a free tile of `area`, well away from the dreamer.
    pub fn spawn_random_enemy(&mut self, area: Rect, content: &Content) -> Option<Name> {
        let floor = content.floor(self.depth);
        let (&species, _) = self.dice.pick_weighted(&floor.enemies, |&(name, weight)| {
            // Mixed company is more interesting than a crowd of one kind.
            weight
                / (1 + self
                    .enemies
                    .iter()
                    .filter(|enemy| enemy.species == *name)
                    .count()) as f32
        })?;
        let free = self.room.tile_centers(Cell::Floor).filter(|&at| {
            area.contains(at)
                && at.distance(self.dreamer.at) > content.tuning.fights.clearance
                && self
                    .enemies
                    .iter()
                    .all(|enemy| enemy.at.distance(at) > 20.0)
        });
        let at = self.dice.pick(free)?;
        self.spawn(species, at);
        Some(species)
    }
}
