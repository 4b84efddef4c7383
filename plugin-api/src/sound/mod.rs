//! Asking the host for sounds and music.

mod beats;
mod bus;
mod music;

pub use bus::Bus;
pub use music::{Music, Stem};

use crate::Assets;
use jamjack_abi::command;
use music::{Piece, StemState};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Volume, pitch, pan and seconds of fade.
const AS_RECORDED: [f32; 4] = [1.0, 1.0, 0.0, 1.0];
/// This many loops can sound at once, with names of this many bytes, before starting one allocates.
const READY_LOOPS: usize = 8;
const READY_NAME: usize = 64;
const NEEDS_MUSIC: &str = "jamjack needs music.1";

/// Effects, loops and music, by the name of their file.
///
/// Music and loops are part of the state, so the right ones play after a reload or a rewind.
///
/// ```
/// # use jamjack_api::prelude::*;
/// # fn update(tick: &mut Tick, speed: f32) {
/// tick.sound.music("theme");
/// tick.sound.looping("wind").volume(speed / 10.0);
/// tick.sound.play("jump").pitch(tick.rng.random_range(0.9..1.1));
/// # }
/// ```
pub struct Sound {
    pub(crate) declared: Declared,
    assets: Assets,
    /// The names of this tick's effects, end to end, so that playing one allocates nothing.
    names: String,
    effects: Vec<(Range<usize>, [f32; 4])>,
    /// Room for the names of loops and music, which those that end give back.
    spare_names: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Declared {
    music: Option<Piece>,
    loops: Vec<Held>,
    /// The music that waits for the next bar.
    #[serde(default)]
    next: Option<Piece>,
    #[serde(default)]
    stems: Vec<StemState>,
    /// The settings of each of [`bus::NAMES`].
    #[serde(default)]
    buses: [Option<[f32; 4]>; 2],
}

#[derive(Clone, Serialize, Deserialize)]
struct Held {
    name: String,
    values: [f32; 4],
    renewed: bool,
}

impl Held {
    fn new(name: &str, spare_names: &mut Vec<String>) -> Self {
        Self {
            name: owned(name, spare_names),
            values: AS_RECORDED,
            renewed: true,
        }
    }

    fn renew(&mut self) -> Playing<'_> {
        self.values = AS_RECORDED;
        self.renewed = true;
        Playing(&mut self.values)
    }
}

fn owned(name: &str, spare_names: &mut Vec<String>) -> String {
    let mut room = spare_names.pop().unwrap_or_default();
    name.clone_into(&mut room);
    room
}

impl Sound {
    pub(crate) fn new(assets: &Assets) -> Self {
        Self {
            declared: Declared {
                music: None,
                loops: Vec::with_capacity(READY_LOOPS),
                next: None,
                stems: Vec::with_capacity(READY_LOOPS),
                buses: [None; 2],
            },
            assets: assets.clone(),
            names: String::new(),
            effects: Vec::new(),
            spare_names: (0..2 * READY_LOOPS + 2)
                .map(|_| String::with_capacity(READY_NAME))
                .collect(),
        }
    }

    /// Plays a sound once.
    pub fn play(&mut self, name: &str) -> Playing<'_> {
        let start = self.names.len();
        self.names.push_str(name);
        Playing(
            &mut self
                .effects
                .push_mut((start..self.names.len(), AS_RECORDED))
                .1,
        )
    }

    /// Loops a sound for as long as this is called on every tick.
    pub fn looping(&mut self, name: &str) -> Playing<'_> {
        let loops = &mut self.declared.loops;
        match loops.iter().position(|held| held.name == name) {
            Some(index) => loops[index].renew(),
            None => loops
                .push_mut(Held::new(name, &mut self.spare_names))
                .renew(),
        }
    }

    /// Begins a tick. The first is heard together with what `new` asked for.
    pub(crate) fn begin(&mut self, is_first: bool) {
        self.declared.buses = [None; 2];
        if !is_first {
            self.advance_music();
        }
    }

    /// Ends a tick: sends its effects, and drops the loops that it did not ask for.
    pub(crate) fn flush(&mut self) {
        let link = self.assets.link();
        for (name, values) in self.effects.drain(..) {
            link.command(command::PLAY, &self.names[name], values, &[]);
        }
        self.names.clear();
        let ended = self
            .declared
            .loops
            .extract_if(.., |held| !std::mem::take(&mut held.renewed));
        self.spare_names.extend(ended.map(|held| held.name));
        self.settle_stems();
        self.declare();
    }

    pub(crate) fn declare(&self) {
        let link = self.assets.link();
        self.declare_music();
        for (name, settings) in bus::NAMES.iter().zip(self.declared.buses) {
            settings
                .into_iter()
                .for_each(|values| link.command(command::BUS, name, values, &[]));
        }
        for held in &self.declared.loops {
            link.command(command::LOOP, &held.name, held.values, &[]);
        }
    }
}

/// Options for an effect or a loop that has just been asked for.
pub struct Playing<'a>(&'a mut [f32; 4]);

impl Playing<'_> {
    /// 1 is as recorded.
    pub fn volume(self, volume: f32) -> Self {
        self.set(0, volume)
    }

    /// The speed: 2 is an octave up, 0.5 an octave down.
    pub fn pitch(self, pitch: f32) -> Self {
        self.set(1, pitch)
    }

    /// From -1 (left) to 1 (right).
    pub fn pan(self, pan: f32) -> Self {
        self.set(2, pan)
    }

    /// Has no effect. See [`Music::fade`].
    pub fn fade(self, _seconds: f32) -> Self {
        self
    }

    fn set(self, index: usize, value: f32) -> Self {
        self.0[index] = value;
        self
    }
}
