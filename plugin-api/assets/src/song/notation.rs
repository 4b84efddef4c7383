//! The syntax of a note string: bars, and the items in them.

use super::track::{DRUMS, find_drum};

/// Ticks in a whole note. It divides by 128 and by 9, 5 and 7, so tuplets are exact.
pub const WHOLE: u32 = 40_320;
const MAX_REPEATS: u32 = 1024;
const MAX_DEPTH: usize = 8;
const MAX_CHORD: usize = 16;
const DYNAMICS: [(&str, u32); 6] = [
    ("pp", 25),
    ("p", 40),
    ("mp", 55),
    ("mf", 70),
    ("f", 85),
    ("ff", 100),
];

/// What is wrong, and the part of the file's string where it is.
pub struct NotationError<'a> {
    pub at: &'a str,
    pub cause: String,
}

impl<'a> NotationError<'a> {
    pub fn new(at: &'a str, cause: impl Into<String>) -> Self {
        Self {
            at,
            cause: cause.into(),
        }
    }

    /// Says where the mistake is, in words.
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        Self {
            cause: format!("{place}{}", self.cause),
            ..self
        }
    }
}

pub enum Item {
    /// A note or a chord.
    Play {
        pitches: Vec<Pitch>,
        length: Option<u32>,
        articulation: Articulation,
    },
    Rest(Option<u32>),
    Tie(Option<u32>),
    Velocity(f32),
    Hairpin,
    Pedal {
        down: bool,
    },
    Repeat(Vec<Item>, u32),
}

#[derive(Clone, Copy)]
pub enum Pitch {
    Tone { semitone: i32, octave: Option<i32> },
    Drum(u8),
}

#[derive(Clone, Copy, Default)]
pub struct Articulation {
    pub slide: bool,
    pub staccato: bool,
    /// 1 for an accent, -1 for a ghost note.
    pub stress: i32,
}

pub enum Bar {
    Items(Vec<Item>),
    /// A rest as long as the bar is.
    Silent,
    /// The bar before, again.
    Same,
}

/// One bar's text, and how many bars it stands for.
pub struct SourceBar<'a> {
    pub text: &'a str,
    pub bar: Bar,
    pub times: u32,
}

/// Splits a note string at its bar lines and reads each bar.
pub fn parse(notes: &str, drums: bool) -> Result<Vec<SourceBar<'_>>, NotationError<'_>> {
    let mut bars = Vec::new();
    let mut number = 1;
    for text in notes
        .split('|')
        .map(str::trim)
        .filter(|text| !text.is_empty())
    {
        let (bar, times) = Parser { rest: text, drums }
            .bar()
            .map_err(|m| m.within(format!(", bar {number}: ")))?;
        number += times;
        bars.push(SourceBar { text, bar, times });
    }
    Ok(bars)
}

/// A time signature, as the ticks in its bar.
pub fn signature(text: &str) -> Option<u32> {
    let (beats, unit) = text.split_once('/')?;
    let beats: u32 = beats.parse().ok()?;
    let unit: u32 = unit.parse().ok()?;
    ((1..=64).contains(&beats) && [1, 2, 4, 8, 16, 32].contains(&unit))
        .then(|| WHOLE / unit * beats)
}

/// Splits `name*3` into `name` and 3. With no star the count is 1.
pub fn split_count(text: &str) -> Result<(&str, u32), NotationError<'_>> {
    let Some(star) = text.rfind('*') else {
        return Ok((text, 1));
    };
    let mut reader = Parser {
        rest: &text[star..],
        drums: false,
    };
    let count = reader.count()?;
    if reader.rest.is_empty() {
        Ok((text[..star].trim_end(), count))
    } else {
        reader.fail("the end")
    }
}

struct Parser<'a> {
    rest: &'a str,
    drums: bool,
}

