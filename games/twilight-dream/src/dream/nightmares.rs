//! The nightmares, and how each kind hunts the nearest image of the dreamer.

use super::dreamer::Dreamer;
use super::event::Event;
use crate::rules::Rules;
use crate::rules::bestiary::{Bestiary, Heat, Kind};
use crate::torus::Spot;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nightmare {
    pub kind: Kind,
    pub at: Spot,
    pub velocity: Vec2,
    pub age: u32,
    /// Sets it apart from its flock: its pace, and when its wings beat.
    pub quirk: u8,
    pub wounds: u8,
    /// Ticks for which a wound leaves it out of reach, and harmless.
    pub reeling: u8,
    pub leader: Option<Handle<Nightmare>>,
}

/// Where a shrike is in its round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hunt {
    Stalking,
    /// With how far through the warning it is.
    Warning(f32),
    Darting,
}

impl Nightmare {
    pub fn new(kind: Kind, at: Spot, rng: &mut Random) -> Self {
        Self {
            kind,
            at,
            velocity: rng.direction(),
            age: 0,
            quirk: rng.random(),
            wounds: 0,
            reeling: 0,
            leader: None,
        }
    }

    pub fn hunt(&self, bestiary: &Bestiary) -> Hunt {
        let Bestiary {
            shrike_stalk,
            shrike_warning,
            shrike_dart,
            ..
        } = *bestiary;
        let stalk = shrike_stalk + u32::from(self.quirk / 4);
        match (self.age % (stalk + shrike_warning + shrike_dart).max(1)).checked_sub(stalk) {
            None => Hunt::Stalking,
            Some(ticks) if ticks < shrike_warning => {
                Hunt::Warning(ticks as f32 / shrike_warning as f32)
            }
            Some(_) => Hunt::Darting,
        }
    }

    /// From 0 as it appears to 1 when it can hurt, and back to 0 as its life runs out.
    pub fn solidity(&self, bestiary: &Bestiary) -> f32 {
        let left = bestiary
            .breed(self.kind)
            .life
            .map_or(u32::MAX, |life| life.saturating_sub(self.age));
        (self.age.min(left) as f32 / bestiary.forming_ticks as f32).min(1.0)
    }

