//! Rebuilds a game whenever its source is saved. The session notices the new library by itself.

mod sources;

use crate::project::{self, Cargo, Outcome, Profile, Project};
use crate::terminal::say;
use anyhow::{Context, Result};
use jamjack_assets::manifest;
use jamjack_native::Waker;
use jamjack_native::game_files::GameFiles;
use jamjack_player::tools::{BuildEvent, BuildProgress, Builder};
use parking_lot::Mutex;
use sources::Sources;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

/// A first build that lasts this long has its crates counted, which would slow a quick one.
const LONG: Duration = Duration::from_secs(1);

/// `None` ends the builder.
type Saved = Option<PathBuf>;

/// What the window and the builder's threads both have.
struct Shared {
    /// `None` once it is over.
    first_build: Mutex<Option<BuildProgress>>,
    waker: Waker,
    cargo: Cargo,
}

impl Shared {
    fn advance(&self, change: impl FnOnce(&mut BuildProgress)) {
        if self.first_build.lock().as_mut().map(change).is_some() {
            self.wake();
        }
    }

    fn wake(&self) {
        (self.waker)();
    }
}

pub struct CargoBuilder {
    has_built: bool,
    events: Receiver<BuildEvent>,
    saves: Sender<Saved>,
    shared: Arc<Shared>,
}

impl CargoBuilder {
    /// Builds in the background, and then goes on watching. Cargo's messages go to the terminal.
    pub fn start(
        project: Project,
        profile: Profile,
        game: &GameFiles,
        waker: Waker,
    ) -> Result<Self> {
        let (saves, inbox) = channel();
        let (outbox, events) = channel();
        let has_built = game.library.exists();
        let saved = saves.clone();
        let sources = Sources::new(move |path| _ = saved.send(Some(path)));
        let mut sources = sources.context("the source cannot be watched")?;
        sources.add_package(&project.folder);
        sources.add_file(project.workspace.join("Cargo.toml"));
        sources.add_file(project.folder.join(manifest::FILE));
        let first_build = Mutex::new(Some(BuildProgress::default()));
        let shared = Arc::new(Shared {
            first_build,
            waker,
            cargo: Cargo::default(),
        });

        let theirs = shared.clone();
        let folder = project.folder.clone();
        std::thread::spawn(move || {
            std::thread::sleep(LONG);
            if theirs.first_build.lock().is_some() {
                let total = project::count_crates(&folder);
                theirs.advance(|progress| progress.total = total);
            }
        });
        let dep_info = game.library.with_extension("d");
        let rebuilder = Rebuilder {
            project,
            profile,
            sources,
            dep_info,
            outbox,
            shared: shared.clone(),
        };
        std::thread::spawn(move || rebuilder.run(&inbox));
        Ok(Self {
            has_built,
            events,
            saves,
            shared,
        })
    }
}

impl Builder for CargoBuilder {
    fn first_build(&self) -> Option<BuildProgress> {
        self.shared.first_build.lock().clone()
    }

    fn has_built(&self) -> bool {
        self.has_built
    }

    fn take_events(&mut self) -> Vec<BuildEvent> {
        let events: Vec<_> = self.events.try_iter().collect();
        self.has_built |= events
            .iter()
            .any(|event| matches!(event, BuildEvent::Ended(None)));
        events
    }
}

impl Drop for CargoBuilder {
    fn drop(&mut self) {
        _ = self.saves.send(None);
        self.shared.cargo.stop();
    }
}

struct Rebuilder {
    project: Project,
    profile: Profile,
    sources: Sources,
    /// Where cargo lists the files that went into the library.
    dep_info: PathBuf,
    outbox: Sender<BuildEvent>,
    shared: Arc<Shared>,
}

impl Rebuilder {
    /// Saves made during a build wait in `inbox`, so none is missed.
    fn run(mut self, inbox: &Receiver<Saved>) {
        let mut stale = self.build();
        let mut manifest_saved = false;
        *self.shared.first_build.lock() = None;
        self.shared.wake();
        loop {
            let saved = if stale || manifest_saved {
                inbox.try_recv().ok()
            } else {
                Some(inbox.recv().ok().flatten())
            };
            match saved {
                Some(None) => return,
                Some(Some(path)) if path == self.project.folder.join(manifest::FILE) => {
                    manifest_saved = true
                }
                Some(Some(path)) => {
                    stale |= self.sources.holds(&path);
                }
                None if std::mem::take(&mut manifest_saved) => {
                    let waker = self.shared.waker.clone();
                    let game = self
                        .project
                        .files(self.profile)
                        .map(|files| jamjack_native::playable(files, waker));
                    self.tell(BuildEvent::Manifest(game))
                }
                None => stale = self.build(),
            }
        }
    }

    /// Returns whether to build again, because it used files that may have been saved unwatched.
    fn build(&mut self) -> bool {
        self.tell(BuildEvent::Began);
        let report = |built, doing: &str| {
            self.shared.advance(|progress| {
                progress.built = built;
                progress.doing = doing.into();
            })
        };
        let Outcome {
            mut errors,
            packages,
        } = self
            .shared
            .cargo
            .build(self.project.cargo_build(self.profile), report);
        let watched = self.sources.count();
        packages
            .iter()
            .for_each(|package| self.sources.add_package(package));
        project::read_dep_info(&self.dep_info)
            .into_iter()
            .for_each(|file| self.sources.add_file(file));
        let again = self.sources.count() > watched;
        // The same errors are about to come again.
        if !again || errors.is_none() {
            if let Some(cause) = errors.as_ref().and_then(|said| self.project.explain(said)) {
                say(&format!("error: {cause}\n"));
                errors = Some(cause.into());
            }
            self.tell(BuildEvent::Ended(errors));
        }
        again
    }

    fn tell(&self, events: BuildEvent) {
        _ = self.outbox.send(events);
        self.shared.wake();
    }
}
