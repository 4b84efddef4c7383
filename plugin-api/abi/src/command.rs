//! What a game can ask the host to do. A host ignores a kind that it does not know.

use crate::music::Place;
use std::borrow::Cow;

/// Plays the sound `name` once. Values: volume (1 is as recorded), pitch (a speed ratio), pan (-1 to 1).
pub const PLAY: u32 = 0;
/// Declares that the sound `name` is looping on the effects bus. Values as for [`PLAY`]. Sent after
/// every `start`, `restore` and `update` for as long as that holds.
pub const LOOP: u32 = 1;
/// Declares the music, as [`LOOP`] does. The fourth value is the seconds that a change of music fades for.
/// `bytes` may hold a [`Place`], which what is heard then follows.
pub const MUSIC: u32 = 2;
/// Stores `bytes` as the save `name`. No bytes deletes it.
pub const SAVE: u32 = 3;
/// Reports a score: `bytes` is a little-endian `i64`.
pub const SCORE: u32 = 4;
/// Leaves for the library.
pub const QUIT: u32 = 5;
/// Shakes a pad. Values: player, strength (0 to 1), seconds.
pub const RUMBLE: u32 = 6;
/// Shows the author a mistake, as UTF-8 in `bytes`. `name` is the asset concerned, if any.
pub const PROBLEM: u32 = 7;
/// Says that the save `name` cannot be read, so that the host keeps it aside.
pub const UNREADABLE_SAVE: u32 = 8;
/// Paints on the uploaded image `name`, which was wholly transparent when it was uploaded. Values: left, top,
/// width and height. `bytes` is straight RGBA. It counts only in `draw`.
pub const PATCH: u32 = 9;
/// Declares that the sound `name` plays in step with the music. Values as for [`MUSIC`], whose pitch it takes.
pub const STEM: u32 = 10;
/// Declares what is done to the bus `name`, [`MUSIC_BUS`] or [`EFFECTS_BUS`]. Values: the hertz that it is cut
/// off above, the amount of reverb (0 to 1), and the seconds that the reverb lasts.
pub const BUS: u32 = 11;

/// The bus of the music and its stems.
pub const MUSIC_BUS: &str = "music";
/// The bus of all other sounds.
pub const EFFECTS_BUS: &str = "effects";

/// The most bytes that one game's saves may hold together, names included.
pub const MAX_SAVED_BYTES: usize = 8 << 20;
/// The most saves that one game may have.
pub const MAX_SAVES: usize = 256;
/// The longest name of an asset or a save, in bytes.
pub const MAX_NAME: usize = 512;

/// A sound, and how to play it. The numbers are the game's, unchecked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue<'a> {
    /// The sound.
    pub name: &'a str,
    /// 1 is as recorded.
    pub volume: f32,
    /// A speed ratio.
    pub pitch: f32,
    /// From -1, left, to 1.
    pub pan: f32,
}

/// A command with its values named. This type never crosses the boundary.
#[derive(Clone, Debug, PartialEq)]
pub enum Command<'a> {
    /// See [`PLAY`].
    Play(Cue<'a>),
    /// See [`LOOP`].
    Loop(Cue<'a>),
    /// See [`MUSIC`].
    Music {
        cue: Cue<'a>,
        fade: f32,
        place: Option<Place>,
    },
    /// See [`STEM`].
    Stem { cue: Cue<'a>, fade: f32 },
    /// See [`BUS`].
    Bus {
        name: &'a str,
        low_pass: f32,
        reverb: f32,
        room: f32,
    },
    /// See [`SAVE`].
    Save { name: &'a str, bytes: &'a [u8] },
    /// See [`SCORE`].
    Score(i64),
    /// See [`QUIT`].
    Quit,
    /// See [`RUMBLE`].
    Rumble {
        player: usize,
        strength: f32,
        seconds: f32,
    },
    /// See [`PROBLEM`].
    Problem(Cow<'a, str>),
    /// See [`UNREADABLE_SAVE`].
    UnreadableSave,
    /// See [`PATCH`].
    Patch {
        name: &'a str,
        rect: [u32; 4],
        rgba: &'a [u8],
    },
}

/// Reads a command as it crossed the boundary. Gives `None` for one that a host ignores: an unknown
/// kind, a name longer than [`MAX_NAME`], or a score that is not eight bytes.
pub fn decode<'a>(
    kind: u32,
    name: &'a str,
    values: [f32; 4],
    bytes: &'a [u8],
) -> Option<Command<'a>> {
    if name.len() > MAX_NAME {
        return None;
    }
    let [volume, pitch, pan, fade] = values;
    let cue = Cue {
        name,
        volume,
        pitch,
        pan,
    };
    Some(match kind {
        PLAY => Command::Play(cue),
        LOOP => Command::Loop(cue),
        MUSIC => Command::Music {
            cue,
            fade,
            place: postcard::from_bytes(bytes).ok(),
        },
        STEM => Command::Stem { cue, fade },
        BUS => {
            let [low_pass, reverb, room, _] = values;
            Command::Bus {
                name,
                low_pass,
                reverb,
                room,
            }
        }
        SAVE => Command::Save { name, bytes },
        SCORE => Command::Score(i64::from_le_bytes(bytes.try_into().ok()?)),
        QUIT => Command::Quit,
        RUMBLE => {
            let [player, strength, seconds, _] = values;
            Command::Rumble {
                player: player as usize,
                strength,
                seconds,
            }
        }
        PROBLEM => Command::Problem(String::from_utf8_lossy(bytes)),
        UNREADABLE_SAVE => Command::UnreadableSave,
        PATCH => Command::Patch {
            name,
            rect: values.map(|value| value as u32),
            rgba: bytes,
        },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const VALUES: [f32; 4] = [2.0, 0.5, -1.0, 3.0];

    #[test]
    fn each_kind_names_its_values() {
        let bytes = b"8 bytes!";
        let cue = Cue {
            name: "hum",
            volume: 2.0,
            pitch: 0.5,
            pan: -1.0,
        };
        let rumble = Command::Rumble {
            player: 2,
            strength: 0.5,
            seconds: -1.0,
        };
        for (kind, expected) in [
            (PLAY, Command::Play(cue)),
            (LOOP, Command::Loop(cue)),
            (
                MUSIC,
                Command::Music {
                    cue,
                    fade: 3.0,
                    place: None,
                },
            ),
            (STEM, Command::Stem { cue, fade: 3.0 }),
            (
                BUS,
                Command::Bus {
                    name: "hum",
                    low_pass: 2.0,
                    reverb: 0.5,
                    room: -1.0,
                },
            ),
            (SAVE, Command::Save { name: "hum", bytes }),
            (SCORE, Command::Score(i64::from_le_bytes(*bytes))),
            (QUIT, Command::Quit),
            (RUMBLE, rumble),
            (PROBLEM, Command::Problem("8 bytes!".into())),
            (UNREADABLE_SAVE, Command::UnreadableSave),
        ] {
            assert_eq!(decode(kind, "hum", VALUES, bytes), Some(expected));
        }
    }

    #[test]
    fn an_unknown_or_malformed_command_is_ignored() {
        assert_eq!(decode(u32::MAX, "", VALUES, &[]), None);
        assert_eq!(decode(SCORE, "", VALUES, &[0; 7]), None);
        assert_eq!(decode(PLAY, &"a".repeat(MAX_NAME + 1), VALUES, &[]), None);
        assert!(decode(PLAY, &"a".repeat(MAX_NAME), VALUES, &[]).is_some());
    }
}
