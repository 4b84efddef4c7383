//! The events of a standard MIDI file, with its tracks merged and its tempo applied.

const CHUNK_HEADER: usize = 8;
/// How far in the header may be. RIFF and MacBinary files wrap it.
const MAX_WRAPPER: usize = 256;
/// In files of this format the tracks follow each other.
const SEQUENTIAL: u16 = 2;
const DEFAULT_BEAT_SECONDS: f64 = 0.5;
// Kinds of meta event.
const END_OF_TRACK: u8 = 0x2f;
const TEMPO: u8 = 0x51;

#[derive(Clone, Copy)]
pub enum Message {
    /// A velocity of 0 ends the note.
    Note {
        key: u8,
        velocity: u8,
    },
    Control {
        number: u8,
        value: u8,
    },
    Program(u8),
}

pub struct Event {
    pub seconds: f64,
    pub channel: u8,
    pub message: Message,
}

pub struct Sequence {
    /// In order of time.
    pub events: Vec<Event>,
    pub seconds: f64,
}

enum Entry {
    Channel(u8, Message),
    /// Microseconds a beat.
    Tempo(u32),
    End,
    Ignored,
}

pub fn parse(file: &[u8]) -> Result<Sequence, String> {
    let start = find(&file[..file.len().min(MAX_WRAPPER)], b"MThd").ok_or("it has no header")?;
    let Some((&[.., a, b, _, _, c, d], mut rest)) = file[start..].split_first_chunk::<14>() else {
        return Err("its header is cut short".into());
    };
    let is_sequential = u16::from_be_bytes([a, b]) == SEQUENTIAL;
    let mut entries = Vec::new();
    let mut first_tick = 0;
    let mut tracks = 0;
    // Neither the count of tracks nor their sizes are always right.
    while let Some(at) = find(rest, b"MTrk") {
        tracks += 1;
        rest = rest.get(at + CHUNK_HEADER..).unwrap_or_default();
        let last_tick = read_track(&mut rest, first_tick, &mut entries)
            .ok_or_else(|| format!("track {tracks} is damaged or cut short"))?;
        if is_sequential {
            first_tick = last_tick;
        }
    }
    if tracks == 0 {
        return Err("it has no tracks".into());
    }
    entries.sort_by_key(|&(tick, _)| tick);
    time(entries, [c, d]).ok_or_else(|| "its ticks have no length".into())
}

/// Gives the tick at which it ends.
fn read_track(bytes: &mut &[u8], mut tick: u64, entries: &mut Vec<(u64, Entry)>) -> Option<u64> {
    let mut status = 0;
    // Some lack their last event.
    while !bytes.is_empty() && !bytes.starts_with(b"MTrk") {
        tick += u64::from(take_number(bytes)?);
        match take_entry(bytes, &mut status)? {
            Entry::End => break,
            Entry::Ignored => {}
            entry => entries.push((tick, entry)),
        }
    }
    entries.push((tick, Entry::End));
    Some(tick)
}

/// `status` is that of the last channel message, which the next may leave out.
fn take_entry(bytes: &mut &[u8], status: &mut u8) -> Option<Entry> {
    match *bytes.first()? {
        0xff => {
            let kind = bytes.split_off(..2)?[1];
            return Some(match (kind, take_counted(bytes)) {
                (END_OF_TRACK, _) => Entry::End,
                (TEMPO, Some(&[a, b, c])) => Entry::Tempo(u32::from_be_bytes([0, a, b, c])),
                (_, data) => data.map(|_| Entry::Ignored)?,
            });
        }
        0xf0 | 0xf7 => {
            bytes.split_off_first();
            return take_counted(bytes).map(|_| Entry::Ignored);
        }
        0x80.. => *status = *bytes.split_off_first()?,
        _ => {}
    }
    let mut take = || bytes.split_off_first().map(|&byte| byte.min(127));
    let message = match *status >> 4 {
        kind @ (0x8 | 0x9) => Message::Note {
            key: take()?,
            velocity: take()? * u8::from(kind == 0x9),
        },
        0xb => Message::Control {
            number: take()?,
            value: take()?,
        },
        0xc => Message::Program(take()?),
        // Pressure, and the pitch wheel.
        0xd => return take().map(|_| Entry::Ignored),
        0xa | 0xe => return take().and(take()).map(|_| Entry::Ignored),
        _ => return None,
    };
    Some(Entry::Channel(*status & 15, message))
}

/// `division` is either the ticks in a beat, or a negative rate of film frames and the ticks in one.
fn time(entries: Vec<(u64, Entry)>, division: [u8; 2]) -> Option<Sequence> {
    let ticks_a_second = |beat_seconds: f64| match division {
        [rate @ 0x80..=0xff, ticks] => f64::from(rate.wrapping_neg()) * f64::from(ticks),
        _ => f64::from(u16::from_be_bytes(division)) / beat_seconds,
    };
    let mut rate = Some(ticks_a_second(DEFAULT_BEAT_SECONDS)).filter(|&rate| rate > 0.0)?;
    let mut events = Vec::new();
    let mut seconds = 0.0;
    let mut last_tick = 0;
    for (tick, entry) in entries {
        seconds += (tick - last_tick) as f64 / rate;
        last_tick = tick;
        match entry {
            Entry::Channel(channel, message) => events.push(Event {
                seconds,
                channel,
                message,
            }),
            Entry::Tempo(micros @ 1..) => rate = ticks_a_second(f64::from(micros) / 1e6),
            _ => {}
        }
    }
    Some(Sequence { events, seconds })
}

/// Seven bits to a byte, in up to four.
fn take_number(bytes: &mut &[u8]) -> Option<u32> {
    let mut number = 0;
    for _ in 0..4 {
        let byte = *bytes.split_off_first()?;
        number = number << 7 | u32::from(byte & 0x7f);
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

fn take_counted<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let count = take_number(bytes)?;
    bytes.split_off(..count as usize)
}

fn find(bytes: &[u8], name: &[u8; 4]) -> Option<usize> {
    bytes.windows(4).position(|four| four == name)
}
