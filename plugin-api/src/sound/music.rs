//! The music's place, which is part of the state, and the stems and changes that keep time with it.

use super::beats::{Count, Grid};
use super::{AS_RECORDED, Held, NEEDS_MUSIC, Sound, owned};
use crate::TICKS_PER_SECOND;
use jamjack_abi::assets::kind;
use jamjack_abi::command;
use jamjack_abi::music::{Bar, Place, Repeat};
use serde::{Deserialize, Serialize};
use std::ops::Range;

const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;
const MAX_PITCH: f32 = 16.0;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Piece {
    name: String,
    /// Volume, pitch, pan and seconds of fade.
    values: [f32; 4],
    seconds: f64,
    /// The part of the music that is nearer to this tick than to any other.
    span: [f64; 2],
    repeat: Repeat,
    /// Beats a minute, beats in a bar, and the seconds before the first.
    tempo: Option<[f64; 3]>,
    /// While it waits: whether it is to take over the place of the piece before it.
    is_in_step: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StemState {
    held: Held,
    waits_for_bar: bool,
    is_heard: bool,
}

impl Piece {
    /// The seconds that a tick moves it on by.
    fn step(&self) -> f64 {
        let pitch = if self.values[1].is_nan() {
            1.0
        } else {
            self.values[1]
        };
        f64::from(pitch.clamp(1.0 / MAX_PITCH, MAX_PITCH)) * TICK
    }
}

impl Sound {
    /// Sets the music, which plays until it is changed. Naming the same again does not restart it.
    pub fn music(&mut self, name: &str) -> Music<'_> {
        let piece = Piece {
            name: owned(name, &mut self.spare_names),
            values: AS_RECORDED,
            ..Piece::default()
        };
        Music {
            sound: self,
            piece,
            restarts: false,
            waits_for_bar: false,
        }
    }

    /// Fades the music out. Asked for again, it starts over.
    pub fn stop_music(&mut self) {
        let stopped = [self.declared.music.take(), self.declared.next.take()];
        self.spare_names
            .extend(stopped.into_iter().flatten().map(|piece| piece.name));
    }

    /// Plays a sound in step with the music, for as long as this is called on every tick. It fades in and out.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn update(tick: &mut Tick, is_chased: bool) {
    /// tick.sound.music("forest");
    /// if is_chased {
    ///     tick.sound.stem("forest-drums").fade(0.0).at_next_bar();
    /// }
    /// # }
    /// ```
    pub fn stem(&mut self, name: &str) -> Stem<'_> {
        self.assets.link().require(NEEDS_MUSIC);
        let stems = &mut self.declared.stems;
        let stem = match stems.iter().position(|stem| stem.held.name == name) {
            Some(index) => &mut stems[index],
            None => stems.push_mut(StemState {
                held: Held::new(name, &mut self.spare_names),
                waits_for_bar: false,
                is_heard: false,
            }),
        };
        stem.held.renew();
        stem.waits_for_bar = false;
        Stem(stem)
    }

    /// The seconds that the music has played for, repeats included. It is 0 while there is none.
    pub fn music_time(&self) -> f32 {
        self.assets.link().require(NEEDS_MUSIC);
        self.declared
            .music
            .as_ref()
            .map_or(0.0, |piece| piece.seconds as f32)
    }

    /// The beats that the music has played, with the part of the present one. A song's beat is a quarter note.
    pub fn beat(&self) -> f32 {
        self.count(|piece| piece.seconds).beat as f32
    }

    /// As [`beat`](Self::beat), in bars.
    pub fn bar(&self) -> f32 {
        self.count(|piece| piece.seconds).bar as f32
    }

    /// Whether this is the tick that is nearest to a beat. Each beat has one.
    pub fn is_on_beat(&self) -> bool {
        self.count(|piece| piece.span[0]).beat.ceil()
            < self.count(|piece| piece.span[1]).beat.ceil()
    }

    /// Whether this is the tick that is nearest to the start of a bar.
    pub fn is_on_bar(&self) -> bool {
        self.count(|piece| piece.span[0]).bar.ceil() < self.count(|piece| piece.span[1]).bar.ceil()
    }

    fn count(&self, when: fn(&Piece) -> f64) -> Count {
        self.assets.link().require(NEEDS_MUSIC);
        self.declared
            .music
            .as_ref()
            .and_then(|piece| self.count_at(piece, when(piece)))
            .unwrap_or_default()
    }

    fn count_at(&self, piece: &Piece, seconds: f64) -> Option<Count> {
        if let Some([per_minute, beats, offset]) = piece.tempo {
            return Some(Count::in_steady(
                Bar {
                    seconds: 60.0 * beats / per_minute,
                    beats,
                },
                seconds - offset,
            ));
        }
        let name = &piece.name;
        let grid = self.assets.derived(name, |assets| {
            Grid::new(assets.fetch(kind::METER, name, 0).unwrap_or_default().1)
        });
        let count = grid.count(seconds);
        if count.is_none() {
            self.assets.link().problem(name, "tempo", || {
                format!("the music \"{name}\" has no beats to count; give it a .tempo(...)")
            });
        }
        count
    }

    /// The seconds until a bar starts, if that is before the next tick. With no bars to wait for, it is 0.
    fn until_bar(&self) -> Option<f64> {
        let Some(piece) = &self.declared.music else {
            return Some(0.0);
        };
        let Some(Count {
            bar, bar_seconds, ..
        }) = self.count_at(piece, piece.span[0])
        else {
            return Some(0.0);
        };
        let until = piece.span[0] + (bar.ceil() - bar) * bar_seconds - piece.seconds;
        (until < piece.step()).then_some(until)
    }

    /// Puts `piece` in the music's place, so that its own place falls `wait` seconds of the old piece from now.
    fn change_to(&mut self, mut piece: Piece, wait: f64) {
        let old = self.declared.music.take();
        match old.as_ref().filter(|_| piece.is_in_step) {
            Some(old) => {
                piece.seconds = old.seconds;
                piece.span = old.span;
            }
            None => {
                piece.seconds -= wait * old.as_ref().map_or(1.0, |old| piece.step() / old.step());
                piece.span = [-0.5, 0.5].map(|side| piece.seconds + side * piece.step());
            }
        }
        self.spare_names.extend(old.map(|old| old.name));
        self.declared.music = Some(piece);
    }

    fn change_if_due(&mut self) {
        if self.declared.next.is_some()
            && let Some(wait) = self.until_bar()
            && let Some(next) = self.declared.next.take()
        {
            self.change_to(next, wait);
        }
    }

    pub(super) fn advance_music(&mut self) {
        if let Some(piece) = &mut self.declared.music {
            piece.seconds += piece.step();
            piece.span = [
                piece.span[1],
                piece.span[1].max(piece.seconds + piece.step() / 2.0),
            ];
        }
        self.change_if_due();
    }

    /// Ends a tick: starts the stems that it asked for and stops the rest, each when its time has come.
    pub(super) fn settle_stems(&mut self) {
        let is_waiting =
            |stem: &StemState| stem.waits_for_bar && stem.is_heard != stem.held.renewed;
        let is_bar_due = self.declared.stems.iter().any(is_waiting) && self.until_bar().is_some();
        let ended = self.declared.stems.extract_if(.., |stem| {
            let is_wanted = std::mem::take(&mut stem.held.renewed);
            if is_bar_due || !stem.waits_for_bar {
                stem.is_heard = is_wanted;
            }
            !is_wanted && !stem.is_heard
        });
        self.spare_names.extend(ended.map(|stem| stem.held.name));
    }

    pub(super) fn declare_music(&self) {
        let Some(piece) = &self.declared.music else {
            return;
        };
        let link = self.assets.link();
        let mut room = [0; Place::MAX_BYTES];
        let place = postcard::to_slice(
            &Place {
                seconds: piece.seconds,
                repeat: piece.repeat,
            },
            &mut room,
        );
        link.command(
            command::MUSIC,
            &piece.name,
            piece.values,
            place.unwrap_or_default(),
        );
        for stem in self.declared.stems.iter().filter(|stem| stem.is_heard) {
            link.command(command::STEM, &stem.held.name, stem.held.values, &[]);
        }
    }
}

