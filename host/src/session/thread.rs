//! Runs a session on a thread of its own, so that no game can make the window wait.

use super::watch::{Change, Watch};
use super::{Costs, Event, Looping, News, Options, Session};
use crate::catalog::GameFiles;
use crate::frame::DrawMemory;
use crate::linux::allocator;
use crate::runner::Fault;
use crate::runner::protocol::View;
use crate::supervisor::Cancel;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// An editor's save can be several events. Assets load once there has been none for this long.
const ASSETS_SETTLE: Duration = Duration::from_millis(25);
/// A library that cannot be loaded may still be being written. It is tried again after this long.
const LIBRARY_SETTLES: Duration = Duration::from_millis(400);

/// Wakes the window from another thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;
/// Anything to do to the session, given the view to draw with.
pub type Order = Box<dyn FnOnce(&mut Session, &View) + Send>;

enum Message {
    Frame(Vec<Order>, View),
    Last(Box<dyn FnOnce(&mut Session) + Send>),
    Changed(Change),
    Close,
}

/// How the session stood after a frame.
#[derive(Clone)]
pub struct Status {
    pub tick: u64,
    pub fault: Option<Fault>,
    /// See [`Session::reach`].
    pub reach: (u64, u64),
    pub looping: Looping,
    /// See [`Session::replaying`].
    pub replaying: Option<u64>,
    pub costs: Costs,
    pub history_bytes: usize,
    /// See [`Session::processes`].
    pub processes: [Option<u32>; 2],
}

pub struct Reply {
    pub news: News,
    pub status: Status,
}

/// The window's end. It has at most one frame outstanding, so the draw memory has one user at a time.
pub struct SessionThread {
    pub memory: Arc<DrawMemory>,
    messages: Sender<Message>,
    replies: Receiver<Reply>,
    cancel: Cancel,
    thread: Option<JoinHandle<()>>,
}

impl SessionThread {
    /// With a `waker` it follows the game's files, and calls that when there is something new to draw.
    pub fn open(game: GameFiles, options: Options, waker: Option<Waker>) -> std::io::Result<Self> {
        let ((messages, inbox), (outbox, replies)) = (channel(), channel());
        let (memory, cancel) = (Arc::new(DrawMemory::new()?), Cancel::default());
        let (their_memory, their_cancel, changes) =
            (memory.clone(), cancel.clone(), messages.clone());
        let thread = std::thread::Builder::new()
            .name("session".into())
            .spawn(move || {
                // Watching starts first, so that a build which ends while the game loads is not missed.
                let mut watch = Watch::new(&game, move |change| {
                    _ = changes.send(Message::Changed(change))
                });
                let watching = if waker.is_some() {
                    watch.start()
                } else {
                    Ok(())
                };
                let session = Session::open(game, options, their_memory, their_cancel);
                let mut worker = Worker {
                    session,
                    watch,
                    outbox,
                    waker,
                    assets: None,
                    library: None,
                };
                worker.check_watch(watching);
                worker.work(&inbox);
                drop(worker);
                allocator::give_back();
            })?;
        Ok(Self {
            memory,
            messages,
            replies,
            cancel,
            thread: Some(thread),
        })
    }

    /// Carries out `orders`, draws unless the last of them did, and replies.
    pub fn ask(&self, orders: Vec<Order>, view: View) {
        _ = self.messages.send(Message::Frame(orders, view));
    }

    pub fn reply(&self, timeout: Duration) -> Option<Reply> {
        self.replies.recv_timeout(timeout).ok()
    }

    /// Runs `last` once the frame in hand is done, waiting up to `patience` before it stops the game.
    /// Also returns the replies that had not been taken, the last of which holds `last`'s own news.
    pub fn close<T: Send + 'static>(
        &mut self,
        patience: Duration,
        last: impl FnOnce(&mut Session) -> T + Send + 'static,
    ) -> (Option<T>, Vec<Reply>) {
        let (answer, answers) = channel();
        _ = self.messages.send(Message::Last(Box::new(move |session| {
            _ = answer.send(last(session))
        })));
        let timely = answers.recv_timeout(patience).ok();
        self.stop();
        (
            timely.or_else(|| answers.try_recv().ok()),
            self.replies.try_iter().collect(),
        )
    }

    fn stop(&mut self) {
        self.cancel.set();
        _ = self.messages.send(Message::Close);
        self.thread.take().map(JoinHandle::join);
    }
}

