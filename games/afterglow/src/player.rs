//! The player: their state, what they are asked to do, and what they did.

use crate::blaze::Blaze;
use crate::line::Depth;
use crate::solids::RADIUS;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// What the hands are doing on this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    pub steer: f32,
    pub jump_held: bool,
    /// These four are fresh presses.
    pub jump: bool,
    pub shift: bool,
    pub blaze: bool,
    pub retry: bool,
}

impl Intent {
    pub fn read(input: &Input) -> Self {
        Self {
            // A stick that is half over runs at full speed, so every gap is as wide on a pad.
            steer: (input.axes().x * 2.0).clamp(-1.0, 1.0),
            jump_held: input.held("jump"),
            jump: input.pressed("jump"),
            shift: input.pressed("shift"),
            blaze: input.pressed("blaze"),
            retry: input.pressed("retry"),
        }
    }
}

/// What happened on this tick, for sound and particles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerEvents {
    pub jumped: bool,
    pub kicked: bool,
    /// The speed of the fall.
    pub landed: Option<f32>,
    pub shifted: bool,
    pub refused: bool,
    pub ignited: bool,
    pub gripped: bool,
    pub leapt: bool,
    pub cooled: bool,
    pub recharged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// The centre of the disc.
    pub at: Vec2,
    /// On a floor, x is the speed along it.
    pub velocity: Vec2,
    pub facing: f32,
    /// Near or far: which of the two is real.
    pub side: Depth,
    /// The depth of the last line that was touched.
    pub touched: Depth,
    /// The normal of the floor underfoot.
    pub floor: Option<Vec2>,
    /// The way out from the wall within reach: -1 or 1.
    pub wall: Option<f32>,
    pub blaze: Blaze,
    pub jump_press: Countdown,
    pub shift_press: Countdown,
    pub coyote: Countdown,
    pub wall_coyote: Countdown,
    pub last_wall: f32,
    pub last_kick: f32,
    pub kick_lock: Countdown,
    /// Whether letting go of jump would cut the rise short.
    pub rising: bool,
}

impl Player {
    pub fn standing(feet: Vec2, side: Depth) -> Self {
        let idle = Countdown::new();
        Self {
            at: feet - Vec2::Y * RADIUS,
            velocity: Vec2::ZERO,
            facing: 1.0,
            side,
            touched: Depth::Middle,
            floor: Some(Vec2::NEG_Y),
            wall: None,
            blaze: Blaze::default(),
            jump_press: idle,
            shift_press: idle,
            coyote: idle,
            wall_coyote: idle,
            last_wall: 0.0,
            last_kick: 0.0,
            kick_lock: idle,
            rising: false,
        }
    }

    pub fn feet(&self) -> Vec2 {
        self.at + Vec2::Y * RADIUS
    }
}
