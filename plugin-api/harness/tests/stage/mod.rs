//! A game that does nothing, for tests that call the SDK themselves.

use jamjack_api::prelude::*;
use jamjack_harness::Harness;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use tempfile::TempDir;

thread_local! {
    pub static UPDATE: Cell<fn(&mut Tick, &mut Vec<u64>)> = const { Cell::new(|_, _| {}) };
    pub static DRAW: Cell<fn(&mut Canvas)> = const { Cell::new(|_| {}) };
}

/// It runs [`UPDATE`] and [`DRAW`], and the first may note what it likes.
#[derive(Serialize, Deserialize)]
pub struct Stage(pub Vec<u64>);

impl Game for Stage {
    fn new(_: &mut Tick) -> Self {
        Self(Vec::with_capacity(1000))
    }

    fn update(&mut self, tick: &mut Tick) {
        UPDATE.get()(tick, &mut self.0);
    }

    fn draw(&self, canvas: &mut Canvas) {
        DRAW.get()(canvas);
    }
}

pub fn stage(files: &[(&str, &[u8])]) -> (Harness<Stage>, TempDir) {
    let project = tempfile::tempdir().unwrap();
    std::fs::write(
        project.path().join("game.ron"),
        r#"(format: 1, id: "stage", title: "Stage", size: (64, 64))"#,
    )
    .unwrap();
    std::fs::create_dir(project.path().join("assets")).unwrap();
    for (file, bytes) in files {
        std::fs::write(project.path().join("assets").join(file), bytes).unwrap();
    }
    (Harness::open(project.path(), 0), project)
}
