//! Following a MIDI file's channels through its events, to make a score of the notes that they play.

use super::events::{Message, Sequence};
use super::general_midi::{self, DRUM_CHANNEL};
use crate::RATE;
use jamjack_abi::music::Meter;
use jamjack_assets::song::{Instrument, KEYS, MAX_FRAMES, MAX_TRACKS, Note, Score, Track};

// Controllers.
const VOLUME: u8 = 7;
const PAN: u8 = 10;
const EXPRESSION: u8 = 11;
const SUSTAIN: u8 = 64;
const ALL_SOUND_OFF: u8 = 120;
const RESET: u8 = 121;
const ALL_NOTES_OFF: u8 = 123;

const DEFAULT_VOLUME: u8 = 100;
const CENTRE: u8 = 64;
const FULL: u8 = 127;
/// The velocity that a song calls fortissimo.
const FORTISSIMO: f32 = 100.0;
/// The shortest that a song may be.
const MIN_FRAMES: u32 = RATE / 10;

struct Channel {
    instrument: Instrument,
    volume: u8,
    expression: u8,
    pan: u8,
    is_pedal_down: bool,
    /// At most one for each key.
    sounding: Vec<Sounding>,
}

struct Sounding {
    key: u8,
    /// Its place among the notes.
    note: usize,
    is_key_down: bool,
}

struct Performance {
    channels: [Channel; 16],
    /// Each with the channel that it was made for.
    tracks: Vec<(u8, Track)>,
    notes: Vec<Note>,
    frame: u32,
}

pub fn score(sequence: &Sequence) -> Result<Score, String> {
    // Past the limit, so that it is refused, and short of overflowing.
    let frame = |seconds: f64| ((seconds * f64::from(RATE)).round() as u32).min(MAX_FRAMES + 1);
    let mut performance = Performance {
        channels: std::array::from_fn(|_| Channel::new()),
        tracks: Vec::new(),
        notes: Vec::new(),
        frame: 0,
    };
    for event in &sequence.events {
        performance.frame = frame(event.seconds);
        performance.follow(event.channel, event.message);
    }
    let after_last_start = performance.notes.last().map_or(0, |note| note.start + 1);
    let frames = frame(sequence.seconds).max(after_last_start);
    performance.frame = frames.max(MIN_FRAMES);
    for channel in 0..16 {
        performance.end_notes(channel, |_| true);
    }
    let score = Score {
        tracks: performance
            .tracks
            .into_iter()
            .map(|(_, track)| track)
            .collect(),
        notes: performance.notes,
        frames: performance.frame,
        loop_start: Some(0),
        meter: Meter::default(),
        volume: 1.0,
        reverb: 0.25,
        room: 1.8,
        echo_seconds: 0.5,
        echo_feedback: 0.0,
    };
    score.check()?;
    Ok(score)
}

impl Channel {
    fn new() -> Self {
        Self {
            instrument: general_midi::instrument(0),
            volume: DEFAULT_VOLUME,
            expression: FULL,
            pan: CENTRE,
            is_pedal_down: false,
            sounding: Vec::new(),
        }
    }

    /// A note's velocity in a song, which takes in the channel's level.
    fn velocity(&self, struck: u8) -> u8 {
        let volume = f32::from(self.volume) / f32::from(DEFAULT_VOLUME);
        let expression = f32::from(self.expression) / f32::from(FULL);
        let struck = f32::from(struck) / f32::from(FULL);
        // A file that fades a note in would else lose it.
        (FORTISSIMO * struck * volume * expression.max(0.5)).round() as u8
    }
}

impl Performance {
    fn follow(&mut self, number: u8, message: Message) {
        let channel = &mut self.channels[usize::from(number)];
        match message {
            Message::Program(program) => channel.instrument = general_midi::instrument(program),
            Message::Note { key, velocity: 0 } => {
                let lifted = channel.sounding.iter_mut().filter(|note| note.key == key);
                lifted.for_each(|note| note.is_key_down = false);
            }
            Message::Note { key, velocity } => self.strike(number, key, velocity),
            Message::Control { number, value } => match number {
                VOLUME => channel.volume = value,
                PAN => channel.pan = value,
                EXPRESSION => channel.expression = value,
                SUSTAIN => channel.is_pedal_down = value >= CENTRE,
                RESET => {
                    channel.expression = FULL;
                    channel.is_pedal_down = false;
                }
                ALL_SOUND_OFF | ALL_NOTES_OFF.. => {
                    let lifted = channel.sounding.iter_mut();
                    lifted.for_each(|note| note.is_key_down = false);
                }
                _ => {}
            },
        }
        if !self.channels[usize::from(number)].is_pedal_down {
            self.end_notes(number, |note| !note.is_key_down);
        }
    }

    fn strike(&mut self, number: u8, key: u8, velocity: u8) {
        self.end_notes(number, |note| note.key == key);
        let channel = &self.channels[usize::from(number)];
        let velocity = channel.velocity(velocity);
        if velocity == 0 {
            return;
        }
        let (instrument, played) = match number {
            DRUM_CHANNEL => (Instrument::Drums, general_midi::drum(key)),
            _ if key < *KEYS.start() => (channel.instrument, key + 12),
            _ if key > *KEYS.end() => (channel.instrument, key - 12),
            _ => (channel.instrument, key),
        };
        let track = self.track(number, instrument) as u8;
        self.channels[usize::from(number)].sounding.push(Sounding {
            key,
            note: self.notes.len(),
            is_key_down: true,
        });
        self.notes.push(Note {
            start: self.frame,
            length: 0,
            track,
            key: played,
            from: played,
            velocity,
        });
    }

    fn end_notes(&mut self, number: u8, is_over: impl Fn(&Sounding) -> bool) {
        let sounding = &mut self.channels[usize::from(number)].sounding;
        for ended in sounding.extract_if(.., |note| is_over(note)) {
            let note = &mut self.notes[ended.note];
            note.length = self.frame - note.start;
        }
    }

    /// A channel has a track for each of its instruments, for as long as there is room. Then it shares one.
    fn track(&mut self, number: u8, instrument: Instrument) -> usize {
        let plays_it = |(_, track): &(u8, Track)| track.instrument == instrument;
        let mut tracks = self.tracks.iter();
        if let Some(own) = tracks.position(|entry| entry.0 == number && plays_it(entry)) {
            return own;
        }
        // Room is kept for one track of every instrument.
        let is_first_of_kind = |place: &usize| {
            let kind = self.tracks[*place].1.instrument;
            let mut earlier = self.tracks[..*place].iter();
            earlier.all(|(_, track)| track.instrument != kind)
        };
        let doubles = self.tracks.len() - (0..self.tracks.len()).filter(is_first_of_kind).count();
        if let Some(shared) = self.tracks.iter().position(plays_it)
            && doubles + general_midi::INSTRUMENTS == MAX_TRACKS
        {
            return shared;
        }
        let pan = f32::from(self.channels[usize::from(number)].pan) / f32::from(CENTRE);
        let mut track = Track::default();
        track.instrument = instrument;
        track.pan = pan - 1.0;
        self.tracks.push((number, track));
        self.tracks.len() - 1
    }
}
