//! A game in a process of its own, as the host sees it.
//!
//! `process`, `plugin`, `services`, `last_words` and `symbols` run inside that process; the rest runs in
//! the host.

mod fault;
mod last_words;
mod library;
mod plugin;
mod process;
pub mod protocol;
mod services;
mod symbols;

pub use fault::{Fault, FaultKind};
pub use library::Library;
pub use process::serve;

use crate::assets::AssetStore;
use crate::frame::DrawMemory;
use crate::linux::Worker;
use crate::supervisor::{Cancel, Silence, Supervised, Watchdog};
use jamjack_assets::Pixels;
use jamjack_assets::manifest::Manifest;
use protocol::{Confinement, Done, LastWords, Report, Request, Supply};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The processor time that one call into a game may take. Development builds can be slow.
const CALL_LIMIT: Duration = Duration::from_secs(4);
/// The time that a game which has hung gets to say where.
const LAST_WORDS_LIMIT: Duration = Duration::from_secs(1);
/// The most assets that one call may ask for, as the watchdog does not count the host's time.
const MAX_FETCHES: usize = 20_000;
/// The time that the host spends loading them.
const LOADING_LIMIT: Duration = Duration::from_secs(60);

/// The code and the assets that some ticks ran on.
#[derive(Clone)]
pub struct Build {
    pub library: Arc<Library>,
    /// See [`AssetStore::generation`].
    pub assets: u64,
}

impl PartialEq for Build {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.library, &other.library) && self.assets == other.assets
    }
}

/// What every runner of one game is started with.
pub struct Launcher {
    pub manifest: Arc<Manifest>,
    pub memory: Arc<DrawMemory>,
    pub confinement: Confinement,
    pub debuggable: bool,
    pub cancel: Cancel,
}

/// A runner. After any call fails, drop it.
pub struct Runner {
    process: Supervised,
    pub build: Build,
}

/// A runner's process with no game yet. It takes a few milliseconds to start, which other work can overlap.
pub struct Vacant(std::io::Result<Worker>);

impl Vacant {
    pub fn start() -> Self {
        Self(Worker::spawn(protocol::ROLE))
    }
}

impl Launcher {
    /// Starts a process and loads a game in it, which is yet to be started or restored.
    pub fn launch(&self, build: Build, store: &mut AssetStore) -> Result<Runner, Fault> {
        self.load(Vacant::start(), build, store)
    }

    /// As [`launch`](Self::launch), in a process that was started earlier.
    pub fn load(
        &self,
        Vacant(worker): Vacant,
        build: Build,
        store: &mut AssetStore,
    ) -> Result<Runner, Fault> {
        let library = build.library.clone();
        let unloadable = |reason: &str| library::unloadable(&library.path, reason);
        let [copy, original] = library.image.handles();
        let worker = worker
            .and_then(|worker| {
                worker
                    .pass(&[copy, original, self.memory.0.handle()])
                    .map(|()| worker)
            })
            .map_err(|error| {
                unloadable(&format!("no process could be started for it ({error})"))
            })?;
        if self.confinement != Confinement::Off {
            worker.watch(!self.debuggable);
        }
        let mut runner = Runner {
            process: Supervised::new(worker, protocol::REPORTS, self.cancel.clone()),
            build,
        };
        let load = Request::Load {
            size: self.manifest.size.into(),
            pixel_art: self.manifest.pixel_art,
            actions: self.manifest.action_names(),
            confinement: self.confinement,
            debuggable: self.debuggable,
        };
        match runner.call(&load, store) {
            Ok(_) => Ok(runner),
            Err(fault) if fault.kind == FaultKind::Unconfined => Err(fault),
            Err(fault) => Err(unloadable(&fault.cause)),
        }
    }
}

impl Runner {
    pub fn id(&self) -> u32 {
        self.process.worker.id()
    }

    /// What the game has printed since the last call. Not yet safe for a terminal.
    pub fn take_output(&mut self) -> String {
        self.process.take_output()
    }

    /// Makes a request, and supplies the assets that the game asks for on the way.
    pub fn call(&mut self, request: &Request, store: &mut AssetStore) -> Result<Done, Fault> {
        self.process.send(request);
        let (mut watchdog, mut words) = (Watchdog::new(CALL_LIMIT), None);
        let mut loading = Duration::ZERO;
        for _ in 0..MAX_FETCHES {
            let (report, began) = (self.process.receive(&mut watchdog), Instant::now());
            let supply: Supply = match report {
                Ok(Report::Done(done)) => return Ok(done),
                Ok(Report::Failed(failure)) => {
                    return Err(Fault::from_failure(failure, words.unwrap_or_default()));
                }
                Err(silence) => return Err(self.explain(silence, words)),
                Ok(Report::LastWords(said)) => {
                    // A panic that aborts speaks twice, and the first time says more.
                    words.get_or_insert(said);
                    continue;
                }
                Ok(Report::Asset { kind, name, older }) => store
                    .get(kind, &name, self.build.assets, older)
                    .map(|(image, bytes)| (image, bytes.to_vec().into())),
                Ok(Report::Upload { name, size, rgba }) => store
                    .upload(
                        &name,
                        Pixels {
                            size,
                            rgba: rgba.into_vec(),
                        },
                    )
                    .map(|image| (image, Default::default())),
            };
            // Capped, so that time which the whole machine spent suspended does not count.
            loading += began.elapsed().min(LOADING_LIMIT / 3);
            if loading > LOADING_LIMIT {
                let seconds = LOADING_LIMIT.as_secs();
                return Err(Fault::misbehaved(format!(
                    "one tick's assets took over {seconds} seconds to load"
                )));
            }
            self.process.send(&supply);
        }
        Err(Fault::misbehaved(format!(
            "it asked for more than {MAX_FETCHES} assets in one tick"
        )))
    }

    fn explain(&mut self, silence: Silence, mut words: Option<LastWords>) -> Fault {
        if matches!(silence, Silence::Hung) && words.is_none() {
            self.process.worker.interrupt();
            if let Ok(Report::LastWords(said)) =
                self.process.receive(&mut Watchdog::new(LAST_WORDS_LIMIT))
            {
                words = Some(said);
            }
        }
        // What Rust prints before it aborts for lack of memory.
        let out_of_memory = self.process.has_printed("memory allocation of ");
        Fault::from_silence(silence, out_of_memory, words.unwrap_or_default())
    }
}