    /// Steers for `prey`, the way to the dreamer's nearest image.
    fn steer(&mut self, prey: Vec2, pace: f32, bestiary: &Bestiary) {
        let breed = bestiary.breed(self.kind);
        let toward = prey.normalize_or_zero();
        let speed = breed.speed * pace * (0.8 + f32::from(self.quirk) / 640.0);
        let wanted = match self.kind {
            Kind::Moth | Kind::Serpent => {
                // A zigzag costs far less than a sine, and the steering rounds it off.
                let weave =
                    ((self.age + u32::from(self.quirk / 8)) % 96).abs_diff(48) as f32 / 24.0 - 1.0;
                Vec2 {
                    x: (toward.x - toward.y * weave) * speed,
                    y: (toward.y + toward.x * weave) * speed,
                }
            }
            Kind::Jelly if self.age.is_multiple_of(bestiary.jelly_pulse) => {
                return self.velocity = toward * speed;
            }
            Kind::Jelly => Vec2::ZERO,
            Kind::Queen | Kind::Sleepless if self.reeling > 0 => {
                self.reeling -= 1;
                Vec2::ZERO
            }
            Kind::Shrike | Kind::Queen => match self.hunt(bestiary) {
                Hunt::Stalking => toward * speed,
                // It commits to its line for the second half of the warning, so that it can be dodged.
                Hunt::Warning(part) if part < 0.5 => return self.velocity = toward * 0.2,
                Hunt::Warning(_) => return,
                Hunt::Darting => {
                    return self.velocity =
                        self.velocity.normalize_or_zero() * bestiary.shrike_dart_speed;
                }
            },
            Kind::Thorn => toward * speed,
            Kind::Watcher if prey.length() < bestiary.watcher_distance => toward.perp() * speed,
            Kind::Sleepless if prey.length() < bestiary.sleepless_distance => toward.perp() * speed,
            Kind::Watcher | Kind::Sleepless => toward * speed,
            Kind::Tear => return,
        };
        self.velocity.x += (wanted.x - self.velocity.x) * breed.agility;
        self.velocity.y += (wanted.y - self.velocity.y) * breed.agility;
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Nightmares {
    pub all: Pool<Nightmare>,
    crowd: Grid,
}

impl Nightmares {
    /// Adds up to `count` of a kind around `at`. Serpents come as one chain.
    pub fn spawn_group(
        &mut self,
        kind: Kind,
        count: u32,
        at: Spot,
        rules: &Rules,
        rng: &mut Random,
    ) {
        let present = self.all.iter().filter(|other| other.kind == kind).count();
        let count = rules
            .bestiary
            .breed(kind)
            .most
            .saturating_sub(present)
            .min(count as usize);
        let scatter = rules.bestiary.spacing * (count as f32 - 1.0).max(0.0).sqrt();
        let mut leader = None;
        for _ in 0..count {
            let at = rules.arena().size.wrap(at.moved(rng.in_circle(scatter)));
            let link = self.all.spawn(Nightmare {
                leader,
                ..Nightmare::new(kind, at, rng)
            });
            leader = (kind == Kind::Serpent).then_some(link);
        }
    }

    pub fn boss(&self, rules: &Rules) -> Option<&Nightmare> {
        // A swarm has none, and is long to look through.
        rules
            .arena()
            .swarm
            .is_none()
            .then(|| self.all.iter().find(|one| one.kind.is_boss()))?
    }

    /// Moves every one. `pace` multiplies their speeds.
    pub fn chase(&mut self, dreamer: &Dreamer, pace: f32, rules: &Rules, events: &mut Vec<Event>) {
        let bestiary = &*rules.bestiary;
        let torus = rules.arena().size;
        let pace = if dreamer.heat() == Heat::Cold {
            pace * bestiary.hunger
        } else {
            pace
        };
        self.separate_flock(dreamer.at, rules);
        for index in 0..self.all.len() {
            let ahead = self.all[index]
                .leader
                .and_then(|leader| self.all.get(leader))
                .map(|leader| leader.at);
            let nightmare = &mut self.all[index];
            let prey = torus.between(nightmare.at, dreamer.at);
            nightmare.age += 1;
            if let Some(ahead) = ahead {
                let gap = torus.between(nightmare.at, ahead);
                nightmare.velocity =
                    gap.normalize_or_zero() * (gap.length() - bestiary.serpent_link).max(0.05);
            } else {
                nightmare.leader = None;
                let was_darting = nightmare.velocity.length_squared() > 1.0;
                nightmare.steer(prey, pace, bestiary);
                if nightmare.kind.darts()
                    && !was_darting
                    && nightmare.hunt(bestiary) == Hunt::Darting
                {
                    events.push(Event::Darted(-prey));
                }
            }
            nightmare.at = torus.wrap(nightmare.at.moved(nightmare.velocity));
            let weeps = matches!(nightmare.kind, Kind::Watcher | Kind::Sleepless);
            if weeps && nightmare.age.is_multiple_of(bestiary.watcher_period) {
                let tears = if nightmare.kind == Kind::Watcher {
                    1
                } else {
                    bestiary.sleepless_ring
                };
                let tear = Nightmare {
                    kind: Kind::Tear,
                    age: 0,
                    wounds: 0,
                    reeling: 0,
                    ..*nightmare
                };
                for nth in 0..tears {
                    let turn = polar(TAU * nth as f32 / tears as f32, bestiary.tear.speed);
                    self.all.spawn(Nightmare {
                        velocity: prey.normalize_or(Vec2::Y).rotate(turn),
                        ..tear
                    });
                }
                events.push(Event::Wept(-prey));
            }
        }
        self.all.despawn_if(|old| {
            bestiary
                .breed(old.kind)
                .life
                .is_some_and(|life| old.age >= life)
        });
    }

    /// Keeps a flock from becoming one dot. The grid is centred on the dreamer, so its own edge lies where
    /// nightmares are parting anyway, and never on the seam.
    fn separate_flock(&mut self, dreamer: Spot, rules: &Rules) {
        let torus = rules.arena().size;
        let all = &mut self.all[..];
        let spacing = rules
            .arena()
            .swarm
            .as_ref()
            .map_or(rules.bestiary.spacing, |swarm| swarm.spacing);
        let near = self.crowd.build(
            spacing,
            all.iter().map(|each| torus.between(dreamer, each.at)),
        );
        near.separate(spacing, |index, push| {
            if !matches!(
                all[index].kind,
                Kind::Tear | Kind::Shrike | Kind::Queen | Kind::Sleepless
            ) {
                all[index].velocity += push * 0.03;
            }
        });
    }
}
