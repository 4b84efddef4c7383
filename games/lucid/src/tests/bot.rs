//! A player that sees the state, and acts only through a gamepad.

use super::setup::{Play, content};
use crate::content::Content;
use crate::content::bestiary::Act;
use crate::reality::Reality;
use crate::room::{Cell, RoomKind, TILE};
use crate::run::Run;
use crate::run::enemy::Mind;
use crate::run::loot::{Offer, Prize};
use crate::scene::Scene;
use jamjack_api::prelude::*;
use std::collections::VecDeque;
use std::f32::consts::TAU;

/// The moments ahead at which it checks a course for harm.
const FORESIGHT: [f32; 6] = [2.0, 5.0, 9.0, 14.0, 20.0, 27.0];
/// Forty minutes.
pub const TIME_LIMIT: u32 = 144_000;

pub struct Bot {
    /// Ticks between changes of course.
    pub period: u64,
    /// Ticks before it notices a new bullet.
    pub reaction: u32,
    /// The most that its aim strays, in radians.
    pub stray: f32,
    /// The share of the time that it is not watching for harm.
    pub lapses: f32,
    pub paths: FlowField,
}

/// Something that hurts, and how it is moving.
struct Threat {
    path: Segment,
    velocity: Vec2,
    radius: f32,
}

impl Bot {
    pub fn sharp() -> Self {
        Self {
            period: 3,
            reaction: 6,
            stray: 0.1,
            lapses: 0.0,
            paths: FlowField::new(),
        }
    }

    /// Plays one tick. Returns false once the run is over.
    pub fn play(&mut self, play: &mut Play) -> bool {
        let Scene::Dreaming(run) = &play.game().scene else {
            return false;
        };
        let content = content(play);
        let now = play.tick().count();
        let at = run.dreamer.at;
        let target = run
            .nearest_enemy(at, 400.0, &[])
            .map(|index| &run.enemies[index]);
        let lead =
            |offset: Vec2, velocity: Vec2| offset + velocity * (offset.length() / 6.0).min(12.0);
        let aim = target.map_or(Vec2::ZERO, |enemy| {
            polar(self.stray * noise(1, now as f32 / 25.0), 1.0)
                .rotate(lead(enemy.at - at, enemy.motor.velocity).normalize_or_zero())
        });
        let wanted = wanted_offer(run, &content);
        let take = wanted.is_some() && wanted == run.offer_in_reach() && now.is_multiple_of(12);
        let spin = run.clock.reality == Reality::Nightmare
            && run.hostile.len() > 24
            && run.dreamer.charge > 20;
        let course = (now.is_multiple_of(self.period) || !run.locked)
            .then(|| self.course(run, &content, wanted));
        if let Some((stick, _)) = course {
            play.stick(stick);
        }
        play.aim(aim)
            .set("use", take)
            .set("spin", spin)
            .set("dash", course.is_some_and(|(_, dash)| dash))
            .step(1);
        true
    }

    /// Where to push the stick, and whether to dash.
    fn course(&mut self, run: &Run, content: &Content, wanted: Option<usize>) -> (Vec2, bool) {
        let at = run.dreamer.at;
        let wish = self.wish(run, content, wanted);
        let threats = self.threats(run, content);
        if threats.is_empty() || hash01(run.ticks / 40) < self.lapses {
            return (wish, false);
        }
        let thorny =
            run.clock.reality == Reality::Nightmare || run.ticks_to_swap(content).is_some();
        let danger = |stick: Vec2| {
            let mut point = at;
            let mut before = 0.0;
            let mut danger = 0.0;
            for time in FORESIGHT {
                point = run.room.walk(point, stick * 1.55 * (time - before));
                before = time;
                let gaps = threats.iter().map(|threat| {
                    let relative = point - threat.velocity * time;
                    relative.distance(threat.path.closest_point(relative)) - threat.radius
                });
                let thorns = f32::from(thorny && run.room.under(point) == Cell::Thorns);
                danger += (thorns + gaps.map(|gap| remap(gap, 12.0..3.0, 0.0..1.0)).sum::<f32>())
                    * 40.0
                    / (time + 6.0);
            }
            danger
        };
        let sticks = (0..12)
            .map(|step| polar(step as f32 * TAU / 12.0, 1.0))
            .chain([Vec2::ZERO, wish]);
        let cost = |&(stick, danger): &(Vec2, f32)| danger + stick.distance(wish) * 0.4;
        let best = sticks
            .map(|stick| (stick, danger(stick)))
            .min_by(|a, b| cost(a).total_cmp(&cost(b)));
        best.map_or((wish, false), |(stick, danger)| {
            (stick, danger > 3.0 && stick != Vec2::ZERO)
        })
    }

