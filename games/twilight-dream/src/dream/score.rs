//! The score, and the combo that multiplies it.

use crate::rules::bestiary::Heat;
use crate::rules::tuning::ScoreTuning;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub points: u64,
    pub combo: u32,
    pub best_combo: u32,
    pub strikes: u32,
    pub constellations: u32,
    /// What is left of the combo's time, from 1 to 0.
    pub fuse: f32,
    /// What her scarf adds to each award, as a share of it.
    pub bonus: f32,
}

impl Score {
    pub fn multiplier(&self, tuning: &ScoreTuning) -> u32 {
        (1 + self.combo / tuning.strikes_per_step.max(1)).min(tuning.top_multiplier)
    }

    /// Adds `points` times the multiplier, keeps the combo alive, and returns what was added.
    pub fn award(&mut self, points: u64, tuning: &ScoreTuning) -> u64 {
        let points =
            ((points * u64::from(self.multiplier(tuning))) as f32 * (1.0 + self.bonus)) as u64;
        self.points += points;
        self.fuse = 1.0;
        points
    }

    pub fn strike(&mut self, points: u64, tuning: &ScoreTuning) -> u64 {
        self.strikes += 1;
        self.combo += 1;
        self.best_combo = self.best_combo.max(self.combo);
        self.award(points, tuning)
    }

    /// Burns the fuse, faster while the dreamer is cold. Returns the length of a combo that ends.
    pub fn burn(&mut self, heat: Heat, tuning: &ScoreTuning) -> Option<u32> {
        let drain = if heat == Heat::Cold {
            tuning.cold_drain
        } else {
            1.0
        };
        self.fuse = (self.fuse - drain / tuning.combo_ticks).max(0.0);
        (self.fuse == 0.0 && self.combo > 0).then(|| std::mem::take(&mut self.combo))
    }
}
