//! Notices when a running game's library or assets change on disk.

use crate::game_files::{Engine, GameFiles};
use crate::watch::{FileWatcher, name_within};
use anyhow::Result;
use jamjack_assets::Folder;
use jamjack_player::game::Origin;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Cargo links a finished library into place, so there is little to wait for.
const LIBRARY_SETTLES: Duration = Duration::from_millis(1);
/// An editor's save can be several steps.
const ASSETS_SETTLE: Duration = Duration::from_millis(25);

pub enum Change {
    /// With when it was noticed.
    Library(PathBuf, Instant),
    /// Paths within the asset folder. An empty one means that anything in it may have changed.
    Assets(Vec<String>),
}

/// Calls `changed` from other threads, until the result is dropped.
pub fn follow(
    game: &GameFiles,
    changed: impl Fn(Change) + Clone + Send + 'static,
) -> Result<[FileWatcher; 2]> {
    let mut libraries = vec![game.code().to_owned()];
    if game.engine == Engine::Native {
        libraries.extend_from_slice(&game.other_builds);
    }
    let folders: Vec<_> = libraries
        .iter()
        .filter_map(|library| library.parent())
        .map(PathBuf::from)
        .collect();
    // If a pack's folder comes back, it may hold another game.
    let built_here = matches!(game.origin, Origin::Included | Origin::Source);
    let report = changed.clone();
    let code = FileWatcher::new(LIBRARY_SETTLES, move |paths| {
        let is_touched = |library: &&PathBuf| {
            paths
                .iter()
                .any(|path| path == *library || (built_here && library.parent() == Some(path)))
        };
        if let Some(library) = libraries
            .iter()
            .filter(is_touched)
            .find(|library| library.exists())
        {
            report(Change::Library(
                library.clone(),
                Instant::now() - LIBRARY_SETTLES,
            ));
        }
    })?;
    folders
        .iter()
        .try_for_each(|folder| code.add(folder, false))?;

    let root = game.assets.clone();
    let assets = FileWatcher::new(ASSETS_SETTLE, move |paths| {
        let names = paths.iter().filter_map(|path| name_within(&root, path));
        let names: Vec<_> = names.flat_map(|name| with_contents(&root, name)).collect();
        if !names.is_empty() {
            changed(Change::Assets(names));
        }
    })?;
    assets.add(&game.assets, true)?;
    Ok([code, assets])
}

/// A path, and the files in it if it is a folder. A new one can be filled before it is watched.
fn with_contents(root: &Path, name: String) -> Vec<String> {
    let mut names = Vec::new();
    if !name.is_empty() {
        let folder = Folder::new(root.join(&name));
        names.extend(
            folder
                .files()
                .unwrap_or_default()
                .iter()
                .map(|file| format!("{name}/{file}")),
        );
    }
    names.push(name);
    names
}
