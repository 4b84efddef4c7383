//! From saving a one-line edit to seeing it under `jamjack dev`, against the bare `cargo build`.

use crate::home::Home;
use crate::table;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

const ROUNDS: usize = 9;
/// The host has to go quiet between edits, as it would while a person types.
const PAUSE: Duration = Duration::from_millis(400);

/// A game's lib.rs, which is put back as it was when this is dropped.
struct Source {
    path: PathBuf,
    original: String,
    edits: usize,
}

impl Source {
    fn edit(&mut self) -> Result<()> {
        self.edits += 1;
        let line = format!("#[used] static EDIT: usize = {};", self.edits);
        Ok(std::fs::write(&self.path, format!("{}\n{line}\n", self.original))?)
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        _ = std::fs::write(&self.path, &self.original);
    }
}

pub fn run(projects: &[String]) -> Result<()> {
    table::heading(&["Project", "cargo build", "Save to screen", "Of which the swap"]);
    for project in projects {
        let path = Path::new(project).join("src/lib.rs");
        let mut source =
            Source { original: std::fs::read_to_string(&path).context(project.clone())?, path, edits: 0 };
        let mut builds = Vec::new();
        for _ in 0..=ROUNDS {
            source.edit()?;
            let began = Instant::now();
            ensure!(
                Command::new("cargo")
                    .args(["build", "--lib", "--quiet"])
                    .current_dir(project)
                    .status()?
                    .success()
            );
            builds.push(began.elapsed());
        }

        let home = Home::new()?;
        let mut host = home.open(&["dev", project])?;
        host.event("started", 0)?;
        let (mut totals, mut swaps) = (Vec::new(), Vec::new());
        for round in 0..ROUNDS {
            std::thread::sleep(PAUSE);
            source.edit()?;
            let began = Instant::now();
            let reloaded = host.event("reloaded", round)?;
            totals.push(began.elapsed());
            swaps.push(Duration::from_secs_f64(reloaded["swap_ms"].as_f64().unwrap_or_default() / 1000.0));
        }
        table::row(project, &[&builds[1..], &totals, &swaps].map(table::median));
    }
    Ok(())
}
