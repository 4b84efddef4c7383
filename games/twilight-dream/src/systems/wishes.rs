//! Judging a run by its arena's wishes.

use crate::dream::Dream;
use crate::dream::event::Event;
use crate::rules::wishes::{Feat, Wish};

impl Feat {
    /// How far a dream has come, and how far it has to.
    pub fn progress(self, dream: &Dream) -> (u64, u64) {
        let score = &dream.score;
        let deeds = &dream.deeds;
        let (done, needed) = match self {
            Self::Score(points) => return (score.points, points),
            Self::Combo(length) => (score.best_combo, length),
            Self::Constellations(count) => (score.constellations, count),
            Self::Break(kind, count) => (deeds.broken[kind as usize], count),
            Self::Hoops(count) => (deeds.hoops, count),
            Self::Unbitten(seconds) => (deeds.longest_unbitten / 60, seconds),
            Self::InOneFlight(count) => (deeds.best_flight, count),
            Self::Sleep(seconds) => (dream.age / 60, seconds),
        };
        (done.into(), needed.into())
    }
}

impl Dream {
    /// Counts this tick's events, and grants the wishes that they fulfil.
    pub fn grant_wishes(&mut self, wishes: &[Wish]) {
        let deeds = &mut self.deeds;
        for event in &self.events {
            match *event {
                Event::Struck { kind, .. } => {
                    deeds.broken[kind as usize] += 1;
                    deeds.this_flight += u32::from(self.dreamer.grapple.rope.is_none());
                }
                Event::Caught(_) => deeds.this_flight = 0,
                Event::Hooped(_) => deeds.hoops += 1,
                Event::Hurt => deeds.bitten_at = self.age,
                _ => {}
            }
        }
        deeds.best_flight = deeds.best_flight.max(deeds.this_flight);
        deeds.longest_unbitten = deeds
            .longest_unbitten
            .max(self.age.saturating_sub(deeds.bitten_at));
        for (index, Wish(_, feat)) in wishes.iter().enumerate() {
            let (done, needed) = feat.progress(self);
            if done >= needed && !self.granted.has(index) {
                self.granted.add(index);
                self.events.push(Event::Granted(index));
            }
        }
    }
}
