//! What the player has done, as it is saved.

use crate::campaign::Campaign;
use crate::tuning::Tuning;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const SAVE: &str = "progress";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub ticks: u32,
    pub star: bool,
    pub secret: bool,
}

/// Records go by a level's name, so that reordering the campaign loses nothing.
#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    records: BTreeMap<String, Record>,
}

impl Progress {
    pub fn load(tick: &Tick) -> Self {
        tick.saves.load(SAVE)
    }

    pub fn record(&self, name: &str) -> Option<Record> {
        self.records.get(name).copied()
    }

    /// Keeps the best of each part of a run, and tells the library the total.
    pub fn finish(&mut self, tick: &mut Tick, name: &str, run: Record) {
        let best = self.records.entry(name.into()).or_insert(run);
        *best = Record {
            ticks: best.ticks.min(run.ticks),
            star: best.star || run.star,
            secret: best.secret || run.secret,
        };
        tick.saves.store(SAVE, self);
        let secrets = self.records.values().filter(|record| record.secret).count();
        tick.report_score((100 * self.cleared() + 50 * self.stars() + 250 * secrets) as i64);
    }

    pub fn cleared(&self) -> usize {
        self.records.len()
    }

    pub fn stars(&self) -> usize {
        self.records.values().filter(|record| record.star).count()
    }

    fn unsolved<'a>(&'a self, campaign: &'a Campaign) -> impl Iterator<Item = usize> {
        (0..campaign.ending()).filter(|&level| self.record(campaign.name(level)).is_none())
    }

    /// The first level still to do, or the ending.
    pub fn next(&self, campaign: &Campaign) -> usize {
        self.unsolved(campaign).next().unwrap_or(campaign.ending())
    }

    /// A few levels may be left for later, but the ending waits until every friend is safe.
    pub fn last_open(&self, campaign: &Campaign, tuning: &Tuning) -> usize {
        let all_done = self.unsolved(campaign).next().is_none();
        self.unsolved(campaign)
            .nth(tuning.open_ahead)
            .unwrap_or(campaign.ending() - usize::from(!all_done))
    }
}
