//! Laying constellations, and gathering their stars.

use crate::dream::Dream;
use crate::dream::constellation::{Constellation, STARS};
use crate::dream::event::Event;
use crate::rules::Rules;
use jamjack_api::prelude::*;

impl Dream {
    pub fn gather_stars(&mut self, rules: &Rules) {
        let tuning = &rules.tuning;
        let torus = rules.arena().size;
        let Some(constellation) = &mut self.constellation else {
            if self.next_stars.every(tuning.stars.gap_ticks) {
                self.spawn_constellation(rules);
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
    fn spawn_constellation(&mut self, rules: &Rules) {
        const TRIES: usize = 12;
        let tuning = &rules.tuning.stars;
        for _ in 0..TRIES {
            let Some(lantern) = self.rng.pick(&self.lanterns) else {
                return;
            };
            let laid = Constellation::around(lantern.at, tuning, &mut self.rng);
            if laid.stars.iter().any(|&star| {
                self.terrain_around(laid.center.moved(star), rules)
                    .is_near(tuning.reach)
            }) {
                continue;
            }
            if let Some(guard) = rules.night.phase(rules.night.depth(self.age)).guard {
                for end in [laid.stars[0], laid.stars[STARS - 1]] {
                    let post = laid
                        .center
                        .moved(end + end.normalize_or_zero() * tuning.guard_distance);
                    self.nightmares
                        .spawn_group(guard, 1, post, rules, &mut self.rng);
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
            self.heal(rules);
        }
    }
}
