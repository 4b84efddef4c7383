//! The player's character.

use super::effects::Pose;
use crate::content::Content;
use crate::motor::Motor;
use crate::name::Name;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Dreamer {
    pub at: Vec2,
    pub motor: Motor,
    pub aim: f32,
    /// The pointer, while it is what aims.
    pub pointer: Option<Vec2>,
    pub on_pad: bool,
    /// In half hearts.
    pub health: u32,
    pub dust: u32,
    /// Kills toward the next spin of the top.
    pub charge: u32,
    pub weapon: Name,
    pub spare: Option<Name>,
    pub upgrades: Vec<Name>,
    pub reload: f32,
    pub since_shot: u32,
    pub dash_cooldown: Countdown,
    /// Safe because of a dash or a spin.
    pub dodging: Countdown,
    /// Safe because of a wound.
    pub stung: Countdown,
    pub squash: Squash,
    pub age: u32,
}

impl Dreamer {
    pub fn new(content: &Content) -> Self {
        let tuning = &content.tuning;
        Self {
            charge: tuning.reality.top_charge,
            weapon: tuning.dreamer.weapon,
            since_shot: 600,
            ..Self::default()
        }
    }

    pub fn pose(&self) -> Pose {
        let walking = self.motor.velocity.length() > 0.3;
        let animation = match (self.motor.is_dashing(), walking, sin(self.aim) < -0.6) {
            (true, ..) => "dash",
            (_, true, false) => "walk",
            (_, true, true) => "walk-away",
            (_, false, false) => "idle",
            (_, false, true) => "idle-away",
        };
        let flipped = if self.motor.is_dashing() {
            self.motor.velocity.x
        } else {
            cos(self.aim)
        } < 0.0;
        Pose {
            sprite: Name::new("dreamer"),
            animation: Name::new(animation),
            age: self.age,
            flipped,
            at: self.at,
        }
    }
}
