//! From saving a one-line edit to seeing it under `jamjack dev`, against the bare `cargo build`.

use crate::table;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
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

struct Host(Child);

impl Drop for Host {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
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

        let scratch = tempfile::tempdir()?;
        let events = scratch.path().join("events");
        let mut dev = Command::new(std::env::current_exe()?.with_file_name("jamjack"));
        dev.args(["dev", project, "--events"])
            .arg(&events)
            .env("JAMJACK_HOME", scratch.path())
            .stderr(Stdio::null());
        let mut host = Host(dev.spawn()?);
        wait_for(&mut host, &events, "started", 0)?;
        let (mut totals, mut swaps) = (Vec::new(), Vec::new());
        for round in 0..ROUNDS {
            std::thread::sleep(PAUSE);
            source.edit()?;
            let began = Instant::now();
            let reloaded = wait_for(&mut host, &events, "reloaded", round)?;
            totals.push(began.elapsed());
            swaps.push(Duration::from_secs_f64(reloaded["swap_ms"].as_f64().unwrap_or_default() / 1000.0));
        }
        table::row(project, &[&builds[1..], &totals, &swaps].map(table::median));
    }
    Ok(())
}

fn wait_for(host: &mut Host, events: &Path, kind: &str, skipped: usize) -> Result<Value> {
    loop {
        let log = std::fs::read_to_string(events).unwrap_or_default();
        let all = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        if let Some(event) = all.filter(|event| event["event"] == kind).nth(skipped) {
            return Ok(event);
        }
        ensure!(
            host.0.try_wait()?.is_none() && !log.contains("build_failed"),
            "`jamjack dev` has failed:\n{log}"
        );
        std::thread::sleep(Duration::from_millis(2));
    }
}
