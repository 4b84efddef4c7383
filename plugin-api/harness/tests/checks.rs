//! The harness's checks catch what they are for, and say where it is.

use jamjack_api::prelude::*;
use jamjack_harness::{CountingAllocator, Harness, read_ron};
use serde::{Deserialize, Serialize};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// `primary` changes what the snapshot leaves out, and `secondary` allocates.
#[derive(Default, Serialize, Deserialize)]
struct Careless {
    distance: u32,
    #[serde(skip)]
    speed: u32,
    notes: Vec<u32>,
}

impl Careless {
    #[inline(never)]
    fn take_note(&mut self) {
        self.notes.push(self.distance);
    }
}

impl Game for Careless {
    fn new(_: &mut Tick) -> Self {
        Self::default()
    }

    fn update(&mut self, tick: &mut Tick) {
        self.speed += u32::from(tick.input.pressed("primary"));
        self.distance += self.speed;
        if tick.input.pressed("secondary") {
            self.take_note();
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn with_a_run(test: impl FnOnce(&mut Harness<Careless>)) {
    let project = tempfile::tempdir().unwrap();
    let manifest = r#"(format: 1, id: "careless", title: "Careless", size: (64, 64))"#;
    std::fs::write(project.path().join("game.ron"), manifest).unwrap();
    test(Harness::open(project.path(), 0).step(1));
}

#[test]
fn sound_play_passes_both() {
    with_a_run(|run| {
        run.assert_fork_agrees(|run| _ = run.tap("primary").step(5));
        run.assert_no_allocation(|run| _ = run.hold("left").step(5));
        assert_eq!(run.game().distance, 11);
    });
}

#[test]
#[should_panic(expected = "distance: 6, <- the run")]
fn a_skipped_field_shows_as_the_first_that_differs() {
    with_a_run(|run| run.tap("primary").assert_fork_agrees(|run| _ = run.step(5)));
}

#[test]
#[should_panic(expected = "take_note")]
fn an_allocation_is_traced_to_its_function() {
    with_a_run(|run| run.assert_no_allocation(|run| _ = run.tap("secondary")));
}

#[test]
#[should_panic(expected = "route.ron:2:1")]
fn a_tests_own_file_is_read_as_data_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("route.ron");
    std::fs::write(&path, "[1, None]").unwrap();
    assert_eq!(read_ron::<Vec<Option<u8>>>(&path), [Some(1), None]);
    std::fs::write(&path, "[1,\nleft]").unwrap();
    read_ron::<Vec<u8>>(&path);
}