/// Options for the music, which is set at the end of the statement.
pub struct Music<'a> {
    sound: &'a mut Sound,
    piece: Piece,
    restarts: bool,
    waits_for_bar: bool,
}

impl Music<'_> {
    fn set(mut self, index: usize, value: f32) -> Self {
        self.piece.values[index] = value;
        self
    }

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        self.sound.assets.link().require(NEEDS_MUSIC);
        change(&mut self);
        self
    }

    /// 1 is as recorded.
    pub fn volume(self, volume: f32) -> Self {
        self.set(0, volume)
    }

    /// The speed of the music and its stems: 2 is an octave up, 0.5 an octave down.
    pub fn pitch(self, pitch: f32) -> Self {
        self.set(1, pitch)
    }

    /// From -1 (left) to 1 (right).
    pub fn pan(self, pan: f32) -> Self {
        self.set(2, pan)
    }

    /// The seconds that it takes to replace what was playing. The default is 1.
    pub fn fade(self, seconds: f32) -> Self {
        self.set(3, seconds)
    }

    /// If it is not playing yet, it starts this far in. Below 0 it starts with silence, for a count-in.
    pub fn start_at(self, seconds: f32) -> Self {
        self.with(|music| {
            music.piece.seconds = if seconds.is_finite() {
                seconds.into()
            } else {
                0.0
            }
        })
    }

    /// Starts it again even if it is playing. Call this once, and not on every tick.
    pub fn restart(self) -> Self {
        self.with(|music| music.restarts = true)
    }

    /// Takes over at the place that the music before it has reached: for another version of the same piece.
    pub fn in_step(self) -> Self {
        self.with(|music| music.piece.is_in_step = true)
    }

    /// Lets the music before it finish its bar.
    pub fn at_next_bar(self) -> Self {
        self.with(|music| music.waits_for_bar = true)
    }

    /// Plays it to its end, and no further.
    pub fn once(self) -> Self {
        self.with(|music| music.piece.repeat = Repeat::Never)
    }

    /// Has a recording play up to the end of `seconds`, and then go round them. This overrides the file's own loop.
    pub fn repeat(self, seconds: Range<f64>) -> Self {
        self.with(|music| music.piece.repeat = Repeat::Between(seconds.start, seconds.end))
    }

    /// Gives a recording beats and bars, the first of which starts `offset` seconds in. A song has its own.
    pub fn tempo(self, beats_a_minute: f64, beats_a_bar: u32, offset: f64) -> Self {
        let tempo = [beats_a_minute, beats_a_bar.into(), offset];
        let is_sound =
            tempo.iter().all(|part| part.is_finite()) && beats_a_minute > 0.0 && beats_a_bar > 0;
        self.with(|music| music.piece.tempo = is_sound.then_some(tempo))
    }
}

impl Drop for Music<'_> {
    fn drop(&mut self) {
        let sound = &mut *self.sound;
        let mut piece = std::mem::take(&mut self.piece);
        sound
            .spare_names
            .extend(sound.declared.next.take().map(|next| next.name));
        let is_playing = sound
            .declared
            .music
            .as_ref()
            .is_some_and(|old| old.name == piece.name);
        if is_playing && !self.restarts {
            piece.is_in_step = true;
            sound.change_to(piece, 0.0);
        } else if self.waits_for_bar {
            sound.declared.next = Some(piece);
            sound.change_if_due();
        } else {
            sound.change_to(piece, 0.0);
        }
    }
}

/// Options for a stem that has just been asked for.
pub struct Stem<'a>(&'a mut StemState);

impl Stem<'_> {
    /// 1 is as recorded.
    pub fn volume(self, volume: f32) -> Self {
        self.0.held.values[0] = volume;
        self
    }

    /// The seconds that it fades in and out over. The default is 1.
    pub fn fade(self, seconds: f32) -> Self {
        self.0.held.values[3] = seconds;
        self
    }

    /// Comes in, and goes out, only at the start of a bar.
    pub fn at_next_bar(self) -> Self {
        self.0.waits_for_bar = true;
        self
    }
}
