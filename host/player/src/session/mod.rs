//! One game being played: its code, its assets and its past. Every call blocks, and none fails: what
//! goes wrong becomes a [`Fault`], from which a reload or a rewind recovers.

mod commands;
mod commit;
mod engine;
mod history;
mod link;
mod options;
mod outbox;
mod recording;
mod reload;
mod saves;
mod travel;
mod wire;

pub use commit::{BuildId, Commit, Persistence, Run};
pub use link::{Edit, Reply, Request, SessionLink, Status};
pub use options::Options;
pub use outbox::{Cue, Event, Migration, Soundscape, Updates};
pub use travel::LoopStatus;

use crate::assets::Loader;
use crate::printable::{printable, printable_within};
use crate::runtime::{Call, Code, Done, Fault, FaultKind, View};
use commands::CommandFilter;
use commit::Committed;
use engine::Engine;
use history::{Checkpoint, History};
use jamjack_abi::input::InputFrame;
use jamjack_abi::tables::form;
use jamjack_api::embed::snapshot;
use jamjack_api::glam::UVec2;
use jamjack_assets::manifest::Manifest;
use outbox::Outbox;
use recording::Recording;
use saves::SaveBook;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use travel::Looping;
use web_time::Instant;

/// How long the last tick and the last snapshot took.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Costs {
    pub update: Duration,
    pub draw: Duration,
    pub snapshot: Duration,
    pub snapshot_bytes: usize,
}

/// Where in time a run is, and all of its past. A restart begins a new one.
#[derive(Default)]
struct Timeline {
    /// The running instance holds the state after this many ticks.
    tick: u64,
    /// The last tick whose state was drawn without a fault.
    last_drawn: u64,
    history: History,
    /// Whether the state was brought back from the history, and play has yet to branch from it.
    rewound: bool,
    looping: Looping,
    recording: Recording,
    committed: Committed,
}

pub struct Session {
    manifest: Arc<Manifest>,
    options: Options,
    engine: Engine,
    /// There is a running instance or a fault, never both.
    fault: Option<Fault>,
    /// The state that a restore has just failed on, until the fault is reported.
    fatal_state: Option<Vec<u8>>,
    time: Timeline,
    saves: SaveBook,
    costs: Costs,
    outbox: Outbox,
}

impl Session {
    /// Loads and starts a game. If its code could not be read, it waits for a [`reload`](Self::reload).
    pub fn open(
        manifest: Arc<Manifest>,
        mut options: Options,
        code: Result<Rc<dyn Code>, Fault>,
        loader: Box<dyn Loader>,
    ) -> Self {
        options.start_as_replay_does();
        let mut session = Self {
            manifest,
            saves: SaveBook::new(std::mem::take(&mut options.saves)),
            options,
            engine: Engine::new(loader),
            fault: None,
            fatal_state: None,
            time: Timeline::default(),
            costs: Costs::default(),
            outbox: Outbox::default(),
        };
        session
            .engine
            .store
            .borrow_mut()
            .set_language(session.options.language.clone());
        session.attempt(|session| {
            session.engine.code = Some(code?);
            session.begin()
        });
        session
    }

