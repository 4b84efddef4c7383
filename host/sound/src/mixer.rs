//! Deciding which sounds play, and summing them.

use crate::bus::{Bus, BusSettings};
use crate::dsp::limiter::Limiter;
use crate::dsp::oscillator::{Oscillator, Wave};
use crate::dsp::resample::Kernel;
use crate::dsp::{BLOCK, Block, HZ, SILENCE};
use crate::music::{Deck, Music};
use crate::sound::Sound;
use crate::stream::{ChunkId, Chunks};
use crate::voice::{EDIT_FADE, Held, Mix, QUICK_FADE, Smoothed, Voice, keep_newest, sanitize};
use jamjack_abi::music::Repeat;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MAX_SHOTS: usize = 32;
const MAX_SHOTS_OF_ONE_SOUND: usize = 6;
const MAX_LOOPS: usize = 16;
/// Songs are synthesised as they play, so few may be played as effects, and as few as loops.
const MAX_SONGS: usize = 2;
const LOOP_FADE_OUT: f32 = 0.04;
const MUSIC_FADE_OUT: f32 = 0.6;

/// All that should go on sounding. `S` stands for a sound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Soundscape<S> {
    pub music: Option<Music<S>>,
    /// On the effects bus. Of two with one name, the first counts.
    pub loops: Vec<S>,
    pub music_bus: BusSettings,
    pub effects_bus: BusSettings,
}

impl<S> Default for Soundscape<S> {
    fn default() -> Self {
        Self {
            music: None,
            loops: Vec::new(),
            music_bus: BusSettings::default(),
            effects_bus: BusSettings::default(),
        }
    }
}

impl<S> Soundscape<S> {
    pub fn sounds(&self) -> impl Iterator<Item = &S> {
        let parts = self.music.iter().flat_map(|music| &music.parts);
        parts.map(|(sound, _)| sound).chain(&self.loops)
    }

    /// Leaves out the sounds that `convert` has nothing for.
    pub fn filter_map<T>(&self, mut convert: impl FnMut(&S) -> Option<T>) -> Soundscape<T> {
        Soundscape {
            music: self
                .music
                .as_ref()
                .map(|music| music.filter_map(&mut convert)),
            loops: self.loops.iter().filter_map(convert).collect(),
            music_bus: self.music_bus,
            effects_bus: self.effects_bus,
        }
    }
}

/// A sound that plays once.
struct OneShot {
    voice: Voice,
    /// The greatest gain among the starts that the voice stands for.
    loudest: f32,
    /// It was started during this pause, and so is not held by it.
    over_pause: bool,
}

/// The voices of loops, oldest first.
#[derive(Default)]
struct Loops(Vec<(String, Voice)>);

/// Mixes effects, loops and music. The same calls at the same frames give the same samples.
pub struct Mixer {
    shots: Vec<OneShot>,
    loops: Loops,
    music: Deck,
    music_bus: Bus,
    effects_bus: Bus,
    chunks: Chunks,
    music_gain: Smoothed,
    effects_gain: Smoothed,
    paused: bool,
    /// Falls to 0 as a pause begins.
    awake: f32,
    started: bool,
    limiter: Limiter,
    block: Block,
    /// The samples of `block` that have been handed out.
    used: usize,
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new()
    }
}

impl Mixer {
    /// A silent mixer at full volume.
    pub fn new() -> Self {
        // These build shared tables, which would else be built in the audio callback.
        Kernel::for_step(1.0);
        Oscillator::new(Wave::Sine, 0.0, 0);
        Self {
            shots: Vec::with_capacity(2 * MAX_SHOTS),
            loops: Loops::default(),
            music: Deck::default(),
            music_bus: Bus::default(),
            effects_bus: Bus::default(),
            chunks: Chunks::default(),
            music_gain: Smoothed::new(1.0),
            effects_gain: Smoothed::new(1.0),
            paused: false,
            awake: 1.0,
            started: false,
            limiter: Limiter::new(),
            block: SILENCE,
            used: 2 * BLOCK,
        }
    }

