//! The grapple: choosing what to catch, and the pendulum that follows.

use super::event::Event;
use super::lanterns::Lantern;
use super::terrain::Terrain;
use crate::controls::Controls;
use crate::rules::tuning::GrappleTuning;
use crate::torus::Spot;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// What the hook would catch if it were thrown now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub offset: Vec2,
    pub lantern: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rope {
    /// The image that was caught, which may lie outside the box. It shifts when the dreamer wraps.
    pub anchor: Spot,
    pub lantern: Option<usize>,
    pub age: u32,
    pub reeling: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grapple {
    pub rope: Option<Rope>,
    pub target: Option<Target>,
    held: bool,
    /// The rope was lost with the button down, so the next throw waits for a new press.
    spent: bool,
}

impl Grapple {
    /// Ignores the button until it has been let up, as it may be the one that closed a menu.
    pub fn await_release(&mut self) {
        self.held = true;
        self.spent = true;
    }

    /// Picks the target: a lantern close to the aim, else stone on it, else any lantern roughly that way.
    pub fn aim(&mut self, aim: Vec2, from: Spot, lanterns: &[Lantern], terrain: Terrain) {
        let tuning = &terrain.rules.tuning.grapple;
        let torus = terrain.rules.arena().size;
        let held = self.rope.and_then(|rope| rope.lantern);
        let lantern = (lanterns.iter().enumerate())
            .filter(|&(index, lantern)| lantern.lit && held != Some(index))
            .map(|(index, lantern)| Target {
                offset: torus.between(from, lantern.at),
                lantern: Some(index),
            })
            .filter(|target| (1.0..tuning.reach).contains(&target.offset.length()))
            .map(|target| (aim.angle_to(target.offset).abs(), target))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let within = |cone: f32| {
            lantern
                .filter(|(error, _)| *error < cone)
                .map(|(_, target)| target)
        };
        let rock = || {
            let hits = terrain
                .edges()
                .filter_map(|edge| edge.raycast(Vec2::ZERO, aim * tuning.reach));
            let first = hits.min_by(|a, b| a.t.total_cmp(&b.t))?;
            (first.point.length() > tuning.shortest).then_some(Target {
                offset: first.point,
                lantern: None,
            })
        };
        self.target = within(tuning.close_assist)
            .or_else(rock)
            .or_else(|| within(tuning.wide_assist));
    }

    /// Throws, holds or lets go. A held button keeps trying, so a slightly early press still catches.
    pub fn update_rope(
        &mut self,
        controls: Controls,
        from: Spot,
        lanterns: &[Lantern],
        events: &mut Vec<Event>,
    ) {
        let pressed = controls.grapple && !self.held;
        self.held = controls.grapple;
        self.spent &= controls.grapple;
        match (&mut self.rope, self.target) {
            (Some(_), _) if !controls.grapple => {
                self.rope = None;
                events.push(Event::Released);
            }
            (Some(rope), _) => match rope
                .lantern
                .map(|index| lanterns.get(index).filter(|held| held.lit))
            {
                Some(None) => {
                    events.push(Event::Guttered(from.to(rope.anchor)));
                    self.rope = None;
                    self.spent = true;
                }
                lantern => {
                    rope.anchor = rope
                        .anchor
                        .moved(lantern.flatten().map_or(Vec2::ZERO, |held| held.velocity));
                    rope.age = rope.age.saturating_add(1);
                }
            },
            (None, Some(Target { offset, lantern })) if controls.grapple && !self.spent => {
                self.rope = Some(Rope {
                    anchor: from.moved(offset),
                    lantern,
                    age: 0,
                    reeling: false,
                });
                events.push(Event::Caught(offset));
            }
            (None, _) if pressed => events.push(Event::Missed(controls.aim)),
            (None, _) => {}
        }
    }
}

impl Rope {
    /// Bends `velocity`, which is relative to the anchor, round the circle. Returns this tick's motion.
    ///
    /// The rope only pulls, and takes in its own slack. Reeling keeps angular momentum, so it adds speed.
    pub fn swing(
        &mut self,
        at: Spot,
        velocity: &mut Vec2,
        controls: Controls,
        tuning: &GrappleTuning,
    ) -> Vec2 {
        let offset = self.anchor.to(at);
        let distance = offset.length();
        let out = offset.normalize_or(Vec2::Y);
        let length = distance.max(tuning.shortest);
        let wanted = (length - controls.reel * tuning.reel_speed)
            .clamp(tuning.shortest, length.max(tuning.reach));
        self.reeling = wanted < length;
        *velocity += out.perp() * out.perp().x * controls.lean * tuning.pump;
        let outward = velocity.dot(out);
        if (offset + *velocity).length() <= wanted {
            return *velocity;
        }
        let along = *velocity - out * outward;
        // A rope that snaps taut would waste the fall that led to it. Some of that becomes swing.
        let kept = if outward.abs() > tuning.jolt {
            velocity.length().min(along.length() * tuning.catch)
        } else {
            along.length()
        };
        let next = (offset + along.normalize_or_zero() * kept).normalize_or(out);
        *velocity = next.perp() * (kept * length / wanted).copysign(along.dot(out.perp()));
        next * wanted - offset
    }
}
