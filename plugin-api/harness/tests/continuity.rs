//! Snapshot, restore and continue equals an unbroken run, whatever the input and wherever the break.

use jamjack_api::prelude::*;
use jamjack_harness::Harness;
use proptest::prelude::{ProptestConfig, prop, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};

const ACTIONS: [&str; 5] = ["left", "right", "primary", "secondary", "confirm"];

/// Leans on everything that is carried between ticks, in the game and in the SDK.
#[derive(Serialize, Deserialize)]
struct Busy {
    at: Vec2,
    things: Pool<Vec2>,
    handles: Vec<Handle<Vec2>>,
    spawn: Timer,
    seen: Vec<u64>,
}

impl Game for Busy {
    fn new(_: &mut Tick) -> Self {
        Self {
            at: Vec2::ZERO,
            things: Pool::new(),
            handles: Vec::new(),
            spawn: Timer::new(),
            seen: Vec::new(),
        }
    }

    fn update(&mut self, tick: &mut Tick) {
        self.at += tick.input.movement();
        if self.spawn.every(3) {
            self.handles
                .push(self.things.spawn(self.at + tick.rng.random::<f32>()));
        }
        if tick.count().is_multiple_of(7) && tick.input.take_press("primary", 9) {
            self.things.despawn_if(|_| tick.rng.random());
            tick.sound.music(if self.things.is_empty() {
                "hit"
            } else {
                "jump"
            });
        }
        if tick.input.released("secondary") {
            tick.saves
                .store("count", &(tick.saves.load::<u64>("count") + 1));
        }
        let alive = self
            .handles
            .iter()
            .filter(|&&handle| self.things.get(handle).is_some())
            .count();
        self.seen.push(
            alive as u64
                + tick.saves.load::<u64>("count") * 100
                + u64::from(tick.input.mouse_moved()),
        );
    }

    fn draw(&self, _: &mut Canvas) {}
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn breaks_change_nothing(
        seed in 0..u64::MAX,
        steps in prop::collection::vec((0..32u8, 0..3u8, 1..6u64, prop::bool::ANY), 1..40),
    ) {
        let project = tempfile::tempdir().unwrap();
        std::fs::write(project.path().join("game.ron"), r#"(format: 1, id: "busy", title: "Busy", size: (64, 64))"#).unwrap();
        let mut runs = [(); 2].map(|()| Harness::<Busy>::open(project.path(), seed));
        for (held, mouse, ticks, broken) in steps {
            if broken {
                runs[1] = runs[1].fork();
            }
            for run in &mut runs {
                for (bit, action) in ACTIONS.iter().enumerate() {
                    run.set(action, held >> bit & 1 == 1);
                }
                run.mouse(Vec2::splat(mouse.into())).step(ticks);
            }
            prop_assert_eq!(runs[0].music(), runs[1].music());
        }
        prop_assert_eq!(runs[0].snapshot(), runs[1].snapshot());
    }
}
