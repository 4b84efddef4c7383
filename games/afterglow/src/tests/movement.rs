//! Each rule of movement, in small levels made for it.

use super::setup::Play;
use crate::level::Level;
use crate::line::{Depth, Line, Material, Surface};
use crate::player::Intent;
use crate::solids::{RADIUS, TOP_SPEED};
use crate::stage::{Stage, StageEvents};
use crate::tuning::Tuning;
use jamjack_api::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::f32::consts::TAU;
use std::rc::Rc;

pub const STILL: Intent = Intent {
    steer: 0.0,
    jump_held: false,
    jump: false,
    shift: false,
    blaze: false,
    retry: false,
};
pub const RIGHT: Intent = Intent {
    steer: 1.0,
    ..STILL
};
pub const JUMP: Intent = Intent {
    jump: true,
    jump_held: true,
    ..STILL
};
pub const SHIFT: Intent = Intent {
    shift: true,
    ..STILL
};
pub const GROUND: &[(f32, f32)] = &[(-400.0, 0.0), (2000.0, 0.0)];

thread_local! {
    static TUNING: Rc<Tuning> = Tuning::get(&Play::new(1).tick().assets);
}

pub fn path(points: &[(f32, f32)], depth: Depth, material: Material) -> Vec<Line> {
    Line::chain(
        &Vec::from_iter(points.iter().map(|&point| Vec2::from(point))),
        depth,
        material,
    )
    .collect()
}

/// A player who starts at the origin, among the lines given.
pub struct Yard {
    pub level: Level,
    pub stage: Stage,
    pub tuning: Rc<Tuning>,
}

impl Yard {
    pub fn of(lines: Vec<Line>) -> Self {
        let level = Level::new(Vec2::ZERO, lines);
        Self {
            stage: Stage::new(&level, true),
            level,
            tuning: TUNING.with(Rc::clone),
        }
    }

    pub fn new(paths: &[&[(f32, f32)]]) -> Self {
        Self::of(
            paths
                .iter()
                .flat_map(|points| path(points, Depth::Middle, Material::Light))
                .collect(),
        )
    }

    pub fn step(&mut self, intent: Intent) -> StageEvents {
        self.stage.update(intent, &self.level, &self.tuning)
    }

    pub fn run(&mut self, intent: Intent, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.step(intent));
        self
    }

    #[track_caller]
    pub fn until(&mut self, intent: Intent, done: impl Fn(&Stage) -> bool) -> &mut Self {
        assert!(
            (0..600).any(|_| done(&self.run(intent, 1).stage)),
            "it never came true"
        );
        self
    }

    pub fn feet(&self) -> Vec2 {
        self.stage.player.feet()
    }

    /// The greatest height reached while these hands are kept up.
    fn peak(&mut self, ticks: u32, hands: impl Fn(u32, &Stage) -> Intent) -> f32 {
        (0..ticks)
            .map(|tick| -self.run(hands(tick, &self.stage), 1).feet().y)
            .fold(0.0, f32::max)
    }
}

#[test]
fn a_normal_makes_each_side_a_floor_a_wall_or_a_ceiling() {
    let kinds = |degrees: f32| {
        let line = Line::new(
            Vec2::ZERO,
            polar(degrees.to_radians(), 50.0),
            Depth::Middle,
            Material::Light,
        );
        (line.upper, line.under)
    };
    for degrees in [0.0, 180.0, 49.0, -49.0] {
        assert_eq!(kinds(degrees), (Surface::Floor, Surface::Ceiling));
    }
    assert_eq!(
        [60.0, 80.0, -90.0].map(kinds),
        [
            (Surface::Wall, Surface::Ceiling),
            (Surface::Wall, Surface::Wall),
            (Surface::Wall, Surface::Wall)
        ]
    );
}

#[test]
fn a_held_jump_goes_higher_than_a_tap() {
    let height = |held| {
        Yard::new(&[GROUND]).peak(60, |tick, _| Intent {
            jump: tick == 0,
            jump_held: tick < held,
            ..STILL
        })
    };
    let tap = height(1);
    let half = height(9);
    let full = height(60);
    assert!(
        tap < 18.0 && tap + 10.0 < half && half + 8.0 < full && full > 48.0,
        "{tap} {half} {full}"
    );
}

