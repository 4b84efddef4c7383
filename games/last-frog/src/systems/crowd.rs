//! Finding machines by place, and keeping them out of each other and out of the ruins.

use crate::rules::Rules;
use crate::run::machine::Machine;
use jamjack_api::prelude::*;

/// The share of its overlap that a machine moves out of in a tick.
const SEPARATION: f32 = 0.22;

/// This tick's machines, as indices into their pool.
#[derive(Clone, Copy)]
pub struct Crowd<'a> {
    pub near: &'a Neighbors,
    /// Bosses are offered to every search, so that their size does not widen them all.
    bosses: &'a [usize],
    /// The largest radius among the rest.
    largest_radius: f32,
}

impl<'a> Crowd<'a> {
    /// Sorts the machines into `grid`, and pushes them apart.
    pub fn build(
        grid: &'a mut Grid,
        bosses: &'a mut Vec<usize>,
        machines: &mut [Machine],
        rules: &Rules,
    ) -> Self {
        let spacing = rules.tuning.spacing;
        let near = grid.build(spacing, machines.iter().map(|machine| machine.at));
        near.separate(spacing, |index, push| {
            let machine = &mut machines[index];
            machine.at += push * (SEPARATION / rules.machines[machine.kind].weight.max(1.0));
        });
        bosses.clear();
        let mut largest_radius = 0.0_f32;
        for index in 0..machines.len() {
            let kind = &rules.machines[machines[index].kind];
            let at = machines[index].at;
            match kind.boss {
                Some(_) => bosses.push(index),
                None => largest_radius = largest_radius.max(kind.radius),
            }
            // One that is wider than the spacing needs more room than `separate` gives it.
            if kind.radius > spacing * 0.7 {
                let room = Circle::new(at, kind.radius + spacing * 0.7);
                for other in near.within(at, room.radius).filter(|&other| other != index) {
                    if rules.machines[machines[other].kind].weight <= kind.weight {
                        push_out_of(&mut machines[other], room, SEPARATION);
                    }
                }
            }
        }
        Self {
            near,
            bosses,
            largest_radius,
        }
    }

    /// Every machine that might touch this circle.
    pub fn around(self, center: Vec2, radius: f32) -> impl Iterator<Item = usize> + 'a {
        let rest = self.near.within(center, radius + self.largest_radius);
        rest.filter(move |index| !self.bosses.contains(index))
            .chain(self.bosses.iter().copied())
    }

    /// The first boss within `reach` of `center`.
    pub fn boss_within(self, center: Vec2, reach: f32) -> Option<usize> {
        self.bosses
            .iter()
            .copied()
            .find(|&boss| self.near.position(boss).distance(center) < reach)
    }

    /// Moves the machines that walk out of an obstacle. Bosses climb over.
    pub fn avoid(self, obstacle: Circle, machines: &mut [Machine], rules: &Rules) {
        for index in self
            .near
            .within(obstacle.center, obstacle.radius + self.largest_radius)
        {
            let kind = &rules.machines[machines[index].kind];
            if !kind.flies && kind.boss.is_none() {
                push_out_of(
                    &mut machines[index],
                    Circle::new(obstacle.center, obstacle.radius + kind.radius),
                    1.0,
                );
            }
        }
    }
}

fn push_out_of(machine: &mut Machine, room: Circle, share: f32) {
    let away = machine.at - room.center;
    machine.at += away.normalize_or(Vec2::X) * (room.radius - away.length()).max(0.0) * share;
}
