//! Playing a tracker module. A packet has no bytes, and stands for the next stretch of the tune.

use super::{Decoder, Planes};
use crate::RATE;
use self_cell::self_cell;
use std::rc::Rc;
use xmrs::prelude::{Amplification, Module};
use xmrsplayer::prelude::XmrsPlayer;

pub const PACKET_FRAMES: usize = 1024;
/// Notes that began before this are not where they should be in their samples, but most have died away.
pub const PREROLL: usize = 3 * RATE as usize;
/// The player keeps time in frames with this many bits of fraction.
const FRACTION_BITS: u32 = 16;

#[derive(Clone)]
pub struct Tune {
    pub module: Rc<Module>,
    pub gain: f32,
}

impl Tune {
    /// It goes round for ever.
    pub fn player(&self) -> XmrsPlayer<'_> {
        let mut player = XmrsPlayer::new(&self.module, RATE, 0);
        let gain = self.gain * f32::from(Amplification::UNITY.raw_q4_12());
        player.set_amplification(Amplification::from_raw_q4_12(gain as i16));
        player
    }
}

/// Moves a player on without mixing anything, and counts the frames that it would have mixed.
#[derive(Default)]
pub struct Clock(u64);

impl Clock {
    pub fn frames(&self) -> usize {
        self.0.div_ceil(1 << FRACTION_BITS) as usize
    }

    /// `false` if the tune has stopped.
    pub fn tick(&mut self, player: &mut XmrsPlayer) -> bool {
        let goes_on = player.advance_trace_tick();
        // A tick lasts 2.5 seconds divided by the tempo.
        self.0 += ((u64::from(RATE) * 5 / 2) << FRACTION_BITS) / player.get_bpm().max(1) as u64;
        goes_on
    }
}

self_cell! {
    pub struct Tracker {
        owner: Tune,
        #[not_covariant]
        dependent: XmrsPlayer,
    }
}

impl Tracker {
    pub fn of(tune: &Tune) -> Self {
        Self::new(tune.clone(), Tune::player)
    }
}

impl Decoder for Tracker {
    fn decode(&mut self, _: &[u8], planes: &mut Planes) -> Option<()> {
        *planes = vec![vec![0.0; PACKET_FRAMES]; 2];
        self.with_dependent_mut(|_, player| {
            let frames = std::iter::from_fn(|| player.sample(true));
            for (at, (left, right)) in (0..PACKET_FRAMES).zip(frames) {
                planes[0][at] = f32::from(left) / 32768.0;
                planes[1][at] = f32::from(right) / 32768.0;
            }
        });
        Some(())
    }

    fn start_at(&mut self, frame: usize) {
        self.with_dependent_mut(|_, player| {
            let mut clock = Clock::default();
            // Each tick begins with one frame, and leaves the rest to be mixed or to be skipped by the next.
            let mut played = 0;
            while clock.frames() + RATE as usize <= frame {
                played = clock.frames() + 1;
                clock.tick(player);
            }
            for _ in played..frame {
                player.sample(true);
            }
        });
    }
}
