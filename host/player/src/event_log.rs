//! Puts games' events in order for the shell's log, and holds each back until it is complete.

use crate::replays;
use crate::runtime::Fault;
use crate::storage::{WRITE_POLL, Writer};
use crate::task::Task;
use anyhow::Result;
use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::Replay;
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;

/// What an event lacks.
enum Missing {
    Nothing,
    /// This field, which is the milliseconds from an instant until the next frame is on screen.
    Latency(&'static str, Instant),
    /// Where the replay of a crash is. That can hold a snapshot of 64 MB.
    Replay(Task<Result<String>>),
}

pub struct EventLog {
    writer: Rc<dyn Writer>,
    queue: VecDeque<(Value, Missing)>,
    /// Where the replay of the last crash is, once it has been written.
    pub crash_replay: Option<String>,
}

impl EventLog {
    pub fn new(writer: Rc<dyn Writer>) -> Self {
        Self {
            writer,
            queue: VecDeque::new(),
            crash_replay: None,
        }
    }

    fn push(
        &mut self,
        event: &str,
        game: &Manifest,
        tick: u64,
        mut details: Value,
        missing: Missing,
    ) {
        details["event"] = json!(event);
        details["game"] = json!(game.id);
        details["tick"] = json!(tick);
        self.queue.push_back((details, missing));
    }

    /// `details` is an object of further fields.
    pub fn add(&mut self, event: &str, game: &Manifest, tick: u64, details: Value) {
        self.push(event, game, tick, details, Missing::Nothing);
    }

    pub fn started(&mut self, game: &Manifest, tick: u64, since: Instant) {
        self.push(
            "started",
            game,
            tick,
            json!({}),
            Missing::Latency("start_ms", since),
        );
    }

    pub fn reloaded(&mut self, game: &Manifest, tick: u64, since: Instant, details: Value) {
        self.push(
            "reloaded",
            game,
            tick,
            details,
            Missing::Latency("swap_ms", since),
        );
    }

    pub fn crashed(
        &mut self,
        game: &Arc<Manifest>,
        tick: u64,
        fault: Fault,
        replay: Option<Box<Replay>>,
    ) {
        let Fault {
            cause,
            place,
            backtrace,
            ..
        } = fault;
        let details =
            json!({ "cause": cause, "place": place, "backtrace": backtrace, "replay": null });
        self.crash_replay = None;
        let missing = replay.map_or(Missing::Nothing, |replay| {
            let (task, done, _) = Task::pending();
            let game = game.clone();
            self.writer.push(Box::new(move |storage| {
                _ = done.send(replays::keep_crash(storage, &replay, &game))
            }));
            Missing::Replay(task)
        });
        self.push("crashed", game, tick, details, missing);
    }

    /// Says that a frame is on screen.
    pub fn presented(&mut self) {
        for (details, missing) in &mut self.queue {
            if let Missing::Latency(field, since) = *missing {
                details[field] = json!(since.elapsed().as_micros() as f64 / 1000.0);
                *missing = Missing::Nothing;
            }
        }
    }

    /// Takes in the replays that have been written, and returns why any was not.
    pub fn poll(&mut self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (details, missing) in &mut self.queue {
            if let Missing::Replay(task) = missing
                && let Some(kept) = task.take()
            {
                self.crash_replay = kept
                    .map_err(|error| warnings.push(format!("{error:#}")))
                    .ok();
                details["replay"] = json!(self.crash_replay);
                *missing = Missing::Nothing;
            }
        }
        warnings
    }

    /// How long it can do without a [`poll`](Self::poll).
    pub fn idle_time(&self) -> Duration {
        if self.queue.is_empty() {
            Duration::MAX
        } else {
            WRITE_POLL
        }
    }

    /// The next event, if it is complete.
    pub fn pop(&mut self) -> Option<Value> {
        let complete = self
            .queue
            .pop_front_if(|(_, missing)| matches!(missing, Missing::Nothing));
        complete.map(|(details, _)| details)
    }
}
