//! One pattern: its bars with their time signatures and tempos, and a phrase for each track in it.

use super::Instrument;
use super::file::{Song, check_tempo, lacks};
use super::notation::{self, NotationError, WHOLE, split_count};
use super::phrase::{Budget, Phrase, perform};
use jamjack_abi::music::Bar;
use std::collections::BTreeMap;

/// The keys of a pattern that are not tracks.
pub const SETTINGS: [&str; 3] = ["time", "tempo", "like"];
const MAX_BARS: usize = 1024;

pub struct Pattern<'a> {
    /// Its own keys and those that it took from the pattern that it is `like`.
    entries: BTreeMap<&'a str, &'a str>,
    bars: Vec<BarTiming>,
    swing: f64,
    /// The ticks in a long and a short swung note together.
    swung_pair: u32,
    /// By the index of the track.
    pub phrases: Vec<(usize, Phrase)>,
}

struct BarTiming {
    start: u32,
    ticks: u32,
    start_seconds: f64,
    tick_seconds: f64,
}

impl<'a> Pattern<'a> {
    /// Reads the pattern that comes after `earlier` in the file.
    pub fn new(
        song: &'a Song,
        earlier: &[Self],
        budget: &Budget,
    ) -> Result<Self, NotationError<'a>> {
        let (name, own) = &song.patterns.0[earlier.len()];
        let mut entries = BTreeMap::new();
        if let Some((_, model)) = own.position("like").map(|index| &own.0[index]) {
            let found = song
                .patterns
                .position(model)
                .and_then(|index| earlier.get(index));
            let missing = || {
                NotationError::new(
                    model,
                    format!(": no pattern \"{model}\" comes before it to be like"),
                )
            };
            entries.clone_from(&found.ok_or_else(missing)?.entries);
        }
        entries.extend(
            own.0
                .iter()
                .map(|(key, text)| (key.as_str(), text.as_str())),
        );

        let spend = |steps| {
            budget
                .spend(steps)
                .map_err(|cause| NotationError::new(name, format!(": {cause}")))
        };
        spend((song.time.len() + entries.values().map(|text| text.len()).sum::<usize>()) / 4)?;

        let mut parts = Vec::new();
        for (&key, &text) in entries.iter().filter(|(key, _)| !SETTINGS.contains(key)) {
            let failed = |cause| NotationError::new(key, format!(": {cause}"));
            let track = song
                .tracks
                .position(key)
                .ok_or_else(|| failed(lacks(&song.tracks, "track", key)))?;
            let drums = song.tracks.0[track].1.instrument == Instrument::Drums;
            let written = notation::parse(text, drums).map_err(in_track(key))?;
            let count: usize = written.iter().map(|bar| bar.times as usize).sum();
            parts.extend((count > 0).then_some((track, written, count)));
        }
        let count = parts.iter().map(|(.., count)| *count).max().unwrap_or(0);
        if !(1..=MAX_BARS).contains(&count) {
            return Err(NotationError::new(
                name,
                format!(": it has {count} bars; give it from 1 to {MAX_BARS}"),
            ));
        }
        spend(count * parts.len())?;
        let bars = lay_out(song, &entries, count)?;

        let ticks: Vec<_> = bars.iter().map(|bar| bar.ticks).collect();
        let mut phrases = Vec::new();
        for (index, written, own_count) in parts {
            let (key, track) = &song.tracks.0[index];
            if !count.is_multiple_of(own_count) {
                let cause = format!(
                    ": its {own_count} bars cannot repeat evenly to fill the pattern's {count}"
                );
                return Err(in_track(key)(NotationError::new(written[0].text, cause)));
            }
            phrases.push((
                index,
                perform(&written, &ticks, track, budget).map_err(in_track(key))?,
            ));
        }
        Ok(Self {
            entries,
            bars,
            swing: song.swing.into(),
            swung_pair: 2 * WHOLE / u32::from(song.swing_unit),
            phrases,
        })
    }

    pub fn ticks(&self) -> u32 {
        self.bars.last().map_or(0, |bar| bar.start + bar.ticks)
    }

    /// Its bars, with a quarter note for a beat.
    pub fn bars(&self) -> impl Iterator<Item = Bar> {
        self.bars.iter().map(|bar| Bar {
            seconds: f64::from(bar.ticks) * bar.tick_seconds,
            beats: 4.0 * f64::from(bar.ticks) / f64::from(WHOLE),
        })
    }

    /// The number, from 1, of the bar that a tick is in.
    pub fn bar_number(&self, tick: u32) -> usize {
        self.bars.partition_point(|bar| bar.start <= tick)
    }

    /// When a tick falls, with tempo and swing.
    pub fn seconds(&self, tick: u32) -> f64 {
        let bar = &self.bars[self.bar_number(tick) - 1];
        let in_bar = tick - bar.start;
        let pair = self.swung_pair;
        let in_pair = in_bar % pair;
        // A note left over at the end of a bar has no partner to swing with.
        let late = if in_bar - in_pair + pair <= bar.ticks {
            in_pair.min(pair - in_pair)
        } else {
            0
        };
        bar.start_seconds + (f64::from(in_bar) + self.swing * f64::from(late)) * bar.tick_seconds
    }
}

fn in_track<'a>(key: &str) -> impl Fn(NotationError<'a>) -> NotationError<'a> {
    move |error| error.within(format_args!(", track \"{key}\""))
}

fn lay_out<'a>(
    song: &'a Song,
    entries: &BTreeMap<&str, &'a str>,
    count: usize,
) -> Result<Vec<BarTiming>, NotationError<'a>> {
    let time = entries.get("time").copied().unwrap_or(&song.time);
    let lengths = per_bar(time, count, |word| {
        notation::signature(word)
            .ok_or_else(|| format!("`{word}` is not a time signature such as 4/4 or 12/8"))
    })?;
    let tempos = match entries.get("tempo") {
        None => vec![song.tempo],
        Some(text) => per_bar(text, count, |word| {
            let tempo = word
                .parse()
                .map_err(|_| format!("`{word}` is not a tempo such as 120"))?;
            check_tempo(tempo).map(|()| tempo)
        })?,
    };
    let mut bars = Vec::new();
    let mut start = 0;
    let mut start_seconds = 0.0;
    for (index, &ticks) in lengths.iter().cycle().take(count).enumerate() {
        let tick_seconds =
            240.0 / f64::from(tempos[index.min(tempos.len() - 1)]) / f64::from(WHOLE);
        bars.push(BarTiming {
            start,
            ticks,
            start_seconds,
            tick_seconds,
        });
        start += ticks;
        start_seconds += f64::from(ticks) * tick_seconds;
    }
    Ok(bars)
}

/// Reads a list such as `12/8*4 6/8`, as far as `count` bars need.
fn per_bar<T: Clone>(
    text: &str,
    count: usize,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, NotationError<'_>> {
    let mut values = Vec::new();
    for word in text
        .split(|gap: char| gap.is_whitespace() || gap == '|')
        .filter(|word| !word.is_empty())
    {
        if values.len() >= count {
            break;
        }
        let (value, times) = split_count(word).map_err(|error| error.within(": "))?;
        let value = read(value).map_err(|cause| NotationError::new(word, format!(": {cause}")))?;
        values.extend(std::iter::repeat_n(value, times as usize));
    }
    if values.is_empty() {
        Err(NotationError::new(text, ": a time or tempo is empty"))
    } else {
        Ok(values)
    }
}
