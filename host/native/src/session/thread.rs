//! Runs a session on a thread of its own, so that no game can make the window wait.

use super::NativeSession;
use super::follow::{Change, follow};
use crate::game_files::GameFiles;
use crate::os::allocator;
use crate::{DrawMemory, Waker};
use jamjack_abi::draw::Record;
use jamjack_player::runtime::View;
use jamjack_player::session::{Event, Options, Reply, Request, SessionLink};
use jamjack_player::task::Cancel;
use jamjack_render::Frame;
use parking_lot::Mutex;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// A library that cannot be loaded may still be being written. It is tried again after this long.
const RETRY: Duration = Duration::from_millis(400);

enum Message {
    Frame(Vec<Request>, View),
    /// With where to say that it has been answered.
    Last(Request, Sender<()>),
    Changed(Change),
    Close,
}

pub struct SessionThread {
    memory: Arc<DrawMemory>,
    messages: Sender<Message>,
    replies: Receiver<Reply>,
    cancel: Cancel,
    compiling: Arc<Mutex<Option<f32>>>,
    thread: Option<JoinHandle<()>>,
}

impl SessionThread {
    /// With a `waker` it follows the game's files, and calls that when there is something new to draw.
    pub fn open(game: GameFiles, options: Options, waker: Option<Waker>) -> std::io::Result<Self> {
        let (messages, inbox) = channel();
        let (outbox, replies) = channel();
        let mut link = Self {
            memory: Arc::new(DrawMemory::new()?),
            messages,
            replies,
            cancel: Cancel::default(),
            compiling: Arc::default(),
            thread: None,
        };
        let memory = link.memory.clone();
        let cancel = link.cancel.clone();
        let compiling = link.compiling.clone();
        let changes = link.messages.clone();
        link.thread = Some(std::thread::Builder::new().name("session".into()).spawn(
            move || {
                // Watching starts first, so that a build which ends while the game loads is not missed.
                let changed = move |change| _ = changes.send(Message::Changed(change));
                let watchers = waker.is_some().then(|| follow(&game, changed));
                let progress = Box::new(move |done| *compiling.lock() = done);
                let mut session =
                    NativeSession::open_with_progress(&game, options, memory, cancel, progress);
                if let Some(Err(error)) = &watchers {
                    session.problem(&format!(
                        "the game's files cannot be watched, so they will not reload: {error}"
                    ));
                }
                Server {
                    session,
                    outbox,
                    waker,
                    refused: None,
                }
                .serve(&inbox);
                allocator::give_back();
            },
        )?);
        Ok(link)
    }

    fn stop(&self) {
        self.cancel.set();
        _ = self.messages.send(Message::Close);
    }
}

impl SessionLink for SessionThread {
    fn ask(&mut self, requests: Vec<Request>, view: View) {
        _ = self.messages.send(Message::Frame(requests, view));
    }

    fn reply(&mut self, timeout: Duration) -> Option<Reply> {
        self.replies.recv_timeout(timeout).ok()
    }

    fn records(&self, frame: &Frame) -> &[Record] {
        self.memory.records(frame)
    }

    fn close(&mut self, last: Request, timeout: Duration) {
        let (answered, answer) = channel();
        _ = self.messages.send(Message::Last(last, answered));
        _ = answer.recv_timeout(timeout);
        self.stop();
        self.thread.take().map(JoinHandle::join);
    }

    fn is_closed(&self) -> bool {
        self.thread.is_none()
    }

    fn compiling(&self) -> Option<f32> {
        *self.compiling.lock()
    }
}

impl Drop for SessionThread {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The thread's end.
struct Server {
    session: NativeSession,
    outbox: Sender<Reply>,
    waker: Option<Waker>,
    /// A library that could not be loaded, and when to try it again.
    refused: Option<(PathBuf, Instant)>,
}

impl Server {
    fn serve(mut self, inbox: &Receiver<Message>) {
        loop {
            let message = match &self.refused {
                Some((_, due)) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => inbox.recv().map_err(RecvTimeoutError::from),
            };
            match message {
                Ok(Message::Frame(requests, view)) => {
                    self.session.serve(requests, &view);
                    _ = self.outbox.send(self.session.reply());
                    self.session.after_frame();
                }
                Ok(Message::Last(request, answered)) => {
                    self.session.handle(request, None);
                    _ = self.outbox.send(self.session.reply());
                    _ = answered.send(());
                }
                Ok(Message::Changed(Change::Library(path, noticed))) => {
                    let is_refused = self.session.reload(&path, noticed).is_err();
                    self.refused = is_refused.then(|| (path, Instant::now() + RETRY));
                }
                Ok(Message::Changed(Change::Assets(paths))) => self.session.refresh_assets(paths),
                Ok(Message::Close) | Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some((path, due)) = self.refused.take_if(|(_, due)| *due <= Instant::now())
                && let Err(fault) = self.session.reload(&path, due)
            {
                self.session.emit(Event::CodeRefused(fault));
            }
            // A window that is resting would not hear of it.
            if self.session.has_events() {
                self.waker.iter().for_each(|wake| wake());
            }
        }
    }
}
