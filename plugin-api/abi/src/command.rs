//! The kinds of [`RawCommand`](crate::tables::RawCommand). A host ignores a kind it does not know.

/// Plays the sound `name` once. Values: volume (1 is as recorded), pitch (a speed ratio), pan (-1 to 1).
pub const PLAY: u32 = 0;
/// Declares that the sound `name` is looping on the effects bus. Values as for [`PLAY`]. Sent after
/// every `start`, `restore` and `update` for as long as that holds.
pub const LOOP: u32 = 1;
/// Declares the music, as [`LOOP`] does. The fourth value is the seconds that a change of music fades for.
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

/// The most bytes that one game's saves may hold together, names included.
pub const MAX_SAVED_BYTES: usize = 8 << 20;
/// The most saves that one game may have.
pub const MAX_SAVES: usize = 256;
/// The longest name of an asset or a save, in bytes.
pub const MAX_NAME: usize = 512;
