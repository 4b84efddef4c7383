//! What is saved between runs: bests, and the spells that have been mastered.

use crate::rules::Rules;
use crate::rules::catalog::Id;
use crate::rules::spells::Cast;
use crate::run::{Mode, Run};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const SAVE: &str = "records";

#[derive(Default, Serialize, Deserialize)]
pub struct Records {
    pub runs: u32,
    pub wins: u32,
    pub best_score: i64,
    /// In ticks.
    pub longest: u32,
    /// Spells that have reached their top level. They are kept by name, so that data can be reordered.
    pub mastered: BTreeSet<String>,
    first_spell: String,
    /// Each night that is won opens the next.
    nights_won: Id,
    night: Id,
}

/// What a run added to the records.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct News {
    pub best_score: bool,
    pub first_spells: usize,
    pub night: Option<Id>,
}

impl Records {
    pub fn load(tick: &Tick) -> Self {
        tick.saves.load(SAVE)
    }

    /// The first spell in the file can always start a run, and so can any mastered one that attacks.
    pub fn can_start_with(&self, spell: Id, rules: &Rules) -> bool {
        spell == 0
            || self.mastered.contains(rules.spells.name(spell))
                && rules.spells[spell].cast != Cast::Shield
    }

    fn first_spells(&self, rules: &Rules) -> usize {
        rules
            .spells
            .iter()
            .filter(|&(spell, _)| self.can_start_with(spell, rules))
            .count()
    }

    pub fn first_spell(&self, rules: &Rules) -> Id {
        rules
            .spells
            .find(&self.first_spell)
            .filter(|&spell| self.can_start_with(spell, rules))
            .unwrap_or(0)
    }

    /// Moves the choice of first spell forward or back. Returns whether there was another.
    pub fn cycle_first_spell(&mut self, step: i32, rules: &Rules, tick: &mut Tick) -> bool {
        let now = i32::from(self.first_spell(rules));
        let count = rules.spells.len() as i32;
        let mut others = (1..count).map(|away| (now + away * step).rem_euclid(count) as Id);
        let Some(next) = others.find(|&spell| self.can_start_with(spell, rules)) else {
            return false;
        };
        self.first_spell = rules.spells.name(next).into();
        tick.saves.store(SAVE, self);
        true
    }

    fn hardest_night(&self, rules: &Rules) -> Id {
        self.nights_won.min((rules.nights.len() - 1) as Id)
    }

    pub fn night(&self, rules: &Rules) -> Id {
        self.night.min(self.hardest_night(rules))
    }

    /// Moves the choice of night forward or back. Returns whether there was another.
    pub fn cycle_night(&mut self, step: i32, rules: &Rules, tick: &mut Tick) -> bool {
        let open = i32::from(self.hardest_night(rules)) + 1;
        self.night = (i32::from(self.night(rules)) + step).rem_euclid(open) as Id;
        tick.saves.store(SAVE, self);
        open > 1
    }

    /// Takes in a run that has just ended, and saves.
    pub fn add_run(&mut self, run: &Run, rules: &Rules, tick: &mut Tick) -> News {
        let best_score = run.score(rules) > self.best_score;
        let before = self.first_spells(rules);
        self.runs += u32::from(run.mode == Mode::Main);
        let hardest = self.hardest_night(rules);
        if run.ending.as_ref().is_some_and(|ending| ending.won) {
            self.wins += 1;
            self.nights_won = self.nights_won.max(run.night + 1);
        }
        self.best_score = self.best_score.max(run.score(rules));
        self.longest = self.longest.max(run.clock);
        let maxed = run
            .build
            .spells
            .iter()
            .filter(|known| known.level >= rules.spells[known.id].levels.len());
        self.mastered
            .extend(maxed.map(|known| rules.spells.name(known.id).to_owned()));
        tick.saves.store(SAVE, self);
        let night = Some(self.hardest_night(rules)).filter(|&night| night > hardest);
        News {
            best_score,
            first_spells: self.first_spells(rules) - before,
            night,
        }
    }
}