    /// Plays a sound once, on the effects bus. Past a voice limit the oldest makes way.
    pub fn play(&mut self, sound: &Arc<Sound>, mix: Mix) {
        let [left, right] = mix.gains();
        let loudest = left.max(right);
        let over_pause = self.paused;
        let same = |voice: &Voice| Arc::ptr_eq(&voice.sound, sound);
        let mut twins = self
            .shots
            .iter_mut()
            .filter(|shot| same(&shot.voice) && shot.over_pause == over_pause);
        if loudest == 0.0 || twins.any(|shot| shot.voice.absorb(mix, &mut shot.loudest)) {
            return;
        }
        self.shots.push(OneShot {
            voice: Voice::new(sound, mix, Repeat::Never, 0.0, 1.0),
            loudest,
            over_pause,
        });
        type Counts<'a> = &'a dyn Fn(&Voice) -> bool;
        let limits: [(usize, Counts); 3] = [
            (MAX_SHOTS_OF_ONE_SOUND, &same),
            (MAX_SONGS, &|voice| voice.sound.is_song()),
            (MAX_SHOTS, &|_| true),
        ];
        for (limit, counts) in limits {
            keep_newest(
                limit,
                self.shots
                    .iter_mut()
                    .map(|shot| &mut shot.voice)
                    .filter(|voice| counts(voice)),
            );
        }
        self.sweep();
    }

    /// Call it for each tick, as soon as that has run. `rate` is the game's seconds in one of real time.
    pub fn declare(&mut self, soundscape: &Soundscape<Held>, rate: f32) {
        self.set_loops(&soundscape.loops);
        match &soundscape.music {
            Some(music) => self.music.declare(music, rate),
            None => self.music.stop(MUSIC_FADE_OUT),
        }
        self.music_bus.set(soundscape.music_bus);
        self.effects_bus.set(soundscape.effects_bus);
        self.sweep();
    }

    /// The chunks of long recordings that it will soon need. Call it often, and [`supply`](Self::supply) them.
    pub fn missing_chunks(&mut self) -> Vec<ChunkId> {
        let mut needed = Vec::new();
        let shots = self.shots.iter_mut().map(|shot| &mut shot.voice);
        for voice in self
            .music
            .voices()
            .rev()
            .chain(self.loops.voices())
            .chain(shots)
        {
            voice.add_needs(&mut needed);
        }
        self.chunks.keep_only(needed)
    }

    /// Takes what [`load_chunk`](crate::load_chunk) gave. Any bytes are safe.
    pub fn supply(&mut self, chunk: ChunkId, bytes: &[u8]) {
        self.chunks.insert(chunk, bytes);
    }

    fn set_loops(&mut self, loops: &[Held]) {
        let mut songs = 0;
        let mut chosen = [None; MAX_LOOPS];
        let mut count = 0;
        for held in loops {
            if count == MAX_LOOPS {
                break;
            }
            if chosen
                .iter()
                .flatten()
                .any(|other: &&Held| other.name == held.name)
            {
                continue;
            }
            songs += usize::from(held.sound.is_song());
            if songs <= MAX_SONGS || !held.sound.is_song() {
                chosen[count] = Some(held);
                count += 1;
            }
        }
        self.loops.declare(&chosen);
    }

    /// Quickly fades out everything, long fades included, as when a game ends.
    pub fn stop_all(&mut self) {
        self.music.stop(QUICK_FADE);
        self.music_bus.reset();
        self.effects_bus.reset();
        let shots = self.shots.iter_mut().map(|shot| &mut shot.voice);
        keep_newest(
            0,
            shots.chain(self.loops.voices()).chain(self.music.voices()),
        );
        self.sweep();
    }

    /// Sets the player's volumes, each a gain from 0 to 1.
    pub fn set_volumes(&mut self, master: f32, music: f32, effects: f32) {
        for (bus, volume) in [
            (&mut self.music_gain, music),
            (&mut self.effects_gain, effects),
        ] {
            bus.target = sanitize(master, 0.0, 1.0, 1.0) * sanitize(volume, 0.0, 1.0, 1.0);
            if !self.started {
                *bus = Smoothed::new(bus.target);
            }
        }
    }

