//! Plays one script through copies of a game, side by side, which have to agree.
//!
//! The first is played as a player would see it. Its *twin* gets the same start and input, and never draws.
//! Its *heir* lives on snapshots alone: it is restored all the time, and now and then in a new process.
//! Its *counterpart* gets the same input on the other engine, and draws now and then.

use super::files::RECORD_DEMO;
use super::flashes::{self, Flashes};
use super::pace::Pace;
use super::progress::Progress;
use super::{Report, Topic, difference};
use crate::terminal::compile_progress;
use crate::tools::headless::Headless;
use anyhow::Result;
use jamjack_abi::input::InputFrame;
use jamjack_abi::tables::form;
use jamjack_api::TICKS_PER_SECOND;
use jamjack_assets::replay::Replay;
use jamjack_native::NativeSession;
use jamjack_native::game_files::{Engine, GameFiles};
use jamjack_native::os::process::processor_time;
use jamjack_native::{DrawMemory, Home};
use jamjack_player::input::Monkey;
use jamjack_player::replays;
use jamjack_player::runtime::FaultKind;
use jamjack_player::session::Options;
use jamjack_player::task::Cancel;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

/// The ticks between comparisons, and between new processes for the heir. They are prime, so that they do
/// not keep time with anything in the game.
const COMPARE_EVERY: u64 = 7;
const REBIRTH_EVERY: u64 = COMPARE_EVERY * 43;
const MAX_DEMO_TICKS: u64 = 10 * 60 * TICKS_PER_SECOND as u64;

const COPY: [&str; 2] = ["the game", "the copy"];

const MEND_MISTAKE: &str = "Add or correct the file, or correct the name in the code. `jamjack dev` shows the same message.";
const MEND_DETERMINISM: &str = "Replays and rewinding need the same input to give the same game. Take random \
    numbers from `tick.rng` and time from `tick.count()`, use `BTreeMap` and not `HashMap`, and change \
    nothing in `draw`. `cargo clippy` finds most of these.";
const MEND_ENGINES: &str = "Saves, replays and scores have to mean the same on every system. Use the prelude's \
    `sin`, `cos` and the rest, and not std's `x.sin()` or `x.powf(y)`. Use `BTreeMap` and `BTreeSet`, as a hash \
    table's order follows the size of `usize`, which is 32 bits in wasm. `cargo clippy` finds most of these.";
const MEND_SNAPSHOT: &str = "Reloading, rewinding and Continue keep only what is serialised. A serialiser may be \
    dropping state: those of entity worlds, arenas and slot maps often leave out their free slots or their \
    order. Store that too, or use a `Pool`. Otherwise look for a `#[serde(skip)]` field, a `static` or a \
    `thread_local!` that this depends on, and make it an ordinary field, or work it out again on each tick.";
const MEND_DRAWING: &str = "Players would see placeholders or a part of the frame. Make the images smaller or \
    fewer if they do not fit, and draw less if the frame is too slow.";
const MEND_FLASHING: &str = "This can cause seizures. Keep it to three flashes a second, or to under a quarter \
    of the screen, or make it dimmer. Draw flashes with `canvas.flash`, which players can turn down.";

/// Where the input comes from.
pub enum Script {
    Monkey { seed: u64, ticks: u64 },
    Demo(Box<Replay>),
}

impl Script {
    fn ticks(&self) -> u64 {
        match self {
            Self::Monkey { ticks, .. } => *ticks,
            Self::Demo(demo) => demo.inputs.len().min(MAX_DEMO_TICKS),
        }
    }
}

pub struct Trial {
    game: GameFiles,
    options: Options,
    /// What is being played, as findings call it.
    name: String,
    ticks: u64,
    inputs: Box<dyn Iterator<Item = InputFrame>>,
    first: Headless,
    /// Each is let go once it has shown a fault.
    twin: Option<NativeSession>,
    heir: Option<NativeSession>,
    counterpart: Option<NativeSession>,
    flashes: Option<Flashes>,
    pace: Pace,
    /// Nothing reads what the copies draw, so they can share it.
    memory: Arc<DrawMemory>,
}

