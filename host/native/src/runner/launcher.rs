//! Starts runners for the builds of one game.

use super::library::{Content, Library};
use super::portable::OUTDATED;
use super::protocol::{self, Form, Load};
use super::stamp::unloadable;
use super::{Runner, fingerprint};
use crate::game_files::{Engine, GameFiles};
use crate::os::{BorrowedHandle, Worker};
use crate::supervisor::Supervised;
use crate::wasm::{Compiled, Progress};
use crate::{DrawMemory, Home};
use jamjack_player::assets::GameAssets;
use jamjack_player::runtime::{Code, Confinement, Fault, FaultKind, Instance, Setup};
use jamjack_player::session::Options;
use jamjack_player::task::Cancel;
use serde_bytes::Bytes;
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
    /// Where compiled code is kept.
    home: Option<Home>,
    progress: Box<Progress<'static>>,
    /// A process with no game yet. It takes a few milliseconds to start, which other work can overlap.
    spare: Cell<Option<io::Result<Worker>>>,
}

impl Launcher {
    pub fn new(
        game: GameFiles,
        options: &Options,
        memory: Arc<DrawMemory>,
        cancel: Cancel,
        progress: Box<Progress<'static>>,
    ) -> Rc<Self> {
        Rc::new(Self {
            game,
            memory,
            confinement: options.confinement,
            debuggable: options.developer,
            cancel,
            home: Home::find().ok(),
            progress,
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

    /// Takes a copy of the code at `path`.
    pub fn read(self: &Rc<Self>, path: &Path) -> Result<Rc<NativeCode>, Fault> {
        self.warm_up();
        let library = match self.game.engine {
            Engine::Native => Library::read_native(path),
            Engine::Wasm => {
                Library::read_wasm(path, self.home.as_ref(), &self.cancel, &self.progress)
            }
        };
        let library = library.inspect_err(|_| self.spare.set(None))?;
        Ok(Rc::new(NativeCode {
            library,
            launcher: self.clone(),
        }))
    }

    /// Starts a runner, and has it load the code that `form` and `handles` lead to.
    fn start<'a>(
        &'a self,
        form: Form<&Bytes>,
        mut handles: Vec<BorrowedHandle<'a>>,
        assets: &GameAssets,
    ) -> Result<Runner, Fault> {
        handles.push(self.memory.0.handle());
        let worker = self
            .take_process()
            .and_then(|mut worker| worker.pass(&handles).map(|()| worker))
            .map_err(|error| {
                Fault::new(
                    FaultKind::Library,
                    format!("no process could be started for it ({error})"),
                )
            })?;
        if self.confinement != Confinement::Off {
            worker.watch(!self.debuggable);
        }
        let mut runner = Runner {
            process: Supervised::new(worker, protocol::REPORTS, self.cancel.clone()),
            memory: self.memory.clone(),
        };
        let load = Load {
            form,
            setup: Setup::of(&self.game.manifest),
            confinement: self.confinement,
            debuggable: self.debuggable,
        };
        runner.ask(&load, assets).map(|_| runner)
    }
}

/// A build of a game, which runs in a runner process.
pub struct NativeCode {
    library: Library,
    launcher: Rc<Launcher>,
}

impl NativeCode {
    /// Whether the file at `path` is the one that this was read from, unchanged.
    pub fn is_at(&self, path: &Path) -> bool {
        self.library.stamp.is_at(path)
    }

    fn start(&self, assets: &GameAssets) -> Result<Runner, Fault> {
        let launcher = &self.launcher;
        match &self.library.content {
            Content::Native(image) => {
                let (handles, place) = image.describe();
                launcher.start(Form::Library(place), handles, assets)
            }
            Content::Wasm { module, compiled } => {
                let start = || {
                    launcher.start(
                        Form::Compiled(Bytes::new(&compiled.borrow().0)),
                        Vec::new(),
                        assets,
                    )
                };
                match start() {
                    Err(fault) if fault.cause.starts_with(OUTDATED) => {
                        let again = Compiled::anew(
                            module,
                            launcher.home.as_ref(),
                            &launcher.cancel,
                            &launcher.progress,
                        );
                        compiled
                            .replace(again.map_err(|cause| Fault::new(FaultKind::Library, cause))?);
                        start()
                    }
                    started => started,
                }
            }
        }
    }
}

impl Code for NativeCode {
    fn launch(&self, assets: &GameAssets) -> Result<Box<dyn Instance>, Fault> {
        match self.start(assets) {
            Ok(runner) => Ok(Box::new(runner)),
            Err(fault) if fault.kind == FaultKind::Unconfined => Err(fault),
            Err(fault) => Err(unloadable(&self.library.stamp.path, &fault.cause)),
        }
    }

    fn expect_launch(&self) {
        self.launcher.warm_up();
    }

    fn bytes(&self) -> usize {
        self.library.bytes()
    }

    fn fingerprint(&self) -> u64 {
        fingerprint::of(&self.launcher.game, &self.library)
    }
}
