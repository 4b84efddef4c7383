//! Runs a game in a window, as fast as it goes, through the same parts as the console.

use crate::game::{self, SIZE, Workload};
use anyhow::{Context, Result};
use jamjack::catalog::GameFiles;
use jamjack::console::{Running, viewport};
use jamjack::linux::clocks;
use jamjack::profile::Scaling;
use jamjack::runner::protocol::View;
use jamjack::sdl::Window;
use jamjack::session::Options;
use jamjack_abi::input::{InputFrame, STANDARD_ACTIONS};
use jamjack_assets::Pixels;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Run {
    /// After each present: the monotonic clock, and the processor time of the host and its workers.
    pub stamps: Vec<[Duration; 2]>,
    /// The peaks of the host and its workers, added up.
    pub resident_kb: u64,
    pub renderer: String,
    pub last_frame: Option<Pixels>,
}

impl Run {
    pub fn frame_times(&self) -> Vec<Duration> {
        self.stamps.array_windows().map(|[[before, _], [after, _]]| *after - *before).collect()
    }
}

/// Also returns the workload's checksum.
pub fn run(workload: &Workload, frames: usize, keep_last_frame: bool) -> Result<(Run, f64)> {
    let (run, mut open) =
        play(&workload.files, Options::new(&workload.files, Some(0)), frames, keep_last_frame)?;
    let mut asking = InputFrame::default();
    asking.players[0].pressed =
        STANDARD_ACTIONS.iter().position(|&action| action == "confirm").map_or(0, |bit| 1 << bit);
    Ok((run, tick(&mut open.0, asking, game::view())?.trim().parse()?))
}

/// Also returns the game, still running, and its window.
pub fn play(
    game: &GameFiles,
    options: Options,
    frames: usize,
    keep_last_frame: bool,
) -> Result<(Run, (Running, Window))> {
    let mut window = Window::open("jamjack-bench", SIZE, false)?;
    let mut running = Running::open(game.clone(), options, window.renderer(), None)?;
    running.scene.patience = Duration::MAX;
    let (mut stamps, mut last_frame) = (Vec::with_capacity(frames), None);
    for frame in 1..=frames {
        while window.wait(Duration::ZERO).is_some() {}
        let (renderer, output) = (window.renderer(), window.output());
        let area = viewport::fit(&game.manifest, output.area(), Scaling::Whole);
        tick(
            &mut running,
            InputFrame::default(),
            View { resolution: viewport::resolution(&game.manifest, area), ..game::view() },
        )?;
        running.scene.draw(renderer, output, area)?;
        renderer.finish();
        last_frame = (keep_last_frame && frame == frames).then(|| renderer.read(output, output.area()));
        window.present();
        stamps.push([clocks::monotonic(), processes(&running).map(clocks::processor_time).sum()]);
    }
    let resident_kb = processes(&running).filter_map(|process| clocks::status_field(process, "VmHWM")).sum();
    Ok((Run { stamps, resident_kb, renderer: window.renderer().name(), last_frame }, (running, window)))
}

fn tick(running: &mut Running, input: InputFrame, view: View) -> Result<String> {
    running.step(vec![input]);
    game::printed(running.advance(view, PATIENCE).context("the game does not answer")?)
}

fn processes(running: &Running) -> impl Iterator<Item = u32> {
    running.status.iter().flat_map(|status| status.processes).flatten().chain([std::process::id()])
}