    pub fn tick(&self) -> u64 {
        self.time.tick
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    pub fn costs(&self) -> Costs {
        self.costs
    }

    /// See [`Status::worker_ids`].
    pub fn worker_ids(&self) -> [Option<u32>; 2] {
        self.engine.worker_ids()
    }

    /// Whether anything has happened since the updates were last taken.
    pub fn has_events(&self) -> bool {
        !self.outbox.updates.events.is_empty()
    }

    pub fn take_updates(&mut self) -> Updates {
        Updates {
            uploads: self.engine.store.borrow_mut().take_uploads(),
            ..std::mem::take(&mut self.outbox.updates)
        }
    }

    /// Runs one tick, and draws if there is a `view`. A replay or a marked loop overrides `input`.
    pub fn step(&mut self, input: &InputFrame, view: Option<&View>) {
        if self.engine.running.is_none() {
            return;
        }
        let filter = self.time.looping.command_filter();
        let mut unfinished = None;
        let stepped = self.prepare_step().and_then(|()| {
            let input = *unfinished.insert(self.scripted_input().unwrap_or(*input));
            let done = self.call(&Call::Step {
                inputs: vec![input],
                draw: view.cloned(),
            })?;
            view.iter()
                .try_for_each(|view| self.take_frame(&done, view, self.time.tick + 1))?;
            self.costs.update = Duration::from_micros(done.update_micros.into());
            self.time.history.push_input(input);
            self.time.tick += 1;
            self.apply_commands(done.commands, filter);
            unfinished = None;
            self.check_replay()
        });
        if let Err(fault) = stepped {
            self.fail(fault, unfinished);
        }
    }

    /// Draws the present state again.
    pub fn draw(&mut self, view: &View) {
        self.attempt_running(|session| {
            let done = session.call(&Call::Step {
                inputs: Vec::new(),
                draw: Some(view.clone()),
            })?;
            session.take_frame(&done, view, session.time.tick)?;
            session.dispatch_commands(done.commands, CommandFilter::Declared);
            Ok(())
        });
    }

    /// Takes a snapshot if one is due. Call it once a frame has been handed over, so that none waits for it.
    pub fn after_frame(&mut self) {
        self.engine.after_frame(self.options.developer);
        let Costs {
            update,
            draw,
            snapshot,
            snapshot_bytes,
        } = self.costs;
        let spacing = history::spacing(snapshot_bytes, snapshot, update + draw);
        let Timeline {
            tick,
            rewound,
            history,
            ..
        } = &self.time;
        if !rewound
            && history
                .before(*tick)
                .is_none_or(|last| tick - last.tick >= spacing)
        {
            self.attempt_running(|session| {
                let checkpoint = session.capture(false)?;
                session.keep(checkpoint);
                Ok(())
            });
        }
    }

    /// The latest snapshot in the history that is not ahead of the present.
    pub fn last_snapshot(&self) -> Option<Arc<[u8]>> {
        Some(self.time.history.before(self.time.tick)?.state.clone())
    }

    /// Starts again from `new`, with the latest saves.
    pub fn restart(&mut self) {
        self.commit_last();
        self.options.start_afresh();
        self.attempt(Self::begin);
    }

    /// The state in one of the ABI's forms, unless the game has stopped.
    pub fn snapshot(&mut self, form: u32) -> Option<Vec<u8>> {
        self.attempt_running(|session| Ok(session.call(&Call::Snapshot(form))?.bytes.into_vec()))
    }

    /// Reports a mistake, unless it has been already.
    pub fn problem(&mut self, message: &str) {
        self.outbox.problem(self.time.tick, message);
    }

    /// Adds an event to the updates.
    pub fn emit(&mut self, event: Event) {
        self.outbox.updates.events.push((self.time.tick, event));
    }

    fn begin(&mut self) -> Result<(), Fault> {
        let seed = self.options.seed;
        self.time = Timeline {
            recording: Recording::from_seed(seed, self.saves.latest().clone()),
            ..Timeline::default()
        };
        self.engine.past = None;
        self.saves.begin();
        self.ensure_running()?;
        if let Some(run) = self.options.resume.clone()
            && !self.continue_run(&run)?
        {
            self.options.resume = None;
            self.emit(Event::RunOutdated);
        }
        if self.options.resume.is_none() {
            self.time.committed.is_new_run = true;
            let done = self.call(&Call::Start {
                seed,
                saves: self.saves.latest().clone(),
            })?;
            self.apply_commands(done.commands, CommandFilter::All);
            let first = self.capture(true)?;
            self.keep(first);
        }
        self.emit(Event::Started);
        Ok(())
    }

    /// Launches the present build, with no state yet, unless it is running.
    fn ensure_running(&mut self) -> Result<(), Fault> {
        if self.engine.running.is_none() {
            let build = self
                .engine
                .build()
                .map_err(|missing| self.fault.clone().unwrap_or(missing))?;
            self.engine.running = Some(self.engine.launch(build)?);
        }
        self.fault = None;
        Ok(())
    }

    fn call(&mut self, call: &Call) -> Result<Done, Fault> {
        let runner = self.engine.running()?;
        let result = runner.call(call);
        let output = runner.instance.take_output();
        if !output.is_empty() {
            self.emit(Event::Output(printable(&output)));
        }
        self.report_asset_errors();
        result
    }

    fn report_asset_errors(&mut self) {
        let errors = self.engine.store.borrow_mut().take_errors();
        for error in errors {
            self.problem(&error.to_string());
        }
    }

    /// Gives the instance a state, and returns what of it did not survive.
    fn restore(&mut self, state: &[u8]) -> Result<Migration, Fault> {
        const MAX_PATHS: usize = 200;
        let done = self.call(&Call::Restore(state.to_vec().into()));
        let done = done.inspect_err(|_| self.fatal_state = Some(state.into()))?;
        self.apply_commands(done.commands, CommandFilter::Declared);
        let mut migration = Migration::default();
        for line in String::from_utf8_lossy(&done.bytes).lines().take(MAX_PATHS) {
            match line.strip_prefix(snapshot::DROPPED) {
                Some(path) => migration.dropped.push(printable_within(path, 200)),
                None => migration.reset.push(printable_within(line, 200)),
            }
        }
        Ok(migration)
    }

    fn emit_losses(&mut self, migration: Migration) {
        if !migration.reset.is_empty() || !migration.dropped.is_empty() {
            self.emit(Event::Migrated(migration));
        }
    }

    fn capture(&mut self, forced: bool) -> Result<Checkpoint, Fault> {
        let began = Instant::now();
        let state: Arc<[u8]> = self.call(&Call::Snapshot(form::WHOLE))?.bytes[..].into();
        self.costs.snapshot = began.elapsed();
        self.costs.snapshot_bytes = state.len();
        Ok(Checkpoint {
            tick: self.time.tick,
            state,
            build: self.engine.build()?,
            forced,
        })
    }

    /// Marks the present state as one that input alone did not lead to.
    fn force_checkpoint(&mut self) -> Result<(), Fault> {
        let checkpoint = self.capture(true)?;
        self.branch_at(checkpoint);
        Ok(())
    }

    /// Forgets all after `checkpoint`, and carries on from it.
    fn branch_at(&mut self, checkpoint: Checkpoint) {
        self.time.forget_after(checkpoint.tick);
        self.time.committed.forget_from(checkpoint.tick);
        self.time.recording = Recording::from_checkpoint(&checkpoint);
        self.keep(checkpoint);
    }

    fn keep(&mut self, checkpoint: Checkpoint) {
        let input_needed = if self.options.record {
            Some(0)
        } else {
            self.time.looping.mark()
        };
        self.time.history.insert(checkpoint, input_needed);
    }

    /// Takes what a call drew, which was the state after `tick` ticks.
    fn take_frame(&mut self, done: &Done, view: &View, tick: u64) -> Result<(), Fault> {
        let screen = UVec2::from(self.manifest.size).as_vec2();
        self.outbox.updates.frame = Some(self.engine.running()?.frame(screen, view.resolution)?);
        self.report_asset_errors();
        self.costs.draw = Duration::from_micros(done.draw_micros.into());
        self.time.last_drawn = tick;
        Ok(())
    }

    fn attempt<T>(&mut self, action: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Option<T> {
        action(self).map_err(|fault| self.fail(fault, None)).ok()
    }

    fn attempt_running<T>(
        &mut self,
        action: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Option<T> {
        self.engine.running.as_ref()?;
        self.attempt(action)
    }

    /// `fatal_input` is that of the tick which did not finish.
    fn fail(&mut self, fault: Fault, fatal_input: Option<InputFrame>) {
        self.engine.running = None;
        // The draw list may hold half of a frame.
        self.outbox.updates.frame = None;
        let fatal_state = self.fatal_state.take();
        let replay = (fault.kind == FaultKind::Crash).then(|| {
            let mut replay = self.replay();
            if fatal_state.is_some() {
                replay.snapshot = fatal_state;
                replay.inputs = Default::default();
                replay.checkpoints.clear();
            }
            replay
                .inputs
                .push(fatal_input.unwrap_or_else(InputFrame::idle), 1);
            Box::new(replay)
        });
        self.outbox.declare(Soundscape::default());
        if fault.in_draw {
            // Of several ticks only the last is drawn, so any state since the last frame may be the bad one.
            self.time.tick = self.time.last_drawn.clamp(self.reach().0, self.time.tick);
        }
        self.fault = Some(fault.clone());
        self.emit(Event::Faulted { fault, replay });
    }
}
