//! What is remembered between nights, and the results of the last one.

use crate::content::Content;
use crate::name::Name;
use crate::reality::Reality;
use crate::run::{Fate, Run};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const SAVE: &str = "journal";

#[derive(Default, Serialize, Deserialize)]
pub struct Journal {
    pub nights: u32,
    pub escapes: u32,
    pub best_score: u32,
    pub fastest: Option<u32>,
    pub last_seed: u32,
    /// Whether the next run is a gentle one.
    pub gentle: bool,
    pub met: BTreeSet<(Name, Reality)>,
}

#[derive(Serialize, Deserialize)]
pub struct Results {
    pub fate: Fate,
    pub seed: u32,
    pub depth: usize,
    pub ticks: u32,
    pub kills: u32,
    pub score: u32,
    pub is_best: bool,
    pub weapon: Name,
    pub upgrades: Vec<Name>,
    pub menu: Menu,
}

impl Journal {
    pub fn load(tick: &Tick) -> Self {
        tick.saves.load(SAVE)
    }

    pub fn toggle_gentle(&mut self, tick: &mut Tick) {
        self.gentle = !self.gentle;
        tick.saves.store(SAVE, self);
    }

    /// Writes down the creatures in the room, and saves them at the next quiet moment.
    pub fn note_enemies(&mut self, run: &Run, tick: &mut Tick) {
        for enemy in run.enemies.iter().filter(|enemy| enemy.is_solid()) {
            self.met.insert((enemy.species, run.clock.reality));
        }
        if run.since_doors == 1 && !run.locked {
            tick.saves.store(SAVE, self);
        }
    }

    pub fn record_night(
        &mut self,
        run: &mut Run,
        fate: Fate,
        tick: &mut Tick,
        content: &Content,
    ) -> Results {
        let points = &content.tuning.score;
        if fate == Fate::Awake {
            let spare_seconds = points.par_seconds.saturating_sub(run.ticks / 60);
            run.score += points.escape
                + run.dreamer.health * points.half_heart
                + spare_seconds * points.second_saved;
            self.escapes += 1;
            self.fastest = Some(self.fastest.map_or(run.ticks, |best| best.min(run.ticks)));
        }
        let score = run.points(content);
        let is_best = score > self.best_score;
        self.best_score = self.best_score.max(score);
        self.nights += 1;
        self.last_seed = run.seed;
        tick.saves.store(SAVE, self);
        tick.report_score(score.into());
        let Run {
            seed,
            depth,
            ticks,
            kills,
            ..
        } = *run;
        let weapon = run.dreamer.weapon;
        let upgrades = run.dreamer.upgrades.clone();
        Results {
            fate,
            seed,
            depth,
            ticks,
            kills,
            score,
            is_best,
            weapon,
            upgrades,
            menu: Menu::new(),
        }
    }
}
