//! Laying a song's patterns end to end, in its order, to make the score.

use super::file::{Song, lacks};
use super::notation::{NotationError, split_count};
use super::pattern::{Pattern, SETTINGS};
use super::phrase::Budget;
use super::score::{KEYS, MAX_FRAMES, MAX_NOTES, MAX_TRACKS, Score, too_big};
use super::{Instrument, Noise, Note};
use crate::AssetError;
use crate::sounds::RATE;
use crate::text::{decode, parse_ron};
use jamjack_abi::music::Meter;

/// How late, in seconds, and how much louder or softer a fully humanised note may be.
const HUMAN_DELAY: f32 = 0.02;
const HUMAN_VELOCITY: f32 = 0.15;

pub fn parse(file: &str, bytes: &[u8]) -> Result<Score, AssetError> {
    let song = parse_ron::<Song>(file, bytes)?;
    let source = decode(file, bytes)?;
    let whole_file = |cause| AssetError::new(file, cause);
    let located =
        |section: &str, error: NotationError| match locate(&song, source, section, error.at) {
            Some((line, column)) => whole_file(error.cause).at(line, column),
            None => whole_file(error.cause),
        };
    song.check().map_err(whole_file)?;
    check_tracks(&song).map_err(|error| located("tracks", error))?;

    let mut patterns = Vec::new();
    let budget = Budget::new();
    for (name, _) in &song.patterns.0 {
        let pattern = Pattern::new(&song, &patterns, &budget);
        patterns.push(pattern.map_err(|m| {
            located(
                &format!("\"{name}\":"),
                m.within(format!("pattern \"{name}\"")),
            )
        })?);
    }
    let mut arranger = Arranger {
        song: &song,
        patterns,
        notes: Vec::new(),
        seconds: 0.0,
        meter: Meter::default(),
        open: vec![Vec::new(); song.tracks.0.len()],
        noise: Noise::new(1),
    };
    song.intro
        .iter()
        .try_for_each(|entry| arranger.append(entry))
        .map_err(|m| located("intro", m))?;
    let loop_start = song.repeat.then_some(frame(arranger.seconds));
    let intro_bars = arranger.meter.bars.len() as u32;
    let order: Vec<&String> = match &song.order {
        Some(order) => order.iter().collect(),
        None => song
            .patterns
            .0
            .iter()
            .map(|(name, _)| name)
            .filter(|name| !song.intro.contains(name))
            .collect(),
    };
    order
        .iter()
        .try_for_each(|entry| arranger.append(entry))
        .map_err(|m| located("order", m))?;

    arranger.notes.sort_by_key(|note| note.start);
    let score = Score {
        tracks: song
            .tracks
            .0
            .iter()
            .map(|(_, track)| track.clone())
            .collect(),
        frames: frame(arranger.seconds),
        notes: arranger.notes,
        loop_start,
        meter: Meter {
            repeats_from: song.repeat.then_some(intro_bars),
            ..arranger.meter
        },
        volume: song.volume,
        reverb: song.reverb,
        room: song.room,
        echo_seconds: song.echo_beats * 60.0 / song.tempo,
        echo_feedback: song.echo_feedback,
    };
    score.check().map_err(whole_file)?;
    Ok(score.timed_by_frames())
}

fn check_tracks(song: &Song) -> Result<(), NotationError<'_>> {
    for (index, (name, track)) in song.tracks.0.iter().enumerate() {
        let failed = |cause| NotationError::new(name, format!("track \"{name}\": {cause}"));
        if index == MAX_TRACKS {
            return Err(failed(too_big()));
        }
        if SETTINGS.contains(&name.as_str()) {
            return Err(failed(
                "this name is a pattern's setting; choose another".into(),
            ));
        }
        track.check().map_err(failed)?;
    }
    Ok(())
}

/// The line and column of `at`, which is part of one of the song's strings, looking from `section` on.
fn locate(song: &Song, source: &str, section: &str, at: &str) -> Option<(usize, usize)> {
    let entries = song.patterns.0.iter().flat_map(|(_, pattern)| &pattern.0);
    let mut strings = entries
        .map(|(_, text)| text)
        .chain([&song.time])
        .chain(&song.intro)
        .chain(song.order.iter().flatten());
    let (string, offset) = strings
        .find_map(|string| {
            let offset = at.as_ptr().addr().checked_sub(string.as_ptr().addr())?;
            (offset + at.len() <= string.len()).then_some((string.as_str(), offset))
        })
        .unwrap_or((at, 0));
    let quoted = format!("\"{string}\"");
    let after = |from: usize| source[from..].find(&quoted).map(|found| from + found);
    let before = &source[..source.find(section).and_then(after).or_else(|| after(0))? + 1 + offset];
    Some((
        before.split('\n').count(),
        before.rsplit('\n').next()?.chars().count() + 1,
    ))
}

