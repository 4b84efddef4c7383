//! The screen before a game: it takes the game's progress for this window, and decides where play starts.

use super::menus::{Command, Dialog, backups, pages};
use super::{Console, Exit, Screen, TITLE, ui};
use crate::catalog::{GameFiles, Origin};
use crate::dev::Builder;
use crate::printable::printable;
use crate::progress::{Backup, InUse, Slot};
use crate::session::{Options, Persistence};
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

/// How often it looks whether the other window has left the game.
const RETRY: Duration = Duration::from_millis(250);

/// Where play starts.
#[derive(Clone)]
pub enum Start {
    /// With the kept run, if there is one.
    Continue,
    NewGame,
    From(Backup),
}

/// A game to open.
pub struct Launch {
    pub game: GameFiles,
    /// The saves and the run are filled in from the storage.
    pub options: Options,
    pub start: Start,
    /// Where to write a replay on leaving.
    pub record: Option<PathBuf>,
    /// For `dev`.
    pub builder: Option<Builder>,
}

impl Launch {
    /// Continues, with no recording and no builder.
    pub fn new(game: GameFiles, options: Options) -> Self {
        Self {
            game,
            options,
            start: Start::Continue,
            record: None,
            builder: None,
        }
    }

    pub(super) fn slot(&self) -> Slot {
        Slot {
            key: self.game.key.clone(),
            developer: self.options.developer,
        }
    }
}

pub(super) struct Opening {
    /// Until the game is ready to start.
    launch: Option<Box<Launch>>,
    slot: Slot,
    stage: Stage,
}

#[derive(PartialEq)]
enum Stage {
    Locking,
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
            launch: Some(launch),
            stage: Stage::Locking,
        }
    }

    /// Gives the progress up again, unless the game is to start.
    pub fn close(self, console: &mut Console) {
        if self.launch.is_some() {
            console.progress.close(&self.slot);
        }
    }

    /// Goes as far as it can without the player, and returns the launch once it is filled in.
    fn advance(&mut self, console: &mut Console) -> Option<Box<Launch>> {
        let launch = self.launch.as_mut()?;
        if launch.options.replay.is_some() {
            return self.launch.take();
        }
        if matches!(self.stage, Stage::Locking | Stage::Waiting) {
            match console.progress.open(&self.slot) {
                Ok(()) => {
                    console.menus.close_all();
                    self.stage = offer_other_version(launch, console);
                }
                Err(InUse) if self.slot.developer => {
                    console
                        .notices
                        .warn("Another `jamjack dev` has this game's saves, so this one has none.");
                    return self.launch.take();
                }
                Err(InUse) if self.stage == Stage::Locking => {
                    let title = &launch.game.manifest.title;
                    console
                        .notices
                        .warn(format!("{title} is open in another window."));
                    console.menus.open(Dialog::Fixed(pages::in_use(title)));
                    self.stage = Stage::Waiting;
                }
                Err(InUse) => {}
            }
        }
        if self.stage != Stage::Decided {
            return None;
        }
        if let Start::From(backup) = &launch.start
            && let Err(error) = console.progress.bring_back(&self.slot, backup)
        {
            let cause = printable(&format!("{error:#}. Nothing has been changed."));
            console.menus.open(Dialog::Fixed(backups::refusal(&cause)));
            self.stage = Stage::Asking;
            return None;
        }
        let stored = console.progress.stored(&self.slot);
        launch.options.saves = (*stored.saves).clone();
        launch.options.resume = stored
            .run
            .filter(|_| !matches!(launch.start, Start::NewGame));
        launch.options.persistence = if self.slot.developer {
            Persistence::Saves
        } else {
            Persistence::SavesAndRun
        };
        self.launch.take()
    }
}

/// Any pack can claim any id, so only the player can say that a game is the next version of another.
fn offer_other_version(launch: &Launch, console: &mut Console) -> Stage {
    let stored = console.progress.stored(&launch.slot());
    let is_unplayed = stored.saves.is_empty()
        && stored.run.is_none()
        && console.profile.record(&launch.game.key).last_played == 0;
    let may_ask = !launch.options.developer
        && launch.game.origin != Origin::Included
        && !matches!(launch.start, Start::From(_));
    if !(is_unplayed && may_ask) {
        return Stage::Decided;
    }
    let Some(version) = console
        .progress
        .other_versions(&launch.game.key)
        .into_iter()
        .next()
    else {
        return Stage::Decided;
    };
    let manifest = &launch.game.manifest;
    console.notices.warn(format!(
        "There is progress from another version of {}.",
        manifest.id
    ));
    console
        .menus
        .open(Dialog::Fixed(backups::offer(manifest, version)));
    Stage::Asking
}

impl Screen for Opening {
    fn obey(&mut self, command: Command, _: &mut Console) -> Option<Exit> {
        self.launch.as_mut()?.start = match command {
            Command::BringBack(backup) => Start::From(backup),
            Command::Continue => Start::Continue,
            _ => return None,
        };
        self.stage = Stage::Decided;
        None
    }

    fn frame(&mut self, _: u32, console: &mut Console) -> Result<Option<Exit>> {
        if let Some(launch) = self.advance(console) {
            return Ok(Some(Exit::Play(launch)));
        }
        console.window.set_title(TITLE);
        let output = console.window.output();
        console
            .window
            .renderer()
            .clear(output, output.area(), ui::BACKDROP.to_bytes());
        console
            .present("library", output.area(), None)
            .map(|()| None)
    }

    fn patience(&self, _: &Console) -> Duration {
        if self.stage == Stage::Waiting {
            RETRY
        } else {
            Duration::MAX
        }
    }
}
