//! The way that a section was crossed, kept so that the fastest crossing can be raced.

use crate::figure::Figure;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// Ticks from one footprint to the next.
const SAMPLE_TICKS: u32 = 4;
/// Two minutes of them. A slower crossing is not worth racing, and leaves no ghost.
const MOST_SAMPLES: usize = 1800;
/// Footprints further apart than this are a fall and the return from it.
const LONGEST_STEP: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    pub at: Vec2,
    /// The scale of the depth that it was made on.
    pub scale: f32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Ghost(Vec<Footprint>);

impl Ghost {
    pub fn blank() -> Self {
        Self(Vec::with_capacity(MOST_SAMPLES))
    }

    pub fn load(map: &str, tick: &Tick) -> Self {
        tick.saves.load(&Self::save_name(map))
    }

    pub fn store(&self, map: &str, tick: &mut Tick) {
        if self.0.len() < MOST_SAMPLES {
            tick.saves.store(&Self::save_name(map), self);
        }
    }

    fn save_name(map: &str) -> String {
        format!("ghost-{map}")
    }

    /// Leaves a footprint if one is due after this many ticks of the section.
    pub fn record(&mut self, figure: &Figure, ticks: u32) {
        if self.0.len() < MOST_SAMPLES && self.0.len() as u32 * SAMPLE_TICKS <= ticks {
            self.0.push(Footprint {
                at: figure.anchor,
                scale: figure.scale,
            });
        }
    }

    /// Where it was after this many ticks, unless it had gone through the door.
    pub fn at(&self, ticks: u32) -> Option<Footprint> {
        let &[from, to] = self
            .0
            .get((ticks / SAMPLE_TICKS) as usize..)?
            .first_chunk()?;
        let fell = from.at.distance(to.at) > LONGEST_STEP;
        let part = if fell {
            0.0
        } else {
            (ticks % SAMPLE_TICKS) as f32 / SAMPLE_TICKS as f32
        };
        Some(Footprint {
            at: from.at.lerp(to.at, part),
            scale: lerp(from.scale, to.scale, part),
        })
    }
}