#[test]
fn a_jump_works_for_six_ticks_after_the_edge() {
    let jumps = |late: u32| {
        let mut yard = Yard::new(&[&[(-50.0, 0.0), (50.0, 0.0)]]);
        yard.until(RIGHT, |stage| stage.player.floor.is_none())
            .run(RIGHT, late - 1)
            .step(JUMP)
            .player
            .jumped
    };
    assert_eq!([1, 6, 7].map(jumps), [true, true, false]);
}

#[test]
fn a_jump_pressed_just_before_landing_is_kept() {
    let jumps = |height: f32| {
        let mut yard = Yard::new(&[GROUND]);
        yard.stage.player.at.y = -RADIUS - height;
        yard.stage.player.floor = None;
        (0..60).any(|tick| {
            yard.step(Intent {
                jump: tick == 0,
                ..JUMP
            })
            .player
            .jumped
        })
    };
    assert_eq!([6.0, 14.0].map(jumps), [true, false]);
}

#[test]
fn walls_give_kicks_and_ceilings_give_nothing() {
    let kicks = |beside: &[(f32, f32)]| {
        let mut yard = Yard::new(&[GROUND, beside]);
        yard.run(JUMP, 1).run(
            Intent {
                jump_held: true,
                ..RIGHT
            },
            9,
        );
        let events = yard.step(JUMP).player;
        (
            events.kicked && yard.stage.player.velocity.x < 0.0,
            events.jumped,
        )
    };
    assert_eq!(kicks(&[(18.0, 0.0), (18.0, -200.0)]), (true, false));
    assert_eq!(kicks(&[(-100.0, -52.0), (100.0, -52.0)]), (false, false));
    assert_eq!(kicks(&[(45.0, 0.0), (-55.0, -140.0)]), (false, false));
}

#[test]
fn a_chimney_can_be_climbed_but_one_wall_cannot() {
    let wall = |x| [(x, 0.0), (x, -900.0)];
    let hands = |toward: fn(&Stage) -> f32| {
        move |_, stage: &Stage| {
            let jump = stage.player.floor.is_some()
                || stage.player.wall.is_some() && stage.player.velocity.y > -1.0;
            Intent {
                steer: toward(stage),
                jump,
                ..JUMP
            }
        }
    };
    assert!(
        Yard::new(&[GROUND, &wall(30.0), &wall(-40.0)])
            .peak(400, hands(|stage| stage.player.facing))
            > 400.0
    );
    assert!(Yard::new(&[GROUND, &wall(30.0)]).peak(400, hands(|_| 1.0)) < 120.0);
}

#[test]
fn a_steep_slope_stops_a_run_without_shaking() {
    let mut yard = Yard::new(&[&[(-50.0, 0.0), (60.0, 0.0), (160.0, -140.0)]]);
    let stopped = yard.run(RIGHT, 60).stage.player;
    assert!(stopped.floor.is_some() && stopped.feet().y.abs() < 0.1);
    assert!(yard.run(RIGHT, 7).stage.player.at.distance(stopped.at) < 0.01);
}

#[test]
fn a_low_step_or_a_crack_does_not_snag() {
    let mut yard = Yard::new(&[
        &[(-50.0, 0.0), (60.0, 0.0)],
        &[(60.0, -2.0), (120.0, -2.0)],
        &[(125.0, -2.0), (400.0, -2.0)],
    ]);
    assert!(yard.run(RIGHT, 100).feet().x > 205.0);
}

#[test]
fn only_the_middle_and_the_players_side_are_solid() {
    for (depth, solid) in [
        (Depth::Near, [true, false]),
        (Depth::Far, [false, true]),
        (Depth::Middle, [true, true]),
    ] {
        let stopped = [STILL, SHIFT].map(|first| {
            let wall = path(&[(40.0, 0.0), (40.0, -99.0)], depth, Material::Light);
            Yard::of([path(GROUND, Depth::Middle, Material::Light), wall].concat())
                .run(first, 1)
                .run(RIGHT, 60)
                .feet()
                .x
                < 40.0
        });
        assert_eq!(stopped, solid, "{depth:?}");
    }
}

