//! Each included game in a window: its frames and its memory.

use crate::frames::Stage;
use crate::table;
use anyhow::{Result, ensure};
use jamjack::catalog;
use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::Replay;
use jamjack_native::game_files::{GameFiles, TARGET, library};
use jamjack_native::os::process;
use jamjack_native::{Home, LoaderProcess};
use jamjack_player::game::Origin;
use jamjack_player::input::Monkey;
use jamjack_player::session::Options;
use jamjack_player::task::Cancel;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// A longer replay runs several ticks for each frame.
const MOST_FRAMES: usize = 10_000;

pub fn included() -> Result<impl Iterator<Item = GameFiles>> {
    let games = catalog::list(&Home::find()?)
        .into_iter()
        .filter_map(|listing| listing.game.ok());
    Ok(games.filter(|game| game.origin == Origin::Included))
}

/// Installs a game in `folder` under another id, with links to its library and its assets.
pub fn link_copy(game: &GameFiles, id: &str, folder: &Path) -> Result<()> {
    let library = folder.join(library(TARGET));
    std::fs::create_dir_all(library.with_file_name(""))?;
    std::os::unix::fs::symlink(&game.library, library)?;
    std::os::unix::fs::symlink(&game.assets, folder.join("assets"))?;
    let manifest = Manifest {
        id: id.into(),
        title: id.into(),
        assets: "assets".into(),
        ..Manifest::clone(&game.manifest)
    };
    Ok(std::fs::write(
        folder.join("game.ron"),
        ron::to_string(&manifest)?,
    )?)
}

/// Plays each game's demo, and then any of `replays` that are of that game.
pub fn run(replays: &[String]) -> Result<()> {
    table::heading(&[
        "Scene",
        "Launch to first frame",
        "Median frame",
        "Busiest second",
        "99th percentile",
        "Worst frame",
    ]);
    for game in included()? {
        let title = &game.manifest.title;
        let actions = game.manifest.action_names();
        play(
            &format!("{title}, demo"),
            &game,
            LoaderProcess::new(&game.assets, Cancel::default()).demo(actions.clone())?,
        )?;
        let own = replays
            .iter()
            .map(Path::new)
            .filter(|path| path.to_string_lossy().contains(&game.key));
        for path in own {
            let scene = path.file_prefix().unwrap_or_default().display();
            play(
                &format!("{title}, {scene}"),
                &game,
                Replay::read(path, &actions)?,
            )?;
        }
    }
    Ok(())
}

fn play(scene: &str, game: &GameFiles, replay: Replay) -> Result<()> {
    let ticks = replay.inputs.len() as usize;
    let launched = process::monotonic();
    let stride = ticks.div_ceil(MOST_FRAMES);
    let mut stage = Stage::open(
        game,
        Options {
            replay: Some(replay),
            ..game.options(None)
        },
    )?;
    let run = stage.play(ticks / stride, stride, false)?;
    let frames = run.frame_times();
    let [median, high, worst] = [0.5, 0.99, 1.0].map(|share| table::quantile(&frames, share));
    let seconds = frames
        .windows(60 / stride)
        .map(|second| second.iter().sum::<Duration>() / second.len() as u32);
    let times = [
        run.stamps[0][0] - launched,
        median,
        seconds.max().unwrap_or_default(),
        high,
        worst,
    ];
    table::row(
        &format!("{scene}, {}:{:02}", ticks / 3600, ticks / 60 % 60),
        &times.map(table::millis),
    );
    Ok(())
}

/// Private memory over half an hour of random input, with one frame drawn for each second. Each game has
/// a process of its own, so that none inherits what another left to the allocator.
pub fn memory(id: Option<&String>) -> Result<()> {
    let Some(game) = included()?.find(|game| Some(&game.key) == id) else {
        table::heading(&["Game", "After 1 minute", "After 10", "After 20", "After 30"]);
        for game in included()? {
            ensure!(
                Command::new(std::env::current_exe()?)
                    .args(["memory", &game.key])
                    .status()?
                    .success()
            );
        }
        return Ok(());
    };
    let mut stage = Stage::open(&game, game.options(Some(0)))?;
    let mut monkey = Monkey::new(&game.manifest, 0);
    let mut cells = Vec::new();
    for minutes in [1, 9, 10, 10] {
        for _ in 0..minutes * 60 {
            stage.draw((0..60).map(|_| monkey.next_frame()).collect())?;
        }
        cells.push(format!("{} MB", stage.kilobytes("RssAnon") >> 10));
    }
    table::row(&game.manifest.title, &cells);
    Ok(())
}
