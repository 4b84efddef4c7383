//! How a burning player catches a line, races along it and leaps off.

use crate::blaze::Ride;
use crate::line::Surface;
use crate::player::{Intent, Player, PlayerEvents};
use crate::solids::{Contact, Solids, TOP_SPEED};
use crate::tuning::{BlazeTuning, Tuning};
use jamjack_api::prelude::*;

/// A ride moves in steps of at most this, to keep to the tightest corner.
const SUBSTEP: f32 = 1.25;

impl Player {
    /// Starts, spends and ends the blaze. True while its first instant holds the player still.
    pub fn update_blaze(
        &mut self,
        intent: Intent,
        tuning: &BlazeTuning,
        events: &mut PlayerEvents,
    ) -> bool {
        let blaze = &mut self.blaze;
        if blaze.freeze.is_running() {
            blaze.freeze.tick();
            return true;
        }
        if blaze.is_burning() {
            if blaze.fuel.tick() || intent.blaze {
                blaze.put_out();
                events.cooled = true;
            }
        } else if blaze.spent && self.floor.is_none() {
            events.refused = intent.blaze;
        } else if intent.blaze && blaze.learned {
            blaze.fuel.start(tuning.ticks);
            blaze.freeze.start(tuning.freeze);
            blaze.spent = true;
            events.ignited = true;
        } else {
            events.recharged = std::mem::take(&mut blaze.spent);
        }
        false
    }

    /// Draws a burning player in to a line that is near, unless they are leaving it.
    pub fn seek_line(
        &mut self,
        intent: Intent,
        solids: Solids,
        tuning: &BlazeTuning,
        events: &mut PlayerEvents,
    ) {
        let just_left = self.blaze.last_ride.is_some() && self.coyote.is_running();
        if !self.blaze.is_burning() || self.blaze.ride.is_some() || just_left {
            return;
        }
        let wanted = |normal: Vec2| self.floor.is_some() || normal.dot(self.velocity) <= 0.0;
        if let Some(contact) = solids.nearest(self.at, tuning.pull, wanted) {
            self.grip(contact, intent, events);
        }
    }

    /// The spark carries on the way that it was going, and up when that is in doubt.
    pub fn grip(&mut self, contact: Contact, intent: Intent, events: &mut PlayerEvents) {
        let wish = vec2(
            self.velocity.x + intent.steer * 1.5 + self.facing * 0.5,
            self.velocity.y.min(0.0) - 1.5,
        );
        let ride = Ride {
            normal: contact.normal,
            turn: contact.normal.perp().dot(wish).signum(),
        };
        self.blaze.ride = Some(ride);
        self.blaze.last_steer = intent.steer;
        self.floor = None;
        self.touched = contact.line.depth;
        events.gripped = true;
    }

    /// Springs straight off the line, keeping most of the speed along it.
    pub fn leap(&mut self, tuning: &BlazeTuning) -> bool {
        let late = self
            .blaze
            .last_ride
            .take()
            .filter(|_| self.coyote.is_running());
        let Some(ride) = self.blaze.ride.take().or(late) else {
            return false;
        };
        self.velocity = ride.heading() * tuning.speed * tuning.carry + ride.normal * tuning.leap;
        // A hand still holding toward the wall must not spoil a leap across a shaft.
        if Surface::of(ride.normal) == Surface::Wall {
            self.kick_lock.start(tuning.leap_lock);
        }
        true
    }

    pub fn ride(&mut self, intent: Intent, solids: Solids, tuning: &Tuning) {
        let Some(mut ride) = self.blaze.ride else {
            return;
        };
        // Only a fresh push turns the spark, so holding one way carries it right round a ring.
        let fresh = intent.steer * self.blaze.last_steer <= 0.0;
        if fresh && intent.steer * ride.heading().x < -0.4 {
            ride.turn = -ride.turn;
        }
        self.blaze.last_steer = if intent.steer.abs() > 0.8 {
            intent.steer
        } else {
            0.0
        };
        let speed = tuning.blaze.speed.min(TOP_SPEED);
        let substeps = (speed / SUBSTEP).ceil();
        let held = (0..substeps as u32)
            .all(|_| self.ride_substep(&mut ride, speed / substeps, solids, tuning.blaze.pull));
        self.velocity = ride.heading() * speed;
        if self.velocity.x.abs() > 0.5 {
            self.facing = self.velocity.x.signum();
        }
        self.blaze.ride = held.then_some(ride);
        self.blaze.last_ride = Some(ride);
    }

    /// Moves on, into hollow corners and round sharp ones. False once the line has run out.
    fn ride_substep(&mut self, ride: &mut Ride, length: f32, solids: Solids, pull: f32) -> bool {
        if let Some(ahead) = solids.sweep(self.at, ride.heading() * length) {
            self.at = ahead.point;
            ride.normal = ahead.normal;
            self.touched = ahead.line.depth;
            return true;
        }
        self.at += ride.heading() * length;
        let Some(under) = solids.nearest(self.at, pull + length, |normal| {
            normal.dot(ride.normal) > 0.5
        }) else {
            return false;
        };
        let Segment { a, b } = under.line.segment;
        let at_end = self.at.distance_squared(b) < self.at.distance_squared(a);
        let outward = if at_end { b - a } else { a - b } / under.line.length;
        if under.corner
            && under.line.loose[usize::from(at_end)]
            && outward.dot(ride.heading()) > 0.9
        {
            return false;
        }
        self.at = solids.nudge(self.at, under.point - self.at);
        ride.normal = under.normal;
        self.touched = under.line.depth;
        true
    }
}
