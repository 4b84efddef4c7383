//! One sound as it plays: where it has got to, and its gliding volume, pitch and pan.

use crate::dsp::{BLOCK, Block, Frame, HZ};
use crate::recording::CHUNK_FRAMES;
use crate::song::Varispeed;
use crate::sound::{Content, Sound};
use crate::stream::{ChunkId, Chunks};
use crate::stretch::Stretcher;
use jamjack_abi::music::Repeat;
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

/// The shortest fade: too quick to notice, too slow to click.
pub const QUICK_FADE: f32 = 0.008;
/// The cross-fade from a sound to its edited version, or to another place in it.
pub const EDIT_FADE: f32 = 0.03;
const MAX_FADE: f32 = 60.0;
const MAX_VOLUME: f32 = 4.0;
const MAX_PITCH: f32 = 16.0;
/// The part of the way to its target that a setting moves each block. It evens out a change a tick.
const GLIDE: f32 = 0.12;
/// How far ahead of a voice its recording is decoded, which is how long a stall it can play through.
const SECONDS_AHEAD: f64 = 1.5;
const MAX_CHUNKS_AHEAD: usize = 16;
pub const BLOCK_SECONDS: f32 = BLOCK as f32 / HZ;

/// How to play a sound. Any values are safe: each is clamped, and NaN means the default.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mix {
    /// From 0 to 4; 1 is as recorded.
    pub volume: f32,
    /// A speed ratio, from 1/16 to 16.
    pub pitch: f32,
    /// From -1, left, to 1.
    pub pan: f32,
}

impl Default for Mix {
    fn default() -> Self {
        Self {
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
        }
    }
}

impl Mix {
    /// The gain of each side. The centre leaves both as they are.
    pub(crate) fn gains(self) -> Frame {
        let volume = sanitize(self.volume, 0.0, MAX_VOLUME, 1.0);
        let pan = sanitize(self.pan, -1.0, 1.0, 0.0);
        [pan, -pan].map(|away| volume * (away.max(0.0) * FRAC_PI_2).cos().max(0.0))
    }

    pub(crate) fn speed(self) -> f32 {
        sanitize(self.pitch, 1.0 / MAX_PITCH, MAX_PITCH, 1.0)
    }
}

/// A sound that plays for as long as it is declared.
#[derive(Clone, Debug)]
pub struct Held {
    /// What matches it with the last declaration.
    pub name: String,
    /// Another `Arc` under the same name is an edited file, which carries on from the same position.
    pub sound: Arc<Sound>,
    /// Changes to this glide.
    pub mix: Mix,
}

/// Clamps an untrusted number.
pub fn sanitize(value: f32, low: f32, high: f32, default: f32) -> f32 {
    if value.is_nan() {
        default
    } else {
        value.clamp(low, high)
    }
}

/// A setting that follows its target smoothly.
#[derive(Clone, Copy)]
pub struct Smoothed {
    now: f32,
    pub target: f32,
}

impl Smoothed {
    pub fn new(value: f32) -> Self {
        Self {
            now: value,
            target: value,
        }
    }

    pub fn now(&self) -> f32 {
        self.now
    }

    /// Moves on by a block.
    pub fn advance(&mut self) -> f32 {
        let gap = self.target - self.now;
        self.now = if gap.abs() < 1e-5 {
            self.target
        } else {
            self.now + gap * GLIDE
        };
        self.now
    }
}

/// How fast a voice goes.
#[derive(Clone, Copy)]
pub struct Drive {
    /// As on a tape, which changes the pitch too.
    pub speed: f32,
    /// Slows it further, up to 1, and keeps the pitch.
    pub tempo: f32,
}

enum Playhead {
    Sample(Stretcher),
    Song(Box<Varispeed>),
}

pub struct Voice {
    pub sound: Arc<Sound>,
    playhead: Playhead,
    gains: [Smoothed; 2],
    speed: Smoothed,
    tempo: f32,
    /// How far it has faded in, from 0 to 1, and the change in that each block.
    presence: f32,
    fade_step: f32,
    /// The gains at the end of the last block; none before the first.
    applied: Option<Frame>,
    ended: bool,
}

impl Voice {
    /// Starts `seconds` into the sound.
    pub fn new(sound: &Arc<Sound>, mix: Mix, repeat: Repeat, seconds: f64, tempo: f32) -> Self {
        let playhead = match &sound.0 {
            Content::Recording(recording) => Playhead::Sample(Stretcher::new(
                (seconds * f64::from(recording.layout.rate)).round(),
                recording.course(repeat),
            )),
            Content::Song(score) => Playhead::Song(Box::new(Varispeed::new(
                score,
                repeat != Repeat::Never,
                seconds,
                tempo,
            ))),
        };
        Self {
            sound: Arc::clone(sound),
            playhead,
            gains: mix.gains().map(Smoothed::new),
            speed: Smoothed::new(mix.speed()),
            tempo,
            presence: 1.0,
            fade_step: 0.0,
            applied: None,
            ended: false,
        }
    }

    pub fn set_mix(&mut self, mix: Mix) {
        self.gains
            .iter_mut()
            .zip(mix.gains())
            .for_each(|(gain, target)| gain.target = target);
        self.speed.target = mix.speed();
    }

    /// Goes that way from now on, with no glide.
    pub fn drive(&mut self, drive: Drive) {
        self.speed = Smoothed::new(drive.speed);
        self.tempo = drive.tempo;
    }

