//! Writes a game's events to the log in the order that they happened, each once it is complete.

use super::Console;
use crate::errand::Errand;
use crate::replays;
use crate::runner::Fault;
use crate::session::Migration;
use anyhow::Result;
use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::Replay;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

/// A start or a reload, which is logged once its first frame is on screen.
pub struct Arrival {
    pub tick: u64,
    pub since: Instant,
    /// For a reload.
    pub migration: Option<Migration>,
}

/// A fault, which is logged once the replay that it names is on disk. That can hold a snapshot of 64 MB.
struct Crash {
    tick: u64,
    details: Value,
    replay: Errand<Result<PathBuf>>,
}

pub struct Chronicle {
    pub manifest: Arc<Manifest>,
    /// Where the replay of the last crash is, once it has been written.
    pub crash_replay: Option<String>,
    /// It came before any of `arrivals`.
    crash: Option<Crash>,
    arrivals: Vec<Arrival>,
}

impl Chronicle {
    pub fn new(manifest: Arc<Manifest>) -> Self {
        Self {
            manifest,
            crash_replay: None,
            crash: None,
            arrivals: Vec::new(),
        }
    }

    pub fn arrive(&mut self, arrival: Arrival) {
        self.arrivals.push(arrival);
    }

    pub fn crash(
        &mut self,
        fault: Fault,
        replay: Option<Box<Replay>>,
        tick: u64,
        console: &mut Console,
    ) {
        let Fault {
            cause,
            place,
            backtrace,
            ..
        } = fault;
        let details =
            json!({ "cause": cause, "place": place, "backtrace": backtrace, "replay": null });
        self.catch_up(console);
        self.crash_replay = None;
        let Some(replay) = replay else {
            return self.log("crashed", tick, details, console);
        };
        let (home, manifest) = (console.home.clone(), self.manifest.clone());
        let replay = Errand::start(console.window.waker(), move |_| {
            replays::keep_crash(&home, &replay, &manifest)
        });
        self.crash = Some(Crash {
            tick,
            details,
            replay,
        });
    }

    /// Logs an event, after all that came before it.
    pub fn log(&mut self, event: &str, tick: u64, details: Value, console: &mut Console) {
        self.catch_up(console);
        console.log.write(event, &self.manifest.id, tick, details);
    }

    /// Logs a crash whose replay has been written. It never waits.
    pub fn poll(&mut self, console: &mut Console) {
        if let Some(kept) = self.crash.as_ref().and_then(|crash| crash.replay.take())
            && let Some(Crash { tick, details, .. }) = self.crash.take()
        {
            self.log_crash(tick, details, Some(kept), console);
        }
    }

    /// Says that a frame is on screen.
    pub fn presented(&mut self, console: &mut Console) {
        if !self.arrivals.is_empty() {
            self.catch_up(console);
        }
    }

    fn catch_up(&mut self, console: &mut Console) {
        if let Some(Crash {
            tick,
            details,
            replay,
        }) = self.crash.take()
        {
            self.log_crash(tick, details, replay.wait(), console);
        }
        for Arrival {
            tick,
            since,
            migration,
        } in self.arrivals.drain(..)
        {
            let millis = since.elapsed().as_micros() as f64 / 1000.0;
            let (event, details) = match migration {
                Some(Migration { reset, dropped }) => (
                    "reloaded",
                    json!({ "swap_ms": millis, "reset": reset, "dropped": dropped }),
                ),
                None => ("started", json!({ "start_ms": millis })),
            };
            console.log.write(event, &self.manifest.id, tick, details);
        }
    }

    fn log_crash(
        &mut self,
        tick: u64,
        mut details: Value,
        kept: Option<Result<PathBuf>>,
        console: &mut Console,
    ) {
        let kept = kept.and_then(|kept| {
            kept.map_err(|error| console.notices.warn(format!("{error:#}")))
                .ok()
        });
        self.crash_replay = kept.map(|path| path.display().to_string());
        details["replay"] = json!(self.crash_replay);
        console
            .log
            .write("crashed", &self.manifest.id, tick, details);
    }
}
