//! Jamjack's benchmarks, which docs/performance.md describes. With `BENCH_WORKLOAD` set, this is the
//! adapter for the side-by-side benchmark instead.

// They read what only Linux tells of a process.
#![cfg(target_os = "linux")]

mod commands;
mod drawing;
mod edits;
mod engines;
mod frames;
mod game;
mod games;
mod home;
mod peer;
mod sessions;
mod table;

use anyhow::{Result, bail};
use std::process::ExitCode;

pub fn main() -> Result<ExitCode> {
    if let Some(status) = jamjack::serve_if_worker() {
        return Ok(status);
    }
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match (
        std::env::var("BENCH_WORKLOAD"),
        arguments.first().map(String::as_str),
    ) {
        (Ok(workload), _) => peer::run(&workload),
        (_, Some("drawing")) => drawing::run(),
        (_, Some("images")) => drawing::images(),
        (_, Some("sessions")) => sessions::run(),
        (_, Some("games")) => games::run(&arguments[1..]),
        (_, Some("memory")) => games::memory(arguments.get(1)),
        (_, Some("commands")) => commands::run(),
        (_, Some("engines")) if arguments.len() > 1 => {
            engines::run(arguments[1].as_ref(), &arguments[2..])
        }
        (_, Some("edits")) => edits::run(&arguments[1..]),
        _ => bail!(
            "usage: jamjack-bench drawing | images | sessions | games [REPLAY...] | memory | commands | engines MODULES [REPLAY...] | edits PROJECT..."
        ),
    }?;
    Ok(ExitCode::SUCCESS)
}
