//! Wishes: the feats that each arena asks for. Granting them unlocks scarves.

use super::bestiary::Kind;
use serde::Deserialize;

/// An arena's wishes are remembered as the bits of one number.
pub const MOST_WISHES: usize = 8;

#[derive(Deserialize)]
pub struct Wish(pub String, pub Feat);

/// Something to do within one dream.
#[derive(Clone, Copy, Deserialize)]
pub enum Feat {
    Score(u64),
    Combo(u32),
    Constellations(u32),
    Break(Kind, u32),
    Hoops(u32),
    /// Seconds without a bite.
    Unbitten(u32),
    /// Nightmares broken between one rope and the next.
    InOneFlight(u32),
    /// Seconds asleep.
    Sleep(u32),
}
