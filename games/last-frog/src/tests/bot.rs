//! A simple player. It steers away from danger and toward loot, through the stick and buttons.

use super::setup::{MINUTE, Play, rules, run};
use crate::rules::Rules;
use crate::rules::catalog::Id;
use crate::rules::machines::Prize;
use crate::run::Run;
use crate::run::cards::{Card, DEAL_TICKS};
use crate::run::machine::Stance;
use jamjack_api::prelude::*;

/// Ticks between its decisions: a fifth of a second, like a person's reactions.
const REACTION: u64 = 12;
/// A run that is not won by now counts as lost.
pub const TIME_LIMIT: u32 = 14 * MINUTE;

#[derive(Clone, Copy, Default)]
pub struct Bot {
    pub stands_still: bool,
    /// A spell that it never takes.
    pub never_takes: Option<Id>,
}

impl Bot {
    /// Plays until the run ends or its clock reaches `limit`.
    pub fn play_until(self, play: &mut Play, limit: u32) {
        while run(play).ending.is_none() && run(play).clock < limit {
            self.act(play);
        }
    }

    /// Makes one decision and carries it out.
    pub fn act(self, play: &mut Play) {
        let rules = rules(play);
        if run(play).offer.is_some() {
            return self.choose(play, &rules);
        }
        if !self.stands_still {
            let (way, cornered) = steer(run(play), &rules);
            play.stick(way).set("leap", cornered);
        }
        play.step(1).release("leap");
        _ = play.step_until(REACTION - 1, |game| {
            game.run.as_ref().is_some_and(|run| run.offer.is_some())
        });
    }

    fn choose(self, play: &mut Play, rules: &Rules) {
        play.release_all().step(u64::from(DEAL_TICKS) + 8);
        let run = run(play);
        let hurt = run.frog.wounds / run.build.stats(rules).health;
        let liking = |place: usize, card: Card| {
            let whim = hash01((run.clock, place as u32));
            whim + match card {
                Card::Spell(spell) if self.never_takes == Some(spell) => -9.0,
                Card::Heal if hurt > 0.55 => 3.0,
                Card::Spell(_) => 0.5,
                Card::Passive(_) => 0.0,
                Card::Heal => -1.0,
            }
        };
        let cards = run.offer.iter().flat_map(|offer| offer.cards()).enumerate();
        let best = cards.max_by(|a, b| liking(a.0, a.1).total_cmp(&liking(b.0, b.1)));
        for _ in 0..best.map_or(0, |(place, _)| place) {
            play.tap("right").step(10);
        }
        play.tap("confirm");
    }
}

/// The way to go, and whether to leap.
fn steer(run: &Run, rules: &Rules) -> (Vec2, bool) {
    let frog = run.frog.at;
    let mut push = Vec2::ZERO;
    let mut closest = f32::MAX;
    let mut avoid = |at: Vec2, radius: f32, reach: f32, harms: bool| {
        let gap = frog.distance(at) - radius;
        if gap < reach {
            let urgency = 1.0 - gap.max(0.0) / reach;
            push += (frog - at).normalize_or(Vec2::X) * urgency * urgency * 4.0;
            closest = if harms { closest.min(gap) } else { closest };
        }
    };
    for machine in &run.machines {
        let radius = rules.machines[machine.kind].radius;
        avoid(machine.at, radius, 58.0, true);
        if matches!(machine.stance, Stance::Aim(_) | Stance::Charge(_)) {
            let lane = Segment::new(machine.at, machine.at + machine.heading * 160.0);
            avoid(lane.closest_point(frog), radius, 24.0, false);
        }
    }
    for shot in &run.hazards.shots {
        avoid(
            Segment::new(shot.at, shot.at + shot.velocity * 30.0).closest_point(frog),
            3.0,
            24.0,
            false,
        );
    }
    run.hazards
        .blasts
        .iter()
        .for_each(|blast| avoid(blast.at, blast.radius, 20.0, false));
    rules
        .ruins
        .around(frog)
        .for_each(|(_, ruin)| avoid(ruin.center, ruin.radius, 12.0, false));

    let treats = run
        .loot
        .treats
        .iter()
        .filter(|treat| treat.prize != Prize::Fly || run.frog.wounds > 20.0);
    let wants = treats
        .map(|treat| (treat.at, 0.25))
        .chain(run.loot.gems.iter().map(|gem| (gem.at, 1.0)));
    let boss = run
        .boss(rules)
        .map(|(boss, _)| (boss.at, 0.3))
        .filter(|(at, _)| at.distance(frog) > 130.0);
    let goal = wants
        .chain(boss)
        .min_by_key(|&(at, weight)| (at.distance(frog) * weight) as u32);
    let pull = goal.map_or(Vec2::ZERO, |(at, _)| (at - frog).normalize_or_zero());
    // Going round a threat, not straight back from it, keeps it near its loot.
    let way = pull + push + push.perp() * 0.35;
    (way.normalize_or_zero(), closest < 14.0)
}
