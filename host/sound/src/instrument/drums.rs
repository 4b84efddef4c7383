//! The drum kit. Each drum is an effect, synthesised the first time that a song needs it.

use crate::dsp::Frame;
use crate::effect::Effect;
use jamjack_assets::song::DRUMS;
use jamjack_assets::text::parse_ron;
use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

const HAT: u8 = 0;
const OPEN_HAT: u8 = 1;

/// Each drum's pan and sound.
static KIT: LazyLock<BTreeMap<String, (f32, Effect)>> = LazyLock::new(|| {
    parse_ron("drums.ron", include_bytes!("drums.ron")).expect("the built-in kit is tested")
});
static SAMPLES: [OnceLock<(f32, Vec<i16>)>; DRUMS.len()] = [const { OnceLock::new() }; DRUMS.len()];

/// Whether hitting `drum` silences `ringing`.
pub fn chokes(drum: u8, ringing: u8) -> bool {
    ringing == OPEN_HAT && (drum == HAT || drum == OPEN_HAT)
}

pub struct DrumHit {
    pan: f32,
    rest: &'static [i16],
}

impl DrumHit {
    pub fn new(drum: u8) -> Self {
        let (pan, samples) = SAMPLES[usize::from(drum)].get_or_init(|| {
            let (pan, effect) = &KIT[DRUMS[usize::from(drum)].0];
            (
                *pan,
                effect
                    .synthesise()
                    .expect("the built-in kit is tested")
                    .swap_remove(0),
            )
        });
        Self {
            pan: *pan,
            rest: samples,
        }
    }

    pub fn pan(&self) -> f32 {
        self.pan
    }

    pub fn frames(&self) -> u32 {
        self.rest.len() as u32
    }

    /// Leaves `out` as it is once the drum has run out.
    pub fn fill(&mut self, out: &mut [Frame]) {
        let (now, later) = self.rest.split_at(out.len().min(self.rest.len()));
        out.iter_mut()
            .zip(now)
            .for_each(|(frame, &sample)| *frame = [f32::from(sample) / 32768.0; 2]);
        self.rest = later;
    }
}
