//! What a run counts, for its score and its results.

use crate::rules::catalog::Id;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    pub kills: u32,
    pub bosses: u32,
    /// Damage that bubbles took.
    pub blocked: f32,
    /// By spell.
    damage: Vec<f64>,
}

impl Tally {
    pub fn new(spells: usize) -> Self {
        Self {
            damage: vec![0.0; spells],
            ..Self::default()
        }
    }

    pub fn credit(&mut self, spell: Id, damage: f32) {
        if let Some(total) = self.damage.get_mut(usize::from(spell)) {
            *total += f64::from(damage);
        }
    }

    pub fn damage_by(&self, spell: Id) -> f64 {
        self.damage.get(usize::from(spell)).copied().unwrap_or(0.0)
    }
}