    fn threats(&self, run: &Run, content: &Content) -> Vec<Threat> {
        let point = |at, velocity, radius| Threat {
            path: Segment::new(at, at),
            velocity,
            radius,
        };
        let seen = run
            .hostile
            .iter()
            .filter(|one| one.age >= self.reaction && one.at.distance(run.dreamer.at) < 130.0);
        let mut threats: Vec<_> = seen
            .map(|bullet| point(bullet.at, bullet.velocity, 4.0))
            .collect();
        threats.extend(
            run.strikes
                .iter()
                .map(|strike| point(strike.area.center, Vec2::ZERO, strike.area.radius)),
        );
        threats.extend(run.darkness.map(|edge| Threat {
            path: Segment::new(vec2(edge, 0.0), vec2(edge, run.room.bounds().height())),
            velocity: Vec2::X,
            radius: 20.0,
        }));
        for enemy in &run.enemies {
            threats.push(point(enemy.at, enemy.motor.velocity, enemy.radius + 3.0));
            let attack = enemy.attack(&content.species[&enemy.species].forms[run.clock.reality]);
            let lane = |length, radius| {
                let path = Segment::new(enemy.at, enemy.at + polar(enemy.aim, length));
                Threat {
                    path,
                    velocity: Vec2::ZERO,
                    radius,
                }
            };
            threats.extend(match (enemy.mind, attack.map(|attack| attack.act)) {
                (Mind::WindingUp, Some(Act::Dash(dash))) => Some(lane(dash.length(), enemy.radius)),
                (Mind::WindingUp | Mind::Acting, Some(Act::Snipe)) => Some(lane(400.0, 3.0)),
                (Mind::Airborne, _) => Some(point(enemy.target, Vec2::ZERO, enemy.radius + 8.0)),
                _ => None,
            });
        }
        threats
    }

    /// Where it would go if nothing could hurt it.
    fn wish(&mut self, run: &Run, content: &Content, wanted: Option<usize>) -> Vec2 {
        let at = run.dreamer.at;
        let heart = run
            .hearts
            .iter()
            .find(|heart| heart.place == run.here && run.needs_heart(content));
        let goal = if run.darkness.is_some() {
            run.room.focus()
        } else if let Some(index) = run.nearest_enemy(at, f32::INFINITY, &[]) {
            let enemy = &run.enemies[index];
            let (toward, distance) = (enemy.at - at).normalize_and_length();
            let ideal = (run.weapon(content).range * 0.6).min(85.0) + enemy.radius;
            if run.room.raycast(at, enemy.at).is_none() && distance < ideal + 12.0 {
                let inward = (run.room.bounds().center() - at) / 260.0;
                let circling = toward.perp() * wave(run.ticks.into(), 500).signum() * 0.7;
                return (toward * (distance - ideal) / 25.0 + circling + inward)
                    .clamp_length_max(1.0);
            }
            run.room.floor_near(enemy.at)
        } else if run.locked {
            return Vec2::ZERO;
        } else if let Some(goal) = heart
            .map(|heart| heart.at)
            .or(wanted.map(|index| run.offers[index].at))
        {
            goal
        } else {
            next_door(run, content)
        };
        self.paths
            .build(run.room.size, [cell_at(goal, TILE)], |cell| {
                !run.room.cell(cell).is_safe()
            });
        self.paths
            .direction(at, TILE)
            .normalize_or((goal - at).normalize_or_zero())
    }
}

fn wants(run: &Run, content: &Content, offer: &Offer) -> bool {
    let worth = |name| {
        let weapon = &content.weapons[&name];
        let aimed = weapon.count as f32 * (35.0 / weapon.spread.max(35.0)).sqrt();
        weapon.damage * weapon.fire_rate * aimed * (weapon.range / 150.0).min(1.0)
    };
    offer.price <= run.dreamer.dust
        && match offer.prize {
            Prize::Weapon(name) => offer.price == 0 && worth(name) > worth(run.dreamer.weapon),
            Prize::Heart => run.dreamer.health + 2 <= run.full_health(content),
            Prize::Mirror => run.dreamer.health >= 6,
            Prize::Upgrade(_) | Prize::Exit => true,
        }
}

fn wanted_offer(run: &Run, content: &Content) -> Option<usize> {
    run.offers
        .iter()
        .position(|offer| offer.place == run.here && wants(run, content, offer))
}

/// The door toward the nearest room with something to do in it. The boss comes last.
fn next_door(run: &Run, content: &Content) -> Vec2 {
    let places = &run.dungeon.places;
    let mut seen = vec![run.here];
    let mut to_boss = None;
    let mut frontier: VecDeque<_> = run.place().exits().collect();
    let side = std::iter::from_fn(|| {
        let (side, place) = frontier.pop_front()?;
        seen.push(place);
        frontier.extend(
            places[place]
                .exits()
                .filter(|(_, next)| !seen.contains(next))
                .map(|(_, next)| (side, next)),
        );
        Some((side, place))
    })
    .find(|&(side, place)| {
        let is_boss = places[place].kind == RoomKind::Boss;
        to_boss = to_boss.or(is_boss.then_some(side));
        let offered = run
            .offers
            .iter()
            .any(|offer| offer.place == place && wants(run, content, offer));
        !is_boss && (!places[place].visited || offered)
    });
    let side = side.map(|(side, _)| side).or(to_boss);
    side.map_or(run.dreamer.at, |side| {
        cell_center(run.room.door(side), TILE)
    })
}

/// Lets a bot play to the end, and returns the wounds that it took on each floor.
pub fn play_night(play: &mut Play, mut bot: Bot) -> [u32; 4] {
    let mut wounds = [0; 4];
    let mut health = 0;
    while bot.play(play) {
        if let Scene::Dreaming(run) = &play.game().scene {
            assert!(
                run.ticks < TIME_LIMIT,
                "stuck in {} with seed {}",
                run.place().layout,
                run.seed
            );
            wounds[run.depth] += u32::from(run.dreamer.health < health);
            health = run.dreamer.health;
        }
        if play.tick().count().is_multiple_of(97) {
            play.draw();
        }
    }
    wounds
}
