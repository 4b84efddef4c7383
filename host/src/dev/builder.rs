//! Rebuilds a game whenever its source is saved. The session notices the new library by itself.

use super::cargo::{self, Cargo};
use crate::catalog::GameFiles;
use crate::project::{Profile, Project};
use crate::session::{Waker, watch};
use anyhow::{Context, Result};
use jamjack_assets::manifest;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// Saving several files at once should start one build.
const SETTLE: Duration = Duration::from_millis(5);

pub enum BuildNews {
    Began,
    /// With the errors, if it failed.
    Ended(Option<String>),
    /// game.ron was saved.
    Manifest(Result<GameFiles>),
}

/// `None` ends the builder.
type Saved = Option<PathBuf>;

pub struct Builder {
    news: Receiver<BuildNews>,
    saves: Sender<Saved>,
    waker: Arc<OnceLock<Waker>>,
    cargo: Cargo,
    /// Whether the game has no library at all yet.
    pub never_built: bool,
}

impl Builder {
    /// Builds once, with cargo's progress in the terminal, and then goes on watching in the background.
    pub fn start(project: Project, profile: Profile, game: &GameFiles) -> Result<Self> {
        let ((saves, inbox), (outbox, news), waker, cargo) =
            (channel(), channel(), Arc::default(), Cargo::default());
        let saved = saves.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let event = event
                .ok()
                .filter(|event| watch::is_finished(event.kind) || matches!(event.kind, EventKind::Remove(_)));
            event.into_iter().flat_map(|event| event.paths).for_each(|path| _ = saved.send(Some(path)));
        });
        let mut work = Work {
            sources: Sources {
                watcher: watcher.context("the source cannot be watched")?,
                trees: BTreeSet::new(),
                files: BTreeSet::new(),
            },
            dep_info: game.library.with_extension("d"),
            waker: Arc::clone(&waker),
            cargo: cargo.clone(),
            project,
            profile,
            outbox,
        };
        work.sources.add_package(&work.project.folder);
        work.sources.add_file(work.project.folder.join(manifest::FILE));
        let unsure = work.build();
        std::thread::spawn(move || work.run(&inbox, unsure));
        Ok(Self { news, saves, waker, cargo, never_built: !game.library.exists() })
    }

    pub fn wake_with(&self, waker: Waker) {
        self.waker.get_or_init(|| waker);
    }

    pub fn news(&self) -> impl Iterator<Item = BuildNews> {
        self.news.try_iter()
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        _ = self.saves.send(None);
        self.cargo.stop();
    }
}

struct Work {
    project: Project,
    profile: Profile,
    sources: Sources,
    /// Where cargo lists the files that went into the library.
    dep_info: PathBuf,
    cargo: Cargo,
    outbox: Sender<BuildNews>,
    waker: Arc<OnceLock<Waker>>,
}

impl Work {
    /// Saves made during a build wait in `inbox`, so none is missed.
    fn run(mut self, inbox: &Receiver<Saved>, mut stale: bool) {
        let mut manifest_saved = false;
        loop {
            let saved = if stale || manifest_saved {
                inbox.recv_timeout(SETTLE).ok()
            } else {
                Some(inbox.recv().ok().flatten())
            };
            match saved {
                Some(None) => return,
                Some(Some(path)) if path == self.project.folder.join(manifest::FILE) => manifest_saved = true,
                Some(Some(path)) => {
                    self.sources.follow_if_replaced(&path);
                    stale |= self.sources.holds(&path);
                }
                None if std::mem::take(&mut manifest_saved) => {
                    self.tell(BuildNews::Manifest(self.project.files(self.profile)))
                }
                None => stale = self.build(),
            }
        }
    }

    /// Returns whether to build again, because it used files that may have been saved unwatched.
    fn build(&mut self) -> bool {
        self.tell(BuildNews::Began);
        let cargo::Outcome { errors, packages } = self.cargo.build(self.project.cargo_build(self.profile));
        let watched = self.sources.count();
        packages.iter().for_each(|package| self.sources.add_package(package));
        cargo::read_dep_info(&self.dep_info).into_iter().for_each(|file| self.sources.add_file(file));
        let again = self.sources.count() > watched;
        // The same errors are about to come again.
        if !again || errors.is_none() {
            self.tell(BuildNews::Ended(errors));
        }
        again
    }

    fn tell(&self, news: BuildNews) {
        _ = self.outbox.send(news);
        self.waker.get().iter().for_each(|wake| wake());
    }
}

/// What a build depends on.
struct Sources {
    watcher: RecommendedWatcher,
    trees: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
}

impl Sources {
    fn count(&self) -> usize {
        self.trees.len() + self.files.len()
    }

    fn add_package(&mut self, folder: &Path) {
        let tree = folder.join("src");
        if !self.trees.contains(&tree) && self.watcher.watch(&tree, RecursiveMode::Recursive).is_ok() {
            self.trees.insert(tree);
        }
        self.add_file(folder.join("Cargo.toml"));
    }

    /// A watch ends with its folder, which a change of branch can delete and make again.
    fn follow_if_replaced(&mut self, path: &Path) {
        if self.trees.contains(path) {
            _ = self.watcher.unwatch(path);
            _ = self.watcher.watch(path, RecursiveMode::Recursive);
        }
    }

    /// Editors replace files, so it is the folder that has to be watched.
    fn add_file(&mut self, file: PathBuf) {
        if !self.holds(&file)
            && file
                .parent()
                .is_some_and(|folder| self.watcher.watch(folder, RecursiveMode::NonRecursive).is_ok())
        {
            self.files.insert(file);
        }
    }

    fn holds(&self, path: &Path) -> bool {
        let within = self.trees.iter().find_map(|tree| path.strip_prefix(tree).ok());
        self.files.contains(path)
            || within.is_some_and(|within| !watch::is_scratch(&within.to_string_lossy()))
    }
}
