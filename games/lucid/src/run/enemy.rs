//! An enemy in play.

use super::effects::Pose;
use crate::content::bestiary::{Attack, Form};
use crate::motor::Motor;
use crate::name::Name;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// The ticks that an enemy takes to gather itself after it arrives or changes form.
pub const RECOVERY_TICKS: u32 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mind {
    /// Only a mark on the floor, so far.
    #[default]
    Arriving,
    Roaming,
    WindingUp,
    Acting,
    Airborne,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Enemy {
    pub species: Name,
    pub at: Vec2,
    pub radius: f32,
    pub motor: Motor,
    pub shove: Vec2,
    /// A share of its form's health, so it carries over when reality swaps.
    pub health: f32,
    pub mind: Mind,
    /// Ticks in this state of mind.
    pub clock: u32,
    pub rest: Countdown,
    /// Which of its form's attacks is next or under way.
    pub turn: usize,
    pub aim: f32,
    /// Where a leap or a blink ends.
    pub target: Vec2,
    /// 1 or -1: the way that it circles the dreamer.
    pub orbit: f32,
    /// How many of its species' tantrums it has had.
    pub tantrums: usize,
    /// The share of health that it has lost in the last two seconds or so.
    pub strain: f32,
    pub chill: Countdown,
    pub flash: Countdown,
    pub squash: Squash,
    pub age: u32,
}

impl Enemy {
    /// Whether it can hit and be hit.
    pub fn is_solid(&self) -> bool {
        !matches!(self.mind, Mind::Arriving | Mind::Airborne) && self.health > 0.0
    }

    pub fn attack<'a>(&self, form: &'a Form) -> Option<&'a Attack> {
        form.attacks.get(self.turn % form.attacks.len().max(1))
    }

    pub fn set_mind(&mut self, mind: Mind) {
        self.mind = mind;
        self.clock = 0;
    }

    /// Drops whatever it was doing, as the new form must give its own warning.
    pub fn change_form(&mut self) {
        if self.mind == Mind::Airborne {
            self.at = self.target;
        }
        if self.mind != Mind::Arriving {
            self.set_mind(Mind::Roaming);
        }
        self.motor = Motor::default();
        self.turn = 0;
        self.rest.start(RECOVERY_TICKS + self.age % RECOVERY_TICKS);
        self.squash.set(0.5, 1.6);
    }

    pub fn pose(&self, form: &Form) -> Pose {
        let animation = match self.mind {
            Mind::Arriving | Mind::Roaming => "move",
            Mind::WindingUp => "windup",
            Mind::Acting | Mind::Airborne => "attack",
        };
        let flipped = cos(self.aim) < 0.0;
        Pose {
            sprite: form.sprite,
            animation: Name::new(animation),
            age: self.age,
            flipped,
            at: self.at,
        }
    }
}