impl<'a> Parser<'a> {
    fn bar(&mut self) -> Result<(Bar, u32), NotationError<'a>> {
        match split_count(self.rest) {
            Ok(("r", times)) => Ok((Bar::Silent, times)),
            Ok(("%", times)) => Ok((Bar::Same, times)),
            _ => Ok((Bar::Items(self.items(0)?), 1)),
        }
    }

    /// Reads to the end of the bar, or of the group that is `depth` deep.
    fn items(&mut self, depth: usize) -> Result<Vec<Item>, NotationError<'a>> {
        let mut items = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            match (depth, self.rest.is_empty()) {
                (0, true) => return Ok(items),
                (_, true) => return self.fail("`)` before the bar line"),
                (1.., false) if self.eat(')') => return Ok(items),
                _ => {}
            }
            let start = self.rest;
            let item = self.item(depth)?;
            items.push(match self.count()? {
                1 => item,
                times => Item::Repeat(vec![item], times),
            });
            if !self
                .rest
                .chars()
                .next()
                .is_none_or(|next| next.is_whitespace() || next == ')')
            {
                let read = &start[..start.len() - self.rest.len()];
                return self.fail(&format!("a space after `{read}`"));
            }
        }
    }

    fn item(&mut self, depth: usize) -> Result<Item, NotationError<'a>> {
        if self.eat('(') {
            if depth == MAX_DEPTH {
                return Err(NotationError::new(
                    self.rest,
                    format!("groups nest at most {MAX_DEPTH} deep"),
                ));
            }
            return Ok(Item::Repeat(self.items(depth + 1)?, 1));
        }
        if self.eat('@') {
            return self.velocity().map(Item::Velocity);
        }
        if self.eat('<') || self.eat('>') {
            return Ok(Item::Hairpin);
        }
        if self.eat('-') {
            return self.length().map(Item::Tie);
        }
        let start = self.rest;
        match self.word() {
            "r" => return self.length().map(Item::Rest),
            word @ ("ped" | "up") => {
                return Ok(Item::Pedal {
                    down: word == "ped",
                });
            }
            _ => self.rest = start,
        }
        let mut articulation = Articulation {
            slide: self.eat('~'),
            ..Articulation::default()
        };
        let pitches = if self.eat('[') {
            self.chord()?
        } else {
            vec![self.pitch()?]
        };
        self.marks(&mut articulation);
        let length = self.length()?;
        self.marks(&mut articulation);
        Ok(Item::Play {
            pitches,
            length,
            articulation,
        })
    }

    fn marks(&mut self, articulation: &mut Articulation) {
        for mark in self.take(|mark| "!?'".contains(mark)).chars() {
            match mark {
                '!' => articulation.stress = 1,
                '?' => articulation.stress = -1,
                _ => articulation.staccato = true,
            }
        }
    }

    fn chord(&mut self) -> Result<Vec<Pitch>, NotationError<'a>> {
        let mut pitches = Vec::new();
        while pitches.len() < MAX_CHORD {
            self.rest = self.rest.trim_start();
            pitches.push(self.pitch()?);
            self.rest = self.rest.trim_start();
            if self.eat(']') {
                return Ok(pitches);
            }
        }
        self.fail(&format!("`]`, as a chord has at most {MAX_CHORD} notes"))
    }

    fn pitch(&mut self) -> Result<Pitch, NotationError<'a>> {
        let start = self.rest;
        let word = self.word();
        let pitch = if self.drums {
            find_drum(word).map(Pitch::Drum)
        } else {
            tone(word)
        };
        if let Some(pitch) = pitch {
            return Ok(pitch);
        }
        self.rest = start;
        if self.drums {
            return self.fail(&format!(
                "a drum ({})",
                DRUMS.map(|(name, _)| name).join(", ")
            ));
        }
        self.fail("a note such as c, f#4 or bb3:8, or `r` for a rest")
    }

    fn velocity(&mut self) -> Result<f32, NotationError<'a>> {
        let start = self.rest;
        let word = self.word();
        match DYNAMICS
            .iter()
            .find(|(name, _)| *name == word)
            .map(|(_, level)| *level)
            .or(word.parse().ok())
        {
            Some(level @ 1..=100) => Ok(level as f32),
            _ => Err(NotationError::new(
                start,
                "after `@` write a number from 1 to 100, or pp, p, mp, mf, f or ff",
            )),
        }
    }

    /// `:4`, `:8.`, `:8t` or a sum of such, if there is one.
    fn length(&mut self) -> Result<Option<u32>, NotationError<'a>> {
        if !self.eat(':') {
            return Ok(None);
        }
        let start = self.rest;
        let mut total = 0;
        loop {
            let division = self
                .number()
                .filter(|division| (1..=128).contains(division));
            let dots = self.take(|mark| mark == '.').len().min(8) as u32;
            let triplet = if self.eat('t') { 3 } else { 2 };
            let whole = WHOLE * ((2 << dots) - 1) * 2;
            match division.map(|division| (division << dots) * triplet) {
                Some(parts) if whole.is_multiple_of(parts) && total < 64 * WHOLE => {
                    total += whole / parts
                }
                _ => {
                    return Err(NotationError::new(
                        start,
                        "after `:` write a length such as 4, 16, 4., 8t or 2+8",
                    ));
                }
            }
            if !self.eat('+') {
                return Ok(Some(total));
            }
        }
    }

    fn count(&mut self) -> Result<u32, NotationError<'a>> {
        let start = self.rest;
        let count = if self.eat('*') {
            self.number()
        } else {
            Some(1)
        };
        count
            .filter(|count| (1..=MAX_REPEATS).contains(count))
            .ok_or_else(|| {
                NotationError::new(
                    start,
                    format!("after `*` write a count from 1 to {MAX_REPEATS}"),
                )
            })
    }

    fn number(&mut self) -> Option<u32> {
        self.take(|digit| digit.is_ascii_digit()).parse().ok()
    }

    fn word(&mut self) -> &'a str {
        self.take(|letter| letter.is_alphanumeric() || letter == '#')
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(
            self.rest
                .find(|next| !wanted(next))
                .unwrap_or(self.rest.len()),
        );
        self.rest = rest;
        taken
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest
            .strip_prefix(wanted)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn fail<T>(&self, expected: &str) -> Result<T, NotationError<'a>> {
        let found = self
            .rest
            .split_whitespace()
            .next()
            .map_or("nothing".into(), |word| format!("`{word:.24}`"));
        Err(NotationError::new(
            self.rest,
            format!("expected {expected}, but found {found}"),
        ))
    }
}

fn tone(word: &str) -> Option<Pitch> {
    let (letter, rest) = word.as_bytes().split_first()?;
    let natural = b"c d ef g a b"
        .iter()
        .position(|known| *known == letter.to_ascii_lowercase())? as i32;
    let (accidental, octave) = match rest {
        [accidental @ .., digit @ b'0'..=b'8'] => (accidental, Some(i32::from(digit - b'0'))),
        _ => (rest, None),
    };
    let shift = [&b"bb"[..], b"b", b"", b"#", b"##"]
        .iter()
        .position(|known| *known == accidental)? as i32
        - 2;
    Some(Pitch::Tone {
        semitone: natural + shift,
        octave,
    })
}
