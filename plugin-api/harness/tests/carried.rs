//! What the SDK carries for a game from tick to tick, and from build to build.

use jamjack_api::prelude::*;
use jamjack_harness::{CountingAllocator, Harness, allocations_during};
use serde::{Deserialize, Serialize};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[derive(Serialize, Deserialize)]
struct Hummer {
    ticks: usize,
}

impl Game for Hummer {
    fn new(_: &mut Tick) -> Self {
        Self { ticks: 0 }
    }

    fn update(&mut self, tick: &mut Tick) {
        self.ticks += 1;
        if self.ticks > 2 {
            for name in ["wind", "rain", "ambience/distant-thunder"]
                .into_iter()
                .take(self.ticks % 4)
            {
                tick.sound.looping(name);
            }
            tick.sound.music(["calm", "a-long-storm"][self.ticks % 2]);
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Hummer")]
struct LaterHummer {
    ticks: usize,
    luck: u64,
}

impl Game for LaterHummer {
    fn new(tick: &mut Tick) -> Self {
        Self {
            ticks: 0,
            luck: tick.rng.random(),
        }
    }

    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, _: &mut Canvas) {}
}

fn project() -> tempfile::TempDir {
    let project = tempfile::tempdir().unwrap();
    let manifest = r#"(format: 1, id: "hummer", title: "Hummer", size: (64, 64))"#;
    std::fs::write(project.path().join("game.ron"), manifest).unwrap();
    std::fs::create_dir_all(project.path().join("assets/ambience")).unwrap();
    for name in [
        "wind",
        "rain",
        "ambience/distant-thunder",
        "calm",
        "a-long-storm",
    ] {
        std::fs::write(
            project.path().join(format!("assets/{name}.sfx.ron")),
            "(preset: \"laser\")",
        )
        .unwrap();
    }
    project
}

#[test]
fn starting_loops_and_changing_music_allocate_nothing() {
    let project = project();
    let mut run = Harness::<Hummer>::open(project.path(), 0);
    run.step(2);
    assert_eq!(allocations_during(|| _ = run.step(21)), 0);
    assert_eq!(run.music().as_deref(), Some("a-long-storm"));
}

#[test]
fn a_new_random_field_follows_the_seed_of_the_run() {
    let project = project();
    let luck = |seed| {
        let mut later = Harness::<LaterHummer>::open(project.path(), 0);
        later.restore(&Harness::<Hummer>::open(project.path(), seed).snapshot());
        later.game().luck
    };
    assert_eq!(luck(1), luck(1));
    assert_ne!(luck(1), luck(2));
}

#[test]
fn a_fork_and_a_reopened_run_see_the_data_that_a_test_has_saved() {
    let project = project();
    std::fs::write(project.path().join("assets/speed.ron"), "1").unwrap();
    let mut run = Harness::<Hummer>::open(project.path(), 0);
    run.save_data("speed", "2");
    assert_eq!(
        [run.fork(), run.reopen(0)].map(|other| *other.tick().assets.data::<u8>("speed")),
        [2, 2]
    );
}

#[test]
fn the_highest_score_is_kept() {
    let project = project();
    let mut play = Harness::<Hummer>::open(project.path(), 1);
    assert_eq!(play.score(), None);
    for (reported, kept) in [(-5, -5), (30, 30), (20, 30)] {
        play.edit().1.report_score(reported);
        assert_eq!(play.score(), Some(kept));
    }
}
