//! The one file watcher. It reports each path once changes to it have settled, on any system.

use notify_debouncer_mini::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer,
};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

/// Folders, and whether all that lies below each counts too.
type Folders = BTreeMap<PathBuf, bool>;

/// Reports changes from another thread until it is dropped.
///
/// A folder is followed even while it is not there, as after `cargo clean`. When it comes or goes, the
/// folder itself is reported, and then anything in it may have changed.
pub struct FileWatcher(Arc<Mutex<Watches>>);

#[derive(Default)]
struct Watches {
    debouncer: Option<Debouncer<RecommendedWatcher>>,
    wanted: Folders,
    /// Each wanted folder that exists, and the nearest above it, which sees it come and go.
    active: Folders,
}

impl FileWatcher {
    /// `changed` gets the paths that have been left alone for `settle`.
    pub fn new(
        settle: Duration,
        changed: impl Fn(Vec<PathBuf>) + Send + 'static,
    ) -> notify::Result<Self> {
        let watches = Arc::<Mutex<Watches>>::default();
        let theirs = Arc::downgrade(&watches);
        let debouncer = notify_debouncer_mini::new_debouncer(settle, move |batch| {
            settled(&theirs, batch)
                .filter(|paths| !paths.is_empty())
                .map(&changed);
        })?;
        watches.lock().debouncer = Some(debouncer);
        Ok(Self(watches))
    }

    /// Follows what is in a folder. To follow a file, give its folder: editors and cargo replace files.
    pub fn add(&self, folder: &Path, recursive: bool) -> notify::Result<()> {
        let mut watches = self.0.lock();
        *watches.wanted.entry(folder.into()).or_default() |= recursive;
        watches.update()
    }
}

impl Drop for FileWatcher {
    fn drop(&mut self) {
        // Closing a watcher takes the kernel several milliseconds, which nobody needs to wait for.
        let debouncer = self.0.lock().debouncer.take();
        std::thread::spawn(move || drop(debouncer));
    }
}

/// The paths to report for a batch. It first renews the watches of any folders that came or went.
fn settled(watches: &Weak<Mutex<Watches>>, batch: DebounceEventResult) -> Option<Vec<PathBuf>> {
    let watches = watches.upgrade()?;
    let mut watches = watches.lock();
    let mut paths: Vec<PathBuf> = match batch.ok()? {
        DebouncedEventBatch::Events(events) => {
            let settled = events
                .into_iter()
                .filter(|event| event.kind == DebouncedEventKind::Any);
            settled.map(|event| event.path).collect()
        }
        // Events were lost.
        _ => watches.wanted.keys().cloned().collect(),
    };
    let is_replaced = |folder: &&PathBuf| paths.iter().any(|path| folder.starts_with(path));
    let replaced: Vec<_> = watches.wanted.keys().filter(is_replaced).cloned().collect();
    if !replaced.is_empty() {
        let ended: Vec<_> = watches.active.keys().filter(is_replaced).cloned().collect();
        ended.iter().for_each(|folder| watches.stop(folder));
        _ = watches.update();
        paths.extend(replaced);
    }
    paths.sort();
    paths.dedup();
    Some(paths)
}

impl Watches {
    fn needed(&self) -> Folders {
        let mut needed = Folders::new();
        for (folder, &recursive) in &self.wanted {
            let count = if folder.is_dir() { 2 } else { 1 };
            for existing in folder
                .ancestors()
                .filter(|above| above.is_dir())
                .take(count)
            {
                *needed.entry(existing.into()).or_default() |= recursive && existing == folder;
            }
        }
        // A second watch of a folder would take the place of the one that looks below it.
        let trees: Vec<_> = needed
            .iter()
            .filter(|(_, recursive)| **recursive)
            .map(|(tree, _)| tree.clone())
            .collect();
        needed.retain(|folder, _| {
            !trees
                .iter()
                .any(|tree| folder != tree && folder.starts_with(tree))
        });
        needed
    }

    fn stop(&mut self, folder: &Path) {
        self.active.remove(folder);
        if let Some(debouncer) = &mut self.debouncer {
            _ = debouncer.watcher().unwatch(folder);
        }
    }

    /// Watches the folders as they are now.
    fn update(&mut self) -> notify::Result<()> {
        loop {
            let needed = self.needed();
            let outdated = self
                .active
                .iter()
                .filter(|(folder, recursive)| needed.get(*folder) != Some(recursive));
            for folder in outdated
                .map(|(folder, _)| folder.clone())
                .collect::<Vec<_>>()
            {
                self.stop(&folder);
            }
            let Some(debouncer) = &mut self.debouncer else {
                return Ok(());
            };
            let mut watched = Ok(());
            for (folder, &recursive) in &needed {
                let mode = if recursive {
                    RecursiveMode::Recursive
                } else {
                    RecursiveMode::NonRecursive
                };
                if self.active.insert(folder.clone(), recursive).is_none() {
                    watched = watched.and(debouncer.watcher().watch(folder, mode));
                }
            }
            // A folder that came or went meanwhile has raised no event.
            if self.needed() == needed {
                return watched;
            }
        }
    }
}

/// A path as a game names it, if it is within `folder` and is not an editor's swap file or backup.
pub fn name_within(folder: &Path, path: &Path) -> Option<String> {
    let name = path
        .strip_prefix(folder)
        .ok()?
        .to_str()?
        .replace(std::path::MAIN_SEPARATOR, "/");
    let is_scratch =
        name.ends_with('~') || name.split('/').any(|part| part.starts_with(['.', '#']));
    (!is_scratch).then_some(name)
}
