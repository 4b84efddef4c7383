//! A game's files as a package that the player can open.

use crate::game_files::{Engine, GameFiles};
use crate::runner::Library;
use crate::session::SessionThread;
use crate::{LoaderProcess, Waker, task};
use anyhow::Result;
use jamjack_abi::assets::kind;
use jamjack_assets::manifest;
use jamjack_assets::replay::Replay;
use jamjack_player::assets::{Loader, SoundBank, SoundDecoder};
use jamjack_player::cover::{self, Cover};
use jamjack_player::game::{Game, Package};
use jamjack_player::runtime::Confinement;
use jamjack_player::session::{Options, SessionLink};
use jamjack_player::task::{Cancel, Task};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{TryRecvError, channel};

struct NativePackage {
    files: GameFiles,
    waker: Waker,
}

/// `waker` is called whenever there is something new for the player to take in.
pub fn playable(files: GameFiles, waker: Waker) -> Game {
    Game {
        manifest: files.manifest.clone(),
        origin: files.origin,
        key: files.key.clone(),
        is_standalone: files.is_standalone,
        package: Arc::new(NativePackage { files, waker }),
    }
}

impl Package for NativePackage {
    fn open(&self, options: Options, live: bool) -> Result<Box<dyn SessionLink>> {
        let waker = live.then(|| self.waker.clone());
        Ok(Box::new(SessionThread::open(
            self.files.clone(),
            options,
            waker,
        )?))
    }

    fn sounds(&self) -> SoundBank {
        decode_sounds(&self.files.assets, true)
    }

    fn cover(&self, confinement: Confinement, size: [u32; 2]) -> Task<Option<Cover>> {
        let files = self.files.clone();
        task::spawn(&self.waker, move |cancel| {
            let (image, _) =
                confined_loader(&files, confinement, cancel)?.asset(kind::IMAGE, manifest::COVER);
            cover::fit(image.ok()?.first_frame()?, size)
        })
    }

    fn demo(&self, confinement: Confinement) -> Task<Result<Option<Replay>, String>> {
        let files = self.files.clone();
        task::spawn(&self.waker, move |cancel| {
            if files.engine == Engine::Native {
                Library::read_native(&files.library).map_err(|fault| fault.cause)?;
            }
            let loader = confined_loader(&files, confinement, cancel);
            Ok(loader.and_then(|mut loader| loader.demo(files.manifest.action_names()).ok()))
        })
    }
}

/// A loader for a game's files, unless the game may not start until the player agrees.
fn confined_loader(
    files: &GameFiles,
    confinement: Confinement,
    cancel: Cancel,
) -> Option<LoaderProcess> {
    let mut loader = LoaderProcess::new(&files.assets, cancel);
    let may_start = confinement != Confinement::Required || files.engine == Engine::Wasm;
    (may_start || loader.is_confined()).then_some(loader)
}

/// A folder's sounds, decoded on a thread of their own. With `preload`, that is done ahead of need.
pub fn decode_sounds(folder: &Path, preload: bool) -> SoundBank {
    let (requests, inbox) = channel();
    let (outbox, decoded) = channel();
    let cancel = Cancel::default();
    let loader = LoaderProcess::new(folder, cancel.clone());
    std::thread::spawn(move || {
        let mut decoder = SoundDecoder::new(Box::new(loader), outbox, preload);
        loop {
            let request = match inbox.try_recv() {
                Err(TryRecvError::Empty) if decoder.preload() => continue,
                Err(TryRecvError::Empty) => inbox.recv().ok(),
                request => request.ok(),
            };
            let Some(request) = request else { return };
            decoder.handle(request);
        }
    });
    SoundBank::new(requests, decoded, cancel)
}