#[test]
fn a_shift_pushes_the_player_clear_or_is_refused() {
    let among = |walls: &[f32]| {
        let walls = walls
            .iter()
            .flat_map(|&x| path(&[(x, 0.0), (x, -99.0)], Depth::Far, Material::Light));
        let mut yard = Yard::of(
            walls
                .chain(path(GROUND, Depth::Middle, Material::Light))
                .collect(),
        );
        let refused = (0..12).any(|tick| {
            yard.step(if tick == 0 { SHIFT } else { STILL })
                .player
                .refused
        });
        (yard.stage.player.side, yard.feet().x.round(), refused)
    };
    assert_eq!(among(&[3.0]), (Depth::Far, -5.0, false));
    assert_eq!(among(&[-5.0, 5.0]), (Depth::Near, 0.0, true));
}

fn hands() -> impl Strategy<Value = (Intent, u32, Option<f32>)> {
    let intent = (-1..=1, any::<[bool; 3]>(), prop::bool::weighted(0.15)).prop_map(
        |(steer, [jump, jump_held, shift], blaze)| Intent {
            steer: steer as f32,
            jump,
            jump_held,
            shift,
            blaze,
            retry: false,
        },
    );
    (intent, 1..14u32, prop::option::weighted(0.4, 0.0..TAU))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    /// A jagged cage full of stray lines, far from the origin, with the player flung about at top speed.
    #[test]
    fn nothing_tunnels(
        radii in prop::collection::vec(30.0..170f32, 5..16),
        strays in prop::collection::vec((0.0..TAU, 20.0..140f32, 0.0..TAU, 2.0..150f32, 0..3usize), 0..14),
        center in (0.0..8000f32, 0.0..4000f32),
        moves in prop::collection::vec(hands(), 60),
    ) {
        let center = Vec2::from(center);
        let corner = |index: usize| center + polar((index % radii.len()) as f32 / radii.len() as f32 * TAU, radii[index % radii.len()]);
        let mut lines: Vec<_> = Line::chain(&Vec::from_iter((0..=radii.len()).map(corner)), Depth::Middle, Material::Light).collect();
        lines.extend(strays.iter().map(|&(angle, distance, turn, length, depth)| {
            let from = center + polar(angle, distance);
            Line::new(from, from + polar(turn, length), Depth::BACK_TO_FRONT[depth], Material::Light)
        }));
        lines.retain(|line| line.segment.clearance(center).0 > RADIUS);
        let mut yard = Yard::of(lines);
        yard.stage.player.at = center;
        yard.stage.player.floor = None;
        for (intent, ticks, fling) in moves {
            if let Some(angle) = fling {
                yard.stage.player.velocity = polar(angle, TOP_SPEED * 2.0);
                yard.stage.player.floor = None;
            }
            for tick in 0..ticks {
                let before = yard.stage.player;
                let news = yard.step(if tick == 0 { intent } else { Intent { steer: intent.steer, jump_held: intent.jump_held, ..STILL } });
                prop_assert!(!news.fell, "left the cage");
                let after = yard.stage.player;
                for line in yard.level.lines.iter().filter(|line| line.depth.is_real_from(after.side)) {
                    prop_assert!(line.segment.clearance(after.at).0 > RADIUS - 0.6, "sank into {line:?}");
                    let crossed = Segment::new(before.at, after.at).intersection(line.segment).is_some();
                    prop_assert!(!crossed || !line.depth.is_real_from(before.side), "crossed {line:?}");
                }
            }
        }
    }

    #[test]
    fn a_run_keeps_its_feet_and_its_speed_over_any_joints(slopes in prop::collection::vec((-49.0..49f32, 3.0..60f32), 40)) {
        let mut points = vec![(-30.0, 0.0), (30.0, 0.0)];
        for (degrees, length) in slopes.into_iter().chain([(0.0, 100.0)]) {
            points.push((Vec2::from(points[points.len() - 1]) + polar(degrees.to_radians(), length)).into());
        }
        let mut yard = Yard::new(&[&points]);
        let end = points[points.len() - 2].0;
        yard.run(RIGHT, 8);
        while yard.feet().x < end {
            let before = yard.feet();
            let after = yard.run(RIGHT, 1).stage.player;
            prop_assert!(after.floor.is_some() && after.velocity.x == yard.tuning.run && after.at.x > before.x + 1.0, "at {before}");
        }
    }
}
