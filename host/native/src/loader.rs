//! The sandboxed process that parses a game's files, and the host's handle on it.

use crate::os::{self, Role, Worker, sandbox};
use crate::supervisor::{NoReply, Supervised, Watchdog};
use crate::wire::{self, Inbox, Limits};
use jamjack_abi::assets::kind;
use jamjack_assets::replay::{self, Replay};
use jamjack_assets::{AssetError, Folder, manifest, precompiled};
use jamjack_player::assets::Outcome;
use jamjack_player::assets::{DECODER_CRASHED, LoadJob, Product, RemoteLoader};
use jamjack_player::task::Cancel;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The argument that makes the executable a loader.
pub const ROLE: &str = "--as-loader";
/// The processor time that one file may take.
const FILE_LIMIT: Duration = Duration::from_secs(20);
/// Room for a large image, and for the input of a long demo.
const OUTCOMES: Limits = Limits {
    bytes: 256 << 20,
    structure: 4 << 20,
};

#[derive(Serialize, Deserialize)]
enum Job {
    Load(LoadJob),
    Demo { actions: Vec<String> },
    IsConfined,
    Syntax(String),
    Precompile(String),
}

/// Decodes files from one asset folder. Its process starts on demand and dies with the calling thread.
pub struct LoaderProcess {
    folder: PathBuf,
    shallow: bool,
    process: Option<Supervised>,
    cancel: Cancel,
}

impl RemoteLoader for LoaderProcess {
    fn submit(&mut self, name: &str, job: LoadJob) -> Outcome<Product> {
        self.perform(name, &Job::Load(job))
    }

    fn stop(&mut self) {
        self.process = None;
    }

    fn worker_id(&self) -> Option<u32> {
        self.process.as_ref().map(|process| process.worker.id())
    }
}

impl LoaderProcess {
    pub fn new(folder: &Path, cancel: Cancel) -> Self {
        Self {
            folder: folder.into(),
            shallow: false,
            process: None,
            cancel,
        }
    }

    /// Looks at the folder as [`Folder::shallow`] does.
    pub fn shallow(self) -> Self {
        Self {
            shallow: true,
            ..self
        }
    }

    /// Starts the process ahead of the first job, so that other work overlaps its start.
    pub fn warm_up(&mut self) {
        self.process = self.process.take().or_else(|| self.spawn().ok());
    }

    /// Whether a file is RON at all. Only the game knows what it should hold.
    pub fn check_syntax(&mut self, file: &str) -> Result<(), AssetError> {
        self.perform(file, &Job::Syntax(file.into())).0
    }

    /// See [`precompiled::compile`].
    pub fn precompile(&mut self, file: &str) -> Result<Vec<u8>, AssetError> {
        self.perform(file, &Job::Precompile(file.into()))
            .0
            .map(ByteBuf::into_vec)
    }

    /// The game's demo replay.
    pub fn demo(&mut self, actions: Vec<String>) -> Result<Replay, AssetError> {
        self.perform(manifest::DEMO, &Job::Demo { actions }).0
    }

    /// Whether the kernel enforces the whole sandbox on its process.
    pub fn is_confined(&mut self) -> bool {
        self.perform("", &Job::IsConfined).0.unwrap_or(false)
    }

    fn perform<T: DeserializeOwned>(&mut self, name: &str, job: &Job) -> Outcome<T> {
        let failed = |cause: String| (Err(AssetError::new(name, cause)), Vec::new());
        let mut process = match self.process.take().map_or_else(|| self.spawn(), Ok) {
            Ok(process) => process,
            Err(error) => {
                return failed(format!("no process could be started to load it ({error})"));
            }
        };
        process.send(job);
        match process.receive(&mut Watchdog::new(FILE_LIMIT)) {
            Ok(outcome) => {
                self.process = Some(process);
                outcome
            }
            Err(NoReply::Hung) => failed(format!(
                "it was still loading after {} seconds",
                FILE_LIMIT.as_secs()
            )),
            Err(_) => failed(DECODER_CRASHED.into()),
        }
    }

    fn spawn(&self) -> std::io::Result<Supervised> {
        let worker = Worker::spawn(ROLE)?;
        worker.watch(true);
        let mut process = Supervised::new(worker, OUTCOMES, self.cancel.clone());
        process.send(&(self.folder.as_os_str(), self.shallow));
        Ok(process)
    }
}

/// The loader process. Runs until the host hangs up.
pub fn serve() -> anyhow::Result<()> {
    let socket = os::join_host()?;
    let mut inbox = Inbox::new(Limits::NONE);
    let (root, shallow) = inbox.receive::<(OsString, bool)>(&socket)?;
    let root = PathBuf::from(root);
    // Where the kernel cannot enforce this, what keeps a file in bounds is that the decoders are safe Rust.
    let confined = sandbox::enter(Role::Loader(&root)).is_ok();
    let folder = if shallow {
        Folder::shallow(root)
    } else {
        Folder::new(root)
    };
    while let Ok(job) = inbox.receive(&socket) {
        match job {
            Job::Load(LoadJob::Asset {
                kind: kind::SHADER,
                name,
            }) => {
                let compiled = jamjack_shader::load(&folder, &name)
                    .map(|shader| Product::Asset(shader.loaded().description.into(), None));
                wire::send(&socket, &(compiled, folder.take_files_read()))
            }
            Job::Load(job) => wire::send(
                &socket,
                &job.perform(&folder, jamjack_assets::load, jamjack_sound::Formats::ALL),
            ),
            Job::Demo { actions } => {
                let bytes = folder.read(manifest::DEMO, replay::MAX_BYTES);
                let demo = bytes.and_then(|bytes| Replay::parse(manifest::DEMO, &bytes, &actions));
                wire::send(&socket, &(demo, folder.take_files_read()))
            }
            Job::Precompile(file) => {
                let compiled = precompiled::compile(&folder, &file).map(ByteBuf::from);
                wire::send(&socket, &(compiled, folder.take_files_read()))
            }
            Job::IsConfined => wire::send(
                &socket,
                &(Ok::<_, AssetError>(confined), folder.take_files_read()),
            ),
            Job::Syntax(file) => {
                let bytes = folder.read(&file, jamjack_assets::MAX_RON_BYTES);
                let parsed = bytes.and_then(|bytes| jamjack_assets::text::parse_ron(&file, &bytes));
                wire::send(
                    &socket,
                    &(
                        parsed.map(|serde::de::IgnoredAny| ()),
                        folder.take_files_read(),
                    ),
                )
            }
        }?;
    }
    Ok(())
}
