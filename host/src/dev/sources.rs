//! Watches the files that a build depends on.

use crate::session::watch;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Sources {
    watcher: RecommendedWatcher,
    trees: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
}

impl Sources {
    /// `saved` is called from another thread, also for the neighbours of what it [`holds`](Self::holds).
    pub fn new(saved: impl Fn(PathBuf) + Send + 'static) -> notify::Result<Self> {
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let event = event
                .ok()
                .filter(|event| watch::is_finished(event.kind) || event.kind.is_remove());
            event
                .into_iter()
                .flat_map(|event| event.paths)
                .for_each(&saved);
        })?;
        Ok(Self {
            watcher,
            trees: BTreeSet::new(),
            files: BTreeSet::new(),
        })
    }

    pub fn count(&self) -> usize {
        self.trees.len() + self.files.len()
    }

    pub fn add_package(&mut self, folder: &Path) {
        let tree = folder.join("src");
        if !self.trees.contains(&tree)
            && self.watcher.watch(&tree, RecursiveMode::Recursive).is_ok()
        {
            self.trees.insert(tree);
        }
        self.add_file(folder.join("Cargo.toml"));
    }

    /// A watch ends with its folder, which a change of branch can delete and make again.
    pub fn follow_if_replaced(&mut self, path: &Path) {
        if self.trees.contains(path) {
            _ = self.watcher.unwatch(path);
            _ = self.watcher.watch(path, RecursiveMode::Recursive);
        }
    }

    /// Editors replace files, so it is the folder that has to be watched.
    pub fn add_file(&mut self, file: PathBuf) {
        if !self.holds(&file)
            && file.parent().is_some_and(|folder| {
                self.watcher
                    .watch(folder, RecursiveMode::NonRecursive)
                    .is_ok()
            })
        {
            self.files.insert(file);
        }
    }

    pub fn holds(&self, path: &Path) -> bool {
        let within = self
            .trees
            .iter()
            .find_map(|tree| path.strip_prefix(tree).ok());
        self.files.contains(path)
            || within.is_some_and(|within| !watch::is_scratch(&within.to_string_lossy()))
    }
}
