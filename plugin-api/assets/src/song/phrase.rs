//! What one track's note string means: notes at ticks, with their ties, dynamics and pedalling worked out.

use super::Track;
use super::notation::{Articulation, Bar, Item, NotationError, Pitch, SourceBar, WHOLE};
use std::cell::Cell;

const DEFAULT_VELOCITY: f32 = 70.0;
const ACCENT: f32 = 1.22;
const GHOST: f32 = 0.6;
/// Long enough to part repeated notes; a long note loses no more than a quarter note would.
const LONGEST_GATED: u32 = WHOLE / 4;

/// The steps that a song's notation may still take, so that repeats within repeats stay bounded.
pub struct Budget(Cell<usize>);

impl Budget {
    pub fn new() -> Self {
        Self(Cell::new(1_000_000))
    }

    pub fn spend(&self, steps: usize) -> Result<(), String> {
        let left = self.0.get().checked_sub(steps);
        left.map(|left| self.0.set(left))
            .ok_or_else(|| "the patterns hold too many notes and repeats".into())
    }
}

pub struct PhraseNote {
    pub start: u32,
    pub end: u32,
    pub key: i32,
    pub from: i32,
    pub velocity: f32,
    /// Its written length reaches the end of the pattern, so the next pattern may tie on to it.
    pub open: bool,
    articulation: Articulation,
}

#[derive(Default)]
pub struct Phrase {
    pub notes: Vec<PhraseNote>,
    /// The ticks of ties before anything else, which lengthen the last notes of the pattern before.
    pub carried: u32,
}

/// What a note takes from the one before it when it does not say.
#[derive(Clone, Copy)]
struct NoteDefaults {
    octave: i32,
    length: u32,
}

const FIRST_DEFAULTS: NoteDefaults = NoteDefaults {
    octave: 4,
    length: WHOLE / 4,
};

struct PhraseBuilder<'a> {
    phrase: Phrase,
    budget: &'a Budget,
    now: u32,
    bar_end: u32,
    defaults: NoteDefaults,
    velocity: f32,
    /// The index of the first note that a tie would lengthen.
    tied: usize,
    /// The tick and the first note of a hairpin that is waiting for its closing velocity.
    hairpin: Option<(u32, usize)>,
    pedals: Vec<(u32, bool)>,
}

/// Plays `written` through bars of the given ticks, going round if it has fewer.
pub fn perform<'a>(
    written: &[SourceBar<'a>],
    bars: &[u32],
    track: &Track,
    budget: &Budget,
) -> Result<Phrase, NotationError<'a>> {
    let mut builder = PhraseBuilder {
        phrase: Phrase::default(),
        budget,
        now: 0,
        bar_end: 0,
        defaults: FIRST_DEFAULTS,
        velocity: DEFAULT_VELOCITY,
        tied: 0,
        hairpin: None,
        pedals: Vec::new(),
    };
    let each_bar = written
        .iter()
        .flat_map(|bar| std::iter::repeat_n(bar, bar.times as usize));
    let mut previous = None;
    for (number, (&ticks, (index, written))) in
        bars.iter().zip(each_bar.enumerate().cycle()).enumerate()
    {
        let failed =
            |cause| NotationError::new(written.text, format!(", bar {}: {cause}", number + 1));
        if index == 0 {
            builder.defaults = FIRST_DEFAULTS;
            builder.velocity = DEFAULT_VELOCITY;
        }
        if !matches!(written.bar, Bar::Same) {
            previous = Some((&written.bar, builder.defaults));
        }
        let (bar, defaults) = previous.ok_or_else(|| failed("`%` needs a bar before it".into()))?;
        builder.defaults = defaults;
        builder.bar(bar, ticks, track.pedal).map_err(failed)?;
    }
    if let (Some(_), Some(last)) = (builder.hairpin, written.last()) {
        return Err(NotationError::new(
            last.text,
            ": a `<` or `>` needs a velocity after it to end at, such as @f",
        ));
    }
    Ok(builder.finish(track.gate()))
}

