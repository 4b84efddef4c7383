//! The page's end of the link to a session in a worker.
//!
//! An endless loop can be stopped only by ending the worker, and the session's history with it. So this end
//! keeps what another session needs to go on from the last commit.

use super::js::{Channel, shell};
use crate::protocol::{SessionAnswer, ToWorker, decode, encode};
use jamjack_abi::draw::Record;
use jamjack_player::runtime::{CrashReport, Fault, FaultKind, View};
use jamjack_player::session::{
    Event, Options, Reply, Request, SessionLink, Soundscape, Status, Updates,
};
use jamjack_render::Frame;
use std::collections::VecDeque;
use std::time::Duration;
use web_time::Instant;

pub struct WorkerLink {
    /// The game's place in the site, and the text of its game.ron.
    game: usize,
    manifest: String,
    live: bool,
    channel: Channel,
    /// How a new session would go on from this one.
    options: Options,
    status: Status,
    records: Vec<Record>,
    /// How many messages the worker has yet to answer.
    unanswered: usize,
    /// Replies that are made here, for a worker that has ended.
    made: VecDeque<Reply>,
    has_ended: bool,
    /// When to stop waiting for the last answer.
    closing: Option<Instant>,
}

impl WorkerLink {
    pub fn open(game: usize, manifest: &str, options: Options, live: bool) -> Self {
        let link = Self {
            game,
            manifest: manifest.into(),
            live,
            channel: shell().connect(Some(game), live),
            options,
            status: Status::default(),
            records: Vec::new(),
            unanswered: 0,
            made: VecDeque::new(),
            has_ended: false,
            closing: None,
        };
        link.open_session();
        link
    }

    fn open_session(&self) {
        let open = ToWorker::OpenSession {
            manifest: self.manifest.clone(),
            options: Box::new(self.options.clone()),
        };
        self.channel.send(&encode(&open), false);
    }

    /// Starts another worker, if that is what the requests call for. Returns whether it did.
    fn revive(&mut self, requests: &[Request]) -> bool {
        let restarts = requests
            .iter()
            .any(|request| matches!(request, Request::Restart));
        let goes_back = requests.iter().any(|request| {
            matches!(
                request,
                Request::GoBack | Request::Seek(_) | Request::SeekBy(_)
            )
        });
        if restarts {
            self.options.start_afresh();
        } else if !goes_back && !self.channel.is_outdated() {
            return false;
        }
        self.channel.close();
        self.channel = shell().connect(Some(self.game), self.live);
        self.has_ended = false;
        self.open_session();
        true
    }

    fn send(&mut self, message: &ToWorker) {
        self.unanswered += 1;
        self.channel.send(&encode(message), true);
    }

    fn make_reply(&mut self, updates: Updates) {
        self.made.push_back(Reply {
            updates,
            status: self.status.clone(),
        });
    }

    /// Notes it if the worker has ended, and answers for it what it had been asked.
    fn check_worker(&mut self) {
        let Some(failure) = self
            .channel
            .failure()
            .filter(|_| !self.has_ended && self.unanswered > 0)
        else {
            return;
        };
        let fault = match self.channel.has_hung() {
            true => Fault::hung(CrashReport::default()),
            false if self.status.tick == 0 => Fault::new(FaultKind::Library, failure),
            false => Fault::new(FaultKind::Crash, failure),
        };
        self.has_ended = true;
        self.unanswered = 0;
        self.status.fault = Some(fault.clone());
        let events = vec![(
            self.status.tick,
            Event::Faulted {
                fault,
                replay: None,
            },
        )];
        self.make_reply(Updates {
            events,
            soundscape: Some(Soundscape::default()),
            ..Updates::default()
        });
    }

    fn accept(
        &mut self,
        SessionAnswer {
            mut reply,
            recovery,
        }: SessionAnswer,
    ) -> Reply {
        self.unanswered = self.unanswered.saturating_sub(1);
        for (_, event) in &mut reply.updates.events {
            let Event::Commit(commit) = event else {
                continue;
            };
            commit.apply_to(&mut self.options.saves);
            if let Some(run) = &mut commit.run {
                if let Some(last) = self
                    .options
                    .resume
                    .as_ref()
                    .filter(|_| run.snapshot.is_empty())
                {
                    run.snapshot = last.snapshot.clone();
                }
                self.options.resume = Some(run.clone());
            }
        }
        self.options.resume = recovery.or(self.options.resume.take());
        if let Some(frame) = &reply.updates.frame {
            self.records
                .resize(frame.header.records as usize, Record::default());
            self.channel
                .read_records(bytemuck::cast_slice_mut(&mut self.records));
        }
        self.status = reply.status.clone();
        reply
    }
}

impl SessionLink for WorkerLink {
    fn ask(&mut self, requests: Vec<Request>, view: View) {
        if !self.has_ended {
            self.send(&ToWorker::Frame(requests, view));
        } else if self.revive(&requests) {
            self.send(&ToWorker::Frame(vec![Request::Commit], view));
        } else {
            self.make_reply(Updates::default());
        }
    }

    fn reply(&mut self, _: Duration) -> Option<Reply> {
        if let Some(answer) = self.channel.take() {
            return Some(self.accept(decode(&answer)));
        }
        self.check_worker();
        self.made.pop_front()
    }

    fn records(&self, frame: &Frame) -> &[Record] {
        &self.records[..frame.header.records as usize]
    }

    fn close(&mut self, last: Request, timeout: Duration) {
        self.closing = Some(Instant::now() + timeout);
        match last {
            Request::CarryOver if self.has_ended => {
                let events = vec![(
                    self.status.tick,
                    Event::CarriedOver(Box::new(self.options.clone())),
                )];
                self.make_reply(Updates {
                    events,
                    ..Updates::default()
                });
            }
            _ if self.has_ended => {}
            last => self.send(&ToWorker::Last(last)),
        }
    }

    fn is_closed(&self) -> bool {
        let is_answered =
            self.channel.waiting() >= self.unanswered || self.channel.failure().is_some();
        self.closing
            .is_some_and(|deadline| is_answered || deadline <= Instant::now())
    }
}

impl Drop for WorkerLink {
    fn drop(&mut self) {
        self.channel.close();
    }
}
