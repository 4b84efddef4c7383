//! `jamjack run`.

use super::game::GameArgs;
use crate::outputs::{self, Kind};
use crate::terminal::say;
use crate::tools::headless::Headless;
use crate::{picture, replays};
use anyhow::{Context, Result, bail};
use jamjack_abi::input::InputFrame;
use jamjack_abi::tables::form;
use jamjack_native::Home;
use jamjack_native::files::write_atomically;
use jamjack_player::input::Monkey;
use jamjack_sound::WavWriter;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many ticks to run. A replay runs to its end otherwise
    #[arg(long, value_name = "N", required_unless_present = "replay")]
    ticks: Option<u64>,
    /// Seeds the game's random numbers, and the monkey's. A replay has its own
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Takes the start and the input from this replay
    #[arg(long, value_name = "FILE", conflicts_with = "monkey")]
    replay: Option<PathBuf>,
    /// Plays a game that has translations in this language. A replay has its own
    #[arg(long, value_name = "TAG", conflicts_with = "replay")]
    language: Option<String>,
    /// Plays seeded random input
    #[arg(long)]
    monkey: bool,
    /// Writes a replay of the run to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Writes the last frame to this file
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// Makes the screenshot this many times the game's logical size
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=16))]
    scale: u32,
    /// Writes the last state to this file
    #[arg(long, value_name = "RON")]
    state: Option<PathBuf>,
    /// Writes the sound to this file
    #[arg(long, value_name = "WAV")]
    wav: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let home = Home::find()?;
    let game = args.game.open(&home)?;
    let mut inputs = vec![args.game.path()];
    inputs.extend(args.replay.as_deref());
    let written = [
        (Kind::Replay, args.record.as_deref()),
        (Kind::Screenshot, args.screenshot.as_deref()),
        (Kind::State, args.state.as_deref()),
        (Kind::Wav, args.wav.as_deref()),
    ];
    outputs::check(&written, Some(&game), &inputs)?;
    let manifest = game.manifest.clone();
    let engine = game.engine;
    let mut options = args.game.options(&game, Some(args.seed));
    options.replay = args
        .replay
        .as_ref()
        .map(|path| replays::read(path, &manifest))
        .transpose()?;
    options.record = args.record.is_some();
    options.language = args.language.clone().unwrap_or_default();
    let seed = options
        .replay
        .as_ref()
        .map_or(args.seed, |replay| replay.seed);
    let ticks = args
        .ticks
        .or(options.replay.as_ref().map(|replay| replay.inputs.len()))
        .unwrap_or(0);
    let mut wav = args
        .wav
        .as_ref()
        .map(|path| WavWriter::create(path).with_context(|| path.display().to_string()))
        .transpose()?;

    let mut play = Headless::open(game, options, args.scale, wav.is_some())?;
    let mut monkey = args.monkey.then(|| Monkey::new(&manifest, seed));
    while play.session.tick() < ticks && play.session.fault().is_none() {
        play.step(
            &monkey
                .as_mut()
                .map_or_else(InputFrame::idle, Monkey::next_frame),
        );
        wav.as_mut()
            .map(|wav| wav.write(&play.sound_of_tick()))
            .transpose()?;
    }
    wav.map(WavWriter::finish).transpose()?;

    let hash = play.session.state_hash();
    let state = args
        .state
        .as_ref()
        .and_then(|path| Some((path, play.session.snapshot(form::RON)?)));
    let recording = args
        .record
        .as_ref()
        .map(|path| (path, play.session.finished_replay()));
    play.take_updates();
    if let Some(fault) = play.session.fault() {
        if let Some(replay) = &play.crash_replay {
            let kept = match &args.record {
                Some(path) => {
                    replays::write(path, replay, &manifest).map(|()| path.display().to_string())
                }
                None => jamjack_player::replays::keep_crash(&home, replay, &manifest),
            };
            say(&kept.map_or_else(
                |error| format!("{error:#}\n"),
                |path| format!("A replay of the crash is at {path}\n"),
            ));
        }
        return Err(fault.clone()).with_context(|| {
            format!(
                "{} stopped after {} ticks",
                manifest.id,
                play.session.tick()
            )
        });
    }
    if let Some((path, state)) = state {
        write_atomically(path, &state)
            .with_context(|| format!("{} could not be written", path.display()))?;
    }
    recording
        .map(|(path, replay)| replays::write(path, &replay, &manifest))
        .transpose()?;
    args.screenshot
        .as_ref()
        .map(|path| picture::write_png(path, &play.screenshot()?))
        .transpose()?;

    let summary = play.summary(&manifest, seed, hash, engine.name());
    writeln!(std::io::stdout(), "{summary}")?;
    match play.diverged_at {
        Some(tick) => bail!(
            "the replay diverges: the state first differs from the recording's at the checkpoint on tick {tick}"
        ),
        None => Ok(()),
    }
}
