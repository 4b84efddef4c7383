//! The sandboxed process that parses a game's files, and the host's handle on it.

use crate::os::{self, Worker, sandbox};
use crate::supervisor::{NoReply, Supervised, Watchdog};
use crate::wire::{self, Inbox, Limits};
use jamjack_assets::replay::{self, Replay};
use jamjack_assets::{AssetError, Folder, Loaded, Pixels, manifest};
use jamjack_player::assets::{Loader, Outcome, is_well_formed};
use jamjack_player::task::Cancel;
use jamjack_sound::Sound;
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
/// Room for a long recording, and for the input of a long demo.
const OUTCOMES: Limits = Limits {
    bytes: 256 << 20,
    structure: 4 << 20,
};

#[derive(Serialize, Deserialize)]
enum Job {
    Asset { kind: u32, name: String },
    Sound(String),
    Demo { actions: Vec<String> },
    SoundFiles,
    IsConfined,
    Syntax(String),
}

type WireAsset = (ByteBuf, Option<([u32; 2], ByteBuf)>);

/// Decodes files from one asset folder. Its process starts on demand and dies with the calling thread.
pub struct LoaderProcess {
    folder: PathBuf,
    shallow: bool,
    process: Option<Supervised>,
    cancel: Cancel,
}

impl Loader for LoaderProcess {
    fn asset(&mut self, kind: u32, name: &str) -> Outcome<Loaded> {
        let (result, files) = self.perform::<WireAsset>(
            name,
            &Job::Asset {
                kind,
                name: name.into(),
            },
        );
        let checked = result.and_then(|(description, pixels)| {
            let pixels = pixels.map(|(size, rgba)| Pixels {
                size,
                rgba: rgba.into_vec(),
            });
            match pixels {
                Some(pixels) if !is_well_formed(&pixels) => {
                    Err(AssetError::new(name, "it decoded to a malformed image"))
                }
                pixels => Ok(Loaded {
                    description: description.into_vec(),
                    pixels,
                }),
            }
        });
        (checked, files)
    }

    fn sound(&mut self, name: &str) -> Outcome<Sound> {
        let (result, files) = self.perform::<ByteBuf>(name, &Job::Sound(name.into()));
        (
            result.and_then(|bytes| {
                Sound::from_bytes(&bytes).map_err(|cause| AssetError::new(name, cause))
            }),
            files,
        )
    }

    fn sound_files(&mut self) -> Vec<(String, String)> {
        self.perform("", &Job::SoundFiles).0.unwrap_or_default()
    }

    fn reset(&mut self) {
        self.process = None;
    }

    fn id(&self) -> Option<u32> {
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
            Err(_) => failed("it is damaged, or too large: its decoder crashed".into()),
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
    // Where the kernel cannot enforce this, no stranger's game is opened without the player's consent.
    let confined = sandbox::enter_to_read(&root).is_ok();
    let folder = if shallow {
        Folder::shallow(root)
    } else {
        Folder::new(root)
    };
    while let Ok(job) = inbox.receive(&socket) {
        match job {
            Job::Asset { kind, name } => {
                let asset = jamjack_assets::load(&folder, kind, &name).map(|loaded| -> WireAsset {
                    (
                        loaded.description.into(),
                        loaded
                            .pixels
                            .map(|pixels| (pixels.size, pixels.rgba.into())),
                    )
                });
                wire::send(&socket, &(asset, folder.take_files_read()))
            }
            Job::Sound(name) => {
                let sound = jamjack_sound::load(&folder, &name)
                    .map(|sound| ByteBuf::from(sound.to_bytes()));
                wire::send(&socket, &(sound, folder.take_files_read()))
            }
            Job::Demo { actions } => {
                let bytes = folder.read(manifest::DEMO, replay::MAX_BYTES);
                let demo = bytes.and_then(|bytes| Replay::parse(manifest::DEMO, &bytes, &actions));
                wire::send(&socket, &(demo, folder.take_files_read()))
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
            Job::SoundFiles => {
                let files = folder.stems(jamjack_sound::EXTENSIONS).map(Vec::from_iter);
                wire::send(&socket, &(files, folder.take_files_read()))
            }
        }?;
    }
    Ok(())
}
