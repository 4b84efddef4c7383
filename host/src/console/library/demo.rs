//! Plays the chosen game's demo replay, muted, over and over.

use super::covers::safe_loader;
use super::scan::Entry;
use crate::catalog::GameFiles;
use crate::console::{Console, Running, viewport};
use crate::errand::Errand;
use crate::gl::{Area, Output, Renderer};
use crate::profile::Scaling;
use crate::runner::protocol::{Confinement, View};
use crate::runner::{FaultKind, Library};
use crate::session::Options;
use crate::supervisor::Cancel;
use anyhow::Result;
use jamjack_abi::input::InputFrame;
use jamjack_assets::replay::Replay;
use std::time::{Duration, Instant};

/// How long a cover shows first, which also keeps a run along the shelf from starting games.
const DWELL: Duration = Duration::from_millis(900);
/// How long a frame waits for the demo. A slow game must not make the library slow.
const PATIENCE: Duration = Duration::from_millis(5);
const FADE_TICKS: u64 = 20;

#[derive(Default)]
enum Stage {
    /// There is no game, or it has no demo that plays.
    #[default]
    Over,
    Waiting(Instant),
    /// The error is why the game's library cannot be loaded.
    Loading(Errand<Result<Option<Replay>, String>>),
    /// With the replay's length.
    Playing(Box<Running>, u64),
}

#[derive(Default)]
pub struct Demo {
    /// That of the game.
    stamp: Option<u64>,
    stage: Stage,
}

impl Demo {
    /// Follows `entry`, to be shown in `area`. Returns its id and the cause if it turns out to be broken.
    pub fn advance(
        &mut self,
        entry: Option<&Entry>,
        ticks: u32,
        area: Area,
        console: &mut Console,
    ) -> Option<(String, String)> {
        let entry = entry.filter(|entry| entry.broken.is_none());
        if self.stamp != entry.map(|entry| entry.stamp) {
            self.stamp = entry.map(|entry| entry.stamp);
            self.enter(entry.map_or(Stage::Over, |_| Stage::Waiting(Instant::now() + DWELL)));
        }
        let game = entry?.game.as_ref().ok()?;
        let (next, broken) = match self.next(game, ticks, area, console)? {
            Ok(stage) => (stage, None),
            Err(cause) => (Stage::Over, Some((game.manifest.id.clone(), cause))),
        };
        self.enter(next);
        broken
    }

    /// Does this stage's work, and returns the one that follows if it is over.
    fn next(
        &mut self,
        game: &GameFiles,
        ticks: u32,
        area: Area,
        console: &mut Console,
    ) -> Option<Result<Stage, String>> {
        let trusted = console.trusted.contains(&game.key);
        match &mut self.stage {
            Stage::Waiting(until) if *until <= Instant::now() => {
                let game = game.clone();
                Some(Ok(Stage::Loading(Errand::start(
                    console.window.waker(),
                    move |cancel| load(&game, trusted, cancel),
                ))))
            }
            Stage::Over | Stage::Waiting(_) => None,
            Stage::Loading(errand) => Some(errand.take()?.map(|replay| {
                let open = |replay: Replay| {
                    let (length, mut options) = (replay.inputs.len(), Options::new(game, None));
                    options.replay = Some(replay);
                    if trusted {
                        options.confinement = Confinement::BestEffort;
                    }
                    let running =
                        Running::open(game.clone(), options, console.window.renderer(), None)
                            .ok()?;
                    Some(Stage::Playing(Box::new(running), length))
                };
                replay.and_then(open).unwrap_or_default()
            })),
            Stage::Playing(running, _) => {
                if running.busy_for().is_none() {
                    running.step(vec![InputFrame::default(); ticks as usize]);
                }
                let resolution = viewport::resolution(
                    &game.manifest,
                    viewport::fit(&game.manifest, area, Scaling::Fit),
                );
                let (shake, flash) = console.profile.settings().shake_and_flash();
                let bindings = console
                    .profile
                    .bindings(game)
                    .0
                    .prompts(console.navigator.pad.is_some(), console.window.key_labels());
                // Its sounds, saves and scores are all in the news, which goes nowhere.
                running.advance(
                    View {
                        resolution,
                        shake,
                        flash,
                        bindings,
                    },
                    PATIENCE,
                )?;
                let status = running.status.as_ref()?;
                match &status.fault {
                    Some(fault) if fault.kind == FaultKind::Library => {
                        Some(Err(fault.cause.clone()))
                    }
                    Some(_) => Some(Ok(Stage::Over)),
                    None => status
                        .replaying
                        .is_none()
                        .then(|| Ok(Stage::Waiting(Instant::now() + 2 * DWELL))),
                }
            }
        }
    }

    fn enter(&mut self, stage: Stage) {
        if let Stage::Playing(running, _) = std::mem::replace(&mut self.stage, stage) {
            running.abandon();
        }
    }

    /// Draws it in `area`, and returns how much of it is to show through the cover, from 0 to 1.
    pub fn draw(&mut self, renderer: &Renderer, output: Output, area: Area) -> Result<f32> {
        let Stage::Playing(running, length) = &mut self.stage else {
            return Ok(0.0);
        };
        let Some(tick) = running.status.as_ref().map(|status| status.tick) else {
            return Ok(0.0);
        };
        let fitted = viewport::fit(&running.game.manifest, area, Scaling::Fit);
        if fitted != area {
            renderer.clear(output, area, [0; 4]);
        }
        running.scene.draw(renderer, output, fitted)?;
        Ok(tick.min(length.saturating_sub(tick)).min(FADE_TICKS) as f32 / FADE_TICKS as f32)
    }

    /// How long it can do without a frame.
    pub fn patience(&self) -> Duration {
        match self.stage {
            Stage::Over | Stage::Loading(_) => Duration::MAX,
            Stage::Waiting(until) => until.saturating_duration_since(Instant::now()),
            Stage::Playing(..) => Duration::ZERO,
        }
    }
}

impl Drop for Demo {
    fn drop(&mut self) {
        self.enter(Stage::Over);
    }
}

fn load(game: &GameFiles, trusted: bool, cancel: Cancel) -> Result<Option<Replay>, String> {
    Library::read(&game.library).map_err(|fault| fault.cause)?;
    let replay = safe_loader(game, trusted, cancel)
        .and_then(|mut loader| loader.demo(game.manifest.action_names()).ok());
    Ok(replay.filter(|replay| !replay.inputs.is_empty()))
}