impl PhraseBuilder<'_> {
    fn bar(&mut self, bar: &Bar, ticks: u32, pedal: bool) -> Result<(), String> {
        let start = self.now;
        self.bar_end = start + ticks;
        if pedal {
            self.pedals.push((start, true));
        }
        match bar {
            Bar::Items(items) => self.items(items)?,
            _ => self.rest(ticks),
        }
        if self.now == self.bar_end {
            return Ok(());
        }
        let (held, wanted) = fractions(self.now - start, ticks);
        let advice = if self.now < self.bar_end {
            "add notes or rests"
        } else {
            "shorten it or add a bar line"
        };
        Err(format!(
            "the notes add up to {held}, but the bar holds {wanted}; {advice}"
        ))
    }

    fn items(&mut self, items: &[Item]) -> Result<(), String> {
        self.budget.spend(items.len() + 1)?;
        for item in items {
            if self.now > self.bar_end + 1024 * WHOLE {
                return Err("the notes are far too long for the bar".into());
            }
            match *item {
                Item::Play {
                    ref pitches,
                    length,
                    articulation,
                } => self.play(pitches, length, articulation)?,
                Item::Rest(length) => {
                    let length = self.length(length);
                    self.rest(length);
                }
                Item::Tie(length) => self.tie(length),
                Item::Velocity(velocity) => self.set_velocity(velocity),
                Item::Hairpin => {
                    self.hairpin = self.hairpin.or(Some((self.now, self.phrase.notes.len())))
                }
                Item::Pedal { down } => self.pedals.push((self.now, down)),
                Item::Repeat(ref items, times) => {
                    let defaults = self.defaults;
                    for _ in 0..times {
                        self.defaults = defaults;
                        self.items(items)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn length(&mut self, written: Option<u32>) -> u32 {
        self.defaults.length = written.unwrap_or(self.defaults.length);
        self.defaults.length
    }

    fn rest(&mut self, length: u32) {
        self.tied = self.phrase.notes.len();
        self.now += length;
    }

    fn tie(&mut self, length: Option<u32>) {
        let end = self.now + self.length(length);
        if self.phrase.carried == self.now {
            self.phrase.carried = end;
        }
        self.phrase.notes[self.tied..]
            .iter_mut()
            .for_each(|note| note.end = end);
        self.now = end;
    }

    fn play(
        &mut self,
        pitches: &[Pitch],
        length: Option<u32>,
        articulation: Articulation,
    ) -> Result<(), String> {
        self.budget.spend(pitches.len() - 1)?;
        let (start, end) = (self.now, self.now + self.length(length));
        let slid_from = self
            .phrase
            .notes
            .last()
            .filter(|_| articulation.slide)
            .map(|note| note.key);
        self.tied = self.phrase.notes.len();
        for &pitch in pitches {
            let key = match pitch {
                Pitch::Drum(drum) => drum.into(),
                Pitch::Tone { semitone, octave } => {
                    self.defaults.octave = octave.unwrap_or(self.defaults.octave);
                    12 * (self.defaults.octave + 1) + semitone
                }
            };
            let from = slid_from.unwrap_or(key);
            self.phrase.notes.push(PhraseNote {
                start,
                end,
                key,
                from,
                velocity: self.velocity,
                open: false,
                articulation,
            });
        }
        self.now = end;
        Ok(())
    }

    fn set_velocity(&mut self, velocity: f32) {
        if let Some((since, first)) = self.hairpin.take() {
            for note in &mut self.phrase.notes[first..] {
                note.velocity += (velocity - note.velocity) * (note.start - since) as f32
                    / (self.now - since) as f32;
            }
        }
        self.velocity = velocity;
    }

    /// Turns written lengths into sounding ones.
    fn finish(mut self, gate: f32) -> Phrase {
        self.pedals.push((self.now, false));
        for note in &mut self.phrase.notes {
            let length = note.end - note.start;
            note.open = note.end == self.now;
            note.velocity *= [GHOST, 1.0, ACCENT][(note.articulation.stress + 1) as usize];
            note.end -= if note.articulation.staccato {
                length / 2
            } else {
                ((1.0 - gate) * length.min(LONGEST_GATED) as f32) as u32
            };
            let next = self.pedals.partition_point(|&(tick, _)| tick < note.end);
            if next > 0 && self.pedals[next - 1].1 {
                note.end = self.pedals[next].0;
            }
        }
        self.phrase
    }
}

/// Two lengths as fractions of a whole note, over the plainest denominator that suits both.
fn fractions(first: u32, second: u32) -> (String, String) {
    let suits = |parts: &u32| {
        [WHOLE, first, second]
            .iter()
            .all(|ticks| ticks.is_multiple_of(WHOLE / parts))
    };
    let parts = (4..WHOLE)
        .step_by(4)
        .filter(|parts| WHOLE.is_multiple_of(*parts))
        .find(suits)
        .unwrap_or(WHOLE);
    [first, second]
        .map(|ticks| format!("{}/{parts}", ticks / (WHOLE / parts)))
        .into()
}
