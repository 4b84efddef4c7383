//! Plays the chosen game's demo replay, muted, over and over.

use crate::game::{Entry, Game};
use crate::profile::{Profile, Scaling};
use crate::running::Running;
use crate::runtime::{FaultKind, View};
use crate::session::{Options, Request};
use crate::task::Task;
use crate::ui::viewport;
use anyhow::Result;
use jamjack_abi::input::InputFrame;
use jamjack_assets::replay::Replay;
use jamjack_render::{Area, Output, Renderer};
use std::time::Duration;
use web_time::Instant;

/// How long a cover shows first, which also keeps a run along the shelf from starting games.
const DWELL: Duration = Duration::from_millis(900);
/// How long a frame waits for the demo. A slow game must not make the library slow.
const FRAME_TIMEOUT: Duration = Duration::from_millis(5);
const FADE_TICKS: u64 = 20;

#[derive(Default)]
enum Stage {
    /// There is no game, or it has no demo that plays.
    #[default]
    Over,
    Waiting(Instant),
    /// The error is why the game's code cannot be loaded.
    Loading(Task<Result<Option<Replay>, String>>),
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
        profile: &mut Profile,
        prompts: impl FnOnce(&mut Profile, &Game) -> String,
        now: Instant,
    ) -> Option<(String, String)> {
        let entry = entry.filter(|entry| entry.broken.is_none());
        if self.stamp != entry.map(|entry| entry.stamp) {
            self.stamp = entry.map(|entry| entry.stamp);
            self.stage = entry.map_or(Stage::Over, |_| Stage::Waiting(now + DWELL));
        }
        let game = entry?.game.as_ref().ok()?;
        let confinement = profile.confinement(&game.key, game.origin.confinement());
        let next = match &mut self.stage {
            Stage::Waiting(until) if *until <= now => {
                Ok(Stage::Loading(game.package.demo(confinement)))
            }
            Stage::Over | Stage::Waiting(_) => return None,
            Stage::Loading(task) => task.take()?.map(|replay| {
                let open = |replay: Replay| {
                    let length = replay.inputs.len();
                    let options = Options {
                        replay: Some(replay),
                        ..Options::new(confinement, None)
                    };
                    Some(Stage::Playing(
                        Box::new(Running::open(game.clone(), options, false).ok()?),
                        length,
                    ))
                };
                replay
                    .filter(|replay| !replay.inputs.is_empty())
                    .and_then(open)
                    .unwrap_or_default()
            }),
            Stage::Playing(running, _) => {
                let resolution = viewport::resolution(
                    &game.manifest,
                    viewport::fit(&game.manifest, area, Scaling::Fit),
                );
                let (shake, flash) = profile.settings().shake_and_flash();
                play(
                    running,
                    ticks,
                    View {
                        resolution,
                        shake,
                        flash,
                        bindings: prompts(profile, game),
                    },
                    now,
                )?
            }
        };
        let broken = next
            .as_ref()
            .err()
            .map(|cause| (game.manifest.id.clone(), cause.clone()));
        self.stage = next.unwrap_or_default();
        broken
    }

    pub fn running(&mut self) -> Option<&mut Running> {
        if let Stage::Playing(running, _) = &mut self.stage {
            Some(running)
        } else {
            None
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
        running.draw(renderer, output, fitted)?;
        Ok(tick.min(length.saturating_sub(tick)).min(FADE_TICKS) as f32 / FADE_TICKS as f32)
    }

    /// How long it can do without a frame.
    pub fn idle_time(&self, now: Instant) -> Duration {
        match self.stage {
            Stage::Over | Stage::Loading(_) => Duration::MAX,
            Stage::Waiting(until) => until.saturating_duration_since(now),
            Stage::Playing(..) => Duration::ZERO,
        }
    }
}

/// Plays on, and returns the stage that follows if the demo is over.
fn play(
    running: &mut Running,
    ticks: u32,
    view: View,
    now: Instant,
) -> Option<Result<Stage, String>> {
    if !running.is_busy() {
        running.request(Request::Step(vec![InputFrame::default(); ticks as usize]));
    }
    // Its sounds and scores are all in the updates, which go nowhere.
    running.advance(view, FRAME_TIMEOUT, now);
    let status = running.status.as_ref()?;
    match &status.fault {
        Some(fault) if fault.kind == FaultKind::Library => Some(Err(fault.cause.clone())),
        Some(_) => Some(Ok(Stage::Over)),
        None => status
            .replaying
            .is_none()
            .then(|| Ok(Stage::Waiting(now + 2 * DWELL))),
    }
}
