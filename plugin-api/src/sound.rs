//! Asking the host for sounds and music.

use crate::embed::Link;
use jamjack_abi::command;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Volume, pitch, pan and seconds of fade.
const AS_RECORDED: [f32; 4] = [1.0, 1.0, 0.0, 1.0];
/// This many loops can sound at once, with names of this many bytes, before starting one allocates.
const READY_LOOPS: usize = 8;
const READY_NAME: usize = 64;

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
    /// The names of this tick's effects, end to end, so that playing one allocates nothing.
    names: String,
    effects: Vec<(Range<usize>, [f32; 4])>,
    /// Room for the names of loops and music, which those that end give back.
    spare_names: Vec<String>,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            declared: Declared {
                music: None,
                loops: Vec::with_capacity(READY_LOOPS),
            },
            names: String::new(),
            effects: Vec::new(),
            spare_names: (0..=READY_LOOPS)
                .map(|_| String::with_capacity(READY_NAME))
                .collect(),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Declared {
    music: Option<Held>,
    loops: Vec<Held>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Held {
    name: String,
    values: [f32; 4],
    renewed: bool,
}

impl Held {
    fn new(name: &str, spare_names: &mut Vec<String>) -> Self {
        let mut room = spare_names.pop().unwrap_or_default();
        name.clone_into(&mut room);
        Self {
            name: room,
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

impl Sound {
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

    /// Sets the music, which plays until it is changed. Naming the same again does not restart it.
    pub fn music(&mut self, name: &str) -> Playing<'_> {
        if self
            .declared
            .music
            .as_ref()
            .is_some_and(|held| held.name != name)
        {
            self.stop_music();
        }
        self.declared
            .music
            .get_or_insert_with(|| Held::new(name, &mut self.spare_names))
            .renew()
    }

    /// Fades the music out.
    pub fn stop_music(&mut self) {
        self.spare_names
            .extend(self.declared.music.take().map(|held| held.name));
    }

    /// Ends a tick: sends its effects, and drops the loops that it did not ask for.
    pub(crate) fn flush(&mut self, link: &Link) {
        for (name, values) in self.effects.drain(..) {
            link.command(command::PLAY, &self.names[name], values, &[]);
        }
        self.names.clear();
        let ended = self
            .declared
            .loops
            .extract_if(.., |held| !std::mem::take(&mut held.renewed));
        self.spare_names.extend(ended.map(|held| held.name));
        self.declare(link);
    }

    pub(crate) fn declare(&self, link: &Link) {
        if let Some(music) = &self.declared.music {
            link.command(command::MUSIC, &music.name, music.values, &[]);
        }
        for held in &self.declared.loops {
            link.command(command::LOOP, &held.name, held.values, &[]);
        }
    }
}

/// Options for a sound that has just been asked for.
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

    /// For music, the seconds that it takes to replace what was playing. The default is 1.
    pub fn fade(self, seconds: f32) -> Self {
        self.set(3, seconds)
    }

    fn set(self, index: usize, value: f32) -> Self {
        self.0[index] = value;
        self
    }
}