    /// Stands in for another start of the same sound, if this has not begun and the two would sound as one.
    /// Their powers add, as a crowd's do, up to half as loud again as the louder.
    pub fn absorb(&mut self, mix: Mix, loudest: &mut f32) -> bool {
        if self.has_begun() || (mix.speed() / self.speed.target - 1.0).abs() > 0.01 {
            return false;
        }
        let added = mix.gains();
        *loudest = loudest.max(added[0]).max(added[1]);
        self.gains = [0, 1].map(|side| {
            Smoothed::new(
                self.gains[side]
                    .target
                    .hypot(added[side])
                    .min(*loudest * 1.5),
            )
        });
        true
    }

    /// Makes a new voice start from silence.
    pub fn rising(mut self, seconds: f32) -> Self {
        self.presence = 0.0;
        self.fade_in(seconds);
        self
    }

    pub fn fade_in(&mut self, seconds: f32) {
        self.fade_step = fade_step(seconds);
    }

    /// Never slows a fade-out that has begun.
    pub fn fade_out(&mut self, seconds: f32) {
        self.fade_step = self.fade_step.min(-fade_step(seconds));
    }

    pub fn is_leaving(&self) -> bool {
        self.fade_step < 0.0
    }

    /// Whether it is leaving as fast as it can, and so no longer counts against a limit.
    pub fn is_cut(&self) -> bool {
        self.fade_step <= -fade_step(QUICK_FADE)
    }

    /// Whether it has faded out, or was stopped before anyone heard it.
    pub fn is_gone(&self) -> bool {
        self.is_leaving() && (self.presence == 0.0 || self.ended || !self.has_begun())
    }

    pub fn has_begun(&self) -> bool {
        self.applied.is_some()
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// How far into the sound it is.
    pub fn seconds(&self) -> f64 {
        match (&self.playhead, &self.sound.0) {
            (Playhead::Sample(head), Content::Recording(recording)) => {
                head.course.frame(head.at as u64).unwrap_or(0) as f64
                    / f64::from(recording.layout.rate)
            }
            (Playhead::Song(varispeed), _) => varispeed.seconds(),
            _ => 0.0,
        }
    }

    /// Adds the streamed chunks that it is about to play, soonest first.
    pub fn add_needs(&self, needed: &mut Vec<ChunkId>) {
        let (Playhead::Sample(head), Content::Recording(recording)) =
            (&self.playhead, &self.sound.0)
        else {
            return;
        };
        let behind = Stretcher::frames_behind(recording);
        let mut left =
            (recording.step(self.speed.target) * f64::from(HZ) * SECONDS_AHEAD) as usize + behind;
        for stretch in head
            .course
            .stretches((head.at as u64).saturating_sub(behind as u64))
            .take(MAX_CHUNKS_AHEAD)
        {
            let id = ChunkId {
                sound: self.sound.clone(),
                number: stretch.start / CHUNK_FRAMES,
            };
            if recording.streamed_chunks().contains(&id.number) && !needed.contains(&id) {
                needed.push(id);
            }
            let Some(rest) = left.checked_sub(stretch.len()) else {
                break;
            };
            left = rest;
        }
    }

    /// Adds the next block to `out`.
    pub fn add_to(&mut self, out: &mut Block, bus_gain: f32, chunks: &Chunks) {
        if self.ended {
            return;
        }
        let drive = Drive {
            speed: self.speed.advance(),
            tempo: self.tempo,
        };
        let block = match (&mut self.playhead, &self.sound.0) {
            (Playhead::Sample(head), Content::Recording(recording)) => {
                let block = head.read(recording, drive.speed, drive.tempo, &|number| {
                    chunks.get(&self.sound, number)
                });
                self.ended = head.at >= 0.0 && head.course.frame(head.at as u64).is_none();
                block
            }
            (Playhead::Song(varispeed), Content::Song(score)) => {
                let block = varispeed.read(score, drive.speed, drive.tempo);
                self.ended = varispeed.has_ended();
                block
            }
            _ => return,
        };
        // A quarter of a sine keeps the power level through a cross-fade.
        let level = |presence: f32| bus_gain * (presence * FRAC_PI_2).sin();
        let gains = self.gains.each_mut().map(Smoothed::advance);
        let from = self
            .applied
            .unwrap_or(gains.map(|gain| gain * level(self.presence)));
        self.presence = (self.presence + self.fade_step).clamp(0.0, 1.0);
        let to = gains.map(|gain| gain * level(self.presence));
        for (index, (out, frame)) in out.iter_mut().zip(block).enumerate() {
            let part = index as f32 / BLOCK as f32;
            for side in 0..2 {
                out[side] += frame[side] * (from[side] + (to[side] - from[side]) * part);
            }
        }
        self.applied = Some(to);
    }
}

fn fade_step(seconds: f32) -> f32 {
    BLOCK_SECONDS / sanitize(seconds, QUICK_FADE, MAX_FADE, QUICK_FADE)
}

/// Cuts all but the last `limit` of `voices`.
pub fn keep_newest<'a>(limit: usize, voices: impl DoubleEndedIterator<Item = &'a mut Voice>) {
    voices
        .rev()
        .filter(|voice| !voice.is_cut())
        .skip(limit)
        .for_each(|voice| voice.fade_out(QUICK_FADE));
}
