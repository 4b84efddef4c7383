//! The transformation: for four seconds the player is a spark that races along any line it touches.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Blaze {
    pub learned: bool,
    /// Until the player next stands on a floor.
    pub spent: bool,
    pub fuel: Countdown,
    pub ride: Option<Ride>,
    /// The ride that has just run out of line, for a leap that is a little late.
    pub last_ride: Option<Ride>,
    pub freeze: Countdown,
    pub last_steer: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ride {
    pub normal: Vec2,
    /// 1 goes clockwise round a structure, and -1 the other way.
    pub turn: f32,
}

impl Ride {
    pub fn heading(self) -> Vec2 {
        self.normal.perp() * self.turn
    }
}

impl Blaze {
    pub fn is_burning(&self) -> bool {
        self.fuel.is_running()
    }

    pub fn put_out(&mut self) {
        *self = Self {
            learned: self.learned,
            spent: self.spent,
            ..Self::default()
        };
    }
}
