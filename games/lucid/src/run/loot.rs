//! Stardust, hearts, and the prizes on pedestals.

use crate::name::Name;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Dust {
    pub at: Vec2,
    pub velocity: Vec2,
    pub age: u32,
}

/// A heart waits in its room until it is needed.
#[derive(Serialize, Deserialize)]
pub struct Heart {
    pub place: usize,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Prize {
    Weapon(Name),
    Upgrade(Name),
    Heart,
    Mirror,
    Exit,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Offer {
    pub place: usize,
    pub at: Vec2,
    pub prize: Prize,
    pub price: u32,
    /// Taking it removes the room's other choices.
    pub choice: bool,
}
