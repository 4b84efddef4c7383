//! Playing a score: starting its notes on their frames, within a voice limit, through reverb and echo.

use crate::RATE;
use crate::dsp::limiter::Limiter;
use crate::dsp::reverb::{Echo, Reverb};
use crate::dsp::{BLOCK, Block, SILENCE, peak};
use crate::instrument::Tone;
use jamjack_assets::song::{Note, Score};

const MAX_TONES: usize = 32;
/// Room for those that were stolen and are fading.
const CAPACITY: usize = MAX_TONES + 16;
/// A song that has run out of notes is over when it has been below this level for a quarter of a second,
/// and for the length of its echo.
const INAUDIBLE: f32 = 2e-4;
const MAX_TAIL: u32 = 30 * RATE;
/// A start that is this late for a note still strikes it.
const GRACE: u32 = RATE / 20;

pub struct Sequencer {
    looped: bool,
    frame: u32,
    /// The part of a frame past that.
    fraction: f32,
    /// The index of the next note to start.
    next: usize,
    tones: Vec<Tone>,
    reverb: Reverb,
    echo: Option<Echo>,
    limiter: Limiter,
    quiet_frames: u32,
}

impl Sequencer {
    /// Starts at `frame`, with the notes that have just begun or are sustained there.
    pub fn new(score: &Score, looped: bool, frame: u32, tempo: f32) -> Self {
        let echoes = score.tracks.iter().any(|track| track.echo > 0.0);
        let mut sequencer = Self {
            looped,
            frame,
            fraction: 0.0,
            next: score.notes.partition_point(|note| note.start < frame),
            tones: Vec::with_capacity(CAPACITY),
            reverb: Reverb::new(score.room),
            echo: echoes.then(|| Echo::new(score.echo_seconds, score.echo_feedback)),
            limiter: Limiter::new(),
            quiet_frames: 0,
        };
        let under_way = score.notes[..sequencer.next].iter().rev().filter(|note| {
            let sustains = score.tracks[usize::from(note.track)].instrument.sustains();
            note.start + note.length > frame && (sustains || note.start + GRACE > frame)
        });
        for note in under_way.take(MAX_TONES) {
            sequencer.strike(
                score,
                &Note {
                    length: note.start + note.length - frame,
                    from: note.key,
                    ..*note
                },
                0,
                tempo,
            );
        }
        // The limiter holds one block back.
        sequencer.read(score, tempo);
        sequencer
    }

    pub fn has_ended(&self, score: &Score) -> bool {
        let echo = if self.echo.is_some() {
            (score.echo_seconds * RATE as f32) as u32
        } else {
            0
        };
        self.frame >= score.frames + MAX_TAIL
            || (self.frame > score.frames && self.quiet_frames > RATE / 4 + echo)
    }

    /// `tempo` is the frames of the score in one that is heard.
    pub fn read(&mut self, score: &Score, tempo: f32) -> Block {
        self.start_notes(score, tempo);
        let mut dry = SILENCE;
        let mut to_reverb = SILENCE;
        let mut to_echo = [0.0; BLOCK];
        for (index, track) in score.tracks.iter().enumerate() {
            let mut own = None;
            for tone in self
                .tones
                .iter_mut()
                .filter(|tone| usize::from(tone.track) == index)
            {
                tone.add_to(own.get_or_insert(SILENCE));
            }
            let reverb = track.reverb(score.reverb);
            for (at, frame) in own.iter().flatten().enumerate() {
                for side in 0..2 {
                    dry[at][side] += frame[side];
                    to_reverb[at][side] += frame[side] * reverb;
                }
                to_echo[at] += (frame[0] + frame[1]) * 0.5 * track.echo;
            }
        }
        self.tones.retain(|tone| !tone.is_over());

        // A tail that outlasts its allowance fades over its last second.
        let left = (score.frames + MAX_TAIL).saturating_sub(self.frame);
        let volume = score.volume * (left as f32 / RATE as f32).min(1.0);
        for ((frame, send), to_echo) in dry.iter_mut().zip(to_reverb).zip(to_echo) {
            let echo = self
                .echo
                .as_mut()
                .map_or([0.0; 2], |echo| echo.process(to_echo));
            let room = self
                .reverb
                .process([0, 1].map(|side| send[side] + echo[side] * score.reverb));
            *frame = [0, 1].map(|side| (frame[side] + echo[side] + room[side]) * volume);
        }
        self.limiter.process(&mut dry);
        let quiet = peak(dry.as_flattened()) < INAUDIBLE;
        self.quiet_frames = if quiet {
            self.quiet_frames.saturating_add(BLOCK as u32)
        } else {
            0
        };
        dry
    }

    /// Moves on by a block, going round at the loop point even in the middle of it.
    fn start_notes(&mut self, score: &Score, tempo: f32) {
        let advance = self.fraction + BLOCK as f32 * tempo;
        self.fraction = advance.fract();
        let mut end = self.frame + advance as u32;
        loop {
            while let Some(note) = score.notes.get(self.next).filter(|note| note.start < end) {
                let early = (end - note.start) as f32 / tempo;
                self.strike(score, note, BLOCK.saturating_sub(early as usize), tempo);
                self.next += 1;
            }
            let Some(start) = score
                .loop_start
                .filter(|_| self.looped && end > score.frames)
            else {
                break;
            };
            end -= score.frames - start;
            self.next = score.notes.partition_point(|note| note.start < start);
        }
        self.frame = end;
    }

    fn strike(&mut self, score: &Score, note: &Note, wait: usize, tempo: f32) {
        let length = (f64::from(note.length) / f64::from(tempo)) as u32;
        let note = &Note { length, ..*note };
        let track = &score.tracks[usize::from(note.track)];
        self.tones
            .iter_mut()
            .for_each(|tone| tone.yield_to(track, note));
        if self.tones.iter().filter(|tone| !tone.is_cut()).count() >= MAX_TONES
            && let Some(index) = self.quietest(false)
        {
            self.tones[index].cut();
        }
        if self.tones.len() == CAPACITY {
            self.tones.swap_remove(self.quietest(true).unwrap_or(0));
        }
        self.tones.push(Tone::new(track, note, wait));
    }

    /// Among the tones that are cut, or else among those that are not.
    fn quietest(&self, cut: bool) -> Option<usize> {
        let tones = self
            .tones
            .iter()
            .enumerate()
            .filter(|(_, tone)| tone.is_cut() == cut);
        tones
            .min_by(|(_, a), (_, b)| a.loudness().total_cmp(&b.loudness()))
            .map(|(index, _)| index)
    }
}
