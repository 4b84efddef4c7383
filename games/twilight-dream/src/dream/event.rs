//! What a tick reports, for the feedback and the wishes to act on.

use crate::rules::bestiary::{Heat, Kind};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// Something that happened during the last tick. Places are offsets from the dreamer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Caught(Vec2),
    Missed(Vec2),
    Released,
    Guttered(Vec2),
    Bounced { normal: Vec2, force: f32 },
    Kindled(Heat),
    Hooped(Vec2),
    Struck { kind: Kind, at: Vec2, points: u64 },
    Wounded { at: Vec2, points: u64 },
    Visited,
    Darted(Vec2),
    Wept(Vec2),
    Hurt,
    ComboEnded(u32),
    Gathered { at: Vec2, count: usize },
    Nova { points: u64 },
    Healed,
    Deepened,
    Granted(usize),
}
