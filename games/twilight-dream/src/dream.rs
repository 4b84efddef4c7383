//! One run: the order of a tick, and what happens when things meet. Nothing here draws or sounds.

use crate::arena::Stone;
use crate::constellation::{Constellation, STARS};
use crate::controls::Controls;
use crate::dreamer::{Dreamer, Heat};
use crate::lanterns::{self, Lantern};
use crate::nightmares::{Kind, Nightmares};
use crate::phases::Pack;
use crate::rules::Rules;
use crate::score::Score;
use crate::torus::Spot;
use crate::wishes::{Deeds, Granted};
use jamjack_api::prelude::*;
use jamjack_api::rand::SeedableRng;
use serde::{Deserialize, Serialize};

/// Something that happened during the last tick. Places are offsets from the dreamer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Caught(Vec2),
    Missed(Vec2),
    Released,
    Guttered(Vec2),
    Bounced { normal: Vec2, force: f32 },
    Kindled(Heat),
    Hooped(Vec2),
    Struck { kind: Kind, at: Vec2, points: u64 },
    Wounded { at: Vec2, points: u64 },
    Visited,
    Darted(Vec2),
    Wept(Vec2),
    Hurt,
    ComboEnded(u32),
    Gathered { at: Vec2, count: usize },
    Nova { points: u64 },
    Healed,
    Deepened,
    Granted(usize),
}

#[derive(Serialize, Deserialize)]
pub struct Dream {
    pub arena: usize,
    pub scarf: usize,
    /// Where the arena's corner is in the box. Play is the same wherever that is.
    pub corner: Spot,
    pub age: u32,
    pub dreamer: Dreamer,
    pub lanterns: Vec<Lantern>,
    pub nightmares: Nightmares,
    pub constellation: Option<Constellation>,
    pub score: Score,
    pub deeds: Deeds,
    pub granted: Granted,
    pub events: Vec<Event>,
    /// While this is set nothing arrives and the clock stands still, for a first lesson.
    pub calm: bool,
    /// Ticks in all, calm or not.
    pub ticks: u32,
    next_pack: Timer,
    next_stars: Timer,
    rng: Random,
}

impl Dream {
    pub fn new(arena: usize, rules: &Rules, seed: u64) -> Self {
        let corner = Spot::default();
        let start = rules.arena().size.wrap(corner.moved(rules.arena().start));
        let mut dream = Self {
            arena,
            scarf: rules.worn,
            corner,
            age: 0,
            dreamer: Dreamer::new(start, rules.hearts()),
            lanterns: Vec::new(),
            nightmares: Nightmares::default(),
            constellation: None,
            score: Score {
                bonus: rules.scarf().points - 1.0,
                ..Score::default()
            },
            deeds: Deeds::default(),
            granted: Granted::default(),
            events: Vec::with_capacity(64),
            calm: false,
            ticks: 0,
            next_pack: Timer::new(),
            next_stars: Timer::new(),
            rng: Random::seed_from_u64(seed),
        };
        lanterns::tend(&mut dream.lanterns, rules, corner, 0, None);
        dream
    }

    pub fn is_over(&self, rules: &Rules) -> bool {
        self.dreamer.hearts == 0
            || rules
                .arena()
                .swarm
                .as_ref()
                .is_some_and(|swarm| self.age >= swarm.ticks)
    }

    /// The way from the dreamer to the nearest image of a place in the arena.
    pub fn way_to(&self, place: Vec2, rules: &Rules) -> Vec2 {
        let torus = rules.arena().size;
        torus.between(self.dreamer.at, torus.wrap(self.corner.moved(place)))
    }

