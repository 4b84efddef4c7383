//! Wishes: the feats that each arena asks for. Granting them unlocks scarves.

use crate::dream::{Dream, Event};
use crate::nightmares::Kind;
use serde::{Deserialize, Serialize};

/// An arena's wishes are remembered as the bits of one number.
pub const MOST: usize = 8;

#[derive(Deserialize)]
pub struct Wish(pub String, pub Feat);

/// Something to do within one dream.
#[derive(Clone, Copy, Deserialize)]
pub enum Feat {
    Score(u64),
    Combo(u32),
    Constellations(u32),
    Break(Kind, u32),
    Hoops(u32),
    /// Seconds without a bite.
    Unbitten(u32),
    /// Nightmares broken between one rope and the next.
    InOneFlight(u32),
    /// Seconds asleep.
    Sleep(u32),
}

/// Which of an arena's wishes have come true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Granted(u8);

impl Granted {
    pub fn has(self, wish: usize) -> bool {
        self.0 >> wish & 1 == 1
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

/// What feats are judged by, besides the score.
#[derive(Default, Serialize, Deserialize)]
pub struct Deeds {
    broken: [u32; Kind::COUNT],
    hoops: u32,
    bitten_at: u32,
    longest_unbitten: u32,
    this_flight: u32,
    best_flight: u32,
}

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
    pub fn grant(&mut self, wishes: &[Wish]) {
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
                self.granted.0 |= 1 << index;
                self.events.push(Event::Granted(index));
            }
        }
    }
}
