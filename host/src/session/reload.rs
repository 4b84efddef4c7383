//! Changing a running game's code, assets or state, and keeping its place.

use super::history::Checkpoint;
use super::{Event, Migration, Options, Run, Session};
use crate::runner::protocol::Request;
use crate::runner::{Build, Fault, Library, Vacant};
use jamjack_abi::tables::form;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

impl Session {
    /// Swaps in the library at `path` if it differs from the one in use. If it cannot be loaded, returns why
    /// and leaves everything as it was.
    pub fn reload(&mut self, path: &Path, noticed: Instant) -> Result<(), Fault> {
        if self
            .library
            .as_ref()
            .is_some_and(|running| running.is_at(path))
        {
            return Ok(());
        }
        let vacant = self.vacant.take().unwrap_or_else(Vacant::start);
        let library = Arc::new(Library::read(path)?);
        // What the old build stored is its own, and is backed up before the new one writes.
        self.commit_saves();
        // An old build that fails here is no loss: the history can bring its state back.
        let live = (!self.rewound)
            .then(|| self.attempt_running(|session| session.capture(true)))
            .flatten();
        let build = Build {
            library: library.clone(),
            assets: self.store.generation(),
        };
        let runner = self.launcher.load(vacant, build.clone(), &mut self.store)?;
        self.library = Some(library);
        // Waiting for the old process to end would delay the new one's first frame.
        self.retired = self.runner.replace(runner);
        self.fault = None;
        self.clear_problems();
        self.attempt(|session| {
            let migration = match live {
                Some(live) => session.adopt(live, build)?,
                None => session.recover()?,
            };
            session.tell(Event::Reloaded { noticed, migration });
            Ok(())
        });
        Ok(())
    }

    /// Gives the old build's state to the new one.
    fn adopt(&mut self, old: Checkpoint, build: Build) -> Result<Migration, Fault> {
        // The old bytes stay in the history. If this build crashes, the next starts from them too, so
        // whatever this one's migration dropped is not lost.
        self.branch_at(Checkpoint {
            build,
            ..old.clone()
        });
        self.restore(&old.state)
    }

    /// Loads the assets that these paths within the asset folder affect, and goes on if the game was
    /// waiting for one.
    pub fn refresh_assets(&mut self, paths: Vec<String>) {
        let reloaded = self.store.refresh(&paths);
        self.clear_problems();
        let differs = reloaded.is_some();
        self.tell(Event::AssetsChanged {
            paths,
            reloaded: reloaded.unwrap_or_default(),
        });
        let generation = self.store.generation();
        match &mut self.runner {
            Some(runner) => runner.build.assets = generation,
            None if differs && self.library.is_some() => return drop(self.attempt(Self::recover)),
            None => return,
        }
        self.attempt(|session| {
            // Also when nothing differs, so that the game reports again the mistakes that still stand.
            session.call(&Request::ForgetAssets)?;
            if differs && !session.rewound {
                session.force_checkpoint()
            } else {
                Ok(())
            }
        });
    }

    /// Replaces the state with an edited snapshot.
    pub fn edit(&mut self, state: &[u8]) {
        self.attempt_running(|session| {
            let migration = session.restore(state)?;
            session.tell_of(migration);
            session.force_checkpoint()
        });
    }

    /// What another session needs to go on from here, or from the last snapshot if the game has stopped.
    pub fn carry_over(&mut self) -> Options {
        let state = self
            .snapshot(form::WHOLE)
            .or_else(|| Some(self.history.before(self.tick)?.state.to_vec()));
        let resume = state
            .map(|state| Run::from_snapshot(state.into()))
            .or(self.options.resume.take());
        Options {
            saves: self.saves.latest().clone(),
            resume,
            replay: None,
            ..self.options.clone()
        }
    }

    /// Brings back the last good tick on the present build, or starts the game if there never was one.
    fn recover(&mut self) -> Result<Migration, Fault> {
        match self.history.start() {
            Some(_) => self.bring_back(self.tick),
            None => self.begin().map(|()| Migration::default()),
        }
    }
}
