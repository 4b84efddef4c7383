//! What is saved: the journey under way, and the best that has been done.

use crate::journey::Journey;
use crate::stage::Stage;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

const SAVE: &str = "records";

/// The cost and the harvest of a section, or of many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub ticks: u32,
    pub falls: u32,
    pub motes: u32,
    pub motes_seen: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Records {
    /// The section that Continue opens, and the tally before it.
    pub bookmark: Option<(usize, Tally)>,
    /// For each finished section, the best of each figure.
    pub sections: Vec<Tally>,
    pub journey: Option<Tally>,
}

impl Tally {
    pub fn of(stage: &Stage) -> Self {
        Self {
            ticks: stage.ticks,
            falls: stage.falls,
            motes: stage.motes(),
            motes_seen: stage.taken.len() as u32,
        }
    }

    pub fn plus(self, more: Self) -> Self {
        Self {
            ticks: self.ticks + more.ticks,
            falls: self.falls + more.falls,
            motes: self.motes + more.motes,
            motes_seen: self.motes_seen + more.motes_seen,
        }
    }

    fn best(self, other: Self) -> Self {
        let ticks = self.ticks.min(other.ticks);
        let falls = self.falls.min(other.falls);
        Self {
            ticks,
            falls,
            motes: self.motes.max(other.motes),
            ..other
        }
    }

    /// Twenty for a mote, and five for each second under half an hour; a fall costs two seconds more.
    pub fn score(self) -> i64 {
        let seconds = i64::from(self.ticks / 60 + self.falls * 2);
        i64::from(self.motes) * 20 + (1800 - seconds).max(0) * 5
    }
}

impl Records {
    pub fn load(tick: &Tick) -> Self {
        tick.saves.load(SAVE)
    }

    pub fn store(&self, tick: &mut Tick) {
        tick.saves.store(SAVE, self);
    }

    pub fn note_section(&mut self, index: usize, tally: Tally) {
        match self.sections.get_mut(index) {
            Some(best) => *best = best.best(tally),
            None => self.sections.push(tally),
        }
    }

    /// How many sections have been crossed within their par.
    pub fn suns(&self, journey: &Journey) -> usize {
        journey
            .sections
            .iter()
            .zip(&self.sections)
            .filter(|(section, best)| section.is_within_par(best.ticks))
            .count()
    }

    pub fn note_journey(&mut self, tally: Tally) {
        self.bookmark = None;
        self.journey = Some(self.journey.unwrap_or(tally).best(tally));
    }
}
