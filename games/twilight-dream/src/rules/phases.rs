//! The phases of the night, and what arrives in each. After the last, the night begins again, faster.

use super::bestiary::Kind;
use crate::palette::Palette;
use serde::Deserialize;

/// phases.ron, which says what each number means.
#[derive(Deserialize)]
pub struct Night {
    pub phase_ticks: u32,
    pub blend_ticks: u32,
    pub visit_ticks: u32,
    pub visit_music: String,
    pub haste_per_night: f32,
    pub phases: Vec<Phase>,
}

#[derive(Deserialize)]
pub struct Phase {
    pub name: String,
    pub omen: String,
    pub music: String,
    pub pace: f32,
    pub pack_ticks: u32,
    /// The first arrives as the phase begins.
    pub packs: Vec<Pack>,
    #[serde(default)]
    pub guard: Option<Kind>,
    #[serde(default)]
    pub visitor: Option<Visitor>,
    pub palette: Palette,
}

/// A great nightmare, and the words that announce it.
#[derive(Deserialize)]
pub struct Visitor {
    pub kind: Kind,
    pub name: String,
    pub omen: String,
}

/// A kind, how many come together, and how likely that is.
#[derive(Clone, Copy, Deserialize)]
pub struct Pack(pub Kind, pub u32, pub f32);

impl Night {
    pub fn checked(self) -> Result<Self, String> {
        if self.phases.is_empty() || self.phase_ticks == 0 {
            return Err("there must be at least one phase, of at least one tick".into());
        }
        Ok(self)
    }

    /// How many phases are over at this age.
    pub fn depth(&self, age: u32) -> usize {
        (age / self.phase_ticks) as usize
    }

    pub fn phase(&self, depth: usize) -> &Phase {
        &self.phases[depth % self.phases.len()]
    }

    pub fn visitor(&self, kind: Kind) -> Option<&Visitor> {
        self.phases
            .iter()
            .flat_map(|phase| &phase.visitor)
            .find(|visitor| visitor.kind == kind)
    }

    /// Multiplies the nightmares' speed, and how often they come.
    pub fn haste(&self, depth: usize) -> f32 {
        1.0 + (depth / self.phases.len()) as f32 * self.haste_per_night
    }

    /// The sky at this age, which turns from the last phase's as each begins.
    pub fn palette(&self, age: u32) -> Palette {
        let depth = self.depth(age);
        let [turned, left] = [
            age % self.phase_ticks,
            self.phase_ticks - age % self.phase_ticks,
        ]
        .map(|ticks| ticks as f32 / self.blend_ticks.max(1) as f32);
        let sky = self
            .phase(depth.saturating_sub(1))
            .palette
            .toward(&self.phase(depth).palette, turned.min(1.0));
        // Bloom and the aurora wait for the last sky to clear, and go before the next, so that a frame
        // never pays for both.
        let own = &self.phase(depth).palette;
        let settled = (turned - 1.0).min(left * 2.0).clamp(0.0, 1.0);
        Palette {
            bloom: own.bloom * settled,
            aurora: own.aurora * settled,
            ..sky
        }
    }
}
