//! Runs a game in a window, as fast as it goes, through the same parts as the console.

use crate::game::{self, SIZE, Workload};
use anyhow::{Context, Result};
use jamjack::desktop::sdl::Window;
use jamjack_abi::input::{InputFrame, STANDARD_ACTIONS};
use jamjack_assets::Pixels;
use jamjack_native::game_files::GameFiles;
use jamjack_native::os::process;
use jamjack_player::profile::Scaling;
use jamjack_player::running::Running;
use jamjack_player::runtime::View;
use jamjack_player::session::Options;
use jamjack_player::session::Request;
use jamjack_player::ui::viewport;
use std::time::Duration;
use std::time::Instant;

const TIMEOUT: Duration = Duration::from_secs(60);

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
        self.stamps
            .array_windows()
            .map(|[[before, _], [after, _]]| *after - *before)
            .collect()
    }
}

/// Also returns the workload's checksum.
pub fn run(workload: &Workload, frames: usize, keep_last_frame: bool) -> Result<(Run, f64)> {
    let mut stage = Stage::open(&workload.files, workload.files.options(Some(0)))?;
    let run = stage.play(frames, 1, keep_last_frame)?;
    let mut asking = InputFrame::default();
    asking.players[0].pressed = STANDARD_ACTIONS
        .iter()
        .position(|&action| action == "confirm")
        .map_or(0, |bit| 1 << bit);
    Ok((
        run,
        tick(&mut stage.running, vec![asking], game::view())?
            .trim()
            .parse()?,
    ))
}

/// A game in a window. Fields drop in order, and the window has to go last.
pub struct Stage {
    running: Running,
    window: Window,
}

impl Stage {
    pub fn open(game: &GameFiles, options: Options) -> Result<Self> {
        let window = Window::open("jamjack-bench", SIZE, false)?;
        Ok(Self {
            running: Running::open(
                jamjack_native::playable(game.clone(), window.waker()),
                options,
                false,
            )?,
            window,
        })
    }

    /// Shows that many frames of `ticks` ticks each, with no input but a replay's.
    pub fn play(&mut self, frames: usize, ticks: usize, keep_last_frame: bool) -> Result<Run> {
        let mut stamps = Vec::with_capacity(frames);
        let mut last_frame = None;
        for frame in 1..=frames {
            self.draw(vec![InputFrame::default(); ticks])?;
            let renderer = self.window.renderer();
            let output = self.window.output();
            last_frame =
                (keep_last_frame && frame == frames).then(|| renderer.read(output, output.area()));
            self.window.present();
            stamps.push([
                process::monotonic(),
                self.processes().map(process::processor_time).sum(),
            ]);
        }
        let resident_kb = self.kilobytes("VmHWM");
        let renderer = self.window.renderer().name();
        Ok(Run {
            stamps,
            resident_kb,
            renderer,
            last_frame,
        })
    }

    /// Runs a tick for each input, and draws the last.
    pub fn draw(&mut self, inputs: Vec<InputFrame>) -> Result<()> {
        while self.window.wait(Duration::ZERO).is_some() {}
        let renderer = self.window.renderer();
        let output = self.window.output();
        let manifest = &self.running.game.manifest;
        let area = viewport::fit(manifest, output.area(), Scaling::Whole);
        let view = View {
            resolution: viewport::resolution(manifest, area),
            ..game::view()
        };
        tick(&mut self.running, inputs, view)?;
        self.running.draw(renderer, output, area)?;
        renderer.finish();
        Ok(())
    }

    /// A field of `/proc/PID/status`, added up over the host and its workers.
    pub fn kilobytes(&self, field: &str) -> u64 {
        self.processes()
            .filter_map(|process| process::status_field(process, field))
            .sum()
    }

    fn processes(&self) -> impl Iterator<Item = u32> {
        self.running
            .status
            .iter()
            .flat_map(|status| status.worker_ids)
            .flatten()
            .chain([std::process::id()])
    }
}

fn tick(running: &mut Running, inputs: Vec<InputFrame>, view: View) -> Result<String> {
    running.request(Request::Step(inputs));
    game::printed(
        running
            .advance(view, TIMEOUT, Instant::now())
            .context("the game does not answer")?,
    )
}
