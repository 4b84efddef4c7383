//! Starts runners for the builds of one game.

use super::library::{Library, unloadable};
use super::protocol::{self, Load};
use super::{Runner, fingerprint};
use crate::DrawMemory;
use crate::game_files::GameFiles;
use crate::os::Worker;
use crate::supervisor::Supervised;
use jamjack_player::assets::GameAssets;
use jamjack_player::runtime::{Code, Confinement, Fault, FaultKind, Instance};
use jamjack_player::session::Options;
use jamjack_player::task::Cancel;
use std::cell::Cell;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

/// What every runner of one game is started with. Their processes die with the calling thread.
pub struct Launcher {
    game: GameFiles,
    memory: Arc<DrawMemory>,
    confinement: Confinement,
    debuggable: bool,
    cancel: Cancel,
    /// A process with no game yet. It takes a few milliseconds to start, which other work can overlap.
    spare: Cell<Option<io::Result<Worker>>>,
}

impl Launcher {
    pub fn new(
        game: GameFiles,
        options: &Options,
        memory: Arc<DrawMemory>,
        cancel: Cancel,
    ) -> Rc<Self> {
        Rc::new(Self {
            game,
            memory,
            confinement: options.confinement,
            debuggable: options.developer,
            cancel,
            spare: Cell::new(None),
        })
    }

    fn take_process(&self) -> io::Result<Worker> {
        self.spare
            .take()
            .unwrap_or_else(|| Worker::spawn(protocol::ROLE))
    }

    /// Starts the next runner's process ahead of need.
    pub fn warm_up(&self) {
        self.spare.set(Some(self.take_process()));
    }

    /// Takes a copy of the library at `path`.
    pub fn read(self: &Rc<Self>, path: &Path) -> Result<Rc<NativeCode>, Fault> {
        self.warm_up();
        let library = Library::read(path).inspect_err(|_| self.spare.set(None))?;
        Ok(Rc::new(NativeCode {
            library,
            launcher: self.clone(),
        }))
    }
}

/// A build of a game as a native library.
pub struct NativeCode {
    pub library: Library,
    launcher: Rc<Launcher>,
}

impl Code for NativeCode {
    fn launch(&self, assets: &GameAssets) -> Result<Box<dyn Instance>, Fault> {
        let Launcher {
            game,
            memory,
            confinement,
            debuggable,
            cancel,
            ..
        } = &*self.launcher;
        let unloadable = |reason: &str| unloadable(&self.library.path, reason);
        let [copy, original] = self.library.image.handles();
        let worker = self
            .launcher
            .take_process()
            .and_then(|worker| {
                worker
                    .pass(&[copy, original, memory.0.handle()])
                    .map(|()| worker)
            })
            .map_err(|error| {
                unloadable(&format!("no process could be started for it ({error})"))
            })?;
        if *confinement != Confinement::Off {
            worker.watch(!debuggable);
        }
        let mut runner = Runner {
            process: Supervised::new(worker, protocol::REPORTS, cancel.clone()),
            memory: memory.clone(),
        };
        let load = Load {
            size: game.manifest.size.into(),
            pixel_art: game.manifest.pixel_art,
            actions: game.manifest.action_names(),
            confinement: *confinement,
            debuggable: *debuggable,
        };
        match runner.ask(&load, assets) {
            Ok(_) => Ok(Box::new(runner)),
            Err(fault) if fault.kind == FaultKind::Unconfined => Err(fault),
            Err(fault) => Err(unloadable(&fault.cause)),
        }
    }

    fn expect_launch(&self) {
        self.launcher.warm_up();
    }

    fn bytes(&self) -> usize {
        self.library.image.bytes
    }

    fn fingerprint(&self) -> u64 {
        fingerprint::of(&self.launcher.game, &self.library)
    }
}
