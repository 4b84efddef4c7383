//! Running, jumping, kicking off walls and changing depth.

use crate::level::Level;
use crate::line::Surface;
use crate::player::{Intent, Player, PlayerEvents};
use crate::solids::{Contact, Solids, TOP_SPEED};
use crate::tuning::Tuning;
use jamjack_api::prelude::*;

/// How many lines one tick's motion can glance off.
const DEFLECTIONS: usize = 5;

impl Player {
    pub fn update(&mut self, intent: Intent, level: &Level, tuning: &Tuning) -> PlayerEvents {
        let mut events = PlayerEvents::default();
        if intent.jump {
            self.jump_press.start(tuning.buffer);
        }
        if intent.shift {
            self.shift_press.start(tuning.buffer);
        }
        if self.update_blaze(intent, &tuning.blaze, &mut events) {
            return events;
        }
        self.shift(level, &mut events);
        let solids = Solids::new(level, self.at, self.side);
        self.jump(tuning, &mut events);
        if self.blaze.ride.is_some() {
            self.ride(intent, solids, tuning);
        } else {
            self.steer(intent, tuning);
            match self.floor {
                Some(floor) => self.walk(floor, 1.0, solids),
                None => {
                    self.fall(intent, tuning);
                    self.fly(intent, solids, &mut events);
                }
            }
            self.seek_line(intent, solids, &tuning.blaze, &mut events);
        }
        self.at = solids.push_out(self.at).unwrap_or(self.at);
        self.update_contacts(solids, tuning);
        events
    }

    /// A change of depth that has no room waits in its buffer, and is refused when that runs out.
    fn shift(&mut self, level: &Level, events: &mut PlayerEvents) {
        if !self.shift_press.is_running() {
            return;
        }
        let side = self.side.opposite();
        if let Some(at) = Solids::new(level, self.at, side).push_out(self.at) {
            self.at = at;
            self.side = side;
            events.shifted = true;
            self.shift_press.stop();
        }
        events.refused |= self.shift_press.tick();
    }

    fn jump(&mut self, tuning: &Tuning, events: &mut PlayerEvents) {
        if !self.jump_press.is_running() {
            return;
        }
        if self.leap(&tuning.blaze) {
            events.leapt = true;
        } else if self.coyote.is_running() || self.floor.is_some() {
            self.velocity.y = -tuning.jump;
            events.jumped = true;
        } else if self.wall_coyote.is_running() {
            // One wall alone cannot be climbed, or no wall would be in the way.
            let lift = if self.last_kick == self.last_wall {
                tuning.repeated_kick
            } else {
                1.0
            };
            self.velocity = tuning.kick * vec2(self.last_wall, -lift);
            self.facing = self.last_wall;
            self.last_kick = self.last_wall;
            events.kicked = true;
            self.kick_lock.start(tuning.kick_lock);
        } else {
            return;
        }
        self.floor = None;
        self.wall = None;
        self.rising = !events.leapt;
        for window in [
            &mut self.jump_press,
            &mut self.coyote,
            &mut self.wall_coyote,
        ] {
            window.stop();
        }
    }

    fn steer(&mut self, intent: Intent, tuning: &Tuning) {
        if self.kick_lock.is_running() {
            return;
        }
        if intent.steer != 0.0 {
            self.facing = intent.steer.signum();
        }
        let coasting = self.velocity.x.abs() > tuning.run && self.velocity.x * intent.steer >= 0.0;
        let grip = match self.floor {
            Some(_) => tuning.floor_grip,
            None if coasting => tuning.air_drag,
            None => tuning.air_grip,
        };
        self.velocity.x = approach(self.velocity.x, intent.steer * tuning.run, grip);
    }