impl Drop for SessionThread {
    fn drop(&mut self) {
        self.stop();
    }
}

struct Worker {
    session: Session,
    watch: Watch,
    outbox: Sender<Reply>,
    waker: Option<Waker>,
    /// Changed paths, and when to load them.
    assets: Option<(BTreeSet<String>, Instant)>,
    /// A library that could not be loaded, and when to try it again.
    library: Option<(PathBuf, Instant)>,
}

impl Worker {
    fn work(&mut self, inbox: &Receiver<Message>) {
        loop {
            let due = self
                .assets
                .as_ref()
                .map(|(_, due)| *due)
                .into_iter()
                .chain(self.library.as_ref().map(|(_, due)| *due))
                .min();
            let message = match due {
                Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => inbox.recv().map_err(RecvTimeoutError::from),
            };
            match message {
                Ok(Message::Frame(orders, view)) => self.frame(orders, &view),
                Ok(Message::Last(last)) => {
                    last(&mut self.session);
                    self.reply();
                }
                Ok(Message::Changed(Change::Library(path, noticed))) => {
                    let refused = self.session.reload(&path, noticed).is_err();
                    self.library = refused.then(|| (path, Instant::now() + LIBRARY_SETTLES));
                    self.wake();
                }
                Ok(Message::Changed(Change::Asset(path))) => {
                    let mut paths = self
                        .assets
                        .take()
                        .map(|(paths, _)| paths)
                        .unwrap_or_default();
                    paths.insert(path);
                    self.assets = Some((paths, Instant::now() + ASSETS_SETTLE));
                }
                Ok(Message::Changed(Change::Folder(folder))) => {
                    let watching = self.watch.renew(&folder);
                    self.check_watch(watching);
                }
                Ok(Message::Close) | Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {}
            }
            self.load_what_has_settled();
        }
    }

    fn check_watch(&mut self, watching: notify::Result<()>) {
        if let Err(error) = watching {
            self.session.problem(&format!(
                "the game's files cannot be watched, so they will not reload: {error}"
            ));
        }
    }

    fn frame(&mut self, orders: Vec<Order>, view: &View) {
        for order in orders {
            self.session.news.frame = None;
            order(&mut self.session, view);
        }
        if self.session.news.frame.is_none() {
            self.session.draw(view);
        }
        self.reply();
        self.session.remember();
        // A window that is resting would not hear of a snapshot that failed.
        if !self.session.news.events.is_empty() {
            self.wake();
        }
    }

    fn reply(&mut self) {
        let session = &mut self.session;
        session.commit_saves();
        let status = Status {
            tick: session.tick(),
            fault: session.fault().cloned(),
            reach: session.reach(),
            looping: session.looping().clone(),
            replaying: session.replaying(),
            costs: session.costs(),
            history_bytes: session.history_bytes(),
            processes: session.processes(),
        };
        _ = self.outbox.send(Reply {
            news: session.take_news(),
            status,
        });
    }

    fn load_what_has_settled(&mut self) {
        if let Some((paths, _)) = self.assets.take_if(|(_, due)| *due <= Instant::now()) {
            self.session.refresh_assets(self.watch.with_contents(paths));
            self.wake();
        }
        if let Some((path, due)) = self.library.take_if(|(_, due)| *due <= Instant::now()) {
            if let Err(fault) = self.session.reload(&path, due) {
                self.session.tell(Event::LibraryRefused(fault));
            }
            self.wake();
        }
    }

    fn wake(&self) {
        self.waker.iter().for_each(|wake| wake());
    }
}
