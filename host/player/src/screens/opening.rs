//! The screen before a game: it takes the game's progress for this window, and decides where play starts.

use super::{Launch, Start};
use crate::game::Origin;
use crate::menus::{Command, Dialog, backups, pages};
use crate::overlay::Overlay;
use crate::printable::printable;
use crate::progress::{InUse, Progress, Slot};
use crate::session::Persistence;
use crate::user::UserData;
use std::time::Duration;
use web_time::Instant;

/// How often it looks whether the other window has left the game.
const RETRY: Duration = Duration::from_millis(250);

/// A lock may take this long without another window having it, as a browser grants none at once.
const GRACE: Duration = Duration::from_millis(500);

pub struct Opening {
    pub launch: Box<Launch>,
    slot: Slot,
    stage: Stage,
}

#[derive(PartialEq)]
enum Stage {
    /// Since then, if the first try has failed.
    Locking(Option<Instant>),
    /// Another window has the game.
    Waiting,
    /// The player is being asked where to start.
    Asking,
    Decided,
}

impl Opening {
    pub fn new(launch: Box<Launch>) -> Self {
        Self {
            slot: launch.slot(),
            launch,
            stage: Stage::Locking(None),
        }
    }

    /// Gives the progress up again, as the game is not to start.
    pub fn cancel(&self, progress: &mut Progress) {
        progress.close(&self.slot);
    }

    /// Goes as far as it can without the player, and returns whether the launch is ready.
    pub fn advance(&mut self, user: &mut UserData, overlay: &mut Overlay, now: Instant) -> bool {
        self.launch.options.persistence = Persistence::Nothing;
        if self.launch.options.replay.is_some() {
            return true;
        }
        if matches!(self.stage, Stage::Locking(_) | Stage::Waiting) {
            match user.progress.open(&self.slot) {
                Ok(()) => {
                    overlay.menus.close_all();
                    self.stage = self.offer_other_version(user, overlay);
                }
                Err(InUse) if self.stage == Stage::Locking(None) => {
                    self.stage = Stage::Locking(Some(now))
                }
                Err(InUse) if matches!(self.stage, Stage::Locking(Some(since)) if now < since + GRACE) =>
                    {}
                Err(InUse) if self.slot.developer => {
                    overlay
                        .notices
                        .warn("Another `jamjack dev` has this game's saves, so this one has none.");
                    return true;
                }
                Err(InUse) if self.stage != Stage::Waiting => {
                    let title = &self.launch.game.manifest.title;
                    overlay.notices.print(printable(&format!(
                        "note: {title} is open in another window\n"
                    )));
                    overlay
                        .menus
                        .open(Dialog::Fixed(pages::in_use(&self.launch.game)));
                    self.stage = Stage::Waiting;
                }
                Err(InUse) => {}
            }
        }
        if self.stage != Stage::Decided {
            return false;
        }
        if let Start::From(backup) = &self.launch.start
            && let Err(error) = user.progress.bring_back(&self.slot, backup)
        {
            let cause = printable(&format!("{error:#}. Nothing has been changed."));
            let page = backups::refusal(&cause, pages::WayOut::of(&self.launch.game));
            overlay.menus.open(Dialog::Fixed(page));
            self.stage = Stage::Asking;
            return false;
        }
        let stored = user.progress.stored(&self.slot);
        let Launch { options, start, .. } = &mut *self.launch;
        options.saves = (*stored.saves).clone();
        options.resume = stored.run.filter(|_| !matches!(start, Start::NewGame));
        options.persistence = if self.slot.developer {
            Persistence::Saves
        } else {
            Persistence::SavesAndRun
        };
        true
    }

    /// Any pack can claim any id, so only the player can say that a game is the next version of another.
    fn offer_other_version(&self, user: &UserData, overlay: &mut Overlay) -> Stage {
        let Launch {
            game,
            options,
            start,
            ..
        } = &*self.launch;
        let stored = user.progress.stored(&self.slot);
        let is_unplayed = stored.saves.is_empty()
            && stored.run.is_none()
            && user.profile.record(&game.key).last_played == 0;
        let may_ask = !options.developer
            && game.origin != Origin::Included
            && !matches!(start, Start::From(_));
        if is_unplayed
            && may_ask
            && let Some(version) = user.progress.other_versions(&game.key).into_iter().next()
        {
            overlay.notices.print(format!(
                "note: there is progress from another version of {}\n",
                game.manifest.id
            ));
            overlay
                .menus
                .open(Dialog::Fixed(backups::offer(&game.manifest, version)));
            return Stage::Asking;
        }
        Stage::Decided
    }

    pub fn execute(&mut self, command: Command) {
        self.launch.start = match command {
            Command::BringBack(backup) => Start::From(backup),
            Command::Continue if matches!(self.launch.start, Start::NewGame) => Start::NewGame,
            Command::Continue => Start::Continue,
            _ => return,
        };
        self.stage = Stage::Decided;
    }

    /// How long it can do without a frame, if nothing happens.
    pub fn idle_time(&self) -> Duration {
        match self.stage {
            Stage::Locking(_) => Duration::ZERO,
            Stage::Waiting => RETRY,
            Stage::Asking | Stage::Decided => Duration::MAX,
        }
    }
}
