//! One game being played: its runner, its assets and its past. Every call blocks, and none fails: what
//! goes wrong becomes a [`Fault`], from which a reload or a rewind recovers.

mod commands;
mod commit;
mod history;
mod news;
mod recording;
mod reload;
mod saves;
mod thread;
mod travel;
pub mod watch;

pub use commit::{BuildId, Commit, Persistence, Run};
pub use news::{Cue, Event, Migration, News, Soundscape};
pub use thread::{Order, Reply, SessionThread, Status, Waker};
pub use travel::Looping;

use crate::assets::{AssetStore, Loader};
use crate::catalog::{GameFiles, Origin};
use crate::frame::DrawMemory;
use crate::printable::{printable, printable_within};
use crate::runner::protocol::{Confinement, Done, Request, Saves, View};
use crate::runner::{Build, Fault, FaultKind, Launcher, Library, Runner, Vacant};
use crate::supervisor::Cancel;
use commands::Heed;
use commit::Committed;
use history::{Checkpoint, History};
use jamjack_abi::input::InputFrame;
use jamjack_abi::tables::form;
use jamjack_api::embed::snapshot;
use jamjack_api::glam::UVec2;
use jamjack_assets::replay::Replay;
use recording::Recording;
use saves::SaveBook;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How a session begins.
#[derive(Clone)]
pub struct Options {
    pub seed: u64,
    /// Whether a restart uses the same seed again.
    pub fixed_seed: bool,
    pub saves: Saves,
    /// A run to continue.
    pub resume: Option<Run>,
    pub persistence: Persistence,
    /// Gives the start and the input, in place of all the above. Live input follows its end.
    pub replay: Option<Replay>,
    /// Whether the whole run is kept for [`Session::replay`].
    pub record: bool,
    pub confinement: Confinement,
    /// For `dev`: a debugger may attach, and a rewind may pass a save.
    pub developer: bool,
}

impl Options {
    /// A sandboxed new game with no saves.
    pub fn new(game: &GameFiles, seed: Option<u64>) -> Self {
        let trusted = matches!(game.origin, Origin::Included | Origin::Source);
        Self {
            seed: seed.unwrap_or_else(fresh_seed),
            fixed_seed: seed.is_some(),
            saves: Saves::new(),
            resume: None,
            persistence: Persistence::Nothing,
            replay: None,
            record: false,
            confinement: if trusted {
                Confinement::BestEffort
            } else {
                Confinement::Required
            },
            developer: false,
        }
    }
}

/// Short enough to read out to a friend.
fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 1_000_000_000
}

/// How long the last tick and the last snapshot took.
#[derive(Clone, Copy, Default)]
pub struct Costs {
    pub update: Duration,
    pub draw: Duration,
    pub snapshot: Duration,
    pub snapshot_bytes: usize,
}

pub struct Session {
    game: GameFiles,
    options: Options,
    launcher: Launcher,
    store: AssetStore,
    library: Option<Arc<Library>>,
    /// Holds the state after `tick` ticks. There is a runner or a fault, never both.
    runner: Option<Runner>,
    fault: Option<Fault>,
    /// The state that a restore has just failed on, until the fault is reported.
    fatal_state: Option<Vec<u8>>,
    /// Runs past ticks on the build that they ran on.
    past_runner: Option<Runner>,
    /// The runner that the last reload replaced, until its successor's first frame is out.
    retired: Option<Runner>,
    /// Under `dev` a reload is sure to come, so its process is started ahead of it.
    vacant: Option<Vacant>,
    tick: u64,
    history: History,
    /// Whether the state was brought back from the history, and play has yet to branch from it.
    rewound: bool,
    looping: Looping,
    recording: Recording,
    saves: SaveBook,
    committed: Committed,
    /// The last tick whose state was drawn without a fault.
    last_drawn: u64,
    soundscape: Soundscape,
    problems: Vec<String>,
    costs: Costs,
    news: News,
}

