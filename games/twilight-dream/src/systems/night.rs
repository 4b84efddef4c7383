//! The night's clock, and what it sends in.

use crate::dream::Dream;
use crate::dream::event::Event;
use crate::rules::Rules;
use crate::rules::phases::Pack;
use crate::torus::Spot;
use jamjack_api::prelude::*;

impl Dream {
    /// Advances the night, and sends in whatever is due.
    pub fn advance_night(&mut self, rules: &Rules) {
        let night = &rules.night;
        let opening = self.age == 0;
        self.age += 1;
        if let Some(swarm) = &rules.arena().swarm {
            let moths = &mut self.nightmares.all;
            let torus = rules.arena().size;
            return swarm.update(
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
                .spawn_group(visitor.kind, 1, at, rules, &mut self.rng);
            self.events.push(Event::Visited);
        }
        // A great nightmare has the sky more to itself.
        let lull = if self.nightmares.boss(rules).is_some() {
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
                .spawn_group(kind, count, at, rules, &mut self.rng);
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
