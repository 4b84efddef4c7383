//! Changing a running game's code, assets or state, and keeping its place.

use super::engine::Build;
use super::history::Checkpoint;
use super::{Event, Migration, Options, Run, Session};
use crate::assets::Loader;
use crate::runtime::{Call, Code, Fault};
use jamjack_abi::tables::form;
use std::rc::Rc;
use web_time::Instant;

impl Session {
    /// Swaps in new code. If it cannot be loaded, returns why and leaves everything as it was.
    pub fn reload(&mut self, code: Rc<dyn Code>, noticed: Instant) -> Result<(), Fault> {
        // What the old build stored is its own, and is backed up before the new one writes.
        self.commit_saves();
        // An old build that fails here is no loss: the history can bring its state back.
        let live = (!self.time.rewound)
            .then(|| self.attempt_running(|session| session.capture(true)))
            .flatten();
        let build = self.engine.swap(code)?;
        self.fault = None;
        self.outbox.clear_problems(self.time.tick);
        self.attempt(|session| {
            let migration = match live {
                Some(live) => session.adopt(live, build)?,
                None => session.recover()?,
            };
            session.emit(Event::Reloaded { noticed, migration });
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

    /// Takes the game's files from `loader` from now on. These paths among them have changed.
    pub fn replace_assets(&mut self, loader: Box<dyn Loader>, paths: Vec<String>) {
        self.engine.store.borrow_mut().set_loader(loader);
        self.refresh_assets(paths);
    }

    /// Loads the assets that these paths within the asset folder affect, and goes on if the game was
    /// waiting for one.
    pub fn refresh_assets(&mut self, paths: Vec<String>) {
        let reloaded = self.engine.store.borrow_mut().refresh(&paths);
        self.outbox.clear_problems(self.time.tick);
        let differs = reloaded.is_some();
        self.emit(Event::AssetsChanged {
            paths,
            reloaded: reloaded.unwrap_or_default(),
        });
        self.take_up_assets(differs);
    }

    /// `wanted` is as [`Options::language`]. To a game, that is a change of its assets.
    pub fn set_language(&mut self, wanted: String) {
        self.options.language.clone_from(&wanted);
        if self.engine.store.borrow_mut().set_language(wanted) {
            self.outbox.clear_problems(self.time.tick);
            self.take_up_assets(true);
        }
    }

    fn take_up_assets(&mut self, differs: bool) {
        let generation = self.engine.store.borrow().generation();
        match &mut self.engine.running {
            Some(runner) => runner.build.assets = generation,
            None if differs && self.engine.code.is_some() => {
                return drop(self.attempt(Self::recover));
            }
            None => return,
        }
        self.attempt(|session| {
            // Also when nothing differs, so that the game reports again the mistakes that still stand.
            session.call(&Call::ForgetAssets)?;
            if differs && !session.time.rewound {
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
            session.emit_losses(migration);
            session.force_checkpoint()
        });
    }

    /// What another session needs to go on from here, or from the last snapshot if the game has stopped.
    pub(super) fn carry_over(&mut self) -> Options {
        let state = self.snapshot(form::WHOLE).map(Into::into);
        let state = state.or_else(|| self.last_snapshot());
        let resume = state.map(Run::from_snapshot).or(self.options.resume.take());
        Options {
            saves: self.saves.latest().clone(),
            resume,
            replay: None,
            ..self.options.clone()
        }
    }

    /// Brings back the last good tick on the present build, or starts the game if there never was one.
    fn recover(&mut self) -> Result<Migration, Fault> {
        match self.time.history.start() {
            Some(_) => self.bring_back(self.time.tick),
            None => self.begin().map(|()| Migration::default()),
        }
    }
}
