//! The worker's end of a session's link.

use super::js::WorkerScope;
use crate::protocol::{SessionAnswer, encode};
use jamjack_assets::manifest::Manifest;
use jamjack_player::session::{Event, Persistence, Run, Session};
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;

/// How often a session that commits no run tells the page where to go on from after an endless loop.
const RECOVERY_SPACING: Duration = Duration::from_secs(1);

pub struct SessionServer {
    pub session: Session,
    pub manifest: Arc<Manifest>,
    /// When the next is due, if it sends them.
    next_recovery: Option<Instant>,
    /// The snapshot that the page was sent last.
    sent: Arc<[u8]>,
}

impl SessionServer {
    pub fn new(session: Session, manifest: Arc<Manifest>, persistence: Persistence) -> Self {
        Self {
            session,
            manifest,
            next_recovery: (persistence == Persistence::Saves).then(Instant::now),
            sent: Arc::default(),
        }
    }

    pub fn answer(&mut self, scope: &WorkerScope) {
        let mut reply = self.session.reply();
        for (_, event) in &mut reply.updates.events {
            if let Event::Commit(commit) = event
                && let Some(run) = &mut commit.run
                && !self.is_new(&run.snapshot)
            {
                run.snapshot = Arc::default();
            }
        }
        let is_due = self
            .next_recovery
            .take_if(|due| *due <= Instant::now())
            .is_some();
        if is_due {
            self.next_recovery = Some(Instant::now() + RECOVERY_SPACING);
        }
        let recovery = self
            .session
            .last_snapshot()
            .filter(|snapshot| is_due && self.is_new(snapshot));
        let with_records = reply.updates.frame.is_some();
        scope.answer(
            &encode(&SessionAnswer {
                reply,
                recovery: recovery.map(Run::from_snapshot),
            }),
            with_records,
        );
    }

    /// Whether the page has yet to be sent this snapshot, which it is about to be.
    fn is_new(&mut self, snapshot: &Arc<[u8]>) -> bool {
        !Arc::ptr_eq(
            &std::mem::replace(&mut self.sent, snapshot.clone()),
            snapshot,
        )
    }
}
