//! A session whose game is in a runner process, on the calling thread or on one of its own.

mod follow;
mod thread;

pub(crate) use thread::SessionThread;

use crate::game_files::GameFiles;
use crate::runner::{Launcher, NativeCode};
use crate::wasm::Progress;
use crate::{DrawMemory, LoaderProcess};
use jamjack_player::runtime::{Code, Fault};
use jamjack_player::session::{Options, Session};
use jamjack_player::task::Cancel;
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

pub struct NativeSession {
    session: Session,
    launcher: Rc<Launcher>,
    /// The one in use.
    code: Option<Rc<NativeCode>>,
}

impl NativeSession {
    /// Loads and starts a game. Its processes die with the calling thread.
    pub fn open(
        game: &GameFiles,
        options: Options,
        memory: Arc<DrawMemory>,
        cancel: Cancel,
    ) -> Self {
        Self::open_with_progress(game, options, memory, cancel, Box::new(|_| ()))
    }

    /// As [`open`](Self::open). `progress` hears of any compiling that has to be done.
    pub fn open_with_progress(
        game: &GameFiles,
        options: Options,
        memory: Arc<DrawMemory>,
        cancel: Cancel,
        progress: Box<Progress<'static>>,
    ) -> Self {
        let launcher = Launcher::new(game.clone(), &options, memory, cancel.clone(), progress);
        let mut loader = LoaderProcess::new(&game.assets, cancel);
        launcher.warm_up();
        loader.warm_up();
        let code = launcher.read(game.code());
        let for_session = code.clone().map(|code| code as Rc<dyn Code>);
        Self {
            session: Session::open(
                game.manifest.clone(),
                options,
                for_session,
                Box::new(loader),
            ),
            launcher,
            code: code.ok(),
        }
    }

    /// For a session that will never be reloaded.
    pub fn into_inner(self) -> Session {
        self.session
    }

    /// Swaps in the code at `path` if it differs from the one in use. If it cannot be loaded, returns why
    /// and leaves everything as it was.
    pub fn reload(&mut self, path: &Path, noticed: Instant) -> Result<(), Fault> {
        if self.code.as_ref().is_none_or(|code| !code.is_at(path)) {
            let code = self.launcher.read(path)?;
            self.session.reload(code.clone(), noticed)?;
            self.code = Some(code);
        }
        Ok(())
    }
}

impl Deref for NativeSession {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl DerefMut for NativeSession {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}
