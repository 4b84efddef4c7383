//! Watches the files that a build depends on.

use anyhow::Result;
use jamjack_native::watch::{FileWatcher, name_within};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A save can be several steps, and should start one build.
const SETTLE: Duration = Duration::from_millis(5);

pub struct Sources {
    watcher: FileWatcher,
    trees: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
}

impl Sources {
    /// `saved` is called from another thread, also for the neighbours of what it [`holds`](Self::holds).
    pub fn new(saved: impl Fn(PathBuf) + Send + 'static) -> Result<Self> {
        let watcher = FileWatcher::new(SETTLE, move |paths| paths.into_iter().for_each(&saved))?;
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
        if !self.trees.contains(&tree) && self.watcher.add(&tree, true).is_ok() {
            self.trees.insert(tree);
        }
        self.add_file(folder.join("Cargo.toml"));
    }

    pub fn add_file(&mut self, file: PathBuf) {
        if !self.holds(&file)
            && file
                .parent()
                .is_some_and(|folder| self.watcher.add(folder, false).is_ok())
        {
            self.files.insert(file);
        }
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.files.contains(path)
            || self
                .trees
                .iter()
                .any(|tree| name_within(tree, path).is_some())
    }
}
