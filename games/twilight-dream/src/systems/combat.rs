//! What happens when the dreamer and a nightmare meet.

use crate::dream::Dream;
use crate::dream::event::Event;
use crate::rules::Rules;
use crate::rules::bestiary::Kind;
use jamjack_api::prelude::*;

impl Dream {
    /// Speed decides each meeting: hot enough, and the nightmare breaks. Otherwise it bites.
    pub fn collide_with_nightmares(&mut self, rules: &Rules) {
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
                self.dreamer
                    .accelerate(if swarm { 0.0 } else { breed.kick });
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
        let breed = rules.bestiary.breed(kind);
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
                .spawn_group(Kind::Moth, breed.brood, spot, rules, &mut self.rng);
        }
    }

    /// Strikes everything near, whatever its armour.
    pub fn burst(&mut self, worth: u64, rules: &Rules) {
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

    pub fn heal(&mut self, rules: &Rules) {
        if (1..rules.tuning.dreamer.most_hearts).contains(&self.dreamer.hearts)
            && rules.arena().swarm.is_none()
        {
            self.dreamer.hearts += 1;
            self.events.push(Event::Healed);
        }
    }
}