    /// Holds everything where it is. What [`play`](Self::play) starts during a pause is heard, for menus.
    pub fn set_paused(&mut self, paused: bool) {
        if self.paused && !paused {
            self.music.interrupt();
        }
        self.paused = paused;
        self.shots
            .iter_mut()
            .for_each(|shot| shot.over_pause &= paused || self.awake < 1.0);
    }

    /// Overwrites `stereo` with the next interleaved frames, all within -1 to 1.
    pub fn render(&mut self, mut stereo: &mut [f32]) {
        while !stereo.is_empty() {
            if self.used == 2 * BLOCK {
                self.mix_block();
                self.used = 0;
            }
            let ready = &self.block.as_flattened()[self.used..];
            let (now, later) = stereo.split_at_mut(ready.len().min(stereo.len()));
            now.copy_from_slice(&ready[..now.len()]);
            self.used += now.len();
            stereo = later;
        }
    }

    fn mix_block(&mut self) {
        let music = self.music_gain.advance();
        let effects = self.effects_gain.advance();
        let step = BLOCK as f32 / HZ / QUICK_FADE;
        let before = self.awake;
        self.awake = (before + if self.paused { -step } else { step }).clamp(0.0, 1.0);
        self.started = true;
        self.block = SILENCE;
        if before > 0.0 || !self.paused {
            let mut effects_block = SILENCE;
            self.music.add_to(&mut self.block, music, &self.chunks);
            let shots = self.shots.iter_mut().filter(|shot| !shot.over_pause);
            for voice in self.loops.voices().chain(shots.map(|shot| &mut shot.voice)) {
                voice.add_to(&mut effects_block, effects, &self.chunks);
            }
            self.music_bus.process(&mut self.block);
            self.effects_bus.process(&mut effects_block);
            for (index, (frame, effects)) in self.block.iter_mut().zip(effects_block).enumerate() {
                let awake = before + (self.awake - before) * index as f32 / BLOCK as f32;
                *frame = [0, 1].map(|side| (frame[side] + effects[side]) * awake);
            }
        }
        for shot in self.shots.iter_mut().filter(|shot| shot.over_pause) {
            shot.voice.add_to(&mut self.block, effects, &self.chunks);
        }
        self.limiter.process(&mut self.block);
        self.sweep();
    }

    /// Drops finished voices. A declared song that has ended stays, or it would start again.
    fn sweep(&mut self) {
        let silent = self.awake == 0.0;
        let done = |voice: &Voice, held: bool| voice.is_gone() || (held && voice.is_leaving());
        self.shots.retain(|shot| {
            !shot.voice.has_ended() && !done(&shot.voice, silent && !shot.over_pause)
        });
        self.loops.0.retain(|(_, voice)| !done(voice, silent));
        self.music.retain(|voice| !done(voice, silent));
    }
}

impl Loops {
    fn voices(&mut self) -> impl DoubleEndedIterator<Item = &mut Voice> {
        self.0.iter_mut().map(|(_, voice)| voice)
    }

    fn declare(&mut self, wanted: &[Option<&Held>]) {
        for (name, voice) in &mut self.0 {
            if !voice.is_leaving() && !wanted.iter().flatten().any(|held| held.name == *name) {
                voice.fade_out(LOOP_FADE_OUT);
            }
        }
        wanted.iter().flatten().for_each(|held| self.hold(held));
    }

    fn hold(&mut self, held: &Held) {
        let playing = self
            .0
            .iter_mut()
            .rfind(|(name, voice)| *name == held.name && !voice.is_cut());
        let start = |seconds| Voice::new(&held.sound, held.mix, Repeat::AsWritten, seconds, 1.0);
        let voice = match playing {
            Some((_, voice)) if Arc::ptr_eq(&voice.sound, &held.sound) => {
                if voice.is_leaving() {
                    voice.fade_in(QUICK_FADE);
                }
                return voice.set_mix(held.mix);
            }
            Some((_, old)) => {
                old.fade_out(EDIT_FADE);
                start(old.seconds()).rising(EDIT_FADE)
            }
            // A song starts from silence by itself, and a fade would blunt its first note.
            None if held.sound.is_song() => start(0.0),
            None => start(0.0).rising(QUICK_FADE),
        };
        self.0.push((held.name.clone(), voice));
    }
}