impl Trial {
    pub fn open(
        game: &GameFiles,
        counterpart: Option<&GameFiles>,
        options: Options,
        script: Script,
        can_draw: bool,
    ) -> Result<Self> {
        let length = script.ticks();
        let ticks = 0..length;
        let (name, options, inputs): (_, _, Box<dyn Iterator<Item = _>>) = match script {
            Script::Monkey { seed, .. } => {
                let mut monkey = Monkey::new(&game.manifest, seed);
                let inputs = Box::new(ticks.map(move |_| monkey.next_frame()));
                (
                    format!("`run --monkey --seed {seed}`"),
                    Options { seed, ..options },
                    inputs,
                )
            }
            Script::Demo(demo) => {
                let options = Options {
                    replay: Some(Replay::clone(&demo)),
                    ..options
                };
                (
                    "the demo".into(),
                    options,
                    Box::new(ticks.map_while(move |tick| demo.inputs.get(tick).copied())),
                )
            }
        };
        let memory = Arc::new(DrawMemory::new()?);
        let open_copy = |game| {
            NativeSession::open_with_progress(
                game,
                options.clone(),
                memory.clone(),
                Cancel::default(),
                compile_progress(),
            )
        };
        Ok(Self {
            first: Headless::open_quietly(game.clone(), options.clone())?,
            twin: Some(open_copy(game)),
            heir: None,
            counterpart: counterpart.map(open_copy),
            flashes: can_draw.then(Flashes::new),
            pace: Pace::default(),
            game: game.clone(),
            options,
            name,
            ticks: length,
            inputs,
            memory,
        })
    }

