//! Rebuilds a game whenever its source is saved. The session notices the new library by itself.

use super::cargo::{self, Cargo};
use super::sources::Sources;
use crate::catalog::GameFiles;
use crate::project::{self, Profile, Project};
use crate::session::Waker;
use anyhow::{Context, Result};
use jamjack_assets::manifest;
use parking_lot::Mutex;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// Saving several files at once should start one build.
const SETTLE: Duration = Duration::from_millis(5);
/// A first build that lasts this long has its crates counted, which would slow a quick one.
const LONG: Duration = Duration::from_secs(1);

pub enum BuildNews {
    Began,
    /// With the errors, if it failed.
    Ended(Option<String>),
    /// game.ron was saved.
    Manifest(Result<GameFiles>),
}

/// How far a build has got, in crates.
#[derive(Clone, Default)]
pub struct Progress {
    pub built: usize,
    pub total: Option<usize>,
    /// The last thing that cargo said.
    pub doing: String,
}

/// `None` ends the builder.
type Saved = Option<PathBuf>;

/// What the window and the builder's threads both have.
struct Shared {
    /// `None` once it is over.
    first_build: Mutex<Option<Progress>>,
    waker: OnceLock<Waker>,
    cargo: Cargo,
}

impl Shared {
    fn advance(&self, change: impl FnOnce(&mut Progress)) {
        if self.first_build.lock().as_mut().map(change).is_some() {
            self.wake();
        }
    }

    fn wake(&self) {
        self.waker.get().iter().for_each(|wake| wake());
    }
}

pub struct Builder {
    news: Receiver<BuildNews>,
    saves: Sender<Saved>,
    shared: Arc<Shared>,
}

impl Builder {
    /// Builds in the background, and then goes on watching. Cargo's messages go to the terminal.
    pub fn start(project: Project, profile: Profile, game: &GameFiles) -> Result<Self> {
        let ((saves, inbox), (outbox, news)) = (channel(), channel());
        let saved = saves.clone();
        let sources = Sources::new(move |path| _ = saved.send(Some(path)));
        let mut sources = sources.context("the source cannot be watched")?;
        sources.add_package(&project.folder);
        sources.add_file(project.workspace.join("Cargo.toml"));
        sources.add_file(project.folder.join(manifest::FILE));
        let first_build = Mutex::new(Some(Progress::default()));
        let shared = Arc::new(Shared {
            first_build,
            waker: OnceLock::new(),
            cargo: Cargo::default(),
        });

        let (theirs, folder) = (shared.clone(), project.folder.clone());
        std::thread::spawn(move || {
            std::thread::sleep(LONG);
            if theirs.first_build.lock().is_some() {
                let total = project::count_crates(&folder);
                theirs.advance(|progress| progress.total = total);
            }
        });
        let dep_info = game.library.with_extension("d");
        let work = Work {
            project,
            profile,
            sources,
            dep_info,
            outbox,
            shared: shared.clone(),
        };
        std::thread::spawn(move || work.run(&inbox));
        Ok(Self {
            news,
            saves,
            shared,
        })
    }

    /// How far the first build has got, until it ends.
    pub fn first_build(&self) -> Option<Progress> {
        self.shared.first_build.lock().clone()
    }

    pub fn wake_with(&self, waker: Waker) {
        self.shared.waker.get_or_init(|| waker);
    }

    pub fn news(&self) -> impl Iterator<Item = BuildNews> {
        self.news.try_iter()
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        _ = self.saves.send(None);
        self.shared.cargo.stop();
    }
}

struct Work {
    project: Project,
    profile: Profile,
    sources: Sources,
    /// Where cargo lists the files that went into the library.
    dep_info: PathBuf,
    outbox: Sender<BuildNews>,
    shared: Arc<Shared>,
}

impl Work {
    /// Saves made during a build wait in `inbox`, so none is missed.
    fn run(mut self, inbox: &Receiver<Saved>) {
        let (mut stale, mut manifest_saved) = (self.build(), false);
        *self.shared.first_build.lock() = None;
        self.shared.wake();
        loop {
            let saved = if stale || manifest_saved {
                inbox.recv_timeout(SETTLE).ok()
            } else {
                Some(inbox.recv().ok().flatten())
            };
            match saved {
                Some(None) => return,
                Some(Some(path)) if path == self.project.folder.join(manifest::FILE) => {
                    manifest_saved = true
                }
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
        let report = |built, doing: &str| {
            self.shared
                .advance(|progress| (progress.built, progress.doing) = (built, doing.into()))
        };
        let cargo::Outcome { errors, packages } = self
            .shared
            .cargo
            .build(self.project.cargo_build(self.profile), report);
        let watched = self.sources.count();
        packages
            .iter()
            .for_each(|package| self.sources.add_package(package));
        cargo::read_dep_info(&self.dep_info)
            .into_iter()
            .for_each(|file| self.sources.add_file(file));
        let again = self.sources.count() > watched;
        // The same errors are about to come again.
        if !again || errors.is_none() {
            self.tell(BuildNews::Ended(errors));
        }
        again
    }

    fn tell(&self, news: BuildNews) {
        _ = self.outbox.send(news);
        self.shared.wake();
    }
}
