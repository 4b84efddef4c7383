//! Replay files that the user names, and those that crashes leave.

use crate::home::{Home, write_atomically};
use anyhow::{Context, Result, bail, ensure};
use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::Replay;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// How many crash replays are kept for each game.
const KEPT_CRASHES: usize = 20;
/// And what they may take together, beside the newest.
const KEPT_BYTES: u64 = 32 << 20;

pub fn read(path: &Path, game: &Manifest) -> Result<Replay> {
    let replay = Replay::read(path, &game.action_names())?;
    ensure!(
        replay.game == game.id,
        "{} is a replay of {:?}, not of {:?}",
        path.display(),
        replay.game,
        game.id
    );
    Ok(replay)
}

pub fn write(path: &Path, replay: &Replay, game: &Manifest) -> Result<()> {
    write_atomically(path, replay.to_ron(&game.action_names()).as_bytes())
        .with_context(|| format!("{} could not be written", path.display()))
}

/// As [`write`], for a replay that cannot be made again. If that fails it goes among the captures, and the
/// error says where.
pub fn write_or_rescue(path: &Path, replay: &Replay, game: &Manifest, home: &Home) -> Result<()> {
    let Err(error) = write(path, replay, game) else {
        return Ok(());
    };
    let spare = home
        .captures()
        .join(format!("{}-{}.replay.ron", game.id, crate::profile::now()));
    match write(&spare, replay, game) {
        Ok(()) => bail!("{error:#}. The replay is at {} instead", spare.display()),
        Err(_) => Err(error),
    }
}

/// Keeps the replay of a crash, and returns where.
pub fn keep_crash(home: &Home, replay: &Replay, game: &Manifest) -> Result<PathBuf> {
    let folder = home.crashes().join(&game.id);
    let path = folder.join(format!(
        "{}.replay.ron",
        SystemTime::UNIX_EPOCH.elapsed()?.as_millis()
    ));
    write(&path, replay, game)?;
    let mut kept: Vec<_> = folder
        .read_dir()?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    kept.sort();
    let mut bytes = 0;
    for (older, count) in kept.iter().rev().filter(|other| **other != path).zip(1..) {
        bytes += older.metadata().map_or(0, |file| file.len());
        if count >= KEPT_CRASHES || bytes > KEPT_BYTES {
            _ = std::fs::remove_file(older);
        }
    }
    Ok(path)
}
