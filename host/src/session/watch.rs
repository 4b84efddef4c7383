//! Notices when a running game's library or assets change on disk.

use crate::catalog::GameFiles;
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::time::Instant;

pub enum Change {
    /// The library was created, renamed into place or closed after writing.
    Library(PathBuf, Instant),
    /// A path within the asset folder. Empty means that anything in it may have changed.
    Asset(String),
}

/// Calls `changed` from another thread until the watcher is dropped.
pub fn watch(
    game: &GameFiles,
    changed: impl Fn(Change) + Send + 'static,
) -> notify::Result<RecommendedWatcher> {
    let libraries: Vec<_> = [&game.library].into_iter().chain(&game.other_builds).cloned().collect();
    let (watched, assets) = (libraries.clone(), game.assets.clone());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let Ok(event) = event else { return };
        if event.need_rescan() {
            changed(Change::Library(watched[0].clone(), Instant::now()));
            changed(Change::Asset(String::new()));
        }
        let finished = is_finished(event.kind);
        if event.kind.is_access() && !finished {
            return;
        }
        for path in &event.paths {
            if finished && watched.contains(path) {
                changed(Change::Library(path.clone(), Instant::now()));
            } else if let Some(within) = path.strip_prefix(&assets).ok().and_then(Path::to_str)
                && !is_scratch(within)
            {
                changed(Change::Asset(within.replace(std::path::MAIN_SEPARATOR, "/")));
            }
        }
    })?;
    // Cargo replaces a library by unlinking and linking, which only its folder sees.
    for folder in libraries.iter().filter_map(|library| library.parent()) {
        if std::fs::create_dir_all(folder).is_ok() {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
    }
    if game.assets.is_dir() {
        watcher.watch(&game.assets, RecursiveMode::Recursive)?;
    }
    Ok(watcher)
}

/// Whether an event can be the last of a save.
pub fn is_finished(kind: EventKind) -> bool {
    use EventKind::{Access, Create, Modify};
    matches!(kind, Access(AccessKind::Close(AccessMode::Write)) | Create(_) | Modify(ModifyKind::Name(_)))
}

/// Whether a path is that of an editor's swap file or backup.
pub fn is_scratch(path: &str) -> bool {
    path.ends_with('~') || path.split('/').any(|part| part.starts_with(['.', '#']))
}