fn frame(seconds: f64) -> u32 {
    (seconds * f64::from(RATE)).round() as u32
}

struct Arranger<'a> {
    song: &'a Song,
    patterns: Vec<Pattern<'a>>,
    notes: Vec<Note>,
    seconds: f64,
    meter: Meter,
    /// For each track, the notes that a tie at the start of the next pattern would lengthen.
    open: Vec<Vec<usize>>,
    noise: Noise,
}

impl<'a> Arranger<'a> {
    /// Adds an entry of `intro` or `order`, such as `verse+5*2`.
    fn append(&mut self, entry: &'a str) -> Result<(), NotationError<'a>> {
        let (name, times) = split_count(entry)?;
        let patterns = &self.song.patterns;
        let transposed = || {
            let (name, shift) = name.split_at(name.rfind(['+', '-'])?);
            Some((
                patterns.position(name.trim_end())?,
                shift.parse::<i8>().ok()?,
            ))
        };
        let found = patterns
            .position(name)
            .map(|index| (index, 0))
            .or_else(transposed);
        let (index, shift) =
            found.ok_or_else(|| NotationError::new(entry, lacks(patterns, "pattern", name)))?;
        (0..times)
            .try_for_each(|_| self.place(index, shift.into()))
            .map_err(|cause| NotationError::new(entry, cause))
    }

    fn place(&mut self, index: usize, shift: i32) -> Result<(), String> {
        let pattern = &self.patterns[index];
        let begins = self.seconds;
        let frame_of = |tick| frame(begins + pattern.seconds(tick));
        let end = frame_of(pattern.ticks());
        let mut open = vec![Vec::new(); self.open.len()];
        let added: usize = pattern
            .phrases
            .iter()
            .map(|(_, phrase)| phrase.notes.len())
            .sum();
        if end > MAX_FRAMES
            || self.notes.len() + added > MAX_NOTES
            || self.meter.bars.len() > MAX_NOTES
        {
            return Err(too_big());
        }
        for &(number, ref phrase) in &pattern.phrases {
            let (name, track) = &self.song.tracks.0[number];
            for &tied in self.open[number].iter().filter(|_| phrase.carried > 0) {
                self.notes[tied].length = frame_of(phrase.carried) - self.notes[tied].start;
                open[number].extend((phrase.carried == pattern.ticks()).then_some(tied));
            }
            let shift = shift + i32::from(self.song.transpose) + i32::from(track.transpose);
            for struck in &phrase.notes {
                let key = |written: i32| match track.instrument {
                    Instrument::Drums => Ok(written as u8),
                    _ => u8::try_from(written + shift)
                        .ok()
                        .filter(|key| KEYS.contains(key))
                        .ok_or_else(|| {
                            let bar = pattern.bar_number(struck.start);
                            let pattern = &self.song.patterns.0[index].0;
                            let place =
                                format!("pattern \"{pattern}\", track \"{name}\", bar {bar}");
                            format!(
                                "{place}: moved by {shift} semitones, a note is outside c0 to b8"
                            )
                        }),
                };
                let late = frame((self.noise.sample().abs() * track.humanize * HUMAN_DELAY).into());
                let velocity =
                    struck.velocity * (1.0 + self.noise.sample() * track.humanize * HUMAN_VELOCITY);
                let start = (frame_of(struck.start) + late).min(end - 1);
                open[number].extend(struck.open.then_some(self.notes.len()));
                self.notes.push(Note {
                    start,
                    length: frame_of(struck.end).saturating_sub(start),
                    track: number as u8,
                    key: key(struck.key)?,
                    from: key(struck.from)?,
                    velocity: velocity.round().clamp(1.0, 127.0) as u8,
                });
            }
        }
        self.open = open;
        self.meter.bars.extend(pattern.bars());
        self.seconds += pattern.seconds(pattern.ticks());
        Ok(())
    }
}
