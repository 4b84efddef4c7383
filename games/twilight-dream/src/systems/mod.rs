//! The systems, and the order in which they take a tick. Nothing here draws or sounds.

mod combat;
mod night;
mod stars;
mod swarm;
mod wishes;

use crate::controls::Controls;
use crate::dream::event::Event;
use crate::dream::{Dream, lanterns};
use crate::rules::Rules;
use jamjack_api::prelude::*;

impl Dream {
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
        self.collide_with_nightmares(rules);
        self.events.extend(
            self.score
                .burn(self.dreamer.heat(), &rules.tuning.score)
                .map(Event::ComboEnded),
        );
        if !self.calm {
            self.gather_stars(rules);
            self.advance_night(rules);
        }
        if self
            .events
            .iter()
            .any(|event| matches!(event, Event::Struck { kind, .. } if kind.is_boss()))
        {
            self.burst(rules.tuning.score.per_constellation, rules);
            self.heal(rules);
        }
        self.grant_wishes(&rules.arena().wishes);
    }

    fn move_dreamer(&mut self, controls: Controls, rules: &Rules) {
        let held = self.dreamer.grapple.rope.and_then(|rope| rope.lantern);
        lanterns::update_all(&mut self.lanterns, rules, self.corner, self.ticks, held);
        let at = self.dreamer.at;
        let terrain = self.terrain_around(self.dreamer.at, rules);
        self.dreamer
            .grapple
            .aim(controls.aim, at, &self.lanterns, terrain);
        self.dreamer
            .grapple
            .update_rope(controls, at, &self.lanterns, &mut self.events);
        self.dreamer
            .fly(controls, &self.lanterns, terrain, &mut self.events);

        let tuning = &rules.tuning.dreamer;
        for &hoop in &rules.arena().hoops {
            let way = self.way_to(hoop, rules);
            let inside = |way: Vec2| way.length() < tuning.hoop_radius;
            if inside(way) && !inside(way + self.dreamer.moved) && self.dreamer.wakes_hoops(tuning)
            {
                self.dreamer
                    .accelerate((tuning.hoop_speed - self.dreamer.velocity.length()).max(0.0));
                self.events.push(Event::Hooped(way));
            }
        }
    }
}
