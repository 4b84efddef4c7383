//! From saving a one-line edit to seeing it under `jamjack dev`, against the bare `cargo build`.

use crate::home::Home;
use crate::table;
use anyhow::{Context, Result, ensure};
use jamjack::project::{Profile, Project};
use jamjack_assets::manifest::DEMO;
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
        Ok(std::fs::write(
            &self.path,
            format!("{}\n{line}\n", self.original),
        )?)
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        _ = std::fs::write(&self.path, &self.original);
    }
}

pub fn run(projects: &[String]) -> Result<()> {
    table::heading(&[
        "Project",
        "cargo build",
        "Save to screen",
        "Of which the swap",
        "A tick of its demo",
    ]);
    for project in projects {
        let path = Path::new(project).join("src/lib.rs");
        let mut source = Source {
            original: std::fs::read_to_string(&path).context(project.clone())?,
            path,
            edits: 0,
        };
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
        let mut totals = Vec::new();
        let mut swaps = Vec::new();
        for round in 0..ROUNDS {
            std::thread::sleep(PAUSE);
            source.edit()?;
            let began = Instant::now();
            let reloaded = host.event("reloaded", round)?;
            totals.push(began.elapsed());
            swaps.push(Duration::from_secs_f64(
                reloaded["swap_ms"].as_f64().unwrap_or_default() / 1000.0,
            ));
        }
        drop(host);
        let [build, total, swap] = [&builds[1..], &totals, &swaps].map(table::median);
        table::row(
            project,
            &[build, total, swap, unoptimised_ticks(project, &home)?],
        );
    }
    Ok(())
}

/// What `update` and `draw` take in the build that `dev` plays.
fn unoptimised_ticks(project: &str, home: &Home) -> Result<String> {
    let demo = Project::open(Path::new(project))?
        .files(Profile::Debug)?
        .assets
        .join(DEMO);
    if !demo.exists() {
        return Ok(String::new());
    }
    let output = home
        .jamjack()?
        .args(["run", project, "--debug", "--replay"])
        .arg(demo)
        .output()?;
    let summary: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let millis = |field: &str| {
        summary[field]
            .as_f64()
            .context("`jamjack run` gave no times")
    };
    Ok(format!(
        "{:.1} ms, {:.1} at p99",
        millis("tick_ms_median")?,
        millis("tick_ms_p99")?
    ))
}