    fn fall(&mut self, intent: Intent, tuning: &Tuning) {
        if self.rising && !intent.jump_held {
            self.rising = false;
            self.velocity.y = self.velocity.y.max(self.velocity.y * tuning.jump_cut);
        }
        let gravity = match self.blaze.is_burning() {
            true => tuning.blaze.gravity,
            false if self.rising && self.velocity.y.abs() < tuning.apex_speed => {
                tuning.gravity / 2.0
            }
            false => tuning.gravity,
        };
        let sliding = self.wall.is_some_and(|out| out * intent.steer < 0.0);
        let (limit, step) = if sliding {
            (tuning.wall_slide, 3.0)
        } else {
            (tuning.fall, 1.0)
        };
        let step = if self.velocity.y > limit {
            gravity * step
        } else {
            gravity
        };
        self.velocity.y = approach(self.velocity.y, limit, step);
        self.velocity = self.velocity.clamp_length_max(TOP_SPEED);
    }

    fn fly(&mut self, intent: Intent, solids: Solids, events: &mut PlayerEvents) {
        let mut share = 1.0;
        for _ in 0..DEFLECTIONS {
            let Some(contact) = solids.sweep(self.at, self.velocity * share) else {
                self.at += self.velocity * share;
                return;
            };
            self.at = contact.point;
            self.touched = contact.line.depth;
            share *= 1.0 - contact.t;
            if self.blaze.is_burning() {
                return self.grip(contact, intent, events);
            }
            if contact.kind == Surface::Floor && self.velocity.y >= 0.0 {
                events.landed = Some(self.velocity.y);
                return self.walk(contact.normal, share, solids);
            }
            // Sliding the whole velocity along a steep slope would let the player run up it.
            if contact.kind == Surface::Wall
                && !contact.corner
                && self.velocity.x * contact.normal.x < 0.0
            {
                self.velocity.x = 0.0;
            }
            if self.velocity.dot(contact.normal) < 0.0 {
                self.velocity = self.velocity.project_onto_normalized(contact.normal.perp());
            }
        }
    }

    /// Follows floors over their joints, at one speed on any slope, and keeps to them over a crest.
    fn walk(&mut self, mut floor: Vec2, share: f32, solids: Solids) {
        self.velocity = vec2(self.velocity.x.clamp(-TOP_SPEED, TOP_SPEED), 0.0);
        let mut distance = self.velocity.x * share;
        let mut stick = distance.abs() * 1.7 + 1.0;
        for _ in 0..DEFLECTIONS {
            let Some(contact) = solids.sweep(self.at, floor.perp() * distance) else {
                self.at += floor.perp() * distance;
                break;
            };
            self.at = contact.point;
            if contact.kind != Surface::Floor {
                self.velocity.x = 0.0;
                stick = 1.0;
                break;
            }
            floor = contact.normal;
            distance *= 1.0 - contact.t;
        }
        let below = solids
            .sweep(self.at, Vec2::Y * stick)
            .filter(|contact| contact.kind == Surface::Floor);
        self.floor = below.map(|contact| contact.normal);
        if let Some(contact) = below {
            self.at = contact.point;
            self.touched = contact.line.depth;
            self.rising = false;
        }
    }

    /// Notes what the lines in reach allow, and runs the grace periods down.
    fn update_contacts(&mut self, solids: Solids, tuning: &Tuning) {
        for window in [
            &mut self.jump_press,
            &mut self.coyote,
            &mut self.wall_coyote,
            &mut self.kick_lock,
        ] {
            window.tick();
        }
        self.wall = None;
        if self.floor.is_some() || self.blaze.ride.is_some() {
            self.coyote.start(tuning.coyote + 1);
            self.wall_coyote.stop();
            self.last_kick = 0.0;
            return;
        }
        let is_wall = |contact: &Contact| {
            contact.kind == Surface::Wall && contact.line.side(contact.normal) == Surface::Wall
        };
        let beside = |way: f32| {
            solids
                .sweep(self.at, Vec2::X * way * tuning.wall_reach)
                .filter(is_wall)
        };
        if let Some(contact) = beside(self.facing).or_else(|| beside(-self.facing))
            && !(self.kick_lock.is_running() && contact.normal.x * self.last_kick > 0.0)
        {
            self.last_wall = contact.normal.x.signum();
            self.wall = Some(self.last_wall);
            self.wall_coyote.start(tuning.coyote + 1);
        }
    }
}
