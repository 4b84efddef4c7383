//! The whole game's state.

use crate::dream::Dream;
use crate::lessons::Lesson;
use crate::records::Records;
use crate::scene::Scene;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Screen {
    Title(Menu),
    Dreaming,
    Awake { menu: Menu, row: Option<usize> },
}

#[derive(Serialize, Deserialize)]
pub struct TwilightDream {
    pub screen: Screen,
    /// Ticks since the screen or the arena changed.
    pub shown: u32,
    pub dream: Dream,
    pub scene: Scene,
    pub hit_stop: HitStop,
    pub lesson: Option<Lesson>,
    pub records: Records,
    /// How many wishes had been granted when this dream began.
    pub wishes_before: u32,
    /// Where the mouse was last used, unless the player is managing without it.
    pub pointer: Option<Vec2>,
}
