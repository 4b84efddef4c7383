//! How the window talks to a session that runs elsewhere, so that no game can make the window wait.

use super::{Costs, Event, LoopStatus, Session, Updates};
use crate::runtime::{Fault, View};
use crate::state_tree::{self, Path};
use jamjack_abi::draw::Record;
use jamjack_abi::input::InputFrame;
use jamjack_abi::tables::form;
use jamjack_api::embed::snapshot;
use jamjack_render::Frame;
use jamjack_state::Value;
use serde::{Deserialize, Serialize};
use std::time::Duration;
use web_time::Instant;

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// A tick for each input.
    Step(Vec<InputFrame>),
    Seek(u64),
    SeekBy(i64),
    /// To a few seconds before a fault.
    GoBack,
    Restart,
    MarkLoop,
    /// See [`Options::language`](super::Options::language).
    SetLanguage(String),
    Commit,
    /// With a snapshot however large the state, for a game that stands still.
    CommitWhole,
    Inspect,
    /// It is made to the state as it is by then, so that nothing else goes back in time.
    Edit(Path, Edit),
    /// The last request of a session that is over.
    Leave,
    /// The last request of a session that another is to go on from.
    CarryOver,
}

/// A change to one value in the state.
#[derive(Serialize, Deserialize)]
pub enum Edit {
    SetNumber(f64),
    /// A step up or down.
    Nudge(f64),
}

/// How the session stood after a frame.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Status {
    pub tick: u64,
    pub fault: Option<Fault>,
    /// See [`Session::reach`].
    pub reach: (u64, u64),
    pub looping: LoopStatus,
    /// See [`Session::replaying`].
    pub replaying: Option<u64>,
    pub costs: Costs,
    pub history_bytes: usize,
    /// The numbers that a debugger knows the game's instance and its loader by.
    pub worker_ids: [Option<u32>; 2],
    /// Those that the game is translated into.
    pub languages: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub updates: Updates,
    pub status: Status,
}

/// The window's end. It has at most one frame outstanding, so the draw list has one user at a time.
/// Dropping it ends the session, without waiting.
pub trait SessionLink {
    /// Has the session [`serve`](Session::serve) a frame, [`reply`](Session::reply), and then do its
    /// [`after_frame`](Session::after_frame).
    fn ask(&mut self, requests: Vec<Request>, view: View);
    /// The next reply. Where it can, it waits up to `timeout` for one.
    fn reply(&mut self, timeout: Duration) -> Option<Reply>;
    /// The records of the last reply's frame, until the next [`ask`](Self::ask).
    fn records(&self, frame: &Frame) -> &[Record];
    /// Has the session [`handle`](Session::handle) a last request and reply. A game that is still busy
    /// after `timeout` is stopped.
    fn close(&mut self, last: Request, timeout: Duration);
    /// Whether it has been closed, and every reply that there will be can be taken.
    fn is_closed(&self) -> bool;
    /// How much of the game's code is compiled, from 0 to 1, while that is going on.
    fn compiling(&self) -> Option<f32> {
        None
    }
}

impl Session {
    /// Handles the requests, and draws unless the last of them did.
    pub fn serve(&mut self, requests: Vec<Request>, view: &View) {
        for request in requests {
            self.outbox.updates.frame = None;
            self.handle(request, Some(view));
        }
        if self.outbox.updates.frame.is_none() {
            self.draw(view);
        }
    }

    /// With a `view`, the last tick of a step is drawn.
    pub fn handle(&mut self, request: Request, view: Option<&View>) {
        match request {
            Request::Step(inputs) => {
                for (left, input) in (0..inputs.len()).rev().zip(&inputs) {
                    self.step(input, view.filter(|_| left == 0));
                }
            }
            Request::Seek(tick) => self.seek(tick),
            Request::SeekBy(ticks) => self.seek(self.time.tick.saturating_add_signed(ticks)),
            Request::GoBack => self.go_back(),
            Request::Restart => self.restart(),
            Request::MarkLoop => self.mark_loop(),
            Request::SetLanguage(wanted) => self.set_language(wanted),
            Request::Commit => self.commit(),
            Request::CommitWhole => self.commit_with(true),
            Request::Inspect => {
                let began = Instant::now();
                let state = self.read_tree().map(|(_, state)| state);
                self.emit(Event::Inspected(state, began.elapsed()));
            }
            Request::Edit(path, edit) => _ = self.edit_value(&path, edit),
            Request::Leave => {
                if self.options.record {
                    let replay = self.finished_replay();
                    self.emit(Event::Recorded(Box::new(replay)));
                }
                self.commit_last();
            }
            Request::CarryOver => {
                let options = self.carry_over();
                self.emit(Event::CarriedOver(Box::new(options)));
            }
        }
    }

    /// Everything since the last reply.
    pub fn reply(&mut self) -> Reply {
        self.commit_saves();
        let status = Status {
            tick: self.time.tick,
            fault: self.fault.clone(),
            reach: self.reach(),
            looping: self.time.looping.status(),
            replaying: self.replaying(),
            costs: self.costs,
            history_bytes: self.history_bytes(),
            worker_ids: self.worker_ids(),
            languages: self
                .engine
                .store
                .borrow()
                .languages(u64::MAX)
                .unwrap_or_default()
                .all,
        };
        Reply {
            updates: self.take_updates(),
            status,
        }
    }

    /// The SDK's part of the state, and the game's as a tree.
    fn read_tree(&mut self) -> Option<(Vec<u8>, Value)> {
        let whole = self.snapshot(form::WHOLE)?;
        let (sdk, game) = snapshot::split(&whole)?;
        Some((sdk.into(), Value::parse(game).ok()?))
    }

    fn edit_value(&mut self, path: &Path, edit: Edit) -> Option<()> {
        let (sdk, mut state) = self.read_tree()?;
        let value = state_tree::at_mut(&mut state, path)?;
        match edit {
            Edit::SetNumber(number) => value.set_number(number),
            Edit::Nudge(direction) => state_tree::nudge(value, direction),
        }
        let mut whole = Vec::new();
        snapshot::join(&sdk, &state.to_bytes(), &mut whole);
        self.edit(&whole);
        Some(())
    }
}
