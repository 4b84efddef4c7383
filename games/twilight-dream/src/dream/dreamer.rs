//! The dreamer's body: falling, swinging, meeting stone, and catching fire at speed.

use super::event::Event;
use super::grapple::Grapple;
use super::lanterns::Lantern;
use super::terrain::Terrain;
use crate::controls::Controls;
use crate::rules::bestiary::Heat;
use crate::rules::tuning::DreamerTuning;
use crate::torus::Spot;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dreamer {
    pub at: Spot,
    pub velocity: Vec2,
    /// How far the last tick really took her, whether or not she wrapped.
    pub moved: Vec2,
    pub grapple: Grapple,
    pub hearts: u32,
    pub mercy: Countdown,
    pub grounded: bool,
    /// Ticks since she last held the rope.
    pub airtime: u32,
    ablaze: Countdown,
    white_hot: Countdown,
}

impl Dreamer {
    pub fn new(at: Spot, hearts: u32) -> Self {
        Self {
            at,
            hearts,
            ..Self::default()
        }
    }

    pub fn heat(&self) -> Heat {
        match (self.ablaze.is_running(), self.white_hot.is_running()) {
            (_, true) => Heat::WhiteHot,
            (true, _) => Heat::Ablaze,
            _ => Heat::Cold,
        }
    }

    /// Ordinary physics, which knows nothing of the box until its last step.
    pub fn fly(
        &mut self,
        controls: Controls,
        lanterns: &[Lantern],
        terrain: Terrain,
        events: &mut Vec<Event>,
    ) {
        let tuning = &terrain.rules.tuning;
        let arena = terrain.rules.arena();
        let scarf = terrain.rules.scarf();
        let gravity = arena.gravity * terrain.rules.scarf().gravity;
        let motion = if let Some(rope) = &mut self.grapple.rope {
            let carried = rope
                .lantern
                .and_then(|index| lanterns.get(index))
                .map_or(Vec2::ZERO, |held| held.velocity);
            let mut relative = self.velocity + Vec2::Y * gravity - carried;
            // The anchor has made this tick's move already.
            let motion = rope.swing(
                self.at.moved(carried),
                &mut relative,
                controls,
                &tuning.grapple,
            );
            self.velocity = relative + carried;
            self.airtime = 0;
            self.drag(
                tuning.dreamer.rope_drag,
                tuning.dreamer.ablaze_speed,
                &tuning.dreamer,
            );
            motion + carried
        } else {
            self.fall(controls.lean, gravity, &tuning.dreamer);
            self.velocity
        };
        let next = self.at.moved(self.slide(motion, terrain, events));
        self.moved = self.at.to(next);
        self.at = arena.size.wrap(next);
        if let Some(rope) = &mut self.grapple.rope {
            rope.anchor = rope.anchor.moved(next.to(self.at));
        }
        self.mercy.tick();
        self.update_heat(&tuning.dreamer, scarf.embers, events);
    }

    fn fall(&mut self, lean: f32, gravity: f32, tuning: &DreamerTuning) {
        self.airtime = self.airtime.saturating_add(1);
        self.velocity.y += gravity.min(tuning.fall_speed - self.velocity.y).max(0.0);
        if self.velocity.x * lean.signum() < tuning.drift_speed {
            self.velocity.x += lean * tuning.drift;
        }
        if self.grounded && lean * self.velocity.x <= 0.0 {
            self.velocity.x *= 1.0 - tuning.friction;
        }
        self.drag(tuning.air_drag, tuning.fall_speed, tuning);
    }

    /// Takes away a share of whatever speed is above `free`.
    fn drag(&mut self, share: f32, free: f32, tuning: &DreamerTuning) {
        let speed = self.velocity.length();
        self.velocity = self
            .velocity
            .clamp_length_max((speed - (speed - free).max(0.0) * share).min(tuning.top_speed));
    }

    fn slide(&mut self, motion: Vec2, terrain: Terrain, events: &mut Vec<Event>) -> Vec2 {
        let tuning = &terrain.rules.tuning.dreamer;
        self.grounded = false;
        Circle::new(Vec2::ZERO, tuning.radius).move_and_slide(
            motion,
            terrain.edges(),
            |_, normal| {
                let force = (-self.velocity.dot(normal)).max(0.0);
                let bounces = force > tuning.bounce_speed;
                self.velocity += normal * force * if bounces { 1.0 + tuning.bounce } else { 1.0 };
                self.grounded |= normal.y < -0.7 && !bounces;
                if bounces {
                    events.push(Event::Bounced { normal, force });
                }
            },
        )
    }

    /// Heat lingers for a moment, so that the top of a swing is not a trap.
    fn update_heat(&mut self, tuning: &DreamerTuning, embers: f32, events: &mut Vec<Event>) {
        let before = self.heat();
        let speed = self.velocity.length();
        for (ember, needed) in [
            (&mut self.ablaze, tuning.ablaze_speed),
            (&mut self.white_hot, tuning.white_hot_speed),
        ] {
            ember.tick();
            if speed >= needed {
                ember.start((tuning.ember_ticks as f32 * embers) as u32);
            }
        }
        if self.heat() > before {
            events.push(Event::Kindled(self.heat()));
        }
    }

    /// Hoops sleep once she has gone long without a swing, or bouncing through one would be a free ride.
    pub fn wakes_hoops(&self, tuning: &DreamerTuning) -> bool {
        self.airtime < tuning.hoop_airtime
    }

    /// Adds speed in the direction that she is going.
    pub fn accelerate(&mut self, speed: f32) {
        self.velocity += self.velocity.normalize_or_zero() * speed;
    }
}
