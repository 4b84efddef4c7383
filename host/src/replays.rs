//! Replay files that the user names.

use anyhow::{Context, Result, bail, ensure};
use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::Replay;
use jamjack_native::Home;
use jamjack_native::files::write_atomically;
use std::path::Path;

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
    let spare = home.captures().join(format!(
        "{}-{}.replay.ron",
        game.id,
        jamjack_player::clock::now()
    ));
    match write(&spare, replay, game) {
        Ok(()) => bail!("{error:#}. The replay is at {} instead", spare.display()),
        Err(_) => Err(error),
    }
}