    /// Breaks if there is no point in playing any more.
    pub fn play(mut self, report: &mut Report, home: &Home) -> ControlFlow<()> {
        let mut progress = Progress::start(format!("Playing {}", self.name), self.ticks, "ticks");
        self.heir = self.new_heir();
        while self.first.session.fault().is_none()
            && !self.pace.is_hopeless()
            && let Some(input) = self.inputs.next()
        {
            self.step(&input);
            self.watch_flashes(report);
            if self.first.session.tick().is_multiple_of(COMPARE_EVERY) {
                self.compare(report);
            }
            report.ticks += 1;
            progress.advance();
        }
        self.compare(report);
        self.first.take_updates();
        self.pace.judge(&self.name, report);
        self.first
            .problems
            .iter()
            .for_each(|problem| report.error(Topic::Asset, problem, MEND_MISTAKE));
        if let Some(tick) = self.first.diverged_at {
            let what = format!(
                "the demo has drifted from its recording by tick {tick}, so the game has changed since"
            );
            report.error(
                Topic::Demo,
                what,
                format!("Record it again: {RECORD_DEMO}."),
            );
        }
        self.report_fault(report, home);
        let stopped = self.first.session.fault().is_some() || self.pace.is_hopeless();
        if stopped {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn step(&mut self, input: &InputFrame) {
        let worked =
            |first: &Headless| first.session.worker_ids()[0].map_or(Duration::ZERO, processor_time);
        let before = worked(&self.first);
        self.first.step(input);
        let costs = self.first.session.costs();
        self.pace.add(
            costs.update + costs.draw,
            worked(&self.first).saturating_sub(before),
        );
        for copy in [&mut self.twin, &mut self.heir, &mut self.counterpart]
            .into_iter()
            .flatten()
        {
            copy.step(input, None);
            copy.take_updates();
        }
    }

    /// A new process that knows only the first's snapshot.
    fn new_heir(&mut self) -> Option<NativeSession> {
        // As the start of a replay, a snapshot keeps its own copy of the saves.
        let start = Replay {
            snapshot: Some(self.first.session.snapshot(form::WHOLE)?),
            language: self
                .options
                .replay
                .as_ref()
                .and_then(|demo| demo.language.clone()),
            ..Replay::default()
        };
        let options = Options {
            replay: Some(start),
            ..self.options.clone()
        };
        Some(NativeSession::open(
            &self.game,
            options,
            self.memory.clone(),
            Cancel::default(),
        ))
    }

    fn compare(&mut self, report: &mut Report) {
        let Some(expected) = self.first.session.snapshot(form::FINGERPRINT) else {
            return;
        };
        let tick = self.first.session.tick();
        let name = &self.name;
        let departure = |copy: &mut Option<NativeSession>, names: [&str; 2]| {
            let copy = copy.as_mut()?;
            match copy.snapshot(form::FINGERPRINT) {
                Some(state) => {
                    (state != expected).then(|| difference::first(&expected, &state, names))
                }
                None => Some(format!("{} stops ({})", names[1], copy.fault()?)),
            }
        };
        if let Some(how) = departure(&mut self.twin, COPY) {
            let what = format!(
                "the game is not deterministic: by tick {tick} of a second go at {name}, {how}"
            );
            report.error(Topic::Determinism, what, MEND_DETERMINISM);
            self.twin = None;
            self.heir = None;
            self.counterpart = None;
            return;
        }
        let engines = match self.game.engine {
            Engine::Native => ["native", "wasm"],
            Engine::Wasm => ["wasm", "native"],
        };
        self.counterpart
            .iter_mut()
            .for_each(|other| other.draw(&self.first.view));
        if let Some(how) = departure(&mut self.counterpart, engines) {
            let what =
                format!("the two engines play it differently: by tick {tick} of {name}, {how}");
            report.error(Topic::Engines, what, MEND_ENGINES);
            self.counterpart = None;
        }
        if let Some(how) = departure(&mut self.heir, COPY) {
            let what = format!(
                "a snapshot misses some state: once restored, by tick {tick} of {name}, {how}"
            );
            report.error(Topic::Snapshot, what, MEND_SNAPSHOT);
            self.heir = None;
        } else if self.heir.is_some() && tick.is_multiple_of(REBIRTH_EVERY) {
            self.heir = self.new_heir();
        } else if let Some(heir) = &mut self.heir
            && let Some(state) = heir.snapshot(form::WHOLE)
        {
            heir.edit(&state);
        }
    }

    fn watch_flashes(&mut self, report: &mut Report) {
        let Some(flashes) = self
            .flashes
            .as_mut()
            .filter(|_| self.first.session.fault().is_none())
        else {
            return;
        };
        match self
            .first
            .screenshot_at(flashes::SIZE)
            .map(|frame| flashes.add(&frame))
        {
            Ok(None) => return,
            Ok(Some(share)) => {
                let tick = self.first.session.tick();
                let percent = (share * 100.0).round();
                let what = format!(
                    "{percent}% of the screen flashes more than three times in the second before tick {tick} of {}",
                    self.name
                );
                report.error(Topic::Flashing, what, MEND_FLASHING);
            }
            Err(error) => {
                let tick = self.first.session.tick();
                let what = format!("tick {tick} of {} cannot be drawn: {error:#}", self.name);
                report.error(Topic::Drawing, what, MEND_DRAWING);
            }
        }
        self.flashes = None;
    }

    fn report_fault(&self, report: &mut Report, home: &Home) {
        let Some(fault) = self.first.session.fault() else {
            return;
        };
        match fault.kind {
            FaultKind::Asset => report.error(Topic::Asset, fault, MEND_MISTAKE),
            FaultKind::Crash => {
                let replay = self.first.crash_replay.as_ref();
                let kept = replay
                    .and_then(|replay| replays::keep_crash(home, replay, &self.game.manifest).ok());
                let mend = kept.map_or("Start at the place that is named.".into(), |path| {
                    format!("Watch it happen with `jamjack play . --replay {path}`.")
                });
                let tick = self.first.session.tick();
                report.error(
                    Topic::Crash,
                    format!("after {tick} ticks of {}: {fault}", self.name),
                    mend,
                );
            }
            _ => report.error(
                Topic::Library,
                fault,
                "None of the game can be played until this is put right.",
            ),
        }
    }
}
