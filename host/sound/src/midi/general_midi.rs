//! The built-in instrument or drum that is nearest to each of General MIDI's.

use jamjack_assets::song::{DRUMS, Instrument};

/// Channel 10, counted from 0.
pub const DRUM_CHANNEL: u8 = 9;
/// How many built-in instruments are used, with the drums.
pub const INSTRUMENTS: usize = 11;

/// `program` counts from 0.
pub fn instrument(program: u8) -> Instrument {
    match program {
        // Pianos.
        0..=5 => Instrument::Piano,
        // Harpsichords, guitars, pizzicato and the harp, banjos and their like, timpani and melodic drums.
        6 | 7 | 24..=28 | 31 | 45..=47 | 104..=107 | 115..=118 => Instrument::Pluck,
        // Tuned percussion.
        8..=15 | 108 | 112..=114 => Instrument::Bell,
        32..=39 | 43 => Instrument::Bass,
        // Ensembles, choirs and pads.
        44 | 48..=54 | 88..=103 => Instrument::Pad,
        // Overdriven guitars, solo strings, brass and bright leads.
        29 | 30 | 40..=42 | 55..=63 | 81 | 84..=87 | 110 => Instrument::Saw,
        // Organs and pipes.
        16..=20 | 72..=77 | 82 | 83 => Instrument::Triangle,
        // Whistles.
        78 | 79 => Instrument::Sine,
        // Sound effects.
        119.. => Instrument::Noise,
        // Reeds, and the square lead.
        _ => Instrument::Square,
    }
}

/// Its place in [`DRUMS`].
pub fn drum(key: u8) -> u8 {
    let name = match key {
        35 | 36 => "kick",
        38 | 40 => "snare",
        39 => "clap",
        42 | 44 => "hat",
        46 => "open",
        48 | 50 | 60 | 62 | 65 => "tom1",
        45 | 47 | 61 | 63 | 66 => "tom2",
        41 | 43 | 64 | 86 | 87 => "tom3",
        49 | 52 | 55 | 57 => "crash",
        51 | 53 | 59 | 80 | 81 => "ride",
        54 | 58 | 69 | 70 | 73 | 74 | 82 | 83 => "shaker",
        _ => "rim",
    };
    let place = DRUMS.iter().position(|&(drum, _)| drum == name);
    place.unwrap_or(0) as u8
}
