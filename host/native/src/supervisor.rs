//! Talks to a worker without trusting it to answer, to make sense, or to stop printing.

use crate::os::{ExitCause, Worker, process};
use crate::wire::{self, Inbox, Limits};
use jamjack_player::task::Cancel;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, Read};

use std::time::{Duration, Instant};

/// How often a wait looks at the clock.
const SLICE: Duration = Duration::from_millis(20);
/// A worker that is asleep, or starved by a busy machine, gets this many times its processor time.
const WALL_FACTOR: u32 = 4;
/// The most printed bytes that one call to [`Supervised::take_output`] gives.
const MAX_OUTPUT: usize = 256 << 10;
/// What each call gives of a flood that goes on: some fifty lines.
const STEADY_OUTPUT: usize = 4 << 10;

/// Why no message came.
#[derive(Debug)]
pub enum NoReply {
    Ended(ExitCause),
    Hung,
    Garbled(io::Error),
    Cancelled,
}

/// The time that a worker has for one job, however many messages that takes.
pub struct Watchdog {
    limit: Duration,
    /// Read once a job turns out not to be instant, to spare the others a system call.
    processor_at_start: Option<Duration>,
    waited: Duration,
}

impl Watchdog {
    /// `limit` is in processor time.
    pub fn new(limit: Duration) -> Self {
        Self {
            limit,
            processor_at_start: None,
            waited: Duration::ZERO,
        }
    }

    fn has_expired(&mut self, worker: &Worker) -> bool {
        if self.waited < SLICE {
            return false;
        }
        let used = process::processor_time(worker.id());
        let used = used.saturating_sub(*self.processor_at_start.get_or_insert(used));
        let expired = used > self.limit || self.waited > self.limit * WALL_FACTOR;
        if worker.is_debugged() {
            *self = Self::new(self.limit);
            return false;
        }
        expired
    }
}

/// A worker, and what it has sent and printed.
pub struct Supervised {
    pub worker: Worker,
    inbox: Inbox,
    /// The last message, and how much of it has been written.
    outbox: (Vec<u8>, usize),
    output: Vec<u8>,
    output_allowance: usize,
    output_dropped: usize,
    output_open: bool,
    cancel: Cancel,
}

impl Supervised {
    pub fn new(worker: Worker, limits: Limits, cancel: Cancel) -> Self {
        Self {
            worker,
            inbox: Inbox::new(limits),
            outbox: Default::default(),
            output_allowance: MAX_OUTPUT,
            output: Vec::new(),
            output_dropped: 0,
            output_open: true,
            cancel,
        }
    }

    /// Never waits: what the socket has no room for is written during [`receive`](Self::receive). A failure
    /// shows when the reply does not come.
    pub fn send(&mut self, message: &impl Serialize) {
        self.outbox = (wire::encode(message).unwrap_or_default(), 0);
        self.flush();
    }

    fn flush(&mut self) {
        let (bytes, sent) = &mut self.outbox;
        *sent = self
            .worker
            .offer(&bytes[*sent..])
            .map_or(bytes.len(), |count| *sent + count);
        if *sent == bytes.len() {
            self.outbox = Default::default();
        }
    }

    /// Waits for the next message. None counts until the worker has taken what it was sent.
    pub fn receive<T: DeserializeOwned>(&mut self, watchdog: &mut Watchdog) -> Result<T, NoReply> {
        self.worker.set_busy(true);
        let message = self.await_message(watchdog);
        self.worker.set_busy(false);
        message
    }

    fn await_message<T: DeserializeOwned>(
        &mut self,
        watchdog: &mut Watchdog,
    ) -> Result<T, NoReply> {
        loop {
            let sending = !self.outbox.0.is_empty();
            if self.cancel.is_set() {
                return Err(NoReply::Cancelled);
            }
            if !sending && let Some(message) = self.inbox.take().map_err(NoReply::Garbled)? {
                return Ok(message);
            }
            if watchdog.has_expired(&self.worker) {
                return Err(NoReply::Hung);
            }
            let began = Instant::now();
            let ready = self.worker.wait(SLICE, sending, self.output_open);
            if ready.output {
                self.read_output();
            }
            if ready.socket && sending {
                self.flush();
            } else if ready.socket && self.inbox.fill(&mut self.worker.socket).is_err() {
                let ending = self.worker.end();
                while self.output_open && self.worker.wait(Duration::ZERO, false, true).output {
                    self.read_output();
                }
                return Err(NoReply::Ended(ending));
            }
            // Capped, so that time which the whole machine spent suspended does not count.
            watchdog.waited += began.elapsed().min(SLICE * 2);
        }
    }

    /// One read takes all that a pipe holds, so a reply never overtakes what was printed before it.
    fn read_output(&mut self) {
        let mut bytes = vec![0; 64 << 10];
        let count = self.worker.output.read(&mut bytes).unwrap_or(0);
        self.output_open = count > 0;
        self.output.extend(&bytes[..count]);
        // The end is what explains a crash.
        let excess = self.output.len().saturating_sub(self.output_allowance);
        self.output.drain(..excess);
        self.output_dropped += excess;
    }

    /// Whether it has printed `text` since the last [`take_output`](Self::take_output).
    pub fn has_printed(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.output).contains(text)
    }

    /// What it has printed since the last call.
    pub fn take_output(&mut self) -> String {
        self.output_allowance =
            (self.output_allowance - self.output.len() + STEADY_OUTPUT).min(MAX_OUTPUT);
        let text = String::from_utf8_lossy(&std::mem::take(&mut self.output)).into_owned();
        match std::mem::take(&mut self.output_dropped) {
            0 => text,
            dropped => format!("[{dropped} bytes of output left out]\n{text}"),
        }
    }
}
