//! Notices when a running game's library or assets change on disk.

use crate::catalog::{GameFiles, Origin};
use jamjack_assets::Folder;
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

pub enum Change {
    /// The library was created, renamed into place or closed after writing.
    Library(PathBuf, Instant),
    /// A path within the asset folder. Empty means that anything in it may have changed.
    Asset(String),
    /// The folder of a library or of the assets, or one above it, came or went. See [`Watch::renew`].
    Folder(PathBuf),
}

/// Reports changes from another thread until it is dropped.
pub struct Watch {
    files: Arc<Files>,
    watcher: Option<RecommendedWatcher>,
}

struct Files {
    libraries: Vec<PathBuf>,
    assets: PathBuf,
    /// Whether cargo builds the libraries. If a pack's folder comes back, it may hold another game.
    built_here: bool,
    changed: Box<dyn Fn(Change) + Send + Sync>,
}

impl Watch {
    pub fn new(game: &GameFiles, changed: impl Fn(Change) + Send + Sync + 'static) -> Self {
        let files = Files {
            libraries: [&game.library]
                .into_iter()
                .chain(&game.other_builds)
                .cloned()
                .collect(),
            assets: game.assets.clone(),
            built_here: matches!(game.origin, Origin::Included | Origin::Source),
            changed: Box::new(changed),
        };
        Self {
            files: Arc::new(files),
            watcher: None,
        }
    }

    /// Watches the folders as they are now.
    pub fn start(&mut self) -> notify::Result<()> {
        loop {
            let (folders, files) = (self.files.folders(), self.files.clone());
            let mut watcher =
                notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                    event.iter().for_each(|event| files.report(event))
                })?;
            let watched = folders
                .iter()
                .try_for_each(|(folder, &mode)| watcher.watch(folder, mode));
            self.stop();
            self.watcher = Some(watcher);
            // A folder that came or went meanwhile has raised no event.
            if self.files.folders() == folders {
                return watched;
            }
        }
    }

    /// A watch ends with its folder, as on `cargo clean`. This starts over, and reports what may have
    /// appeared inside `folder` unseen.
    pub fn renew(&mut self, folder: &Path) -> notify::Result<()> {
        let started = self.start();
        let Files {
            libraries,
            assets,
            built_here,
            changed,
        } = &*self.files;
        let built = libraries
            .iter()
            .filter(|library| *built_here && library.starts_with(folder));
        if let Some(library) = built.into_iter().find(|library| library.exists()) {
            changed(Change::Library(library.clone(), Instant::now()));
        }
        if assets.starts_with(folder) {
            changed(Change::Asset(String::new()));
        }
        started
    }

    /// Adds the files in each changed folder of assets. A new one can be filled before it is watched.
    pub fn with_contents(&self, mut paths: BTreeSet<String>) -> Vec<String> {
        for path in paths.clone().iter().filter(|path| !path.is_empty()) {
            let folder = Folder::new(self.files.assets.join(path));
            paths.extend(
                folder
                    .files()
                    .unwrap_or_default()
                    .iter()
                    .map(|file| format!("{path}/{file}")),
            );
        }
        paths.into_iter().collect()
    }

    fn stop(&mut self) {
        // Closing a watcher takes the kernel several milliseconds, which nobody needs to wait for.
        if let Some(watcher) = self.watcher.take() {
            std::thread::spawn(move || drop(watcher));
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Files {
    /// Cargo replaces a library by unlinking and linking, which only its folder sees.
    fn wanted(&self) -> impl Iterator<Item = &Path> {
        self.libraries
            .iter()
            .filter_map(|library| library.parent())
            .chain([&*self.assets])
    }

    /// Each wanted folder that exists, and the nearest above it, which sees it come and go.
    fn folders(&self) -> BTreeMap<PathBuf, RecursiveMode> {
        let existing = |folder: &Path| {
            let count = if folder.is_dir() { 2 } else { 1 };
            Vec::from_iter(
                folder
                    .ancestors()
                    .filter(|folder| folder.is_dir())
                    .take(count)
                    .map(PathBuf::from),
            )
        };
        let mode = |folder: &Path| {
            if folder == self.assets {
                RecursiveMode::Recursive
            } else {
                RecursiveMode::NonRecursive
            }
        };
        self.wanted()
            .flat_map(existing)
            .map(|folder| (folder.clone(), mode(&folder)))
            .collect()
    }

    fn report(&self, event: &notify::Event) {
        if event.need_rescan() {
            (self.changed)(Change::Library(self.libraries[0].clone(), Instant::now()));
            (self.changed)(Change::Asset(String::new()));
        }
        let finished = is_finished(event.kind);
        if event.kind.is_access() && !finished {
            return;
        }
        for path in &event.paths {
            if (finished || event.kind.is_remove())
                && self.wanted().any(|folder| folder.starts_with(path))
            {
                (self.changed)(Change::Folder(path.clone()));
            } else if finished && self.libraries.contains(path) {
                (self.changed)(Change::Library(path.clone(), Instant::now()));
            } else if let Some(within) = path.strip_prefix(&self.assets).ok().and_then(Path::to_str)
                && !is_scratch(within)
            {
                (self.changed)(Change::Asset(
                    within.replace(std::path::MAIN_SEPARATOR, "/"),
                ));
            }
        }
    }
}

/// Whether an event can be the last of a save.
pub fn is_finished(kind: EventKind) -> bool {
    use EventKind::{Access, Create, Modify};
    matches!(
        kind,
        Access(AccessKind::Close(AccessMode::Write)) | Create(_) | Modify(ModifyKind::Name(_))
    )
}

/// Whether a path is that of an editor's swap file or backup.
pub fn is_scratch(path: &str) -> bool {
    path.ends_with('~') || path.split('/').any(|part| part.starts_with(['.', '#']))
}