    pub fn stone_around<'a>(&self, spot: Spot, rules: &'a Rules) -> Stone<'a> {
        let torus = rules.arena().size;
        Stone {
            rules,
            corner: torus.between(torus.wrap(spot), self.corner),
        }
    }

    pub fn step(&mut self, controls: Controls, rules: &Rules) {
        self.events.clear();
        self.ticks += 1;
        self.move_dreamer(controls, rules);
        let depth = rules.night.depth(self.age);
        let pace = rules.night.phase(depth).pace * rules.night.haste(depth);
        self.nightmares
            .chase(&self.dreamer, pace, rules, &mut self.events);
        if self.is_over(rules) {
            return;
        }
        self.clash(rules);
        self.events.extend(
            self.score
                .burn(self.dreamer.heat(), &rules.tuning.score)
                .map(Event::ComboEnded),
        );
        if !self.calm {
            self.gather_stars(rules);
            self.deepen(rules);
        }
        if self
            .events
            .iter()
            .any(|event| matches!(event, Event::Struck { kind, .. } if kind.is_great()))
        {
            self.burst(rules.tuning.score.per_constellation, rules);
            self.mend(rules);
        }
        self.grant(&rules.arena().wishes);
    }

    fn move_dreamer(&mut self, controls: Controls, rules: &Rules) {
        let held = self.dreamer.grapple.rope.and_then(|rope| rope.lantern);
        lanterns::tend(&mut self.lanterns, rules, self.corner, self.ticks, held);
        let at = self.dreamer.at;
        let stone = self.stone_around(self.dreamer.at, rules);
        self.dreamer
            .grapple
            .aim(controls.aim, at, &self.lanterns, stone);
        self.dreamer
            .grapple
            .handle(controls, at, &self.lanterns, &mut self.events);
        self.dreamer
            .fly(controls, &self.lanterns, stone, &mut self.events);

        let tuning = &rules.tuning.dreamer;
        for &hoop in &rules.arena().hoops {
            let way = self.way_to(hoop, rules);
            let inside = |way: Vec2| way.length() < tuning.hoop_radius;
            if inside(way) && !inside(way + self.dreamer.moved) && self.dreamer.wakes_hoops(tuning)
            {
                self.dreamer
                    .hasten((tuning.hoop_speed - self.dreamer.velocity.length()).max(0.0));
                self.events.push(Event::Hooped(way));
            }
        }
    }

    /// Speed decides each meeting: hot enough, and the nightmare breaks. Otherwise it bites.
    fn clash(&mut self, rules: &Rules) {
        let tuning = &rules.tuning.dreamer;
        let bestiary = &*rules.bestiary;
        let heat = self.dreamer.heat();
        let torus = rules.arena().size;
        let swarm = rules.arena().swarm.is_some();
        let reach = tuning.strike_radius * rules.scarf().reach;
        for index in (0..self.nightmares.all.len()).rev() {
            let nightmare = &self.nightmares.all[index];
            let breed = bestiary.breed(nightmare.kind);
            let way = torus.between(self.dreamer.at, nightmare.at);
            let gap = (way.x * way.x + way.y * way.y).sqrt() - breed.radius;
            if gap >= reach || nightmare.reeling > 0 {
                continue;
            }
            if heat >= breed.breaks_at {
                self.dreamer.hasten(if swarm { 0.0 } else { breed.kick });
                self.strike(index, rules);
            } else if gap < tuning.hurt_radius
                && nightmare.solidity(bestiary) == 1.0
                && !self.dreamer.mercy.is_running()
            {
                self.bite(way, rules);
            }
        }
    }

    fn bite(&mut self, from: Vec2, rules: &Rules) {
        let tuning = &rules.tuning.dreamer;
        let dreamer = &mut self.dreamer;
        dreamer.hearts -= u32::from(rules.arena().swarm.is_none());
        dreamer.mercy.start(tuning.mercy_ticks);
        dreamer.velocity = dreamer.velocity * 0.5 - from.normalize_or(Vec2::Y) * tuning.knockback;
        self.score.fuse = 0.0;
        self.score.combo = 0;
        for nightmare in self
            .nightmares
            .all
            .iter_mut()
            .filter(|each| each.kind != Kind::Tear)
        {
            let way = rules.arena().size.between(dreamer.at, nightmare.at);
            if way.length() < tuning.scare_radius {
                nightmare.velocity = way.normalize_or(Vec2::Y) * tuning.knockback * 2.0;
            }
        }
        self.events.push(Event::Hurt);
    }

    /// Breaks a nightmare, or wounds one that has lives to spare and sends it spinning off to one side.
    fn strike(&mut self, index: usize, rules: &Rules) {
        let nightmare = &mut self.nightmares.all[index];
        let kind = nightmare.kind;
        let spot = nightmare.at;
        let breed = rules.bestiary.breed(nightmare.kind);
        let at = rules.arena().size.between(self.dreamer.at, spot);
        let tuning = &rules.tuning.score;
        if nightmare.wounds + 1 < breed.lives {
            nightmare.wounds += 1;
            nightmare.reeling = rules.bestiary.reel_ticks;
            nightmare.velocity = at.normalize_or(Vec2::Y) * rules.bestiary.shrike_dart_speed;
            let points = self
                .score
                .strike(breed.points / u64::from(breed.lives), tuning);
            self.events.push(Event::Wounded { at, points });
        } else {
            self.nightmares.all.despawn_at(index);
            let points = self.score.strike(
                if rules.arena().swarm.is_some() {
                    1
                } else {
                    breed.points
                },
                tuning,
            );
            self.events.push(Event::Struck { kind, at, points });
        }
        if breed.brood > 0 {
            self.nightmares
                .summon(Kind::Moth, breed.brood, spot, rules, &mut self.rng);
        }
    }

    fn gather_stars(&mut self, rules: &Rules) {
        let tuning = &rules.tuning;
        let torus = rules.arena().size;
        let Some(constellation) = &mut self.constellation else {
            if self.next_stars.every(tuning.stars.gap_ticks) {
                self.lay_stars(rules);
            }
            return;
        };
        constellation.age += 1;
        let reached = constellation
            .left(self.dreamer.at, torus)
            .find(|(_, way)| way.length() < tuning.stars.reach * rules.scarf().reach);
        if let Some((star, at)) = reached {
            constellation.taken[star] = true;
            self.score.award(tuning.score.per_star, &tuning.score);
            self.events.push(Event::Gathered {
                at,
                count: constellation.gathered(),
            });
        }
        if constellation.gathered() == STARS {
            self.constellation = None;
            self.nova(rules);
        } else if constellation.age >= tuning.stars.life_ticks {
            self.constellation = None;
        }
    }

    /// Lays a constellation round some lantern, clear of stone, with a guard outside each end.
    fn lay_stars(&mut self, rules: &Rules) {
        const TRIES: usize = 12;
        let tuning = &rules.tuning.stars;
        for _ in 0..TRIES {
            let Some(lantern) = self.rng.pick(&self.lanterns) else {
                return;
            };
            let laid = Constellation::around(lantern.at, tuning, &mut self.rng);
            if laid.stars.iter().any(|&star| {
                self.stone_around(laid.center.moved(star), rules)
                    .is_near(tuning.reach)
            }) {
                continue;
            }
            if let Some(guard) = rules.night.phase(rules.night.depth(self.age)).guard {
                for end in [laid.stars[0], laid.stars[STARS - 1]] {
                    let post = laid
                        .center
                        .moved(end + end.normalize_or_zero() * tuning.guard_distance);
                    self.nightmares.summon(guard, 1, post, rules, &mut self.rng);
                }
            }
            self.constellation = Some(laid);
            return;
        }
    }

    fn nova(&mut self, rules: &Rules) {
        self.burst(rules.tuning.score.per_constellation, rules);
        self.score.constellations += 1;
        if self
            .score
            .constellations
            .is_multiple_of(rules.tuning.stars.per_heart)
        {
            self.mend(rules);
        }
    }

    /// Strikes everything near, whatever its armour.
    fn burst(&mut self, worth: u64, rules: &Rules) {
        let tuning = &rules.tuning;
        let torus = rules.arena().size;
        let points = self.score.award(worth, &tuning.score);
        self.events.push(Event::Nova { points });
        for index in (0..self.nightmares.all.len()).rev() {
            if torus
                .between(self.dreamer.at, self.nightmares.all[index].at)
                .length()
                < tuning.stars.nova_radius
            {
                self.strike(index, rules);
            }
        }
    }

    fn mend(&mut self, rules: &Rules) {
        if (1..rules.tuning.dreamer.most_hearts).contains(&self.dreamer.hearts)
            && rules.arena().swarm.is_none()
        {
            self.dreamer.hearts += 1;
            self.events.push(Event::Healed);
        }
    }

    /// Advances the night, and sends in whatever is due.
    fn deepen(&mut self, rules: &Rules) {
        let night = &rules.night;
        let opening = self.age == 0;
        self.age += 1;
        if let Some(swarm) = &rules.arena().swarm {
            let moths = &mut self.nightmares.all;
            let torus = rules.arena().size;
            return swarm.tend(
                moths,
                torus,
                self.corner,
                self.dreamer.at,
                self.ticks,
                &mut self.rng,
            );
        }
        let depth = night.depth(self.age);
        let phase = night.phase(depth);
        let turned = self.age.is_multiple_of(night.phase_ticks);
        if self.age.is_multiple_of(jamjack_api::TICKS_PER_SECOND) {
            self.score.points += rules.tuning.score.per_second;
        }
        if turned {
            self.score.points += rules.tuning.score.per_phase * depth as u64;
            self.events.push(Event::Deepened);
        }
        if let Some(visitor) = phase
            .visitor
            .as_ref()
            .filter(|_| self.age % night.phase_ticks == night.visit_ticks)
        {
            let at = self.far_side(rules);
            self.nightmares
                .summon(visitor.kind, 1, at, rules, &mut self.rng);
            self.events.push(Event::Visited);
        }
        // A great nightmare has the sky more to itself.
        let lull = if self.nightmares.great(rules).is_some() {
            2.0
        } else {
            1.0
        };
        let pack = if turned || opening {
            phase.packs.first()
        } else if self
            .next_pack
            .every((phase.pack_ticks as f32 * lull / night.haste(depth)) as u32)
        {
            self.rng.pick_weighted(&phase.packs, |pack| pack.2)
        } else {
            None
        };
        if let Some(&Pack(kind, count, _)) = pack {
            let at = self.far_side(rules);
            self.nightmares
                .summon(kind, count, at, rules, &mut self.rng);
        }
    }

    /// Somewhere as far from the dreamer as the world allows on one axis.
    fn far_side(&mut self, rules: &Rules) -> Spot {
        let along = self.rng.spread(0.5);
        let share = if self.rng.chance(0.5) {
            vec2(along, 0.5)
        } else {
            vec2(0.5, along)
        };
        self.dreamer.at.moved(share * rules.arena().size.size())
    }
}