impl Session {
    /// Loads and starts a game. Its processes die with the calling thread.
    pub fn open(
        game: GameFiles,
        mut options: Options,
        memory: Arc<DrawMemory>,
        cancel: Cancel,
    ) -> Self {
        if let Some(replay) = &options.replay {
            (options.seed, options.fixed_seed) = (replay.seed, true);
            options.saves = replay.saves.clone();
            options.resume = replay
                .snapshot
                .as_deref()
                .map(|state| Run::from_snapshot(state.into()));
        }
        let (confinement, debuggable) = (options.confinement, options.developer);
        let mut session = Self {
            store: AssetStore::new(Loader::new(&game.assets, cancel.clone())),
            launcher: Launcher {
                manifest: game.manifest.clone(),
                memory,
                confinement,
                debuggable,
                cancel,
            },
            library: None,
            runner: None,
            fault: None,
            fatal_state: None,
            past_runner: None,
            retired: None,
            vacant: None,
            tick: 0,
            history: History::default(),
            rewound: false,
            looping: Looping::Off,
            recording: Recording::default(),
            saves: SaveBook::new(std::mem::take(&mut options.saves)),
            committed: Committed::default(),
            last_drawn: 0,
            soundscape: Soundscape::default(),
            problems: Vec::new(),
            costs: Costs::default(),
            news: News::default(),
            game,
            options,
        };
        session.attempt(|session| {
            let vacant = Vacant::start();
            session.store.warm_up();
            session.library = Some(Arc::new(Library::read(&session.game.library)?));
            session.runner = Some(session.launcher.load(
                vacant,
                session.build()?,
                &mut session.store,
            )?);
            session.begin()
        });
        session
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    pub fn costs(&self) -> Costs {
        self.costs
    }

    /// The runner's process and the asset loader's, where they are running.
    pub fn processes(&self) -> [Option<u32>; 2] {
        [
            self.runner.as_ref().map(Runner::id),
            self.store.loader().id(),
        ]
    }

    pub fn take_news(&mut self) -> News {
        News {
            pictures: self.store.take_pictures(),
            ..std::mem::take(&mut self.news)
        }
    }

    /// Runs one tick, and draws if there is a `view`. A replay or a marked loop overrides `input`.
    pub fn step(&mut self, input: &InputFrame, view: Option<&View>) {
        if self.runner.is_none() {
            return;
        }
        let (mut journalled, heed) = (None, self.looping.heed());
        let stepped = self.prepare_step().and_then(|()| {
            let input = *journalled.insert(self.scripted_input().unwrap_or(*input));
            let done = self.call(&Request::Step {
                inputs: vec![input],
                draw: view.cloned(),
            })?;
            self.take_frame(&done, view)?;
            self.costs.update = Duration::from_micros(done.update_micros.into());
            self.history.push_input(input);
            self.tick += 1;
            if view.is_some() {
                self.last_drawn = self.tick;
            }
            self.obey(done.commands, heed);
            journalled = None;
            self.check_replay()
        });
        if let Err(fault) = stepped {
            self.fail(fault, journalled);
        }
    }

    /// Draws the present state again.
    pub fn draw(&mut self, view: &View) {
        self.attempt_running(|session| {
            let done = session.call(&Request::Step {
                inputs: Vec::new(),
                draw: Some(view.clone()),
            })?;
            session.take_frame(&done, Some(view))?;
            session.last_drawn = session.tick;
            session.sort(done.commands, Heed::State);
            Ok(())
        });
    }

    /// Takes a snapshot if one is due. Call it once a frame has been handed over, so that none waits for it.
    pub fn remember(&mut self) {
        self.retired = None;
        if self.options.developer {
            self.vacant.get_or_insert_with(Vacant::start);
        }
        let Costs {
            update,
            draw,
            snapshot,
            snapshot_bytes,
        } = self.costs;
        let spacing = history::spacing(snapshot_bytes, snapshot, update + draw);
        if !self.rewound
            && self
                .history
                .before(self.tick)
                .is_none_or(|last| self.tick - last.tick >= spacing)
        {
            self.attempt_running(|session| {
                let checkpoint = session.capture(false)?;
                session.keep(checkpoint);
                Ok(())
            });
        }
    }

    /// Starts again from `new`, with the latest saves.
    pub fn restart(&mut self) {
        self.commit_last();
        if !self.options.fixed_seed {
            self.options.seed = fresh_seed();
        }
        (self.options.resume, self.options.replay) = (None, None);
        self.attempt(Self::begin);
    }

    /// The state in one of the ABI's forms, unless the game has stopped.
    pub fn snapshot(&mut self, form: u32) -> Option<Vec<u8>> {
        self.attempt_running(|session| Ok(session.call(&Request::Snapshot(form))?.bytes.into_vec()))
    }

    fn begin(&mut self) -> Result<(), Fault> {
        self.tick = 0;
        self.last_drawn = 0;
        self.rewound = false;
        self.looping = Looping::Off;
        self.history = History::default();
        self.past_runner = None;
        self.saves.begin();
        self.committed = Committed::default();
        self.recording = Recording::from_seed(self.options.seed, self.saves.latest().clone());
        self.ensure_runner()?;
        if let Some(run) = self.options.resume.clone()
            && !self.continue_run(&run)?
        {
            self.options.resume = None;
            self.tell(Event::RunOutdated);
        }
        if self.options.resume.is_none() {
            self.committed.is_new_run = true;
            let done = self.call(&Request::Start {
                seed: self.options.seed,
                saves: self.saves.latest().clone(),
            })?;
            self.obey(done.commands, Heed::Everything);
            let first = self.capture(true)?;
            self.keep(first);
        }
        self.tell(Event::Started);
        Ok(())
    }

    fn build(&self) -> Result<Build, Fault> {
        let missing = || {
            self.fault
                .clone()
                .unwrap_or_else(|| Fault::new(FaultKind::Library, "There is no library."))
        };
        Ok(Build {
            library: self.library.clone().ok_or_else(missing)?,
            assets: self.store.generation(),
        })
    }

    /// Starts a runner for the present build, with no state yet, unless there is one.
    fn ensure_runner(&mut self) -> Result<(), Fault> {
        if self.runner.is_none() {
            self.runner = Some(self.launcher.launch(self.build()?, &mut self.store)?);
        }
        self.fault = None;
        Ok(())
    }

    fn call(&mut self, request: &Request) -> Result<Done, Fault> {
        let runner = self
            .runner
            .as_mut()
            .ok_or_else(|| Fault::misbehaved("it is not running"))?;
        let (result, output) = (runner.call(request, &mut self.store), runner.take_output());
        if !output.is_empty() {
            self.tell(Event::Output(printable(&output)));
        }
        for error in self.store.take_errors() {
            self.problem(&error.to_string());
        }
        result
    }

    /// Gives the runner a state, and returns what of it did not survive.
    fn restore(&mut self, state: &[u8]) -> Result<Migration, Fault> {
        const MAX_PATHS: usize = 200;
        let done = self.call(&Request::Restore(state.to_vec().into()));
        let done = done.inspect_err(|_| self.fatal_state = Some(state.into()))?;
        self.obey(done.commands, Heed::State);
        let mut migration = Migration::default();
        for line in String::from_utf8_lossy(&done.bytes).lines().take(MAX_PATHS) {
            match line.strip_prefix(snapshot::DROPPED) {
                Some(path) => migration.dropped.push(printable_within(path, 200)),
                None => migration.reset.push(printable_within(line, 200)),
            }
        }
        Ok(migration)
    }

    fn tell_of(&mut self, migration: Migration) {
        if !migration.reset.is_empty() || !migration.dropped.is_empty() {
            self.tell(Event::Migrated(migration));
        }
    }

    fn capture(&mut self, forced: bool) -> Result<Checkpoint, Fault> {
        let began = Instant::now();
        let state: Arc<[u8]> = self.call(&Request::Snapshot(form::WHOLE))?.bytes[..].into();
        (self.costs.snapshot, self.costs.snapshot_bytes) = (began.elapsed(), state.len());
        Ok(Checkpoint {
            tick: self.tick,
            state,
            build: self.build()?,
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
        self.forget_after(checkpoint.tick);
        self.committed.forget_from(checkpoint.tick);
        self.recording = Recording::from_checkpoint(&checkpoint);
        self.keep(checkpoint);
    }

    fn keep(&mut self, checkpoint: Checkpoint) {
        let input_needed = if self.options.record {
            Some(0)
        } else {
            self.looping.mark()
        };
        self.history.insert(checkpoint, input_needed);
    }

    fn take_frame(&mut self, done: &Done, view: Option<&View>) -> Result<(), Fault> {
        if let Some(view) = view {
            let frame = self.launcher.memory.read(
                UVec2::from(self.game.manifest.size).as_vec2(),
                view.resolution,
            );
            self.news.frame = Some(frame.map_err(Fault::misbehaved)?);
            self.costs.draw = Duration::from_micros(done.draw_micros.into());
        }
        Ok(())
    }

    fn attempt<T>(&mut self, action: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Option<T> {
        action(self).map_err(|fault| self.fail(fault, None)).ok()
    }

    fn attempt_running<T>(
        &mut self,
        action: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Option<T> {
        self.runner.as_ref()?;
        self.attempt(action)
    }

    /// `fatal_input` is that of the tick which did not finish.
    fn fail(&mut self, fault: Fault, fatal_input: Option<InputFrame>) {
        // The draw memory may hold half of a frame.
        (self.runner, self.news.frame) = (None, None);
        let fatal_state = self.fatal_state.take();
        let replay = (fault.kind == FaultKind::Crash).then(|| {
            let mut replay = self.replay();
            if fatal_state.is_some() {
                (replay.snapshot, replay.inputs, replay.checkpoints) =
                    (fatal_state, Default::default(), Default::default());
            }
            replay
                .inputs
                .push(fatal_input.unwrap_or_else(InputFrame::idle), 1);
            Box::new(replay)
        });
        self.obey(Vec::new(), Heed::State);
        if fault.in_draw {
            // Of several ticks only the last is drawn, so any state since the last frame may be the bad one.
            self.tick = self.last_drawn.clamp(self.reach().0, self.tick);
        }
        self.fault = Some(fault.clone());
        self.tell(Event::Faulted { fault, replay });
    }

    fn tell(&mut self, event: Event) {
        self.news.events.push((self.tick, event));
    }
}
